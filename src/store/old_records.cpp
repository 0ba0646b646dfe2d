#include "store/old_records.hpp"

#include "systems/claims/state.hpp"
#include "systems/hulls/state.hpp"
#include "systems/sleep/sleep.hpp"
#include "systems/structure/state.hpp"
#include "systems/survival/survival.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/weather/weather.hpp"

namespace unmoor {

namespace {

template <class... Fields>
void read_fields(ByteReader& in, Fields&... fields) {
    (decode(in, fields), ...);
}

/// For the fields that a later format added: a record that ends before them leaves them at their defaults.
template <class... Fields>
void read_added(ByteReader& in, Fields&... fields) {
    if (in.remaining() > 0) read_fields(in, fields...);
}

template <class... Parts>
std::vector<SavedComponent> as_components(const Parts&... parts) {
    std::vector<SavedComponent> saved{{std::string(Parts::component_name), tagged_bytes(parts)}...};
    std::erase_if(saved, [](const SavedComponent& each) { return each.bytes.empty(); });
    std::ranges::sort(saved, {}, &SavedComponent::name);
    return saved;
}

}  // namespace

WorldRecord read_old_world(ByteReader& in) {
    // The generator made the same land in all of those formats.
    WorldRecord world{.generator_version = 1};
    WeatherState weather;
    Claims claims;
    WorldSettings& settings = world.settings;
    read_fields(in, settings.generator, settings.seed, settings.mode, world.tick, world.last_group_id,
                world.last_entity_id, world.day_tick, world.rules);
    read_added(in, weather.weather, weather.ticks_left);
    read_added(in, claims.land, claims.trusts, world.last_joint_id, world.data);
    read_added(in, claims.moorings, claims.fighters, claims.invitations, world.spawn);
    world.components = as_components(weather, claims);
    return world;
}

GroupRecord read_old_group(ByteReader& in) {
    GroupRecord group;
    HullState hull;
    LoadState load{Proof::as_found};
    Steering steering;
    Stowage stowage;
    read_fields(in, group.id, group.kind, group.pose, group.velocity, group.load, group.trim, group.asleep,
                group.driven, group.born, group.calm_ticks, group.flags, group.debris, group.slept_at, group.slippery,
                hull.floods);
    read_added(in, load.proof, load.needs_load_check);
    read_added(in, group.flames);
    read_added(in, group.ownership, steering.controls, steering.ahead, steering.under_way, steering.stance,
               steering.flooded, steering.gear, steering.height, steering.extra_lift, group.data);
    read_added(in, group.stray, stowage.stowed_on);
    group.components = as_components(hull, load, steering, stowage);
    return group;
}

JointRecord read_old_joint(ByteReader& in) {
    JointRecord joint;
    physics::JointSettings& settings = joint.settings;
    read_fields(in, joint.id, joint.ends, settings.kind, settings.length, settings.frequency, settings.damping,
                settings.least_angle, settings.most_angle, settings.speed, settings.torque, joint.role, joint.reel,
                joint.ran_forward);
    return joint;
}

ActorRecord read_old_player(ByteReader& in) {
    ActorRecord player;
    Survival survival;
    Sleep sleep;
    read_fields(in, player.name, player.footing, player.look, player.mode, player.flying, player.inventory,
                player.health, survival.hunger, sleep.bed, survival.death, player.statistics);
    read_added(in, player.seat);
    player.components = as_components(survival, sleep);
    return player;
}

ActorRecord read_old_entity(ByteReader& in) {
    ActorRecord entity;
    read_fields(in, entity.id, entity.kind, entity.footing, entity.velocity, entity.look, entity.health, entity.stack,
                entity.age, entity.wait, entity.kept);
    read_added(in, entity.flight, entity.heading, entity.owner, entity.shooter);
    return entity;
}

}  // namespace unmoor
