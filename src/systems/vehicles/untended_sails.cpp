#include "systems/vehicles/untended_sails.hpp"

#include "systems/hulls/state.hpp"
#include "systems/machines/machines.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/sail_forces.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

using SailState = UntendedSails::State;

struct UntendedRules {
    /// Of its strength, cloth that nobody hauls taut gives this share.
    double share = 0.25;
    /// A mill's sails stand at 45°, so they run about as fast as the wind blows.
    Sheeting mill{0.79, false};
    /// Cloth is a mill's if its middle is nearer to the axle than this share of its mean radius.
    double lopsided = 0.5;
    /// Where terrain unloads, it draws only within so many metres of a player, since it would keep its ground loaded.
    double range = 128.0;
    /// It is woken by a change of the wind of so many m/s, which is looked for every so many ticks.
    double waking_wind = 2.0;
    u64 waking_ticks = 20;
};
constexpr UntendedRules untended_rules;

/// A component of the world. It is not saved.
struct SailLists {
    /// The groups in memory whose cloth is not furled.
    std::set<VolumeId> unfurled;
    /// The groups whose bearing may have to change between motor and wind in this tick.
    std::set<VolumeId> rotors;
};

/// The joint by which a group sits on the world or on a heavier group, or on a bearing.
struct SailMount {
    JointRecord joint;
    /// The group's own end.
    physics::Anchor hub;
    /// Null for the world.
    const Group* carrier = nullptr;

    bool is_hinge() const { return joint.settings.kind == physics::JointKind::hinge; }
    bool is_bearing() const { return joint.role == JointRole::bearing; }
};

bool has_craft_part(const Group& group, PartKind kind) {
    return group.find<Craft>() && group.find<Craft>()->has(kind);
}

bool has_controls(const Group& group) {
    return has_craft_part(group, vehicle_part::helm) || has_craft_part(group, vehicle_part::seat);
}

std::optional<SailMount> sail_mount_of(const World& world, const Group& group) {
    for (const JointId id : joints_of(world, group.record.id)) {
        const JointRecord& joint = world.joints.all.at(id).record;
        if (is_line(joint.settings.kind) || joint.settings.kind == physics::JointKind::gear) continue;
        const size_t own = joint.ends[0].volume == group.record.id ? 0 : 1;
        const Group* other = world.find_group(joint.ends[1 - own].volume);
        if (joint.role == JointRole::bearing ? own == 0 : !other || other->mass.mass > group.mass.mass) {
            return SailMount{joint, joint.ends[own].anchor, other};
        }
    }
    return std::nullopt;
}

/// From the axle to a patch, square to the axle.
Vec3 spoke_to(const ClothPatch& patch, const physics::Anchor& hub) {
    const Vec3 off = patch.center - hub.point;
    return off - hub.axis * glm::dot(off, hub.axis);
}

/// Whether its cloth is spread all round a hinge. With cloth on one side it is a vane or a boom, and with wings a
/// rotor.
bool is_windmill(const Group& group, const SailMount& mount) {
    if (!mount.is_hinge() || group.get<UntendedSails>().state == SailState::furled ||
        has_craft_part(group, vehicle_part::wing)) {
        return false;
    }
    Vec3 middle(0.0);
    double radius = 0.0;
    for (const ClothSheet& sheet : group.get<Cloth>().sheets(group.grid)) {
        for (const ClothPatch& patch : sheet.patches) {
            const Vec3 spoke = spoke_to(patch, mount.hub) * patch.strength;
            middle += spoke;
            radius += glm::length(spoke);
        }
    }
    return glm::length(middle) < untended_rules.lopsided * radius;
}

/// A windmill's bearing runs without its motor. Furled, it has that back.
bool has_wrong_drive(const SailMount& mount, bool is_mill) {
    const physics::JointSettings& settings = mount.joint.settings;
    return mount.is_bearing() && settings.speed != 0.0 && is_mill != (settings.torque == 0.0);
}

void change_drives(World& world) {
    for (const VolumeId id : std::exchange(world.get<SailLists>().rotors, {})) {
        const Group* rotor = std::as_const(world).find_group(id);
        std::optional<SailMount> mount = rotor ? sail_mount_of(world, *rotor) : std::nullopt;
        if (!mount || !has_wrong_drive(*mount, is_windmill(*rotor, *mount))) continue;
        if (std::exchange(mount->joint.settings.torque, 0.0) == 0.0) {
            set_turning(world, mount->joint, std::copysign(1.0, mount->joint.settings.speed));
        } else {
            change_joint(world, mount->joint);
        }
    }
}

/// A stranger may watch a claimed mill turn, and does not set a claimed raft adrift.
Vec3 untended_wind(const World& world, const Group& group) {
    const auto is_near = [&](const Actor& player) {
        return group.grid.world_bounds().distance_to(position_of(world, player)) <= untended_rules.range &&
               (is_crew_of(world, group, player) || sail_mount_of(world, group));
    };
    return !world.options.unload || std::ranges::any_of(world.online_players(), is_near) ? wind_of(world) : Vec3(0.0);
}

/// Each patch is sheeted to drive round the axle, the way that its bearing was started.
physics::Load windmill_load(const World& world, const Group& group, const SailMount& mount) {
    const Vec3 axle = mount.hub.axis * (mount.joint.settings.speed < 0.0 ? -1.0 : 1.0);
    const auto draw = [&](const ClothPatch& patch, Vec3 flow) {
        const Vec3 spoke = spoke_to(patch, mount.hub);
        if (glm::length(spoke) < 0.1) return Vec3(0.0);
        const Vec3 outward = glm::normalize(spoke);
        flow -= outward * glm::dot(flow, outward);
        const double speed = glm::length(flow);
        if (speed < 1e-6) return Vec3(0.0);
        return trimmed_draw(flow / speed, glm::cross(axle, outward), untended_rules.mill) * (speed * speed);
    };
    return wind_load(world, group, untended_wind(world, group), untended_rules.share, draw);
}

/// The share of a load on a group that its carrier can stand. A craft's throttle furls what is mounted on it too.
double carried_share(const World& world, const Group& group, const Group& carrier, const physics::Load& load) {
    const double throttle = has_controls(carrier) ? std::max(0.0F, carrier.get<Steering>().controls.forward) : 1.0;
    const Vec3 torque = load.torque + glm::cross(group.center() - carrier.center(), load.force);
    return throttle * unspilled_share(world, carrier, {load.force, torque});
}

void add_untended_load(World& world, ForceRequest& request) {
    const Group& group = request.group;
    const SailState state = group.get<UntendedSails>().state;
    if (state == SailState::furled || group.held || group.record.driven) return;
    // A driver has taken the sheets.
    if (group.get<Steering>().controls.forward > 0.0F) return;
    const std::optional<SailMount> mount = sail_mount_of(world, group);
    if (state == SailState::slack && !(mount && mount->is_hinge())) return;
    // Cloth with nothing to spread it on is a bale.
    if (!mount && group.get<Cloth>().block_count() == group.grid.block_count()) return;
    const bool is_mill = mount && is_windmill(group, *mount);
    if (mount && has_wrong_drive(*mount, is_mill)) world.get<SailLists>().rotors.insert(group.record.id);
    // A motor decides how its hinge turns, and the brake of a bearing holds.
    if (mount && mount->is_hinge() && mount->joint.settings.torque > 0.0) return;

    const auto as_built = [](const ClothPatch& patch, Vec3 flow) {
        return fixed_draw(flow, patch) * glm::length(flow);
    };
    const physics::Load load =
        mount && is_mill ? windmill_load(world, group, *mount)
                         : wind_load(world, group, untended_wind(world, group), untended_rules.share, as_built);
    const double share = !mount           ? unspilled_share(world, group, load)
                         : mount->carrier ? carried_share(world, group, *mount->carrier, load)
                                          : 1.0;
    request.load.force += load.force * share;
    request.load.torque += load.torque * share;
    request.group.get<UntendedSails>().load = {load.force * share, load.torque * share};
}

void wake_for_wind(World& world) {
    if (world.record.tick % untended_rules.waking_ticks != 0) return;
    for (const VolumeId id : world.get<SailLists>().unfurled) {
        const Group& group = std::as_const(world.groups).at(id);
        const UntendedSails& sails = group.get<UntendedSails>();
        if (!group.record.asleep) continue;
        const std::optional<SailMount> mount = sail_mount_of(world, group);
        const bool is_free = mount ? mount->is_hinge() && mount->joint.settings.torque == 0.0
                                   : sails.state == SailState::set && is_in_fluid(group);
        if (is_free && glm::length(untended_wind(world, group) - sails.rested_in) > untended_rules.waking_wind &&
            !group.get<Cloth>().sheets(group.grid).empty()) {
            world.space.wake(group.body);
        }
    }
}

void put_sails(World& world, Group& group, SailState state) {
    auto& lists = world.get<SailLists>();
    if (state == SailState::furled) {
        group.erase<UntendedSails>();
        if (lists.unfurled.erase(group.record.id) > 0) lists.rotors.insert(group.record.id);
    } else {
        group.get<UntendedSails>().state = state;
        lists.unfurled.insert(group.record.id);
    }
}

/// Returns whether the group has cloth, and had none.
bool find_cloth(Group& group, const CellBox& box) {
    const bool had_cloth = group.find<Cloth>() != nullptr;
    if (!had_cloth && !Cloth::may_be_in(group.grid, box)) return false;
    group.get<Cloth>().note_change(group.grid, box);
    if (group.get<Cloth>().block_count() > 0) return !had_cloth;
    group.erase<Cloth>();
    return false;
}

void review_cloth(World& world, const CellsChanged& event) {
    Group* group = world.find_group(event.volume);
    if (!group) return;
    if (find_cloth(*group, event.box) && !has_controls(*group)) put_sails(world, *group, SailState::set);
    if (group->find<UntendedSails>() && (!group->find<Cloth>() || has_craft_part(*group, vehicle_part::helm))) {
        put_sails(world, *group, SailState::furled);
    }
}

void admit_cloth(World& world, const GroupAdded& event) {
    const Group& group = std::as_const(world.groups).at(event.group);
    if (!group.find<Cloth>()) return;
    if (event.is_new && !has_controls(group)) put_sails(world, world.groups.at(event.group), SailState::set);
    if (group.get<UntendedSails>().state != SailState::furled) world.get<SailLists>().unfurled.insert(event.group);
}

/// A right click furls or sets all the cloth of a group that has no helm.
bool use_cloth(Site& site, Actor& player) {
    World& world = site.world;
    Group* group = world.find_group(site.volume);
    const ItemType& held = site.content()[player.record.inventory.held().item];
    // Cloth is built on like any block, so whatever in the hand has a use of its own comes first.
    if (held.block != BlockId::air || held.use != ItemUse::none || held.armour) return false;
    if (!group || has_craft_part(*group, vehicle_part::helm) || !site.allows(Access::use) ||
        group->get<Cloth>().sheets(group->grid).empty()) {
        return false;
    }
    const SailState state = std::as_const(*group).get<UntendedSails>().state;
    const std::optional<SailMount> mount = sail_mount_of(world, *group);
    const bool draws = state == SailState::set || (state == SailState::slack && mount && mount->is_hinge());
    put_sails(world, *group, draws ? SailState::furled : SailState::set);
    world.space.wake(group->body);
    tell(world, player, draws ? "The sails are furled" : "The sails are set");
    return true;
}

}  // namespace

void install_sails(Registry& registry) {
    registry.add_component<UntendedSails>();
    registry.behaviours[behaviour::cloth] = {.use = use_cloth};
    registry.every_tick(Phase::before_physics, "wake_for_wind", wake_for_wind);
    registry.every_tick(Phase::after_physics, "change_mill_drives", change_drives);
    registry.listen<ForceRequest>(add_untended_load);
    registry.listen<GroupRestoring>(
        [](World&, GroupRestoring& event) { find_cloth(event.group, event.group.grid.bounds()); });
    registry.listen<CellsChanged>(review_cloth);
    registry.listen<GroupAdded>(admit_cloth);
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<SailLists>().unfurled.erase(event.group); });
    registry.listen<PartSetLoose>([](World& world, PartSetLoose& event) {
        if (event.piece.find<UntendedSails>()) put_sails(world, event.piece, SailState::slack);
    });
    registry.listen<GroupRestChanged>([](World& world, GroupRestChanged& event) {
        auto* sails = event.group.find<UntendedSails>();
        if (sails && event.fell_asleep) sails->rested_in = untended_wind(world, event.group);
    });
}

}  // namespace unmoor
