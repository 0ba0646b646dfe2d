#include "world/joints.hpp"

#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/joint_drives.hpp"

namespace unmoor {
namespace {

/// Metres. A winch stops at this, and a rope or a spring is no shorter.
constexpr double least_reeled = 1.0;
constexpr double least_length = 0.01;
/// The two blocks of a hinge or a ball joint lie within this distance (m) of its pivot, and must be free to turn.
constexpr double pivot_clearance = 0.9;
/// A winch that was saved with no limit pulls with this many times the weight of its load.
constexpr double unlimited_pull = 3.0;
/// A block's joint bears this many times its drive's force more than others do. A leaf that stalls on something near
/// its pivot would otherwise lever itself off.
constexpr double drive_allowance = 6.0;

std::tuple<VolumeId, i32, JointId> key_of(const JointEnd& end, JointId id) {
    return {end.volume, end.block ? end.block->x : INT32_MIN, id};
}

Cell nearest_block(const Grid& grid, GridPos point) {
    std::optional<std::pair<double, Cell>> best;
    const auto consider = [&](Cell cell, StateId state) {
        if (state == StateId::air || grid.kind(cell) != CellKind::solid) return;
        const std::pair candidate(glm::length(center_of(cell) - point), cell);
        if (!best || candidate < *best) best = candidate;
    };
    for (const Cell cell : CellBox::at(cell_of(point)).grown(2).clipped(grid.bounds())) {
        consider(cell, grid.block(cell));
    }
    if (!best || best->first > 2.0) grid.for_each_block(consider);
    return best ? best->second : grid.bounds().min;
}

/// In physics the first end is a body, so one with its first end in the world goes there turned about.
physics::JointSettings as_solved(const World& world, const JointRecord& joint) {
    physics::JointSettings settings = joint.settings;
    if (joint.role == JointRole::winch) {
        settings.speed = joint.reel * joint.power;
        const Group* load = world.find_group(joint.ends[joint.ends[0].volume == VolumeId::world ? 1 : 0].volume);
        if (settings.torque == 0.0 && load) {
            settings.torque = unlimited_pull * load->mass.mass * physics::standard_gravity;
        }
        return settings;
    }
    if (!settings.locks) settings.speed *= joint.power;
    if (settings.locks && settings.strength > 0.0 && joint.role != JointRole::plain) {
        settings.strength += drive_allowance * settings.torque;
    }
    if (joint.ends[0].volume != VolumeId::world) return settings;
    std::tie(settings.least_angle, settings.most_angle) = std::pair(-settings.most_angle, -settings.least_angle);
    std::tie(settings.least_travel, settings.most_travel) = std::pair(-settings.most_travel, -settings.least_travel);
    settings.speed = -settings.speed;
    settings.rest = -settings.rest;
    return settings;
}

void note_change(World& world, const JointRecord& joint) {
    world.emit(JointChanged{joint.id, {joint.ends[0].volume, joint.ends[1].volume}});
}

void note_running(World& world, const JointRecord& joint) {
    const physics::JointSettings& settings = joint.settings;
    const bool is_wanted = joint.reel != 0.0 || (settings.speed != 0.0 && settings.torque > 0.0) || is_seeking(joint);
    if (is_wanted && (joint.power > 0.0 || (settings.locks && settings.speed != 0.0))) {
        world.joints.running.insert(joint.id);
    } else {
        world.joints.running.erase(joint.id);
    }
}

/// What a joint holds is no debris, and no stray.
void put_in(World& world, const JointRecord& joint) {
    restore_joint(world, joint);
    for (const JointEnd& end : joint.ends) {
        Group* group = world.find_group(end.volume);
        if (!group) continue;
        keep_group(world, *group);
        world.space.wake(group->body);
    }
    note_change(world, joint);
}

std::vector<JointId> joints_between(const World& world, VolumeId volume, i32 least_x, i32 most_x) {
    std::vector<JointId> found;
    const auto& ends = world.joints.ends;
    for (auto each = ends.lower_bound({volume, least_x, JointId()});
         each != ends.end() && std::get<0>(*each) == volume && std::get<1>(*each) <= most_x; ++each) {
        found.push_back(std::get<2>(*each));
    }
    std::ranges::sort(found);
    return found;
}

void drop_link(World& world, const LiveJoint& joint) {
    world.space.unjoin(joint.link);
    for (const JointEnd& end : joint.record.ends) world.joints.ends.erase(key_of(end, joint.record.id));
    world.joints.running.erase(joint.record.id);
}

}  // namespace

JointEnd joint_end(const World& world, VolumeId volume, WorldPos point, Vec3 axis, std::optional<Cell> block) {
    const Pose& pose = world.find_volume(volume)->pose();
    const Vec3 normal = glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    const Quat back = glm::conjugate(pose.rotation);
    if (!block && volume != VolumeId::world) block = nearest_block(world.groups.at(volume).grid, pose.to_grid(point));
    return {volume, block, {pose.to_grid(point), back * axis, back * normal}};
}

WorldPos position_of(const World& world, const JointEnd& end) {
    return world.position_of({end.volume, end.anchor.point});
}

double angle_of(const World& world, const JointRecord& joint) {
    const auto& [first, second] = joint.ends;
    const Quat turn = glm::conjugate(world.find_volume(second.volume)->pose().rotation) *
                      world.find_volume(first.volume)->pose().rotation;
    const Vec3 normal = turn * first.anchor.normal;
    return std::atan2(glm::dot(glm::cross(second.anchor.normal, normal), second.anchor.axis),
                      glm::dot(second.anchor.normal, normal));
}

JointView view_of(const JointRecord& joint) {
    using enum JointView::Shape;
    const auto& [first, second] = joint.ends;
    const physics::JointKind kind = joint.settings.kind;
    if (kind == physics::JointKind::slider) {
        const auto [least, most] = joint.settings.limits();
        return {joint.id,
                joint.has_rail                   ? rail
                : joint.settings.stiffness > 0.0 ? strut
                                                 : rod,
                {first.volume, second.volume},
                {first.anchor.point, second.anchor.point + second.anchor.axis * (joint.has_rail ? least : 0.0)},
                first.anchor.axis,
                static_cast<float>(most - least)};
    }
    return {joint.id,
            joint.role == JointRole::anchor      ? cable
            : kind == physics::JointKind::rope   ? rope
            : kind == physics::JointKind::spring ? spring
            : kind == physics::JointKind::gear   ? shaft
            : joint.settings.clears_frame        ? knuckle
                                                 : pin,
            {first.volume, second.volume},
            {first.anchor.point, second.anchor.point},
            first.anchor.axis,
            static_cast<float>(joint.settings.length)};
}

Result<JointId> add_joint(World& world, JointRecord joint) {
    const auto& [first, second] = joint.ends;
    if (first.volume == second.volume) return fail("a joint joins two different builds, or a build and the world");
    const double apart = glm::length(position_of(world, first) - position_of(world, second));
    physics::JointSettings& settings = joint.settings;
    settings.is_guided |= settings.kind == physics::JointKind::slider || settings.kind == physics::JointKind::gear;
    if (settings.length == 0.0 && is_line(settings.kind)) {
        settings.length = std::max(apart, least_length);
    }
    double furthest = std::max(apart, settings.length);
    for (const JointEnd& end : joint.ends) {
        const Group* group = world.find_group(end.volume);
        if (!group) continue;
        furthest = std::max(furthest, bounds_of(group->grid.bounds()).distance_to(end.anchor.point));
        if (joints_of(world, end.volume).size() >= max_joints_per_group) {
            return fail("a build has at most {} joints", max_joints_per_group);
        }
    }
    if (furthest > max_joint_length) return fail("a joint reaches at most {} blocks", max_joint_length);
    joint.id = static_cast<JointId>(++world.record.last_joint_id);
    put_in(world, joint);
    return joint.id;
}

void restore_joint(World& world, const JointRecord& joint) {
    const size_t body = joint.ends[0].volume == VolumeId::world ? 1 : 0;
    const Group* other = world.find_group(joint.ends[1 - body].volume);
    const physics::JointHandle link = world.space.join(
        world.groups.at(joint.ends[body].volume).body, other ? std::optional(other->body) : std::nullopt,
        {joint.ends[body].anchor, joint.ends[1 - body].anchor}, as_solved(world, joint));
    world.joints.all.add(joint.id, {}) = {joint, link, true};
    for (const JointEnd& end : joint.ends) world.joints.ends.insert(key_of(end, joint.id));
    note_running(world, joint);
}

void change_joint(World& world, const JointRecord& changed) {
    LiveJoint& joint = world.joints.all.at(changed.id);
    joint.record = changed;
    if (!world.joints.running.contains(changed.id)) joint.record.stalled_ticks = 0;
    world.space.adjust(joint.link, as_solved(world, changed));
    note_running(world, changed);
    note_change(world, changed);
}

void remove_joint(World& world, JointId id) {
    const LiveJoint& joint = world.joints.all.at(id);
    drop_link(world, joint);
    note_change(world, joint.record);
    world.joints.all.erase(id);
}

void unload_joint(World& world, JointId id) {
    drop_link(world, std::as_const(world.joints.all).at(id));
    world.joints.all.unload(id);
}

std::vector<JointId> joints_of(const World& world, VolumeId volume) {
    return joints_between(world, volume, INT32_MIN, INT32_MAX);
}

std::vector<JointId> joints_in(const World& world, VolumeId volume, const CellBox& box) {
    std::vector<JointId> found = joints_between(world, volume, box.min.x, box.max.x);
    std::erase_if(found, [&](JointId id) {
        return std::ranges::none_of(world.joints.all.at(id).record.ends, [&](const JointEnd& end) {
            return end.volume == volume && end.block && box.contains(*end.block);
        });
    });
    return found;
}

void review_joints(World& world, VolumeId volume, const CellBox& box) {
    for (const JointId id : joints_in(world, volume, box)) {
        const auto is_gone = [&](const JointEnd& end) {
            return end.volume == volume && end.block && world.find_volume(volume)->block(*end.block) == StateId::air;
        };
        if (std::ranges::any_of(world.joints.all.at(id).record.ends, is_gone)) remove_joint(world, id);
    }
}

void relocate_joints(World& world, const Relocation& move, const std::function<bool(Cell)>& takes) {
    for (const JointId id : joints_of(world, move.from)) {
        JointRecord joint = world.joints.all.at(id).record;
        JointEnd& end = joint.ends[joint.ends[0].volume == move.from ? 0 : 1];
        if (!end.block || (takes && !takes(*end.block))) continue;
        const Quat& turn = move.pose.rotation;
        end = {move.to,
               move.apply(*end.block),
               {move.apply(end.anchor.point), turn * end.anchor.axis, turn * end.anchor.normal}};
        remove_joint(world, id);
        if (joint.ends[0].volume != joint.ends[1].volume) put_in(world, joint);
    }
}

void let_ends_collide(const World& world, JointRecord& joint) {
    physics::JointSettings& settings = joint.settings;
    if (settings.kind == physics::JointKind::weld) return;
    settings.collides = true;
    settings.clearance = settings.kind < physics::JointKind::rope ? pivot_clearance : 0.0;
    const Group* small = world.find_group(joint.ends[0].volume);
    const Group* large = world.find_group(joint.ends[1].volume);
    if (!small || !large) return;
    if (small->grid.brick_count() > large->grid.brick_count()) std::swap(small, large);
    const WorldBounds other = large->grid.world_bounds();
    const std::array anchors{position_of(world, joint.ends[0]), position_of(world, joint.ends[1])};
    for (size_t slot = 0; slot < small->grid.brick_count(); ++slot) {
        const Brick& brick = small->grid.brick(slot);
        if (!small->record.pose.to_world(bounds_of(cells_of(brick.pos))).overlaps(other)) continue;
        brick.solid().for_each([&](int spot) {
            const Geometry& form = *(*world.content)[brick.block(spot)].geometry;
            const GridBounds inside = form.extent.at(cell_at(brick.pos, spot));
            for (const Cell corner : CellBox{{0, 0, 0}, {1, 1, 1}}) {
                const WorldPos at = small->record.pose.to_world(inside.center() + (Vec3(corner - Cell{}) - 0.5) *
                                                                                      inside.half_size() * 1.6);
                if (!is_solid_at(large->grid, large->record.pose.to_grid(at))) continue;
                for (const WorldPos anchor : anchors) {
                    settings.clearance = std::max(settings.clearance, glm::length(at - anchor) + 0.5);
                }
            }
        });
    }
}

void break_overloaded_joints(World& world) {
    for (const auto& [volume, link] : world.space.overloaded_joints()) {
        for (const JointId id : joints_of(world, volume)) {
            const LiveJoint& joint = std::as_const(world.joints.all).at(id);
            if (joint.link != link) continue;
            for (const JointEnd& end : joint.record.ends) {
                if (end.block) make_block_effect({world, end.volume, *end.block}, Sound::What::broken);
            }
            remove_joint(world, id);
        }
    }
}

void run_joints(World& world) {
    if (world.record.rules[rule::paused] != 0) return;
    for (const JointId id : std::set(world.joints.running)) {
        JointRecord joint = world.joints.all.at(id).record;
        if (joint.settings.locks) {
            steer_joint(world, joint);
            if (joint.settings.speed == 0.0) joint.stalled_ticks = 0;
            world.joints.all.at(id).record = joint;
            note_running(world, joint);
        }
        const double share = world.emit(JointDriveRequest{joint}).share;
        if (joint.reel == 0.0) {
            joint.settings.speed *= share;
            world.space.adjust(world.joints.all.at(id).link, as_solved(world, joint));
            continue;
        }
        double& length = joint.settings.length;
        const double wanted = length + share * joint.reel * joint.power * tick_seconds;
        // The winch's motor does the hauling, and the length only follows it, as a ratchet would.
        const double taut = glm::length(position_of(world, joint.ends[0]) - position_of(world, joint.ends[1]));
        length = std::clamp(std::max(wanted, std::min(length, taut)), std::min(least_reeled, length), max_joint_length);
        if (joint.reel < 0.0 ? wanted < least_reeled : wanted > max_joint_length) joint.reel = 0.0;
        change_joint(world, joint);
        joint.reel *= share;
        if (share < 1.0) world.space.adjust(world.joints.all.at(id).link, as_solved(world, joint));
    }
}

}  // namespace unmoor
