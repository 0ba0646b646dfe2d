#include "render/flame_layer.hpp"

#include "base/random.hpp"

namespace unmoor {
namespace {

constexpr float flame_height = 1.4F;

/// A flame's own axes in the world, and the middle of its foot as measured from the eye.
struct FlameBasis {
    glm::vec3 foot;
    glm::mat3 axes;
    float seed = 0.0F;

    /// A sheet between two points of the foot, whose top is moved by `lean`.
    void add(std::vector<FigureVertex>& vertices, glm::vec3 from, glm::vec3 to, glm::vec3 lean) {
        seed += 5.0F;
        add_sheet(vertices, {foot + axes * from, {0.0F, 0.0F, seed}, {0, 1, 0}}, axes * (to - from),
                  axes * (lean + glm::vec3(0, flame_height, 0)));
    }

    void add_cross(std::vector<FigureVertex>& vertices) {
        add(vertices, {-0.5F, 0, -0.5F}, {0.5F, 0, 0.5F}, {});
        add(vertices, {-0.5F, 0, 0.5F}, {0.5F, 0, -0.5F}, {});
    }
};

/// Adds a flame. One that stands on a block fills its cell; any other licks the blocks beside it and over it.
void add_flame(std::vector<FigureVertex>& vertices, const Volume& volume, const Pose& pose, Cell cell, WorldPos eye) {
    const Face top = volume.up();
    const Int3 rise = offset_of(top);
    const Int3 across = offset_of(face_of((axis_of(top) + 1) % 3, true));
    const Int3 along(glm::cross(Vec3(across), Vec3(rise)));
    FlameBasis basis{pose.to_world(center_of(cell) - Vec3(rise) * 0.5) - eye,
                     glm::mat3_cast(pose.rotation) * Mat3(across, rise, along),
                     static_cast<float>(keyed(0, index_in<Sections>(cell)) % 61)};
    const auto block_at = [&](Int3 offset) -> const BlockState& {
        return volume.content()[volume.block(cell + offset)];
    };

    const bool stands = block_at(-rise).collides();
    const size_t before = vertices.size();
    for (const Face face : horizontal_faces) {
        const Int3 side = offset_of(face);
        const BlockState& wall = block_at(across * side.x + along * side.z);
        if (!stands && !wall.collides()) continue;
        const glm::vec3 out(side);
        const glm::vec3 half = glm::vec3(side.z, 0, -side.x) * 0.55F;
        basis.add(vertices, out * 0.47F - half, out * 0.47F + half, out * -0.14F);
    }
    if (!stands && vertices.size() > before) return;
    if (!stands && block_at(rise).collides()) basis.foot += basis.axes[1] * 0.4F;
    basis.add_cross(vertices);
}

/// Adds the flames on something that burns. They stand behind it and on top of it, so that it is still seen.
void add_body_flames(std::vector<FigureVertex>& vertices, glm::vec3 feet, glm::vec2 size, float seed) {
    const glm::vec3 away = glm::normalize(glm::vec3(feet.x, 0.0F, feet.z + 1e-4F));
    const glm::vec3 right(-away.z, 0.0F, away.x);
    const auto add = [&](glm::vec3 at, float width, float height) {
        seed += 5.0F;
        const glm::vec3 foot = feet + (right * at.x + away * at.z) * size.x + glm::vec3(0.0F, at.y * size.y, 0.0F);
        add_sheet(vertices, {foot - right * (width / 2.0F), {0.0F, 0.0F, seed}, {0, 1, 0}}, right * width,
                  {0, height, 0});
    };
    add({0.0F, 0.3F, 0.45F}, 1.7F * size.x, 1.25F * size.y);
    add({-0.25F, 0.75F, 0.0F}, 0.7F * size.x, 0.6F * size.y);
    add({0.3F, 0.68F, -0.1F}, 0.6F * size.x, 0.55F * size.y);
    add({-0.3F, 0.0F, -0.6F}, 0.45F * size.x, 0.35F * size.y);
    add({0.35F, 0.0F, -0.55F}, 0.4F * size.x, 0.3F * size.y);
}

}  // namespace

void FlameLayer::draw(Replica& replica, WorldPos eye, double alpha, double sight) {
    std::vector<FigureVertex> vertices;
    for (const auto& [key, cells] : replica.flames()) {
        const Pose pose = replica.pose_at(key.first, alpha);
        if (pose.to_world(bounds_of(cells_of(key.second))).distance_to(eye) > sight) continue;
        for (const Cell cell : cells) add_flame(vertices, *replica.find_volume(key.first), pose, cell, eye);
    }
    const auto add_body = [&](const EntityCopy& body, glm::vec2 size) {
        if (!body.now.burning) return;
        const Footing footing = blend(body.earlier, body.now, alpha).footing;
        add_body_flames(vertices, replica.pose_at(footing.frame, alpha).to_world(footing.feet) - eye, size,
                        static_cast<float>(raw(body.now.id) % 61));
    };
    for (const auto& [id, entity] : replica.entities()) {
        const CreatureType& type = replica.content()[entity.now.kind];
        add_body(entity, type.lives() ? glm::vec2(type.width, type.height) : glm::vec2(0.35F));
    }
    for (const auto& [id, other] : replica.remote_players()) {
        add_body(other.body, {player_rules.width, player_rules.height});
    }
    buffer_.draw(vertices);
}

}  // namespace unmoor
