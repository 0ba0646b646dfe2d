#include "systems/claims/claiming.hpp"
#include "systems/coupling/coupling.hpp"
#include "systems/machines/grip_access.hpp"
#include "systems/machines/machines.hpp"
#include "voxel/connectivity.hpp"
#include "voxel/raycast.hpp"
#include "world/cut_off.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Places in a latch's memory: 1 while it has a weld, the newtons that the two blocks of that bear, and the tick until
/// which it stays open after being torn loose.
constexpr size_t latch_is_welded = 0;
constexpr size_t latch_blocks_bear = 1;
constexpr size_t latch_rests_until = 2;
/// What has been torn loose has this many ticks to get away.
constexpr double latch_rest_ticks = 40.0;
/// A latch feels from its middle and from four points so far (m) off that, so that it finds an edge or a post too.
constexpr double latch_feeler_spread = 0.35;
/// A hinged arm is held by a stiff spring of so many metres and Hz, which gives by a few millimetres.
constexpr double latch_stay_length = 0.5;
constexpr double latch_stay_frequency = 10.0;
/// Nominal microseconds.
constexpr double latch_feeling_cost = 8.0;
constexpr double latch_welding_cost = 100.0;
constexpr double latch_loosening_cost = 500.0;

bool wants_to_grip(const Device& latch) {
    return latch.value("on") > 0.0 && !latch.is_on("release");
}

Site before_latch(const Site& latch) {
    return latch.beside(facing_of(latch.content(), latch.state()));
}

/// A load is a block of the latch's own build that stands on its face and on nothing else.
bool has_latch_load(const Site& latch) {
    const Site load = before_latch(latch);
    const auto is_solid = [](const Site& block) { return block.content()[block.state()].collides(); };
    if (!is_solid(load) || load.type().digging.hardness < 0.0F || !load.allows(Access::dig)) return false;
    if (load.volume == VolumeId::world && !load.world.terrain.is_built(load.cell)) return false;
    return std::ranges::count_if(all_faces, [&](Face face) { return is_solid(load.beside(face)); }) == 1;
}

/// The load becomes a stray, as a piece that has been mined off does. The latch's volume may change.
void drop_latch_load(const Site& latch) {
    const Site load = before_latch(latch);
    const Cause cause{latch.by, Reason::mining};
    if (load.volume == VolumeId::world) {
        set_loose(load.world, load.volume, {load.cell}, cause, {&latch.cell, 1});
        return;
    }
    const Grid& grid = load.world.groups.at(load.volume).grid;
    std::vector<Crack> cracks;
    for (const Cell other : CellBox::at(load.cell).grown(1)) {
        if (other != load.cell && are_bonded(grid, load.cell, other)) cracks.emplace_back(load.cell, other);
    }
    crack_bonds(load.world, load.volume, cracks, cause);
}

/// The error says why there is nothing to grip.
Result<RayHit> feel_before_latch(const Device& device) {
    const Site latch = device.site();
    if (latch.content()[before_latch(latch).state()].collides()) return fail("Its face is covered by its own build");
    const double reach = device.setting("reach");
    const Vec3 outward = grip_face_of(latch).outward;
    const WorldPos middle = latch.center();
    std::vector<NamedVolume> near = volumes_near(latch.world, WorldBounds{middle, middle}.grown(reach + 1.0));
    std::erase_if(near, [&](const NamedVolume& each) {
        return each.id == latch.volume || (each.id == VolumeId::world && device.setting("ground") == 0.0);
    });
    const Face facing = facing_of(latch.content(), latch.state());
    std::optional<RayHit> nearest;
    for (const Face side : all_faces) {
        if (side == opposite(facing) || near.empty()) continue;
        const Vec3 aside = latch.find_volume()->pose().rotation * Vec3(offset_of(side));
        const WorldPos from = side == facing ? middle : middle + aside * latch_feeler_spread;
        const std::optional<RayHit> hit = cast_ray(near, from, outward, reach + 0.5, &Geometry::collision);
        if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
    }
    if (!nearest) return fail("Nothing is within {:.2g} m of its face", reach);
    if (const Result<> leave = check_grip_access(latch, nearest->volume, nearest->cell); !leave) {
        return fail("It may not grip: {}", leave.error().message);
    }
    const Group* group = std::as_const(latch.world).find_group(nearest->volume);
    if (group && (group->record.stray || group->record.debris) && !group->record.ownership.counts &&
        !latch.by.player.empty() && is_at_limit(latch.world, latch.by, latch.by.player)) {
        return fail("That would be one build more than {} may have", latch.by.player);
    }
    return *nearest;
}

/// The way that a point swings about a hinge between the two volumes. None without one, or close to its axis.
std::optional<Vec3> swing_of_gripped(const Site& latch, VolumeId gripped, WorldPos point) {
    const World& world = latch.world;
    const VolumeId group = gripped == VolumeId::world ? latch.volume : gripped;
    const VolumeId other = group == gripped ? latch.volume : gripped;
    for (const JointId id : joints_of(world, group)) {
        const JointRecord& joint = world.joints.all.at(id).record;
        if (joint.settings.kind != physics::JointKind::hinge ||
            std::ranges::count(joint.ends, other, &JointEnd::volume) == 0) {
            continue;
        }
        const JointEnd& pivot = joint.ends[0];
        const Vec3 swing =
            glm::cross(world.pose_of(pivot.volume).rotation * pivot.anchor.axis, point - position_of(world, pivot));
        if (glm::length(swing) > 2.0 * latch_stay_length) return glm::normalize(swing);
    }
    return std::nullopt;
}

void weld_latch(Device& device, const RayHit& hit) {
    const Site latch = device.site();
    World& world = latch.world;
    device.spend(latch_welding_cost);
    if (!adopt_gripped(latch, hit.volume)) return;
    const auto [point, outward] = grip_face_of(latch);
    JointRecord grip{.ends = {joint_end(world, hit.volume, point, outward, hit.cell),
                              joint_end(world, latch.volume, point, outward, latch.cell)},
                     .settings = {physics::JointKind::weld},
                     .role = JointRole::device};
    // Across a hinge a latch stops only the swing. A weld would take a share of the load that the hinge bears.
    if (const std::optional<Vec3> swing = swing_of_gripped(latch, hit.volume, point)) {
        const Vec3 stay = *swing * std::copysign(latch_stay_length, glm::dot(*swing, outward));
        grip.ends[1] = joint_end(world, latch.volume, point - stay, outward, latch.cell);
        grip.settings = {physics::JointKind::spring, latch_stay_length, latch_stay_frequency, 1.0};
    }
    const Result<JointId> made = add_built_joint(world, grip);
    if (made) device.remember(latch_blocks_bear, world.joints.all.at(*made).record.settings.strength);
}

double latch_strength(const Device& latch) {
    const double most = std::min(latch.figure("strength"), latch.setting("strength") * 1000.0);
    return std::max(1.0,
                    latch.memory(latch_blocks_bear) > 0.0 ? std::min(most, latch.memory(latch_blocks_bear)) : most);
}

/// The ticks for which it still stays open.
double latch_rest_left(const Device& latch) {
    const double left = latch.memory(latch_rests_until) - static_cast<double>(latch.world.record.tick);
    return left > 0.0 && left <= latch_rest_ticks ? left : 0.0;
}

/// Returns its status.
std::string_view close_latch(Device& latch) {
    World& world = latch.world;
    std::optional<JointRecord> weld = joint_at(latch.site(), JointRole::device);
    if (!weld && latch.memory(latch_is_welded) > 0.0) {
        latch.remember(latch_rests_until, static_cast<double>(world.record.tick) + latch_rest_ticks);
    }
    if (const double left = latch_rest_left(latch); !weld && left > 0.0) {
        latch.wake_in(static_cast<int>(left));
        return grip_status::parting;
    }
    if (!weld) {
        if (has_latch_load(latch.site())) return grip_status::holding;
        latch.spend(latch_feeling_cost);
        if (const Result<RayHit> hit = feel_before_latch(latch)) weld_latch(latch, *hit);
        weld = joint_at(latch.site(), JointRole::device);
    }
    if (!weld) return grip_status::ready;
    if (const double strength = latch_strength(latch); std::exchange(weld->settings.strength, strength) != strength) {
        change_joint(world, *weld);
    }
    return grip_status::holding;
}

void update_latch(Device& latch) {
    const bool was_holding = latch.site().property("status") == grip_status::holding;
    std::string_view status = grip_status::open;
    if (wants_to_grip(latch)) {
        status = close_latch(latch);
    } else if (const std::optional<JointRecord> weld = joint_at(latch.site(), JointRole::device)) {
        remove_joint(latch.world, weld->id);
    } else if (was_holding && has_latch_load(latch.site())) {
        latch.spend(latch_loosening_cost);
        drop_latch_load(latch.site());
    }
    const bool holds = status == grip_status::holding;
    if (status == grip_status::open) latch.remember(latch_rests_until, 0.0);
    latch.remember(latch_is_welded, joint_at(latch.site(), JointRole::device) ? 1.0 : 0.0);
    latch.set_output("holding", holds ? 1.0 : 0.0);
    if (holds != was_holding) make_grip_sound(latch.site(), holds);
    show_grip_status(latch, status);
}

std::string latch_report(const Device& latch) {
    if (latch.is_on("release")) return "Open, because its input Release is on";
    if (!wants_to_grip(latch)) return latch.is_wired("on") ? "Open, because its input Grip is off" : "Open";
    if (const std::optional<JointRecord> weld = joint_at(latch.site(), JointRole::device)) {
        const World& world = latch.world;
        return text("It bears {:.0f} of {:.0f} kN", world.space.joint_load(world.joints.all.at(weld->id).link) / 1000.0,
                    weld->settings.strength / 1000.0);
    }
    if (latch_rest_left(latch) > 0.0) return "It has been torn loose";
    if (has_latch_load(latch.site())) return "It holds the block on its face, and will let that go";
    const Result<RayHit> hit = feel_before_latch(latch);
    return hit ? "The latch grips" : hit.error().message;
}

bool use_latch(Site& site, Actor& player) {
    // A click with a block builds that.
    if (site.content()[player.record.inventory.held().item].block != BlockId::air) return false;
    std::optional<Device> latch = Device::at(site);
    if (!latch) return false;
    if (latch->is_wired("on") || latch->is_on("on")) {
        tell(site.world, player, "A signal works this latch. Sneak and right-click with an empty hand for its panel.");
        return true;
    }
    const bool closes = latch->setting("on") == 0.0;
    latch->adopt(site.by);
    std::ignore = latch->configure("on", closes ? 1.0 : 0.0);
    tell(site.world, player, closes ? latch_report(*latch) : "The latch lets go");
    return true;
}

void watch_latch_face(Site& site, Face side) {
    if (site.property("status") != grip_status::open && side == facing_of(site.content(), site.state())) {
        wake_device(site);
    }
}

}  // namespace

void install_latch(Registry& registry) {
    using Type = DeviceSetting::Type;
    registry.behaviours[behaviour::latch] = {.neighbour_change = watch_latch_face, .use = use_latch};
    add_device_kind(
        registry, behaviour::latch,
        {.inputs = {{"on", "Grip"}, {"release", "Release"}},
         .outputs = {{"holding", "Holding"}},
         .settings = {{.name = "on", .title = "Grip, unless it is wired", .type = Type::toggle},
                      {.name = "ground", .title = "Grip the ground too", .type = Type::toggle, .standard = 1.0},
                      {.name = "strength",
                       .title = "Strength (kN)",
                       .standard = 4000.0,
                       .least = 1.0,
                       .most = 4000.0,
                       .step = 1.0,
                       .tooltip = "It is torn loose by more. A tonne weighs 10 kN."},
                      {.name = "reach", .title = "Reach (m)", .standard = 0.5, .least = 0.1, .most = 2.0, .step = 0.1}},
         .update = update_latch,
         .describe = [](const Device& latch, Form& form) { add_panel_line(form, "report", latch_report(latch)); }});
}

}  // namespace unmoor
