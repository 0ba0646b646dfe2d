#pragma once

#include "base/tagged.hpp"
#include "model/effects.hpp"

// A cue is a sound, particles or an animation that a mod starts. It changes nothing in the world.
namespace unmoor {

struct SoundCue {
    static constexpr float max_gain = 4.0F;
    static constexpr float min_pitch = 0.125F;
    static constexpr float max_pitch = 8.0F;
    static constexpr float max_range = 1024.0F;

    /// A mod's sound, such as "mod:hiss", or one of the game's, such as "thud_wood".
    std::string sound;
    float gain = 1.0F;
    float pitch = 1.0F;
    /// Metres from which it is no longer heard.
    float range = 32.0F;

    bool operator==(const SoundCue&) const = default;
    UNMOOR_FIELDS(sound, gain, pitch, range)
};

struct ParticleCue {
    static constexpr u32 max_count = 1024;
    static constexpr float max_rate = 500.0F;
    static constexpr float min_size = 0.01F;
    static constexpr float max_size = 16.0F;
    static constexpr float max_life = 30.0F;
    /// It bounds speeds, accelerations, the drag and the area.
    static constexpr float max_amount = 100.0F;
    /// Metres from which particles are seen.
    static constexpr double range = 128.0;

    /// A mod's picture, an item or a block. Empty for a soft puff.
    std::string texture;
    /// The particles of a burst, and those that an emitter makes in a second.
    u32 count = 12;
    float rate = 0.0F;
    glm::vec3 colour{1.0F};
    std::optional<glm::vec3> end_colour;
    /// The least and the most, in metres and in seconds.
    std::array<float, 2> size{0.2F, 0.3F};
    std::array<float, 2> life{0.8F, 1.2F};
    /// The last size as a multiple of the first.
    float growth = 1.0F;
    /// These three are in the frame of the cue's place. The spread and the area are the half sides of boxes.
    glm::vec3 velocity{0.0F};
    glm::vec3 spread{1.0F};
    glm::vec3 area{0.0F};
    /// m/s², downward.
    float gravity = 0.0F;
    /// The speed falls by a factor of e in the inverse of this, in seconds.
    float drag = 0.0F;
    /// The share of the wind's speed that they drift at.
    float wind = 0.0F;
    float opacity = 0.8F;
    bool glows = false;
    bool collides = true;
    /// They move with the group that they began on, and are not left behind.
    bool is_carried = false;

    bool operator==(const ParticleCue&) const = default;
    UNMOOR_FIELDS(texture, count, rate, colour, end_colour, size, life, growth, velocity, spread, area, gravity, drag,
                  wind, opacity, glows, collides, is_carried)
};

struct AnimationCue {
    static constexpr float min_speed = 0.01F;
    static constexpr float max_speed = 16.0F;

    std::string animation;
    float speed = 1.0F;
    /// Otherwise one that lasts holds its last pose.
    bool loops = false;

    bool operator==(const AnimationCue&) const = default;
    UNMOOR_FIELDS(animation, speed, loops)
};

enum class CueKind : u8 { sound, particles, animation };

struct Cue {
    static constexpr size_t max_name_bytes = 300;
    static constexpr float max_offset = 64.0F;
    /// The most that last at one place, and in a world besides those on blocks.
    static constexpr size_t max_at_a_place = 32;
    static constexpr size_t max_loose = 16'384;

    /// 0 for one that plays once.
    u64 id = 0;
    /// Tells it from the others of its kind at its place.
    std::string name;
    /// The tick at which it ends; 0 for never.
    u64 until = 0;
    /// From its place, in that place's frame.
    glm::vec3 offset{0.0F};
    /// Just one of these is set.
    std::optional<SoundCue> sound;
    std::optional<ParticleCue> particles;
    std::optional<AnimationCue> animation;

    CueKind kind() const { return sound ? CueKind::sound : particles ? CueKind::particles : CueKind::animation; }
    bool has_ended(u64 tick) const { return until != 0 && tick >= until; }
    /// Whether all of it is within the limits.
    bool is_plausible() const;
    /// Metres from which it is noticed.
    double range() const { return sound ? double{sound->range} : ParticleCue::range; }

    bool operator==(const Cue&) const = default;
    UNMOOR_FIELDS(id, name, until, offset, sound, particles, animation)
};

/// What a cue follows.
struct CuePlace {
    /// The server knows every actor as `actor`. To a client that is an entity, and the last two are players.
    enum class Kind : u8 { everywhere, point, block, actor, other_player, own_player };

    Kind kind = Kind::everywhere;
    VolumeId volume{};
    /// In that volume's grid. For a block it is the middle of its cell.
    GridPos at;
    ActorId actor{};

    bool operator==(const CuePlace&) const = default;
    UNMOOR_FIELDS(kind, volume, at, actor)
};

/// A component of a block: the cues that last on it. So they go where it goes, end with it, and are sent with it.
struct BlockCues {
    static constexpr std::string_view component_name = "cues";
    static constexpr bool is_shown = true;

    std::vector<Cue> cues;

    bool is_plausible() const {
        return cues.size() <= Cue::max_at_a_place && std::ranges::all_of(cues, &Cue::is_plausible);
    }

    UNMOOR_TAGGED(1, cues)
};

/// By `Sound::What`.
constexpr std::array<std::string_view, Sound::what_count> sound_kind_names{
    "thud",    "hit",     "broken", "placed", "splash", "step", "blast",
    "thunder", "crackle", "fizz",   "fuse",   "twang",  "rain", "creak"};

/// The name of one of the game's sounds, such as "thud_wood" or "blast", and the sound of a name.
std::string game_sound_name(const Sound& sound);
std::optional<Sound> game_sound_named(std::string_view name);

/// What particles show of a texture.
struct ParticleTexture {
    TextureId texture{};
    /// Each shows a random scrap of it, as the dust of a block does.
    bool is_scrap = false;
};

/// None if the name is that of no mod's picture, item or block.
std::optional<ParticleTexture> particle_texture_named(const Content& content, std::string_view name);

}  // namespace unmoor
