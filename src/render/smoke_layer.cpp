#include "render/smoke_layer.hpp"

#include "base/random.hpp"
#include "render/gl_api.hpp"

namespace unmoor {
namespace {

constexpr int billow_side = 64;
constexpr int billow_layers = 4;
/// A puff's picture is this much wider than the puff, since its rim is faint.
constexpr float billow_margin = 1.3F;
/// About the area of the picture, on a plane a metre from the eye.
constexpr float picture_area = 3.5F;

/// Each texel has the x and y of a normal, a height and a density.
std::vector<std::array<u8, 4>> paint_billows() {
    std::vector<std::array<u8, 4>> texels;
    Random random(3);
    for (int layer = 0; layer < billow_layers; ++layer) {
        // Balls that get smaller toward the rim: their middles and radii.
        std::vector<glm::vec4> balls{{0.0F, 0.0F, 0.0F, 0.55F}};
        for (int count = 0; count < 44; ++count) {
            const float angle = random.within(0.0F, 6.283F);
            const float out = std::sqrt(random.within(0.02F, 1.0F));
            const float radius = std::lerp(0.36F, 0.17F, out) * random.within(0.7F, 1.15F);
            balls.emplace_back(glm::vec2(std::cos(angle), std::sin(angle)) * (out * 0.68F),
                               0.42F * std::sqrt(1.0F - out * out), radius);
        }
        for (int texel = 0; texel < billow_side * billow_side; ++texel) {
            const glm::vec2 at =
                (glm::vec2(texel % billow_side, texel / billow_side) + 0.5F) * (2.0F / billow_side) - 1.0F;
            glm::vec3 surface(0.0F);
            float weights = 1e-6F;
            float thickness = 0.0F;
            for (const glm::vec4& ball : balls) {
                const glm::vec2 off = (at - glm::vec2(ball)) / (1.25F * ball.w);
                const float inside = 1.0F - glm::dot(off, off);
                if (inside <= 0.0F) continue;
                const float height = ball.z + ball.w * std::sqrt(inside);
                const float weight = inside * std::exp(12.0F * height);
                surface += glm::vec3(off, height) * weight;
                weights += weight;
                thickness += inside * inside * ball.w;
            }
            surface /= weights;
            const glm::vec4 value(0.5F + 0.35F * glm::vec2(surface) + 0.3F * at, surface.z / 0.8F,
                                  1.0F - std::exp(-2.6F * thickness));
            const glm::u8vec4 bytes(glm::clamp(value, 0.0F, 1.0F) * 255.0F);
            texels.push_back({bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    return texels;
}

struct SeenPuff {
    const Particle* particle;
    glm::vec3 middle;
    float distance;
    float size;
    float opacity;
    /// The share of its life that has passed.
    float aged;
    /// It stays the same for as long as the puff lives.
    u64 key;
};

std::vector<SeenPuff> puffs_in_view(const Replica& replica, const Particles& particles, const SceneView& view) {
    const Frustum frustum(view.view_projection);
    const auto part = static_cast<float>(view.alpha);
    std::vector<SeenPuff> puffs;
    for (const ParticleCloud& cloud : particles.clouds()) {
        const Pose pose = replica.find_volume(cloud.frame) ? replica.pose_at(cloud.frame, view.alpha) : cloud.pose;
        const Vec3 origin = pose.to_world(cloud.origin) - view.eye;
        for (const Particle& particle : cloud.particles) {
            if (particle.opacity <= 0.0F) continue;
            const glm::vec3 middle = origin + pose.rotation * Vec3(glm::mix(particle.earlier, particle.offset, part));
            const float age = static_cast<float>(particle.age) + part;
            const float aged = std::min(1.0F, age / static_cast<float>(particle.life));
            // It swells quickly at first.
            const float size = particle.size * std::lerp(1.0F, particle.growth, aged * (1.5F - 0.5F * aged));
            const float distance = glm::length(middle);
            if (distance > view.fog.y || !frustum.meets(middle, glm::vec3(size))) continue;
            // Smoke thins away as it ages, and as the eye comes into it.
            const float fade = particle.glows ? std::min(1.0F, (1.0F - aged) / 0.4F)
                                              : std::min(1.0F, (1.0F - aged) / 0.7F) * std::min(1.0F, age / 2.0F) *
                                                    glm::smoothstep(0.4F * size, 1.6F * size + 1e-3F, distance);
            if (fade <= 0.0F) continue;
            const u64 key = keyed(std::bit_cast<u32>(particle.size), static_cast<u64>(particle.uv.x));
            puffs.push_back({&particle, middle, distance, size, particle.opacity * fade, aged, key});
        }
    }
    return puffs;
}

}  // namespace

SmokeLayer::SmokeLayer() {
    static const std::vector<std::array<u8, 4>> texels = paint_billows();
    glBindTexture(GL_TEXTURE_2D_ARRAY, billows_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, billow_side, billow_side, billow_layers, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels.data());
    gl::set_filter(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
}

void SmokeLayer::draw(Client& client, const TileMeshes& tiles, const SceneView& view, const Look& look,
                      const gl::Program& program) {
    std::vector<SeenPuff> puffs = puffs_in_view(*client.replica(), client.effects().particles(), view);
    if (puffs.empty()) return;
    std::ranges::stable_sort(puffs, std::greater(), &SeenPuff::distance);
    float overdraw = 0.0F;
    for (const SeenPuff& puff : puffs) {
        const float width = billow_margin * puff.size / std::max(puff.distance, 0.1F);
        overdraw += std::min(1.0F, width * width / picture_area);
    }
    const float kept = most_overdraw_ / std::max(overdraw, most_overdraw_);

    const glm::vec3 ahead = look.direction();
    const glm::vec3 right = glm::angleAxis(look.yaw, Vec3(0, 1, 0)) * Vec3(1, 0, 0);
    const glm::vec3 up = glm::cross(right, ahead);
    std::vector<FigureVertex> vertices;
    for (const SeenPuff& puff : puffs) {
        const Particle& particle = *puff.particle;
        Random random(puff.key);
        // A puff fades as it nears being left out, so none pops.
        const float shown = std::min(1.0F, (1.25F * kept - random.within(0.0F, 1.0F)) / (0.25F * kept));
        if (shown <= 0.0F) continue;
        const float first_angle = random.within(0.0F, 6.283F);
        const float angle = first_angle + random.within(-2.5F, 2.5F) * puff.aged * (2.0F - puff.aged);
        const glm::vec2 turn(std::cos(angle), std::sin(angle));
        const glm::vec3 across = (right * turn.x + up * turn.y) * (billow_margin * puff.size);
        const glm::vec3 along = (up * turn.x - right * turn.y) * (billow_margin * puff.size);
        // A puff may dip into a block, where there is no light, so the cell over it counts too.
        const WorldPos at = view.eye + Vec3(puff.middle);
        const glm::vec4 light = particle.glows
                                    ? full_brightness
                                    : glm::max(levels_of(tiles.light_on(VolumeId::world, at)),
                                               levels_of(tiles.light_on(VolumeId::world, at + Vec3(0, 0.7, 0))));
        add_sheet(vertices,
                  {puff.middle - (across + along) / 2.0F,
                   {0.0F, 0.0F, random.between(0, billow_layers - 1)},
                   {turn, std::min(1.0F, puff.opacity / std::cbrt(kept)) * shown},
                   light,
                   particle.tint},
                  across, along);
    }
    view.begin(program);
    program.set("u_right", right);
    program.set("u_up", up);
    glBindTexture(GL_TEXTURE_2D_ARRAY, billows_);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    buffer_.draw(vertices);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace unmoor
