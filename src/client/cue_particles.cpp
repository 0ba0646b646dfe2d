#include "client/cue_particles.hpp"

namespace unmoor {

ParticleCloud make_cue_particles(const Replica& replica, const ParticleCue& cue, const CueFrame& frame, Vec3 trail,
                                 glm::vec3 wind, size_t count, Random& random) {
    constexpr auto seconds = static_cast<float>(tick_seconds);
    constexpr float scrap_side = 0.25F;
    const VolumeId volume = cue.is_carried ? frame.volume : VolumeId::world;
    const Pose pose = replica.pose_at(volume, 1.0);
    const glm::quat to_grid(glm::conjugate(pose.rotation));
    const glm::quat turn = to_grid * glm::quat(frame.turn);
    const std::optional<ParticleTexture> texture = particle_texture_named(replica.content(), cue.texture);
    const auto draw_in = [&](glm::vec3 half) {
        return half * glm::vec3{random.within(-1, 1), random.within(-1, 1), random.within(-1, 1)};
    };

    ParticleCloud cloud{volume, pose.to_grid(frame.at), pose};
    // A puff with no opacity would be taken for a textured particle.
    cloud.particles.resize(texture || cue.opacity > 0.0F ? count : 0);
    for (Particle& particle : cloud.particles) {
        particle.offset = turn * draw_in(cue.area);
        if (!cue.is_carried) particle.offset += glm::vec3(trail) * random.within(0.0F, 1.0F);
        particle.velocity = turn * (cue.velocity + draw_in(cue.spread));
        particle.gravity = cue.gravity;
        particle.glide = std::exp(-cue.drag * seconds);
        particle.drift = to_grid * wind * cue.wind;
        particle.collides = cue.collides;
        particle.size = random.within(cue.size[0], cue.size[1]);
        particle.growth = cue.growth;
        particle.glows = cue.glows;
        // The first tick passes before it is drawn.
        particle.life =
            1 + std::max(1, static_cast<int>(std::lround(random.within(cue.life[0], cue.life[1]) / seconds)));
        particle.tint = cue.colour;
        particle.tint_change = (cue.end_colour.value_or(cue.colour) - cue.colour) / static_cast<float>(particle.life);
        if (texture) {
            particle.texture = texture->texture;
            particle.uv_side = texture->is_scrap ? scrap_side : 1.0F;
            particle.uv =
                glm::vec2{random.between(0, 3), random.between(0, 3)} * (texture->is_scrap ? scrap_side : 0.0F);
        } else {
            particle.opacity = cue.opacity;
            particle.uv = {random.between(0, 15), 0};
        }
    }
    return cloud;
}

}  // namespace unmoor
