#include "client/particles.hpp"

namespace unmoor {
namespace {

/// The shares of its speed that a particle keeps into and along what it hits.
constexpr float bounce = 0.25F;
constexpr float skid = 0.6F;
/// The wind takes hold over this many ticks, so that smoke first rises and then bends.
constexpr float drift_ticks = 30.0F;

/// The velocity (m/s) that eddies give smoke. Puffs that are near each other turn together, and so roll.
glm::vec3 eddy_at(WorldPos at, double seconds) {
    const Vec3 phase = at.xyz * 0.45 + Vec3(0.3, -0.8, 0.5) * seconds;
    return glm::sin(Vec3(phase.y, phase.z, phase.x)) * Vec3(0.6, 0.35, 0.6) +
           glm::cos(Vec3(phase.z, phase.x, phase.y) * 1.7) * 0.3;
}

void move(Particle& particle, const ParticleCloud& cloud, glm::vec3 down, const Volume& world, const Volume* deck,
          glm::vec3 air) {
    const auto is_blocked = [&](glm::vec3 offset) {
        const GridPos lowest = cloud.origin + Vec3(offset + down * (particle.size / 2.0F));
        return (deck && is_solid_at(*deck, lowest)) || is_solid_at(world, GridPos(cloud.pose.to_world(lowest).xyz));
    };
    constexpr auto seconds = static_cast<float>(tick_seconds);
    particle.earlier = particle.offset;
    particle.velocity = (particle.velocity + down * (particle.gravity * seconds)) * particle.glide;
    const glm::vec3 velocity =
        particle.velocity + (particle.drift + air) * std::min(1.0F, static_cast<float>(particle.age) / drift_ticks);
    // One that began inside a block is free to leave it.
    if (const glm::vec3 next = particle.offset + velocity * seconds;
        !particle.collides || !is_blocked(next) || is_blocked(particle.offset)) {
        particle.offset = next;
        return;
    }
    for (int axis = 0; axis < 3; ++axis) {
        glm::vec3 next = particle.offset;
        next[axis] += velocity[axis] * seconds;
        const bool blocked = is_blocked(next);
        if (!blocked) particle.offset = next;
        particle.velocity[axis] *= blocked ? -bounce : skid;
    }
}

}  // namespace

void Particles::add(ParticleCloud cloud) {
    if (cloud.particles.empty()) return;
    for (Particle& particle : cloud.particles) particle.earlier = particle.offset;
    count_ += cloud.particles.size();
    clouds_.push_back(std::move(cloud));
    for (; count_ > max_count; clouds_.pop_front()) count_ -= clouds_.front().particles.size();
}

void Particles::tick(const Replica& replica) {
    for (ParticleCloud& cloud : clouds_) {
        const Volume* deck = cloud.frame == VolumeId::world ? nullptr : replica.find_volume(cloud.frame);
        if (deck) cloud.pose = deck->pose();
        const glm::vec3 down = glm::conjugate(cloud.pose.rotation) * Vec3(0, -1, 0);
        for (Particle& particle : cloud.particles) {
            glm::vec3 air(0.0F);
            if (particle.windage > 0.0F) {
                const WorldPos at = cloud.pose.to_world(cloud.origin + Vec3(particle.offset));
                air = glm::conjugate(cloud.pose.rotation) *
                      Vec3(wind * particle.windage + eddy_at(at, replica.pose_tick() * tick_seconds));
            }
            move(particle, cloud, down, replica.world(), deck, air);
            particle.tint += particle.tint_change;
            ++particle.age;
        }
        count_ -=
            std::erase_if(cloud.particles, [](const Particle& particle) { return particle.age >= particle.life; });
    }
    std::erase_if(clouds_, [](const ParticleCloud& cloud) { return cloud.particles.empty(); });
}

}  // namespace unmoor
