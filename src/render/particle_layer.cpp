#include "render/particle_layer.hpp"

namespace unmoor {
namespace {

/// A particle shrinks away over this last share of its life.
constexpr float fading_share = 0.4F;

/// A particle may dip into a block, where there is no light, so the cell over it counts too.
glm::vec4 light_at(const Volume& world, WorldPos at) {
    return glm::max(levels_of(world.light(cell_of(at))), levels_of(world.light(cell_of(at + Vec3(0, 0.5, 0)))));
}

}  // namespace

void ParticleLayer::draw(const Replica& replica, const Particles& particles, const Viewpoint& view, double alpha) {
    const glm::vec3 ahead = view.look.direction();
    const glm::vec3 right = glm::angleAxis(view.look.yaw, Vec3(0, 1, 0)) * Vec3(1, 0, 0);
    const glm::vec3 up = glm::cross(right, ahead);
    // Lit as a surface that is turned half to the sky and half to the eye.
    const glm::vec3 normal = glm::normalize(glm::vec3(0, 1.01F, 0) - ahead);
    const auto part = static_cast<float>(alpha);

    std::vector<FigureVertex> vertices;
    vertices.reserve(particles.count() * 6);
    for (const ParticleCloud& cloud : particles.clouds()) {
        const Pose pose = replica.find_volume(cloud.frame) ? replica.pose_at(cloud.frame, alpha) : cloud.pose;
        const Vec3 origin = pose.to_world(cloud.origin) - view.eye;
        for (const Particle& particle : cloud.particles) {
            if (particle.opacity > 0.0F) continue;
            const Vec3 middle = origin + pose.rotation * Vec3(glm::mix(particle.earlier, particle.offset, part));
            const float left = 1.0F - (static_cast<float>(particle.age) + part) / static_cast<float>(particle.life);
            const float size =
                particle.size * std::lerp(particle.growth, 1.0F, left) * std::min(1.0F, left / fading_share);
            const glm::vec4 light = particle.glows ? full_brightness : light_at(replica.world(), view.eye + middle);
            const float side = particle.uv_side;
            add_sheet(vertices,
                      {glm::vec3(middle) - (right + up) * (size / 2.0F),
                       {particle.uv + glm::vec2(0.0F, side), static_cast<float>(raw(particle.texture))},
                       normal,
                       light,
                       particle.tint},
                      right * size, up * size, {side, -side});
        }
    }
    buffer_.draw(vertices);
}

}  // namespace unmoor
