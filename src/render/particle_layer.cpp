#include "render/particle_layer.hpp"

namespace unmoor {
namespace {

/// A particle shrinks away over this last share of its life.
constexpr float fading_share = 0.4F;

/// A particle may dip into a block, where there is no light, so the cell over it counts too.
glm::vec4 light_at(const Volume& world, WorldPos at) {
    const auto levels = [&](Cell cell) {
        const u32 bits = world.light(cell).bits;
        return glm::vec4(bits >> 8U & 15U, bits >> 4U & 15U, bits & 15U, bits >> 12U) / float{Light::max_level};
    };
    return glm::max(levels(cell_of(at)), levels(cell_of(at + Vec3(0, 0.5, 0))));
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
    for (const Cloud& cloud : particles.clouds()) {
        const Pose pose = replica.find_volume(cloud.frame) ? replica.pose_at(cloud.frame, alpha) : cloud.pose;
        const Vec3 origin = pose.to_world(cloud.origin) - view.eye;
        for (const Particle& particle : cloud.particles) {
            const Vec3 middle = origin + pose.rotation * Vec3(glm::mix(particle.earlier, particle.offset, part));
            const float left = 1.0F - (static_cast<float>(particle.age) + part) / static_cast<float>(particle.life);
            const float size = particle.size * std::min(1.0F, left / fading_share);
            const glm::vec4 light = particle.glows ? glm::vec4(2.0F) : light_at(replica.world(), view.eye + middle);
            for (const int corner : {0, 1, 3, 0, 3, 2}) {
                const glm::vec2 at(corner % 2, corner >= 2);
                vertices.push_back(
                    {glm::vec3(middle) + (right * (at.x - 0.5F) + up * (at.y - 0.5F)) * size,
                     {particle.uv + glm::vec2(at.x, 1.0F - at.y) * particle.uv_side, raw(particle.texture)},
                     normal,
                     light,
                     particle.tint});
            }
        }
    }
    buffer_.draw(vertices);
}

}  // namespace unmoor
