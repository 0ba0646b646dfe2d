#include "render/wake_layer.hpp"

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// The kind that `wake.vert` is given for a point of a waterline. The others are those of `FoamPatch::Kind`.
constexpr float waterline_kind = 3.0F;

}  // namespace

void WakeLayer::paint(const Replica& replica, const Wakes& wakes, const SceneView& view, const gl::Program& program,
                      int texels, float metres) {
    std::vector<glm::vec4> stamps;
    discs_.clear();
    const auto add = [&](glm::vec2 at, float radius, float kind, glm::vec4 figures) {
        if (std::max(std::abs(at.x), std::abs(at.y)) - radius > metres / 2.0F) return;
        stamps.insert(stamps.end(), {glm::vec4(at, radius, kind), figures});
        discs_.emplace_back(at, radius);
    };
    const glm::dvec2 eye(view.eye.xyz.x, view.eye.xyz.z);
    for (const FoamPatch& patch : wakes.foam()) {
        const float age = static_cast<float>(patch.age) / FoamPatch::life;
        const float growth = patch.kind == FoamPatch::Kind::bow ? 1.3F : 2.4F;
        add(patch.at - eye + glm::dvec2(patch.drift) * ((view.alpha - 1.0) * tick_seconds),
            0.5F * patch.width + 0.9F + growth * std::sqrt(age), raw(patch.kind),
            {age, patch.speed, 0.0F, patch.width});
    }
    for (const auto& [id, waterline] : wakes.waterlines()) {
        if (!replica.find_volume(id)) continue;
        const Pose pose = replica.pose_at(id, view.alpha);
        for (const WaterlinePoint& point : waterline) {
            const Vec3 at = pose.to_world(point.at) - view.eye;
            add({at.x, at.z}, 0.5F * point.width + 0.7F + 0.2F * std::clamp(point.push, 0.0F, 7.0F), waterline_kind,
                {0.0F, point.speed, point.push, point.width});
        }
    }

    // The map keeps to the world's texels, or foam would crawl as the eye moves.
    const double texel = double{metres} / texels;
    placement_ = {glm::vec2(glm::mod(eye, texel)) / metres + 0.5F, 1.0F / metres};
    if (std::exchange(empty_side_, stamps.empty() ? texels : 0) == texels && stamps.empty()) {
        return gl::bind_texture(water_unit::wakes, GL_TEXTURE_2D, map_.texture());
    }
    map_.begin(texels);
    program.use();
    program.set("u_wake_place", placement_);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    quads_.draw(stamps, 1);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    map_.end(water_unit::wakes);
}

void WakeLayer::draw_spray(const Wakes& wakes, const SceneView& view, const gl::Program& program) {
    if (wakes.spray().empty()) return;
    std::vector<glm::vec4> drops;
    for (const SprayDrop& drop : wakes.spray()) {
        const Vec3 at = drop.at - view.eye + Vec3(drop.velocity) * ((view.alpha - 1.0) * tick_seconds);
        drops.insert(drops.end(), {glm::vec4(at, (drop.age + view.alpha) / (SprayDrop::life + 1)),
                                   glm::vec4(drop.velocity, drop.seed)});
    }
    view.begin(program);
    quads_.draw(drops, 1);
}

}  // namespace unmoor
