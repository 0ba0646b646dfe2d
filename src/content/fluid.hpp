#pragma once

#include <string>
#include <vector>

#include "base/fields.hpp"
#include "content/ids.hpp"
#include "content/light.hpp"
#include "content/live_table.hpp"

namespace unmoor {

/// The fluid in a cell. Having no fluid and having level 0 are the same thing.
class Fluid {
public:
    constexpr Fluid() = default;
    constexpr Fluid(FluidId id, int level)
        : id_((level & 15) == 0 ? FluidId::none : id), level_(id == FluidId::none ? 0 : level & 15) {}

    constexpr FluidId id() const { return id_; }
    constexpr int level() const { return level_; }
    constexpr explicit operator bool() const { return level_ != 0; }
    constexpr bool operator==(const Fluid&) const = default;

private:
    FluidId id_ = FluidId::none;
    u8 level_ = 0;
};

/// The height of a fluid's surface in its cell, from 0 to 1.
constexpr double surface_height(Fluid fluid, Fluid above) {
    return fluid && above ? 1.0 : std::min(1.0, fluid.level() / 9.0);
}

/// How a fluid moves.
struct FluidTicker {
    /// The fluid takes a step every this many ticks.
    u16 flow_ticks = 5;
    /// Whether the fluid drains away when nothing feeds it. One that does not is a source.
    bool can_demote = true;
    /// The source that feeds this fluid, as cells of its own kind also do.
    FluidId supported_by{};
    /// The fluid that flows out of this one. None if it does not spread.
    FluidId spreads{};
    /// The levels that it loses with each step sideways.
    u8 level_drop = 1;
    /// If true, a cell between two sources becomes a source.
    bool renews = false;

    UNMOOR_FIELDS(flow_ticks, can_demote, supported_by, spreads, level_drop, renews)
};

/// A fluid turns into a block where it meets another.
struct FluidMeeting {
    /// The fluid that is met. A source of it counts too.
    FluidId other{};
    /// If true, the other fluid must lie above. Otherwise it may also lie beside.
    bool from_above = false;
    StateId becomes{};

    UNMOOR_FIELDS(other, from_above, becomes)
};

/// What a fluid does to those in it, besides its damage.
enum class FluidTouch : u8 { none, quench, ignite };

struct FluidParticles {
    enum class System : u8 { none, spray, bubbles, embers };
    System system{};
    glm::vec3 colour{1.0F};
    float scale = 1.0F;

    UNMOOR_FIELDS(system, colour, scale)
};

struct FluidType {
    /// The bits of `shaders`: a surface that mirrors the sky in small waves, and one that heaves slowly.
    static constexpr u8 ripples = 1;
    static constexpr u8 churns = 2;

    std::string name;
    /// kg/m³.
    float density = 1000.0F;
    /// Drag on a block, in N per m/s for each kg of it.
    float drag = 0.5F;
    /// The speed of its current where it flows, in m/s.
    float current_speed = 1.5F;
    /// If true, its still surface carries a swell.
    bool swells = false;
    u8 max_level = 8;
    FluidTicker ticker;
    /// Health points that it takes from those in it.
    u8 damage = 0;
    FluidTouch touch{};
    std::vector<FluidMeeting> meetings;

    Optics optics;
    TextureId texture{};
    TextureId flowing_texture{};
    u8 shaders = 0;
    bool translucent = false;
    FluidEffectId effect{};
    /// The particles and the sound of a splash. `sounds` names a timbre.
    FluidParticles particles;
    std::string sounds;
    /// True if it comes from a content file, so that other definitions may rely on it.
    bool built_in = false;
    bool removed = false;

    bool is_source() const { return !ticker.can_demote; }
    UNMOOR_FIELDS(name, density, drag, current_speed, swells, max_level, ticker, damage, touch, meetings,
                  optics.emission.bits, optics.opacity, texture, flowing_texture, shaders, translucent, effect,
                  particles, sounds)
};

/// Multiples of a swimmer's own speeds.
struct FluidMovement {
    static constexpr double most = 1.5;

    float rise = 1.0F;
    float dive = 1.0F;
    float sink = 1.0F;
    float swim = 1.0F;
    /// A multiple of the walking speed while wading.
    float wade = 1.0F;

    UNMOOR_FIELDS(rise, dive, sink, swim, wade)
};

/// What it is like to be in a fluid.
struct FluidEffect {
    /// The fog's colour is `fog_colour` as given, times the light at the eye, or times the sky's colour.
    enum class Fog : u8 { colour, lit, sky };

    std::string name;
    Fog fog{};
    glm::vec3 fog_colour{0.5F};
    /// The distances (m) at which the fog begins, and at which it hides everything.
    float fog_start = 0.0F;
    float fog_end = 32.0F;
    glm::vec3 colour_filter{1.0F};
    float saturation = 1.0F;
    /// The amplitude is a fraction of the view's height, and the frequency is in waves from its bottom to its top.
    float distortion_amplitude = 0.0F;
    float distortion_frequency = 0.0F;
    /// The particles that drift around the eye.
    FluidParticles particles;
    FluidMovement movement;
    bool removed = false;

    UNMOOR_FIELDS(name, fog, fog_colour, fog_start, fog_end, colour_filter, saturation, distortion_amplitude,
                  distortion_frequency, particles, movement)
};

using FluidTypes = LiveTable<FluidId, FluidType>;
using FluidEffects = LiveTable<FluidEffectId, FluidEffect>;

}  // namespace unmoor
