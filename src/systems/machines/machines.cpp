#include "systems/machines/machines.hpp"

#include <set>

#include "systems/claims/claiming.hpp"
#include "systems/machines/anchor.hpp"
#include "systems/machines/bearing_signals.hpp"
#include "systems/machines/gearbox.hpp"
#include "systems/machines/grip_access.hpp"
#include "systems/machines/joint_devices.hpp"
#include "systems/machines/joint_limits_tool.hpp"
#include "systems/machines/link_tool.hpp"
#include "systems/machines/moving_parts.hpp"
#include "systems/machines/part_mounting.hpp"
#include "systems/machines/spans.hpp"
#include "systems/machines/winch_signals.hpp"
#include "systems/machines/wire_marking.hpp"
#include "systems/machines/wiring_tool.hpp"
#include "voxel/raycast.hpp"
#include "world/access.hpp"
#include "world/assemble.hpp"
#include "world/build_search.hpp"
#include "world/chalk.hpp"
#include "world/cut_off.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

struct MachineRules {
    /// A bearing turns at so many rad/s, or slower if the rim would go faster than so many m/s.
    double spin = 1.0;
    double rim_speed = 8.0;
    /// rad/s² that its motor can give its rotor, besides lifting it.
    double spin_up = 2.0;
    /// A motor overcomes the drag of the wings that it spins, which is up to this share of their lift.
    double wing_drag = 0.08;
    /// Metres by which a rotor stands off. Flush with a wall, its arms would catch on the wall's edge.
    double rotor_gap = 0.03;
    /// Metres: how far down a winch finds a load, and an anchor the bottom.
    double hook_reach = 64.0;
    int cable = 128;
    /// An anchor's cable is this much longer than the water is deep.
    double scope = 1.2;
    int anchor_check_ticks = 20;
    /// The newtons that a joint between blocks of bond strength 1 bears. It is what such a bond bears sideways, 120 t.
    double joint_strength = 120'000.0 * physics::standard_gravity;
};
constexpr MachineRules machine_rules;

/// Returns the volumes that the bearing and its rotor are then part of.
Result<std::pair<VolumeId, VolumeId>> cut_from_group(const Site& bearing, Cell root,
                                                     const std::function<bool(Cell)>& is_before) {
    World& world = bearing.world;
    const Grid& grid = world.groups.at(bearing.volume).grid;
    std::vector<Cell> cells{root};
    std::set<Cell> taken{root};
    std::vector<Crack> cracks;
    for (size_t next = 0; next < cells.size(); ++next) {
        const Cell cell = cells[next];
        for (const Cell other : CellBox::at(cell).grown(1)) {
            if (grid.block(other) == StateId::air || grid.kind(other) != CellKind::solid) continue;
            const bool goes = is_before(other) && is_chalked(grid.data(other)) == is_chalked(grid.data(root));
            if (!goes) cracks.emplace_back(cell, other);
            if (goes && taken.insert(other).second) cells.push_back(other);
        }
    }
    std::pair volumes(bearing.volume, bearing.volume);
    for (const VolumeId piece : crack_bonds(world, bearing.volume, cracks, {bearing.by}).pieces) {
        if (world.groups.at(piece).grid.block(bearing.cell) != StateId::air) volumes.first = piece;
        if (world.groups.at(piece).grid.block(root) != StateId::air) volumes.second = piece;
    }
    return volumes;
}

Result<> drop_anchor(Site& site) {
    World& world = site.world;
    if (site.volume == VolumeId::world) return fail("An anchor holds a ship, and this is part of the world");
    const WorldPos from = site.center();
    const CellBox line = CellBox{cell_of(from) - Int3(0, machine_rules.cable, 0), cell_of(from)}.clipped(world_limits);
    if (!line.empty()) UNMOOR_TRY(readable(world, VolumeId::world, line));
    const std::optional<RayHit> hit = cast_in({VolumeId::world, &world.terrain}, GridPos(from.xyz), {0, -1, 0},
                                              machine_rules.cable, &Geometry::collision);
    if (!hit) return fail("The anchor finds no bottom within {} blocks", machine_rules.cable);
    UNMOOR_TRY(
        add_built_joint(world, {.ends = {joint_end(world, VolumeId::world, in_world(hit->point), {0, 1, 0}, hit->cell),
                                         joint_end(world, site.volume, from, {0, 1, 0}, site.cell)},
                                .settings = {physics::JointKind::rope, hit->distance * machine_rules.scope + 1.0},
                                .role = JointRole::anchor}));
    return {};
}

/// It stops if it runs, and otherwise runs the other way than last time. Returns that: -1, 0 or 1.
double next_way(JointRecord& joint, bool runs) {
    if (runs) return 0.0;
    joint.ran_forward = !joint.ran_forward;
    return joint.ran_forward ? 1.0 : -1.0;
}

}  // namespace

Result<JointId> add_built_joint(World& world, JointRecord joint) {
    const Group* group = world.find_group(joint.ends[joint.ends[0].volume == VolumeId::world ? 1 : 0].volume);
    double weakest = std::numeric_limits<double>::infinity();
    for (const JointEnd& end : joint.ends) {
        // An anchor digs itself in, whatever the bottom is.
        if (!group || !end.block || (joint.role == JointRole::anchor && end.volume == VolumeId::world)) continue;
        const Group* own = world.find_group(end.volume);
        const BlockState& block = (*world.content)[world.find_volume(end.volume)->block(*end.block)];
        weakest = std::min(weakest, (own ? own : group)->kind->bond_strength(block));
        if (joint.role == JointRole::winch && block.type->has(behaviour::winch)) {
            joint.settings.torque = block.type->strength;
        }
    }
    if (std::isfinite(weakest)) joint.settings.strength = std::max(1.0, weakest * machine_rules.joint_strength);
    let_ends_collide(world, joint);
    // The joint of a moving part lies so that the part clears its own block.
    if (joint.role == JointRole::device && joint.settings.is_guided) joint.settings.clearance = 0.0;
    return add_joint(world, joint);
}

Result<JointId> mount_rotor(const Site& bearing) {
    World& world = bearing.world;
    const Face face = facing_of(bearing.content(), bearing.state());
    const Cell root = bearing.cell + offset_of(face);
    if (!bearing.content()[bearing.beside(face).state()].collides()) {
        return fail("Build something on the bearing's face first");
    }
    const auto is_before = [&](Cell cell) {
        return (cell - bearing.cell)[axis_of(face)] * offset_of(face)[axis_of(face)] > 0;
    };
    const Pose pose = bearing.find_volume()->pose();
    std::pair volumes(bearing.volume, bearing.volume);
    if (bearing.volume == VolumeId::world) {
        UNMOOR_LET(cells, connected_build(world, root, is_before));
        const Access access = bearing.by.is_nobody() ? Access::rule : Access::move;
        UNMOOR_LET(rotor, assemble(world, cells, {.cause = {bearing.by, Reason::edit, access}}));
        volumes.second = rotor;
    } else {
        UNMOOR_LET(parts, cut_from_group(bearing, root, is_before));
        volumes = parts;
    }
    if (volumes.first == volumes.second) return fail("What is on the bearing is tied to the rest");
    const Vec3 axis = pose.rotation * Vec3(offset_of(face));
    const WorldPos hub = pose.to_world(center_of(bearing.cell)) + axis * 0.5;
    const WorldPos seat = hub - axis * machine_rules.rotor_gap;
    UNMOOR_LET(id, add_built_joint(world, {.ends = {joint_end(world, volumes.second, seat, axis),
                                                    joint_end(world, volumes.first, hub, axis, bearing.cell)},
                                           .settings = {physics::JointKind::hinge},
                                           .role = JointRole::bearing}));
    set_turning(world, world.joints.all.at(id).record, 0.0);
    return id;
}

Result<JointId> mount_own_rotor(const Site& bearing, const Actor& player) {
    World& world = bearing.world;
    UNMOOR_LET(owner, owner_of_new_part(bearing, player.agent()));
    UNMOOR_LET(id, mount_rotor(bearing));
    give_part_to(world.groups.at(world.joints.all.at(id).record.ends[0].volume), owner,
                 bearing.volume == VolumeId::world);
    return id;
}

bool use_bearing(Site& site, Actor& player) {
    World& world = site.world;
    std::optional<JointRecord> joint = joint_at(site, JointRole::bearing);
    if (!joint) {
        // Until something stands on it, a click builds that.
        const bool is_bare = site.beside(facing_of(site.content(), site.state())).state() == StateId::air;
        if (is_bare && site.content()[player.record.inventory.held().item].block != BlockId::air) return false;
        const Result<JointId> made = mount_own_rotor(site, player);
        if (!made) {
            tell(world, player, made.error().message);
            return true;
        }
        joint = world.joints.all.at(*made).record;
    }
    if (follows_wires({world, joint->ends[1].volume, site.cell})) {
        tell(world, player, "It follows its wires. Sneak and click with an empty hand for its panel");
        return true;
    }
    const double way = next_way(*joint, joint->settings.speed != 0.0);
    set_turning(world, *joint, way);
    tell(world, player, way == 0.0 ? "The bearing stops" : way > 0.0 ? "The bearing turns" : "The bearing turns back");
    return true;
}

bool use_winch(Site& site, Actor& player) {
    std::optional<JointRecord> joint = joint_at(site, JointRole::winch);
    if (!joint) {
        const Result<> hooked = hook_load(site);
        tell(site.world, player, hooked ? "The winch has taken hold" : hooked.error().message);
        return true;
    }
    joint->reel = -speed_of_winch(site) * next_way(*joint, joint->reel != 0.0);
    change_joint(site.world, *joint);
    tell(site.world, player,
         joint->reel == 0.0  ? "The winch stops"
         : joint->reel < 0.0 ? "The winch hauls in"
                             : "The winch pays out");
    return true;
}

bool use_anchor(Site& site, Actor& player) {
    if (const std::optional<JointRecord> cable = joint_at(site, JointRole::anchor)) {
        remove_joint(site.world, cable->id);
        tell(site.world, player, "The anchor is up");
    } else {
        const Result<> dropped = drop_anchor(site);
        tell(site.world, player, dropped ? "The anchor is down" : dropped.error().message);
    }
    watch_anchor(site);
    return true;
}

void set_anchor(Site& site, bool is_down) {
    const std::optional<JointRecord> cable = joint_at(site, JointRole::anchor);
    if (cable && !is_down) remove_joint(site.world, cable->id);
    if (!cable && is_down) std::ignore = drop_anchor(site);
    watch_anchor(site);
}

void watch_anchor(Site& site) {
    const bool is_down = joint_at(site, JointRole::anchor).has_value();
    site.set("down", is_down ? "true" : "false");
    if (is_down) site.schedule(machine_rules.anchor_check_ticks);
}

std::optional<JointRecord> joint_at(const Site& site, JointRole role) {
    for (const JointId id : joints_in(site.world, site.volume, CellBox::at(site.cell))) {
        const JointRecord& joint = site.world.joints.all.at(id).record;
        if (joint.role == role && joint.ends[1].volume == site.volume) return joint;
    }
    return std::nullopt;
}

double torque_for_wings(const Group& rotor, const physics::Anchor& hub) {
    double sum = 0.0;
    rotor.grid.for_each_block([&](Cell cell, StateId state) {
        const BlockType& type = *rotor.grid.content()[state].type;
        if (type.vehicle_part != vehicle_part::wing) return;
        sum += type.strength * std::pow(glm::length(glm::cross(center_of(cell) - hub.point, hub.axis)), 3.0);
    });
    return sum * machine_rules.wing_drag * motor_speed * motor_speed;
}

void set_turning(World& world, JointRecord joint, double share) {
    const Group* rotor = world.find_group(joint.ends[0].volume);
    if (!rotor) rotor = &world.groups.at(joint.ends[1].volume);
    const physics::Anchor& hub = joint.ends[rotor->record.id == joint.ends[0].volume ? 0 : 1].anchor;
    const GridBounds box = bounds_of(rotor->grid.bounds());
    const double rim = glm::length((glm::abs(box.center() - hub.point) + box.half_size()) * (1.0 - glm::abs(hub.axis)));
    const double arm = glm::length(glm::cross(rotor->mass.center - hub.point, hub.axis));
    const double inertia = glm::dot(hub.axis, rotor->mass.inertia * hub.axis) + rotor->mass.mass * arm * arm;
    const double for_wings = torque_for_wings(*rotor, hub);
    joint.settings.speed =
        share * (for_wings > 0.0 ? motor_speed : std::min(machine_rules.spin, machine_rules.rim_speed / rim));
    joint.settings.torque = for_wings + inertia * machine_rules.spin_up +
                            rotor->mass.mass * (motor_torque + arm * physics::standard_gravity);
    const BearingTuning tuning = tuning_of_bearing({world, joint.ends[1].volume, joint.ends[1].block.value_or(Cell())});
    joint.settings.locks = false;
    joint.settings.speed *= tuning.speed;
    joint.settings.torque *= share == 0.0 && tuning.coasts ? 0.0 : tuning.torque;
    change_joint(world, joint);
}

Result<> hook_load(const Site& winch) {
    World& world = winch.world;
    const WorldPos from = winch.center() - Vec3(0, 0.5, 0);
    std::vector<NamedVolume> below =
        volumes_near(world, WorldBounds{from, from}.swept({0, -machine_rules.hook_reach, 0}));
    if (winch.volume != VolumeId::world) {
        std::erase_if(below, [&](const NamedVolume& each) { return each.id == winch.volume; });
    }
    const std::optional<RayHit> hit =
        cast_ray(below, from - Vec3(0, 0.01, 0), {0, -1, 0}, machine_rules.hook_reach, &Geometry::collision);
    if (!hit || hit->volume == VolumeId::world) return fail("There is no loose build straight below the winch");
    if (const Result<> leave = check_grip_access(winch, hit->volume, hit->cell); !leave) {
        return fail("You cannot: {}", leave.error().message);
    }
    UNMOOR_TRY(add_built_joint(
        world,
        {.ends = {joint_end(world, hit->volume, world.position_of({hit->volume, hit->point}), {0, 1, 0}, hit->cell),
                  joint_end(world, winch.volume, from, {0, 1, 0}, winch.cell)},
         .settings = {physics::JointKind::rope},
         .role = JointRole::winch}));
    return {};
}

void install_machines(Registry& registry) {
    add_span_kinds(registry);
    install_wiring_tool(registry);
    install_wire_marking(registry);
    install_link_tool(registry);
    registry.behaviours[behaviour::bearing] = {.use = use_bearing};
    registry.behaviours[behaviour::winch] = {.use = use_winch};
    registry.behaviours[behaviour::anchor] = {.scheduled_tick = watch_anchor, .use = use_anchor};
    install_joint_devices(registry);
    install_joint_limits_tool(registry);
    install_moving_parts(registry);
    install_bearing_signals(registry);
    install_winch_signals(registry);
    install_gearbox(registry);
}

}  // namespace unmoor
