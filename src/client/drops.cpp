#include "client/drops.hpp"

namespace unmoor {
namespace {

/// Metres.
constexpr float drift_range = 3.5F;
/// A bubble is brighter than the dim light around it would make it.
constexpr float bubble_gleam = 1.8F;

Particle drop_of(const Content& content, const FluidParticles& style, Random& random) {
    using enum FluidParticles::System;
    const float gravity = style.system == bubbles ? -2.0F : style.system == embers ? 5.0F : 14.0F;
    return {.gravity = gravity,
            .glide = style.system == bubbles ? 0.88F : 0.97F,
            .size = random.within(0.04F, 0.11F) * style.scale,
            .texture = content.blank_texture(),
            .tint = style.colour * random.within(0.8F, 1.0F) * (style.system == bubbles ? bubble_gleam : 1.0F),
            .glows = style.system == embers,
            .life = random.between(12, 24)};
}

}  // namespace

std::vector<Particle> make_splash(const Content& content, const FluidParticles& style, int count, float force,
                                  float size, Random& random) {
    std::vector<Particle> drops;
    for (int left = style.system == FluidParticles::System::none ? 0 : count; left > 0; --left) {
        Particle& drop = drops.emplace_back(drop_of(content, style, random));
        const float angle = random.within(0.0F, 6.2832F);
        const glm::vec3 away(std::cos(angle), 0.0F, std::sin(angle));
        const float speed = 2.0F + 6.0F * force;
        drop.size *= 0.8F + 0.5F * force;
        drop.offset = away * (random.within(0.3F, 0.7F) * std::min(size, 3.0F));
        drop.velocity = away * (speed * random.within(0.1F, 0.5F));
        drop.velocity.y = speed * random.within(0.4F, 1.0F);
    }
    return drops;
}

Particle make_drifting_particle(const Content& content, const FluidEffect& effect, Random& random) {
    const float range = std::min(drift_range, 0.4F * effect.fog_end);
    Particle mote = drop_of(content, effect.particles, random);
    mote.gravity *= range / drift_range;
    mote.size *= 0.4F;
    mote.life *= 2;
    for (int axis = 0; axis < 3; ++axis) mote.offset[axis] = random.within(-range, range);
    return mote;
}

}  // namespace unmoor
