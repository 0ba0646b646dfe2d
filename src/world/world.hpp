#pragma once

#include <deque>
#include <ranges>
#include <set>
#include "base/random.hpp"
#include "model/events.hpp"
#include "voxel/world_light.hpp"
#include "world/actor.hpp"
#include "world/group.hpp"
#include "world/group_kinds.hpp"
#include "world/joint_lists.hpp"
#include "world/loader.hpp"
#include "world/registry.hpp"
#include "world/save_state.hpp"
#include "world/stored_things.hpp"
#include "world/tick_lists.hpp"
#include "world/tracked_map.hpp"

namespace unmoor {

/// Blocks pass from one volume to another.
struct Relocation {
    VolumeId from{};
    VolumeId to{};
    /// Where the old grid lies in the new one.
    Pose pose;

    GridPos apply(GridPos p) const { return GridPos(pose.to_world(p).xyz); }
    Cell apply(Cell cell) const { return cell_of(apply(center_of(cell))); }
};

class Mods;

/// How a world is run. None of it is saved.
struct RunOptions {
    int threads = 1;
    /// A tick waits for the terrain that it wants, which makes runs repeat exactly. Otherwise terrain arrives when
    /// ready.
    bool lockstep = true;
    /// Terrain that nothing is near leaves memory, with the groups and entities on it.
    bool unload = false;
    /// Besides those of the systems.
    std::vector<GroupKind> kinds;
    /// May be null.
    std::shared_ptr<Mods> mods;
    /// Without a list, those of the base game.
    std::optional<std::vector<System>> systems;
};

/// The state of the core, and none of its rules. What a system keeps is in a component, which `get` gives. A world
/// belongs to the thread that ticks it.
struct World {
    World(Registry declared, std::shared_ptr<const Content> definitions, std::unique_ptr<const Generator> maker,
          std::unique_ptr<Storage> file, const RunOptions& run);

    Registry registry;
    const RunOptions options;
    const std::shared_ptr<const Content> content;
    const std::unique_ptr<const Generator> generator;
    /// Null for a world that lives in memory.
    const std::unique_ptr<Storage> storage;
    WorldRecord record;

    WorldVolume terrain{*content};
    Columns columns;
    WorldLight light{terrain, columns};
    TickLists ticks;
    /// By `BlockId`: the registry's rows for the block's behaviours, in their order.
    std::vector<std::vector<const BlockBehaviour*>> block_behaviours;
    /// The generator's spawn, once it has been looked for.
    mutable std::optional<Cell> natural_spawn;

    GroupKinds kinds{*content, registry.group_kinds, options.kinds};
    /// Those that are in memory. `stored` has the rest.
    TrackedMap<VolumeId, Group> groups;
    SpatialIndex<VolumeId> group_index;
    /// The groups of which nothing collides. An entry may be out of date.
    std::map<VolumeId, Breakup> bodiless;
    /// The groups whose kind hears of every tick, and what hooks and mods are still to be told.
    std::set<VolumeId> groups_hearing_ticks;
    std::vector<std::pair<const GroupKind*, GroupEvent>> group_events;
    /// The latest, with their ticks.
    std::deque<std::pair<u64, Relocation>> relocations;
    physics::Space space{terrain, options.threads};
    JointLists joints;
    /// The groups that were awake in the last tick.
    std::vector<VolumeId> moved;
    /// No point of any of them went further (m).
    double longest_stride = 0.0;

    /// By name, whether online or not.
    TrackedMap<std::string, Actor, std::map<std::string, Actor, std::less<>>> players;
    std::map<ActorId, std::string> player_names;
    /// In order of name. Their sessions hold them, so they count as touched at every save.
    std::vector<Actor*> online;
    /// Those that are in memory.
    TrackedMap<ActorId, Actor> entities;
    /// These two have the entities, and the players who are online. `riders` has those whose frame is a group.
    SpatialIndex<ActorId> actor_index;
    std::set<std::pair<VolumeId, ActorId>> riders;

    StoredThings stored;
    JobPool workers{options.lockstep ? options.threads - 1 : std::max(1, options.threads - 1)};
    Loader loader{workers, *generator, storage.get(), terrain, columns};
    /// They come after the workers, so that the jobs which they hold end first.
    Components components;
    /// By `type_number`, those that `get` has found. None of the world's components is ever erased.
    std::vector<void*> component_places;

    SaveState saved;
    JobPool writer{storage ? 1 : 0};
    std::optional<Job<Result<>>> commit;
    /// Why the last save failed, if it did.
    std::optional<Error> save_error;

    template <class T>
    T& get() {
        if (component_places.size() <= type_number<T>) component_places.resize(type_number<T> + 1);
        void*& place = component_places[type_number<T>];
        if (!place) place = &components.get<T>();
        return *static_cast<T*>(place);
    }
    template <class T>
    const T& get() const {
        const void* place = type_number<T> < component_places.size() ? component_places[type_number<T>] : nullptr;
        return place ? *static_cast<const T*>(place) : components.get<T>();
    }

    /// Hands an event to all who listen for its type, at once, and returns it with their answers.
    template <class E>
    E emit(E event) {
        registry.dispatch(*this, event);
        return event;
    }
    /// The same for a query.
    template <class E>
    E ask(E query) const {
        registry.dispatch(*this, query);
        return query;
    }

    /// Null unless it is in memory. `load_group` also finds the others.
    Group* find_group(VolumeId id) { return groups.get(id); }
    const Group* find_group(VolumeId id) const { return groups.get(id); }
    Actor* find_player(std::string_view name) { return players.get(name); }
    const Actor* find_player(std::string_view name) const { return players.get(name); }
    /// A player, or an entity that is in memory; else null.
    Actor* find_actor(ActorId id) {
        if (raw(id) < player_id_base) return entities.get(id);
        const auto name = player_names.find(id);
        return name == player_names.end() ? nullptr : players.get(name->second);
    }
    auto online_players() {
        return online | std::views::transform([](Actor* player) -> Actor& { return *player; });
    }
    auto online_players() const {
        return online | std::views::transform([](const Actor* player) -> const Actor& { return *player; });
    }
    /// Null unless it is the world or a group that is in memory.
    const Volume* find_volume(VolumeId id) const {
        if (id == VolumeId::world) return &terrain;
        const Group* group = groups.get(id);
        return group ? &group->grid : nullptr;
    }
    /// Whether it is the world or a group, in memory or not.
    bool has_volume(VolumeId id) const { return find_volume(id) || stored.groups.contains(id); }
    /// The volume must exist, and need not be in memory.
    const Pose& pose_of(VolumeId id) const {
        const Volume* volume = find_volume(id);
        return volume ? volume->pose() : stored.groups.at(id).pose;
    }
    /// World position of the feet. The footing's volume must exist.
    WorldPos position_of(const Footing& footing) const { return pose_of(footing.frame).to_world(footing.feet); }
    /// m/s².
    double gravity() const { return record.rules[rule::gravity] / 100.0; }
    /// The key of this tick's random numbers.
    u64 random_key() const { return keyed(record.settings.seed, record.tick); }
};

/// The world's record with its components, as it is saved and hashed.
WorldRecord whole_record(const World& world);

}  // namespace unmoor
