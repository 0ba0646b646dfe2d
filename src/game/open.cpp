#include "game/open.hpp"

#include "base/log.hpp"
#include "game/systems.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/islands.hpp"
#include "world/mods.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"
#include "world/spawn_point.hpp"
#include "world/streaming.hpp"

namespace unmoor {

namespace {

/// A group whose kind is missing keeps that name, floats as a build does, and is spared its load.
void add_stand_in_kind(RunOptions& options, const Registry& registry, const std::string& name) {
    if (std::ranges::count(registry.group_kinds, name, &GroupKind::name) > 0 ||
        std::ranges::count(options.kinds, name, &GroupKind::name) > 0) {
        return;
    }
    log::warning("the group kind {} is not defined here; its groups are kept, and act as builds", name);
    GroupKind& kind = options.kinds.emplace_back(*std::ranges::find(registry.group_kinds, "build", &GroupKind::name));
    kind.name = name;
    kind.bears_load = false;
}

/// Hooks and mods hear once in each run that a group is there, whether it is in memory or not.
void announce_groups(World& world) {
    const bool mods_hear = world.options.mods && world.options.mods->hears(GroupEvent::What::joined);
    for_each_group(world, [&](const GroupSummary& summary) {
        const Group* group = std::as_const(world).find_group(summary.id);
        const GroupKind* kind = group ? group->kind : &(*world.kinds.find(summary.kind))->kind;
        if (kind->on_event || mods_hear) {
            world.group_events.emplace_back(kind, GroupEvent{GroupEvent::What::joined, summary.id});
        }
    });
}

Result<> rescue_stranded_players(World& world) {
    for (const auto& [name, player] : world.players) {
        const VolumeId frame = player.record.footing.frame;
        if (world.has_volume(frame)) continue;
        log::warning("{} was aboard group {}, which is missing, and starts over at the spawn", name, raw(frame));
        UNMOOR_LET(spawn, spawn_footing(world));
        place_actor(world, world.players.at(name), spawn);
    }
    return {};
}

}  // namespace

Result<std::unique_ptr<World>> open_world(std::shared_ptr<const Content> content, std::unique_ptr<Storage> storage,
                                          const WorldSettings& settings, const RunOptions& options) {
    UNMOOR_LET(saved, storage ? storage->read_world(options.unload)
                              : Result<SavedWorld>(SavedWorld{{settings, generator_version}}));
    const WorldSettings& own = saved.world.settings;
    UNMOOR_LET(generator, Generator::create(own.generator, own.seed, *content, saved.world.generator_version));
    Registry registry = make_registry(options.systems.value_or(base_systems()));
    if (options.mods) options.mods->install(registry);
    RunOptions run = options;
    for (const auto& [record, grid] : saved.groups) add_stand_in_kind(run, registry, record.kind);
    for (const GroupSummary& summary : saved.stored_groups) add_stand_in_kind(run, registry, summary.kind);

    auto world =
        std::make_unique<World>(std::move(registry), std::move(content), std::move(generator), std::move(storage), run);
    world->record = std::move(saved.world);
    world->components.load(world->registry.component_types, world->record.components);
    world->space.set_gravity(world->gravity());
    for (ActorRecord& record : saved.players) {
        if (!saved.is_mended) note_loaded(*world, record);
        restore_player(*world, std::move(record));
    }
    UNMOOR_TRY(restore_islands(*world, saved));
    world->emit(WorldOpened{});
    announce_groups(*world);
    if (!options.unload) {
        for (const auto& [id, group] : world->groups) {
            UNMOOR_TRY(load_terrain(*world, world->space.ground_needed(group.body)));
        }
    }
    UNMOOR_TRY(rescue_stranded_players(*world));
    if (!options.unload) {
        for (const SectionPos pos : saved.ticking_sections) UNMOOR_TRY(load_terrain(*world, cells_of(pos)));
    }
    return world;
}

}  // namespace unmoor
