#include "systems/projectiles/projectiles.hpp"

#include "model/entity_view.hpp"
#include "model/stacks.hpp"
#include "systems/fire/burning.hpp"
#include "systems/fire/flames.hpp"
#include "systems/weather/weather.hpp"
#include "voxel/raycast.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/dropped_items.hpp"
#include "world/effects.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/harm.hpp"
#include "world/sea_query.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

/// One tick of a flight: as each volume sees it, since a group moves meanwhile.
struct Stretch {
    NamedVolume named;
    GridPos from;
    Vec3 by;
};

struct Landing {
    RayHit hit;
    /// In the volume's grid.
    Vec3 heading;
    /// The share of the tick that has passed.
    double share = 1.0;
};

/// A component of a creature's projectile: the player who answers for that creature.
struct ShooterOwner {
    static constexpr std::string_view component_name = "shooter_owner";

    std::string player;

    UNMOOR_TAGGED(1, player)
};

/// What it does is the doing of the player who shot it, or of a creature.
Agent agent_of(const Actor& shot) {
    const bool by_creature = shot.record.shooter != ActorId::none;
    return {by_creature ? shot.get<ShooterOwner>().player : shot.record.owner, by_creature};
}

/// Takes it out of its block, moving as that place does.
void dislodge(World& world, Actor& projectile) {
    ActorRecord& record = projectile.record;
    const WorldPos at = position_of(world, projectile);
    if (const Group* group = world.find_group(record.footing.frame)) {
        record.velocity = group->velocity_at(at);
        record.heading = glm::normalize(group->record.pose.rotation * record.heading);
    }
    set_footing(world, projectile, {VolumeId::world, GridPos(at.xyz)});
    record.flight = Flight::flying;
    entity_changed(projectile);
}

/// A flight is cast through each group from its earlier pose to its present one, so that neither can skip the other.
std::vector<Stretch> stretches_of(const World& world, WorldPos from, WorldPos to) {
    std::vector<Stretch> stretches;
    for (const NamedVolume& named :
         volumes_near(world, WorldBounds{from, from}.swept(to - from).grown(world.longest_stride + 0.5))) {
        const auto group = world.groups.find(named.id);
        const GridPos start = (group == world.groups.end() ? Pose() : earlier_pose(world, group->second)).to_grid(from);
        stretches.push_back({named, start, named.volume->pose().to_grid(to) - start});
    }
    return stretches;
}

std::optional<Landing> first_block(std::span<const Stretch> stretches) {
    std::optional<Landing> first;
    for (const Stretch& stretch : stretches) {
        const double length = glm::length(stretch.by);
        if (length < 1e-9) continue;
        const auto hit = cast_in(stretch.named, stretch.from, stretch.by / length,
                                 length * (first ? first->share : 1.0), &Geometry::collision);
        if (hit) first = {*hit, stretch.by / length, hit->distance / length};
    }
    return first;
}

bool lets_through(const Site& site) {
    const Group* group = site.world.find_group(site.volume);
    return !site.content()[site.state()].collides() || (group && group->grid.kind(site.cell) != CellKind::solid);
}

/// A burning one lights the grass, vines and soft leaves that it passes through, and any catches from fire on its way.
void brush(World& world, Actor& projectile, std::span<const Stretch> stretches, double share) {
    Health& health = projectile.record.health;
    for (const Stretch& stretch : stretches) {
        const auto steps = static_cast<int>(glm::length(stretch.by) * share * 2.0) + 1;
        for (int step = 0; step < steps; ++step) {
            const Site site(world, stretch.named.id, cell_of(stretch.from + stretch.by * (share * step / steps)),
                            agent_of(projectile));
            if (site.flame()) health.burning = vital_rules.burn_ticks;
            if (health.burning > 0 && fuel_in(site) && lets_through(site)) ignite(site);
        }
    }
}

/// Null if it meets nobody.
Actor* first_victim(World& world, const ActorRecord& record, WorldPos from, Vec3 by) {
    double reach = glm::length(by);
    if (reach < 1e-9 || record.wait > 0) return nullptr;
    const Vec3 direction = by / reach;
    Actor* first = nullptr;
    for (Actor* victim : living_near(world, WorldBounds{from, from}.swept(by).grown(projectile_rules.body_margin))) {
        const bool is_owner = victim->is_player()
                                  ? record.shooter == ActorId::none && victim->record.name == record.owner
                                  : victim->record.id == record.shooter;
        if (is_owner &&
            (record.age <= projectile_rules.clearing_ticks || (*world.content)[record.kind].ballistics.returns)) {
            continue;
        }
        const std::optional<double> distance =
            distance_into(bounds_of(world, *victim).grown(projectile_rules.body_margin), from, direction);
        if (distance && *distance <= reach) std::tie(first, reach) = std::pair(victim, *distance);
    }
    return first;
}

/// False if that is the end of it.
bool strike(World& world, Actor& projectile, Actor& victim) {
    const WorldPos middle = bounds_of(world, victim).center();
    ActorRecord& record = projectile.record;
    const Ballistics& ballistics = (*world.content)[record.kind].ballistics;
    const Group* deck = world.find_group(victim.record.footing.frame);
    const Vec3 closing = record.velocity - (deck ? deck->velocity_at(middle) : Vec3(0.0));
    const double points = std::round(ballistics.damage * glm::length(closing) / ballistics.speed);
    const bool landed =
        hurt(world, victim, {points, HarmKind::shot, record.owner, agent_of(projectile), record.shooter});
    const WorldBounds body = bounds_of(world, victim);
    const WorldPos from = position_of(world, projectile);
    const double way = distance_into(body.grown(projectile_rules.body_margin), from, record.heading).value_or(0.0);
    const WorldPos at(glm::clamp((from + record.heading * way).xyz, body.min.xyz, body.max.xyz));
    world.emit(ProjectileHit{projectile, at, &victim, landed});
    if (landed) knock_away(world, victim, knockback(middle - closing, middle) * 0.7);
    if (landed && record.health.burning > 0) set_alight(victim);
    if (!ballistics.returns && (landed || !ballistics.sticks)) return false;
    // It glances off, and is harmless for a moment.
    record.velocity -= closing * 1.05;
    record.wait = vital_rules.immune_ticks;
    if (will_return(world, projectile)) turn_back(world, projectile);
    return true;
}

/// False if that is the end of it.
bool land(World& world, Actor& projectile, const Landing& landing) {
    ActorRecord& record = projectile.record;
    const RayHit& hit = landing.hit;
    const Site block(world, hit.volume, hit.cell, agent_of(projectile));
    if (block.state() == StateId::air) return true;
    const Vec3 outward(offset_of(hit.face));
    const bool sticks = (*world.content)[record.kind].ballistics.sticks;
    world.emit(EffectMade{{.sound = {Sound::What::hit, timbre_of(block.type()), 0.35F, 0.6F},
                           .dust = 3,
                           .block = block.state(),
                           .frame = hit.volume,
                           .at = hit.point,
                           .normal = outward,
                           .visual = sticks ? EffectVisual::none : EffectVisual::smoke},
                          block.center()});
    world.emit(ProjectileHit{.projectile = projectile,
                             .at = world.pose_of(hit.volume).to_world(hit.point),
                             .volume = hit.volume,
                             .cell = hit.cell,
                             .face = hit.face});
    // Within the cell, also at the very edge of a face.
    const GridBounds cell = bounds_of(CellBox::at(hit.cell)).grown(-1e-4);
    set_footing(
        world, projectile,
        {hit.volume, GridPos(glm::clamp(hit.point.xyz - outward * projectile_rules.bite, cell.min.xyz, cell.max.xyz))});
    record.heading = landing.heading;
    record.velocity = Vec3(0.0);
    record.flight = Flight::lodged;
    record.age = 0;
    record.wait = projectile_rules.clearing_ticks;
    if (record.health.burning > 0) ignite(block, hit.face, true);
    return sticks;
}

bool fly(World& world, Actor& projectile) {
    ActorRecord& record = projectile.record;
    const Ballistics& ballistics = (*world.content)[record.kind].ballistics;
    const WorldPos from = position_of(world, projectile);
    const Vec3 fall(0.0, -ballistics.gravity * tick_seconds, 0.0);
    const Vec3 by = (record.velocity + fall / 2.0) * tick_seconds;
    const std::vector<Stretch> stretches = stretches_of(world, from, from + by);
    const std::optional<Landing> landing = first_block(stretches);
    const double share = landing ? landing->share : 1.0;
    entity_changed(projectile);
    brush(world, projectile, stretches, share);
    if (Actor* victim = first_victim(world, record, from, by * share)) {
        return strike(world, projectile, *victim);
    }
    if (landing) return land(world, projectile, *landing);

    const WorldPos to = from + by;
    const FluidType* fluid = sample_fluid_at(world, to).fluid;
    if (fluid && fluid->touch == FluidTouch::ignite) record.health.burning = vital_rules.burn_ticks;
    if (fluid && fluid->touch == FluidTouch::quench && std::exchange(record.health.burning, 0) > 0) {
        make_effect(world, to, {.what = Sound::What::fizz, .loudness = 0.2F}, EffectVisual::smoke);
        if (!ballistics.sticks) return false;
    }
    set_footing(world, projectile, {record.footing.frame, GridPos(to.xyz)});
    record.velocity = (record.velocity + fall) * (fluid ? projectile_rules.glide_in_fluid : ballistics.glide);
    record.velocity = glm::clamp(record.velocity, -max_entity_speed / 2.0, max_entity_speed / 2.0);
    if (glm::length(by) > 1e-6) record.heading = glm::normalize(by);
    if (world.options.unload) return true;
    for (const SectionPos pos : sections_touching(cells_of(WorldBounds{to, to}.swept(by).grown(8.0)))) {
        if (!world.terrain.find(pos)) world.loader.request(pos, 0);
    }
    return true;
}

/// It passes through everything. False once it is home.
bool come_back(World& world, Actor& projectile, Actor& owner) {
    ActorRecord& record = projectile.record;
    const WorldPos hand = player_bounds(position_of(world, owner)).center();
    const Vec3 way = hand - position_of(world, projectile);
    const double distance = glm::length(way);
    // It gains on anyone, however fast they travel.
    const double stride = (projectile_rules.return_speed + record.age) * tick_seconds;
    if (distance > stride) {
        set_footing(world, projectile, {record.footing.frame, record.footing.feet + way * (stride / distance)});
        record.heading = -way / distance;
        entity_changed(projectile);
        return true;
    }
    Inventory& inventory = owner.record.inventory;
    pour(*world.content, record.stack, inventory.held());
    pour(*world.content, record.stack, inventory.slots);
    if (record.stack) drop_item(world, owner.record.footing, record.stack, Vec3(0.0), 0);
    return false;
}

}  // namespace

Actor& launch_projectile(World& world, EntityKind kind, VolumeId frame, WorldPos from, Vec3 velocity) {
    const Group* deck = world.find_group(frame);
    const Vec3 whole = velocity + (deck ? deck->velocity_at(from) : Vec3(0.0));
    Actor& projectile = spawn_entity(world, kind, {VolumeId::world, GridPos(from.xyz)},
                                     glm::clamp(whole, -max_entity_speed / 2.0, max_entity_speed / 2.0));
    if (glm::length(velocity) > 1e-6) projectile.record.heading = glm::normalize(velocity);
    if ((*world.content)[kind].ballistics.burning) projectile.record.health.burning = vital_rules.burn_ticks;
    make_effect(world, from, {.what = Sound::What::twang, .loudness = 0.3F});
    return projectile;
}

void set_shooter(const World& world, Actor& projectile, const Actor& shooter) {
    projectile.record.owner = shooter.record.name;
    if (shooter.is_player()) return;
    projectile.record.shooter = shooter.record.id;
    const std::string& kind = (*world.content)[shooter.record.kind].name;
    // Without the prefix of its mod.
    projectile.record.owner = "the " + replace_all(kind.substr(kind.find(':') + 1), "_", " ");
    if (!shooter.record.owner.empty()) projectile.get<ShooterOwner>().player = shooter.record.owner;
}

bool will_return(World& world, const Actor& projectile) {
    const ActorRecord& record = projectile.record;
    if (!(*world.content)[record.kind].ballistics.returns || record.shooter != ActorId::none) return false;
    const Actor* owner = world.find_player(record.owner);
    return owner && owner->active();
}

void turn_back(World& world, Actor& projectile) {
    if (projectile.record.flight == Flight::returning) return;
    dislodge(world, projectile);
    projectile.record.flight = Flight::returning;
    projectile.record.velocity = Vec3(0.0);
    projectile.record.age = 0;
}

bool tick_projectile(World& world, Actor& projectile) {
    ActorRecord& record = projectile.record;
    const ProjectileRules& rules = projectile_rules;
    const Ballistics& ballistics = (*world.content)[record.kind].ballistics;
    const bool lodged = record.flight == Flight::lodged;
    record.wait = std::max(0, record.wait - 1);
    record.age = std::min(record.age, std::numeric_limits<i32>::max() - 1) + 1;
    if (i32& burning = record.health.burning; burning > 0) {
        burning -= lodged || !ballistics.burning ? 1 : 0;
        if (ballistics.sticks && is_raining_at(world, position_of(world, projectile))) burning = 0;
        if (burning == 0) entity_changed(projectile);
    }

    if (will_return(world, projectile)) {
        if (record.age >= (lodged ? rules.return_wait : rules.return_flight)) turn_back(world, projectile);
        if (record.flight == Flight::returning) return come_back(world, projectile, *world.find_player(record.owner));
    } else if (record.flight == Flight::returning) {
        record.flight = Flight::flying;
    }
    // A spear waits for its owner.
    if (record.age > rules.lifetime && !(ballistics.returns && record.stack)) return false;
    if (lodged && is_solid_at(*world.find_volume(record.footing.frame), record.footing.feet)) return true;
    // A group that is still there has carried it through this tick.
    const bool carried = record.footing.frame != VolumeId::world;
    if (lodged) dislodge(world, projectile);
    return (lodged && carried) || fly(world, projectile);
}

void install_projectiles(Registry& registry) {
    registry.add_component<ShooterOwner>();
    registry.drivers["projectile"] = tick_projectile;
    registry.listen<EntityStranded>([](World& world, EntityStranded& event) {
        if (will_return(world, event.entity)) turn_back(world, event.entity);
    });
}

}  // namespace unmoor
