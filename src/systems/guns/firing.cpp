#include "systems/guns/firing.hpp"

#include "systems/fire/flames.hpp"
#include "systems/guns/shots.hpp"
#include "voxel/raycast.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// The place in a gun's memory of the tick in which it has reloaded.
constexpr size_t gun_reloaded_at = 0;
/// Metres from the trunnion: to the muzzle, and as far as a gun looks for its own craft.
constexpr double muzzle_reach = 1.2;
constexpr double own_craft_reach = 48.0;
constexpr size_t most_own_parts = 16;
/// Nominal microseconds: what a shot costs, with the blocks that it breaks.
constexpr double gun_shot_cost = 2000.0;

int gun_reload_ticks(const Device& gun) {
    constexpr double longest_reload = 3600.0;
    return std::max(1,
                    static_cast<int>(std::lround(std::min(gun.figure("reload"), longest_reload) * ticks_per_second)));
}

/// The gun's group, and those that are jointed to it. What hangs on a rope may be a prize in tow.
std::vector<NamedVolume> craft_of_gun(const Site& gun) {
    const World& world = gun.world;
    std::vector<NamedVolume> parts;
    if (gun.volume != VolumeId::world) parts.push_back({gun.volume, gun.find_volume()});
    for (size_t next = 0; next < parts.size() && parts.size() < most_own_parts; ++next) {
        for (const JointId id : joints_of(world, parts[next].id)) {
            const JointRecord& joint = world.joints.all.at(id).record;
            for (const JointEnd& end : joint.ends) {
                const Group* group = world.find_group(end.volume);
                if (group && joint.settings.kind != physics::JointKind::rope &&
                    std::ranges::count(parts, end.volume, &NamedVolume::id) == 0) {
                    parts.push_back({end.volume, &group->grid});
                }
            }
        }
    }
    return parts;
}

bool has_no_room_for_block(const Site& muzzle) {
    const WorldPos at = muzzle.center();
    return muzzle.content()[muzzle.state()].collides() ||
           std::ranges::any_of(volumes_near(muzzle.world, {at, at}), [&](const NamedVolume& other) {
               return is_solid_at(*other.volume, other.volume->pose().to_grid(at));
           });
}

/// Returns its momentum.
Result<Vec3> fire_block_as_group(const Site& gun, ItemId round, Vec3 velocity) {
    World& world = gun.world;
    const Content& content = gun.content();
    const Face facing = facing_of(content, gun.state());
    const Pose pose = gun.find_volume()->pose();
    const Group* deck = world.find_group(gun.volume);
    Grid grid(content);
    grid.set({}, {content[content[round].block].first_state});
    const GroupDef def{.pose = {pose.to_world(block_shot_corner(gun.cell, facing)), pose.rotation},
                       .velocity = {velocity + (deck ? deck->velocity_at(gun.beside(facing).center()) : Vec3(0.0))},
                       .stray = true,
                       .ownership = {gun.by.player}};
    UNMOOR_LET(id, add_group(world, std::move(grid), def));
    Group& ball = world.groups.at(id);
    ball.holder = gun.by.player;
    ball.held_at = world.record.tick;
    return velocity * ball.mass.mass;
}

}  // namespace

GunAim limited_aim(const GunAim& aim) {
    return {std::clamp(aim.elevation, gun_limits.lowest, gun_limits.highest),
            std::clamp(aim.traverse, -gun_limits.traverse, gun_limits.traverse)};
}

GunAim aim_of_gun(const Device& gun) {
    return limited_aim({gun.value("elevation"), gun.value("traverse")});
}

std::string_view round_chosen_for(const Device& gun) {
    const auto place = static_cast<size_t>(
        std::clamp(std::round(gun.value("ammunition")), 0.0, static_cast<double>(gun_round_choices.size() - 1)));
    return place == 0 ? std::string_view() : gun_round_choices[place].name;
}

int reload_ticks_left(const Device& gun) {
    const double left = gun.memory(gun_reloaded_at) - static_cast<double>(gun.world.record.tick);
    // A copy from a build file has the ticks of another world.
    return left > 0.0 && left <= gun_reload_ticks(gun) ? static_cast<int>(left) : 0;
}

GunLoad load_of_gun(const Device& gun, const Agent& by) {
    return find_gun_load({gun.world, gun.volume(), gun.cell(), by}, round_chosen_for(gun));
}

double muzzle_speed_of(const Device& gun, const GunLoad& load) {
    const Content& content = *gun.world.content;
    const std::string_view chosen = round_chosen_for(gun);
    const ItemId round =
        load.rounds > 0 ? load.round
                        : content.find_item(chosen.empty() ? gun_round_choices[1].name : chosen).value_or(ItemId::none);
    const std::optional<Ammunition> ammunition = ammunition_of(content[round]);
    return ammunition ? ammunition->speed : std::min(gun.figure("block_speed"), max_entity_speed / 2.0);
}

Result<> check_gun(const Device& gun, const GunLoad& load) {
    const Site site = gun.site();
    if (load.rounds == 0) {
        return round_chosen_for(gun).empty() ? fail("It has nothing to fire. Load it, or a chest beside it.")
                                             : fail("It has none of the ammunition that it is set to fire");
    }
    if (load.charges == 0) return fail("It has no powder. Load it, or a chest beside it.");
    const Face facing = facing_of(site.content(), site.state());
    if (is_wet(site.beside(facing))) return fail("The muzzle is under water");
    if (load.is_block) return has_no_room_for_block(site.beside(facing)) ? fail("The muzzle is blocked") : Result<>();

    const Pose& pose = site.find_volume()->pose();
    const WorldPos from = pose.to_world(trunnion_of(site.cell));
    const Vec3 way = pose.rotation * barrel_direction(facing, aim_of_gun(gun));
    if (cast_ray(volumes_near(gun.world, WorldBounds{from, from}.grown(muzzle_reach)), from, way, muzzle_reach,
                 &Geometry::collision)) {
        return fail("The muzzle is blocked");
    }
    if (cast_ray(craft_of_gun(site), from, way, own_craft_reach, &Geometry::collision)) {
        return fail("It would hit its own craft");
    }
    return {};
}

std::string gun_status(const Device& gun, const Agent& by) {
    const GunLoad load = load_of_gun(gun, by);
    if (const Result<> able = check_gun(gun, load); !able) return able.error().message;
    if (const int left = reload_ticks_left(gun); left > 0) {
        return text("Reloading: {} s", static_cast<int>(std::ceil(left * tick_seconds)));
    }
    return text("Ready: {}, {} left", (*gun.world.content)[load.round].title, std::min(load.rounds, load.charges));
}

Result<> fire_gun(Device& gun, const Agent& by, bool is_lit) {
    World& world = gun.world;
    Site site(world, gun.volume(), gun.cell(), by);
    const GunLoad load = load_of_gun(gun, by);
    UNMOOR_TRY(check_gun(gun, load));
    if (reload_ticks_left(gun) > 0 && !(is_lit && load.is_block)) return fail("It is reloading");

    const Pose pose = site.find_volume()->pose();
    const Vec3 way = pose.rotation * barrel_direction(facing_of(site.content(), site.state()), aim_of_gun(gun));
    const WorldPos trunnion = pose.to_world(trunnion_of(site.cell));
    const Vec3 velocity = way * muzzle_speed_of(gun, load);
    const Result<Vec3> momentum = load.is_block ? fire_block_as_group(site, load.round, velocity)
                                                : launch_round(site, load.round, trunnion, velocity);
    if (!momentum) return momentum.error();
    use_up_gun_load(site, load);
    if (Group* deck = world.find_group(site.volume)) {
        apply_impulse(world, *deck, -*momentum * std::min(1.0, gun.figure("recoil")), site.center());
    }
    make_effect(world, trunnion + way * muzzle_reach, {.what = Sound::What::blast, .loudness = 0.6F, .size = 0.6F},
                EffectVisual::blast);
    site.put(GunPose{aim_of_gun(gun), world.record.tick});
    gun.remember(gun_reloaded_at, static_cast<double>(world.record.tick) + gun_reload_ticks(gun));
    gun.set_output("ready", 0.0);
    gun.spend(gun_shot_cost);
    gun.wake_in(1);
    return {};
}

}  // namespace unmoor
