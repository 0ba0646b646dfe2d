#pragma once

#include "base/fields.hpp"
#include "content/content.hpp"

namespace unmoor {

/// What a material sounds like.
enum class Timbre : u8 { stone, wood, soil, sand, snow, ice, wool, glass, metal, plant, organic, water, lava };
/// The name of each `Timbre`. They match the base game's materials and fluids.
constexpr std::array<std::string_view, 13> timbre_names{"stone", "wood",  "soil",  "sand",    "snow",  "ice", "wool",
                                                        "glass", "metal", "plant", "organic", "water", "lava"};

/// Returns the timbre named like the block's material, or else a guess from its tool and density.
Timbre timbre_of(const BlockType& type);
Timbre timbre_of(const FluidType& type);

struct Sound {
    /// A `hit` is one stroke of digging. The first `material_count` kinds differ by `Timbre`, and the rest do not.
    enum class What : u8 {
        thud,
        hit,
        broken,
        placed,
        splash,
        step,
        blast,
        thunder,
        crackle,
        fizz,
        fuse,
        twang,
        rain,
        creak
    };
    static constexpr size_t material_count = 6;
    static constexpr size_t what_count = 14;
    /// At a loudness of 1, a sound is at full strength within `near_distance` (m), and inaudible from `far_distance`.
    static constexpr double near_distance = 4.0;
    static constexpr double far_distance = 96.0;

    What what{};
    Timbre timbre{};
    /// From 0, which is silent, to 1.
    float loudness = 0.0F;
    /// The size of what makes the sound, in metres. A larger thing sounds deeper.
    float size = 1.0F;

    /// How many times as far as other sounds it carries.
    double carry() const { return what == What::thunder ? 12.0 : what == What::blast ? 3.0 : 1.0; }
    /// The distance (m) at which the sound becomes inaudible.
    double range() const { return far_distance * std::sqrt(loudness) * carry(); }
    UNMOOR_FIELDS(what, timbre, loudness, size)
};

/// What is seen of an effect besides its dust. The radius of a `blast` is `Sound::size`.
enum class EffectVisual : u8 { none, smoke, blast, bolt };

/// A sound and some dust at a place in a volume's grid. It changes nothing in the world. Breaking or placing a block
/// makes one, and so does each side of an impact.
struct Effect {
    static constexpr size_t max_outline = 8;

    Sound sound;
    /// The number of particles, and the block whose textures they show, or the fluid that they are drops of.
    u8 dust = 0;
    StateId block{};
    FluidId fluid{};
    /// The volume that the effect moves with. The positions and directions below are in its grid.
    VolumeId frame{};
    GridPos at;
    /// Points out of the surface. It is zero if the dust fills the block at `at`.
    glm::vec3 normal{0.0F};
    /// The corners of the patch whose edge the dust comes from, relative to `at`.
    std::vector<glm::vec3> outline;
    EffectVisual visual{};

    UNMOOR_FIELDS(sound, dust, block, fluid, frame, at, normal, outline, visual)
};

/// The effect of breaking or placing the block in a cell.
Effect block_effect(const Content& content, Sound::What what, StateId block, VolumeId frame, Cell cell);

/// A fluid's sound and drops. `force` runs from 0 to 1, and `size` is in metres.
Effect splash_effect(const Content& content, FluidId fluid, VolumeId frame, GridPos at, double force,
                     double size = 1.0);

}  // namespace unmoor
