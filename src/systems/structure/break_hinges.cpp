#include "systems/structure/break_hinges.hpp"

#include "world/effects.hpp"
#include "world/joints.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

struct BreakHingeRules {
    /// It tears when the piece has swung by this many radians, or after so many ticks. An arm of 20 m swings that far
    /// in 1.3 s, unless it lands first.
    double angle = 0.6;
    u64 ticks = 40;
    /// A smaller piece just drops, and so does any while so many hang.
    i64 least_blocks = 4;
    size_t most_at_once = 32;
    /// A piece that is so many times as heavy as the group that it broke from would only fling that about.
    double mass_ratio = 4.0;
};
constexpr BreakHingeRules break_hinge_rules;

/// A component of the world.
struct BreakHinges {
    static constexpr std::string_view component_name = "break_hinges";

    struct Entry {
        JointId joint{};
        u64 tears_at = 0;

        UNMOOR_FIELDS(joint, tears_at)
    };
    std::vector<Entry> all;

    UNMOOR_TAGGED(1, all)
};

void tear_break_hinges(World& world) {
    std::erase_if(world.get<BreakHinges>().all, [&](const BreakHinges::Entry& entry) {
        const auto& joints = std::as_const(world.joints.all);
        const auto found = joints.find(entry.joint);
        if (found == joints.end()) return true;
        const JointRecord& joint = found->second.record;
        if (world.record.tick < entry.tears_at && std::abs(angle_of(world, joint)) < break_hinge_rules.angle) {
            return false;
        }
        if (const JointEnd& end = joint.ends[0]; end.block) {
            make_block_effect({world, end.volume, *end.block}, Sound::What::broken);
        }
        remove_joint(world, entry.joint);
        return true;
    });
}

}  // namespace

void hang_on(World& world, VolumeId piece, VolumeId holder, const BreakHinge& hinge) {
    const BreakHingeRules& rules = break_hinge_rules;
    auto& hinges = world.get<BreakHinges>().all;
    const Group* group = std::as_const(world).find_group(piece);
    const Group* other = std::as_const(world).find_group(holder);
    const Volume* volume = std::as_const(world).find_volume(holder);
    if (!group || !volume || hinges.size() >= rules.most_at_once || group->grid.solid_count() < rules.least_blocks ||
        (other && group->mass.mass > rules.mass_ratio * other->mass.mass)) {
        return;
    }
    const Pose& pose = volume->pose();
    const Cell cell = cell_of(group->record.pose.to_grid(pose.to_world(center_of(hinge.cell))));
    if (group->grid.block(cell) == StateId::air || volume->block(hinge.holder) == StateId::air) return;
    const WorldPos point = pose.to_world(hinge.point);
    const Vec3 axis = pose.rotation * hinge.axis;
    const Result<JointId> joint = add_joint(world, {.ends = {joint_end(world, piece, point, axis, cell),
                                                             joint_end(world, holder, point, axis, hinge.holder)},
                                                    .settings = {.kind = physics::JointKind::hinge, .collides = true},
                                                    .role = JointRole::fracture});
    if (joint) hinges.push_back({*joint, world.record.tick + rules.ticks});
}

void install_break_hinges(Registry& registry) {
    registry.add_component<BreakHinges>();
    registry.every_tick(Phase::control, "tear_break_hinges", tear_break_hinges);
}

}  // namespace unmoor
