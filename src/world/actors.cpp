#include "world/actors.hpp"

#include "model/entity_view.hpp"

#include "world/events.hpp"
#include "world/harm.hpp"
#include "world/islands.hpp"

namespace unmoor {

namespace {

/// An entity stands still unless the world is loaded this far (m) around it.
constexpr int ground_reach = 6;

std::optional<SectionPos> missing_ground(const World& world, const Actor& entity, WorldPos feet) {
    const CreatureType& type = (*world.content)[entity.record.kind];
    const int reach = std::max(ground_reach, static_cast<int>(std::max(type.width / 2.0, type.height)) + 2);
    for (const SectionPos pos : sections_touching(CellBox::at(cell_of(feet)).grown(reach))) {
        if (!world.terrain.find(pos)) return pos;
    }
    return std::nullopt;
}

/// The names of the usual drivers, by `EntityRole`.
constexpr std::array<std::string_view, 4> role_drivers{"item", "tnt", "projectile", "creature"};

/// False once the entity is to be removed. One whose driver is not defined does nothing.
bool run_driver(World& world, Actor& entity) {
    const std::string& own = entity.record.driver;
    const auto& drivers = world.registry.drivers;
    const auto driver = drivers.find(own.empty() ? role_drivers[raw(role_of(world, entity))] : std::string_view(own));
    return driver == drivers.end() || driver->second(world, entity);
}

}  // namespace

Actor& spawn_entity(World& world, EntityKind kind, const Footing& footing, Vec3 velocity) {
    ActorRecord record{.id = static_cast<ActorId>(++world.record.last_entity_id),
                       .kind = kind,
                       .footing = footing,
                       .velocity = velocity};
    record.health.points = (*world.content)[kind].health;
    return restore_entity(world, std::move(record));
}

Actor& restore_entity(World& world, ActorRecord record) {
    const ActorId id = record.id;
    Actor& entity = world.entities.add(id, {{}, std::move(record)});
    entity.load(world.registry.component_types, entity.record.components);
    index_actor(world, entity);
    return entity;
}

void remove_entity(World& world, ActorId id) {
    if (const Actor* entity = world.entities.get(id)) unindex_actor(world, *entity);
    world.entities.erase(id);
}

void unload_entity(World& world, ActorId id) {
    unindex_actor(world, std::as_const(world.entities).at(id));
    world.entities.unload(id);
}

void set_footing(World& world, Actor& actor, const Footing& footing) {
    if (footing.frame != actor.record.footing.frame) world.riders.erase({actor.record.footing.frame, actor.record.id});
    actor.record.footing = footing;
    if (actor.online() || !actor.is_player()) index_actor(world, actor);
}

void place_actor(World& world, Actor& actor, const Footing& footing) {
    Footing place = footing;
    if (actor.online() && world.stored.groups.contains(place.frame)) {
        const WorldPos feet = world.position_of(place);
        const Result<Group*> deck = load_group(world, place.frame);
        if (!deck || !*deck) place = {VolumeId::world, GridPos(feet.xyz)};
    }
    set_footing(world, actor, place);
    actor.record.seat.reset();
    actor.seating.reset();
    actor.record.health.metres_fallen = 0.0;
    actor.grounded = false;
    actor.record.velocity = Vec3(0.0);
    ++actor.placement;
    entity_changed(actor);
}

void index_actor(World& world, const Actor& actor) {
    world.actor_index.place(actor.record.id, bounds_of(world, actor));
    if (actor.record.footing.frame != VolumeId::world) {
        world.riders.emplace(actor.record.footing.frame, actor.record.id);
    }
}

void unindex_actor(World& world, const Actor& actor) {
    world.actor_index.remove(actor.record.id);
    world.riders.erase({actor.record.footing.frame, actor.record.id});
}

EntityRole role_of(const World& world, const Actor& actor) {
    return actor.is_player() ? EntityRole::creature : (*world.content)[actor.record.kind].role;
}

WorldPos position_of(const World& world, const Actor& actor) {
    return world.position_of(actor.record.footing);
}

WorldBounds bounds_of(const World& world, const Actor& actor) {
    const WorldPos feet = position_of(world, actor);
    return actor.is_player() ? player_bounds(feet) : bounds_of((*world.content)[actor.record.kind], feet);
}

std::vector<Actor*> actors_near(World& world, const WorldBounds& box) {
    std::vector<Actor*> actors;
    for (const ActorId id : world.actor_index.near(box)) actors.push_back(world.find_actor(id));
    const auto entities = std::ranges::stable_partition(actors, &Actor::is_player);
    std::ranges::sort(actors.begin(), entities.begin(), {},
                      [](const Actor* player) -> const std::string& { return player->record.name; });
    return actors;
}

std::vector<Actor*> living_near(World& world, const WorldBounds& box) {
    std::vector<Actor*> actors = actors_near(world, box);
    std::erase_if(
        actors, [&](const Actor* actor) { return role_of(world, *actor) != EntityRole::creature || !actor->active(); });
    return actors;
}

std::vector<ActorId> riders_of(const World& world, VolumeId group) {
    std::vector<ActorId> riders;
    for (auto each = world.riders.lower_bound({group, ActorId::none});
         each != world.riders.end() && each->first == group; ++each) {
        riders.push_back(each->second);
    }
    return riders;
}

void tick_entities(World& world) {
    // An entity may remove only itself. Those that are made meanwhile start in the next tick.
    const auto newest = static_cast<ActorId>(world.record.last_entity_id);
    for (auto next = world.entities.begin(); next != world.entities.end() && next->first <= newest;) {
        const ActorId id = next->first;
        Actor& entity = world.entities.at(id);
        const WorldPos feet = position_of(world, entity);
        const bool lost = !is_in_range(feet.xyz) || is_in_abyss(feet);
        const std::optional<SectionPos> missing = lost ? std::nullopt : missing_ground(world, entity, feet);
        if (lost || (missing && world.options.unload)) world.emit(EntityStranded{entity});
        const bool needs_no_ground = entity.record.flight == Flight::returning;
        bool is_gone = false;
        if (missing && !needs_no_ground) {
            if (!world.options.unload) world.loader.request(*missing, 0);
        } else {
            is_gone = (lost && !needs_no_ground) || !run_driver(world, entity);
        }
        ++next;
        if (is_gone) remove_entity(world, id);
    }
}

}  // namespace unmoor
