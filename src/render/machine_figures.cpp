#include "render/machine_figures.hpp"

#include <numbers>

#include "model/behaviours.hpp"

namespace unmoor {
namespace {

/// Metres.
constexpr double machine_range = 192.0;
constexpr double coil_radius = 0.16;
constexpr int most_rope_pieces = 48;
constexpr int coil_pieces = 60;

class MachineFigures {
public:
    MachineFigures(const Replica& replica, const TileMeshes& tiles, WorldPos eye, double alpha, Figures& figures)
        : replica_(replica), content_(replica.content()), tiles_(tiles), eye_(eye), alpha_(alpha), figures_(figures) {}

    void add_gear(VolumeId id, const GroupCopy& group) {
        const Pose pose = group.pose_at(alpha_);
        for (size_t index = 0; index < group.gear.size(); ++index) {
            const GearCopy::Part part = group.gear.at(index, alpha_);
            const StateId state = group.grid.block(part.cell);
            if (content_.property(state, "gear") != "mount") continue;
            const WorldPos hub = pose.to_world(center_of(part.cell));
            const Light light = tiles_.light_on(id, hub);
            const StateId moving = changed(content_, state, "gear", "moving");
            const Vec3 facing(offset_of(facing_of(content_, state)));
            const PartKind kind = content_[state].type->vehicle_part;
            if (kind == vehicle_part::wheel) {
                const WorldPos axle = hub + pose.rotation * Vec3(0, tyre_radius - part.reach, 0);
                // The model's axle runs north.
                const Quat turn =
                    glm::angleAxis(Look::along(offset_of(group.gear.ahead())).yaw + part.steer + std::numbers::pi / 2.0,
                                   Vec3(0, 1, 0)) *
                    glm::angleAxis(-part.turned, Vec3(0, 0, 1));
                put(changed(content_, moving, "facing", "north"), axle, pose.rotation * turn,
                    {2.0 * tyre_radius, 2.0 * tyre_radius, 1.3}, light);
                add_line(iron_, hub, axle, 2.0, light);
            } else if (kind == vehicle_part::rudder) {
                const Quat turn = glm::angleAxis(part.steer, Vec3(0, 1, 0));
                put(moving, hub + pose.rotation * (turn * facing - facing) * 0.45, pose.rotation * turn, Vec3(1.0),
                    light);
            } else if (kind == PartKind("bogie")) {
                put(moving, hub, pose.rotation * glm::angleAxis(part.steer, Vec3(0, 1, 0)), Vec3(1.0), light);
            } else if (kind == vehicle_part::thruster) {
                if (const double size = part.power * (1.8 + 0.3 * std::sin(part.turned * 5.0)); size > 0.1) {
                    put(moving, hub + pose.rotation * facing * (0.45 + size / 2.0), pose.rotation,
                        1.0 + glm::abs(facing) * (size - 1.0), Light{0xffff});
                }
            } else {
                put(moving, hub, pose.rotation * glm::angleAxis(part.turned, facing), Vec3(1.0), light);
            }
        }
    }

    void add_joint(const JointView& joint) {
        const Pose first = replica_.pose_at(joint.volumes[0], alpha_);
        const WorldPos from = first.to_world(joint.points[0]);
        const WorldPos to = replica_.pose_at(joint.volumes[1], alpha_).to_world(joint.points[1]);
        const double apart = glm::length(to - from);
        if (glm::length(from - eye_) > machine_range + apart) return;
        const Light light = tiles_.light_on(VolumeId::world, from + (to - from) * 0.5);
        if (joint.shape == JointView::Shape::pin) {
            const Vec3 axis = first.rotation * joint.axis * 0.1;
            return add_line(iron_, from - axis, from + axis, 1.4, light);
        }
        if (joint.shape == JointView::Shape::spring) return add_coil(from, to, light);
        if (joint.shape > JointView::Shape::cable) return add_guide(joint, from, to, first.rotation * joint.axis);
        if (joint.shape == JointView::Shape::cable && anchor_) {
            put(anchor_->state, from + Vec3(0, 0.4, 0), Quat(1, 0, 0, 0), Vec3(1.0), light);
        }
        // What is slack hangs in a parabola, about as long as the rope.
        const double sag = std::min(std::sqrt(0.375 * apart * std::max(0.0, joint.length - apart)), apart / 2.0);
        const int pieces = std::clamp(static_cast<int>(apart), sag > 0.05 ? 6 : 1, most_rope_pieces);
        const auto node = [&](int index) {
            const double share = static_cast<double>(index) / pieces;
            return from + (to - from) * share - Vec3(0, 4.0 * sag * share * (1.0 - share), 0);
        };
        for (int index = 0; index < pieces; ++index) add_line(rope_, node(index), node(index + 1), 0.7, light);
    }

    void add_thin_line(WorldPos from, WorldPos to) {
        constexpr int pieces = 8;
        const double length = glm::length(to - from);
        if (length > machine_range) return;
        const auto node = [&](int index) {
            const double share = static_cast<double>(index) / pieces;
            return from + (to - from) * share - Vec3(0, 0.16 * length * share * (1.0 - share), 0);
        };
        const Light light = tiles_.light_on(VolumeId::world, from);
        for (int index = 0; index < pieces; ++index) add_line(rope_, node(index), node(index + 1), 0.06, light);
    }

    void add_tether(const EntityCopy& creature) {
        const std::optional<TetherView>& tether = creature.now.tether;
        if (!tether || !replica_.find_volume(tether->post.frame)) return;
        const Footing footing = blend(creature.earlier, creature.now, alpha_).footing;
        const Pose frame = replica_.pose_at(footing.frame, alpha_);
        const WorldPos middle = bounds_of(content_[creature.now.kind], frame.to_world(footing.feet)).center();
        if (tether->is_line) {
            return add_thin_line(replica_.pose_at(tether->post.frame, alpha_).to_world(tether->post.feet), middle);
        }
        add_joint({.shape = JointView::Shape::rope,
                   .volumes = {tether->post.frame, footing.frame},
                   .points = {tether->post.feet, frame.to_grid(middle)},
                   .length = tether->length});
    }

private:
    void put(StateId state, WorldPos at, const Quat& turn, Vec3 scale, Light light) {
        figures_.add_block(
            state, {glm::scale(glm::translate(glm::mat4(1.0F), glm::vec3(at - eye_)) * glm::mat4_cast(glm::quat(turn)),
                               glm::vec3(scale)),
                    light});
    }

    /// `block` is thin and upright; `girth` is a multiple of its own.
    void add_line(const Result<CellValue>& block, WorldPos from, WorldPos to, double girth, Light light) {
        const double length = glm::length(to - from);
        if (!block || length < 1e-3) return;
        const Look way = Look::along(to - from);
        const Quat turn =
            glm::angleAxis(way.yaw, Vec3(0, 1, 0)) * glm::angleAxis(way.pitch - std::numbers::pi / 2.0, Vec3(1, 0, 0));
        put(block->state, from + (to - from) * 0.5, turn, {girth, length, girth}, light);
    }

    /// `from` is on the part that moves, and `to` on its base.
    void add_guide(const JointView& joint, WorldPos from, WorldPos to, Vec3 axis) {
        using enum JointView::Shape;
        // Its middle often lies in a block, where it is dark.
        const WorldPos middle = from + (to - from) * 0.5;
        const Light light = tiles_.light_on(VolumeId::world, middle + glm::normalize(eye_ - middle + Vec3(1e-6)) * 0.7);
        if (joint.shape == knuckle) {
            add_line(brass_, from - axis * 0.42, from + axis * 0.42, 2.2, light);
            add_line(iron_, from - axis * 0.52, from + axis * 0.52, 1.1, light);
        } else if (joint.shape == rail) {
            const double length = std::isfinite(joint.length) ? std::clamp<double>(joint.length, 0.0, 512.0) : 0.0;
            add_line(iron_, to - axis * 0.45, to + axis * (length + 0.45), 1.6, light);
            add_line(brass_, from - axis * 0.35, from + axis * 0.35, 2.8, light);
        } else if (joint.shape == rod) {
            // It is a telescope of three stages.
            add_line(brass_, to, to + (from - to) * 0.34, 3.4, light);
            add_line(iron_, to, to + (from - to) * 0.67, 2.6, light);
            add_line(iron_, to, from, 1.8, light);
        } else {
            add_line(brass_, to, from, 1.2, light);
            if (joint.shape == strut) add_coil(to, from, light, 2.0, coil_pieces / 2);
        }
    }

    void add_coil(WorldPos from, WorldPos to, Light light, double size = 1.0, int pieces = coil_pieces) {
        const Look way = Look::along(to - from + Vec3(1e-6));
        const Vec3 across = Look{way.yaw + std::numbers::pi / 2.0}.direction();
        const auto node = [&](int index) {
            const double radius = index == 0 || index == pieces ? 0.0 : coil_radius * size;
            return from + (to - from) * (static_cast<double>(index) / pieces) +
                   glm::angleAxis(index * std::numbers::pi / 3.0, way.direction()) * across * radius;
        };
        for (int index = 0; index < pieces; ++index) {
            add_line(iron_, node(index), node(index + 1), 0.4, light);
        }
    }

    const Replica& replica_;
    const Content& content_;
    const TileMeshes& tiles_;
    WorldPos eye_;
    double alpha_;
    Figures& figures_;
    Result<CellValue> rope_ = content_.role_block("drawn_rope");
    Result<CellValue> iron_ = content_.role_block("drawn_rod");
    Result<CellValue> brass_ = content_.role_block("drawn_sleeve");
    Result<CellValue> anchor_ = content_.role_block("drawn_anchor");
};

}  // namespace

void add_machine_figures(const Replica& replica, const TileMeshes& tiles, WorldPos eye, double alpha,
                         Figures& figures) {
    MachineFigures machines(replica, tiles, eye, alpha, figures);
    for (const auto& [id, group] : replica.groups()) {
        if (group.gear.size() > 0 && group.grid.world_bounds().distance_to(eye) < machine_range) {
            machines.add_gear(id, group);
        }
    }
    for (const auto& [id, joint] : replica.joints()) machines.add_joint(joint);
    for (const auto& [id, entity] : replica.entities()) machines.add_tether(entity);
}

}  // namespace unmoor
