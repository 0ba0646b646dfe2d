#include "base/log.hpp"
#include "sim/claims/places.hpp"
#include "sim/groups/groups.hpp"
#include "sim/joints/joints.hpp"
#include "sim/players/players.hpp"
#include "sim/players/spawn.hpp"
#include "sim/streaming.hpp"
#include "sim/tick.hpp"

namespace unmoor {
namespace {

/// A group whose kind is missing keeps that name, floats as a build does, and is spared its load.
RunOptions with_stand_in_kinds(RunOptions options, const SavedWorld& saved) {
    const std::vector<GroupKind> base = base_group_kinds();
    for (const auto& [record, grid] : saved.groups) {
        if (std::ranges::count(base, record.kind, &GroupKind::name) > 0 ||
            std::ranges::count(options.kinds, record.kind, &GroupKind::name) > 0) {
            continue;
        }
        log::warning("the group kind {} is not defined here; its groups are kept, and act as builds", record.kind);
        GroupKind& kind = options.kinds.emplace_back(*std::ranges::find(base, "build", &GroupKind::name));
        kind.name = record.kind;
        kind.bears_load = false;
    }
    return options;
}

}  // namespace

Result<std::unique_ptr<World>> open_world(std::shared_ptr<const Content> content, std::unique_ptr<Storage> storage,
                                          const WorldSettings& settings, const RunOptions& options) {
    UNMOOR_LET(saved, storage ? storage->read_world() : Result<SavedWorld>(SavedWorld{{settings}}));
    UNMOOR_LET(generator, Generator::create(saved.world.settings.generator, saved.world.settings.seed, *content));
    auto world = std::make_unique<World>(std::move(content), std::move(generator), std::move(storage),
                                         with_stand_in_kinds(options, saved));
    world->record = saved.world;
    index_claims(*world);
    world->space.set_gravity(world->gravity());

    std::set<VolumeId> left_out;
    for (auto& [record, grid] : saved.groups) {
        const Result<Group*> group = restore_group(*world, std::move(grid), record);
        if (!group) {
            // As when a mod has changed its blocks. It stays in the file.
            log::error("saved group {} is left out: {}", raw(record.id), group.error().message);
            left_out.insert(record.id);
            continue;
        }
        const physics::BodyId body = (*group)->body;
        if (!options.unload) UNMOOR_TRY(load_terrain(*world, world->space.ground_needed(body)));
    }
    for (const JointRecord& joint : saved.joints) {
        if (world->find_volume(joint.ends[0].volume) && world->find_volume(joint.ends[1].volume)) {
            restore_joint(*world, joint);
        } else if (!left_out.contains(joint.ends[0].volume) && !left_out.contains(joint.ends[1].volume)) {
            world->unsaved.joints.insert(joint.id);
        }
    }
    for (PlayerRecord& record : saved.players) {
        if (record.bed && !world->find_volume(record.bed->frame)) record.bed.reset();
        const bool is_adrift = !world->find_volume(record.footing.frame);
        if (is_adrift) {
            log::warning("{} was aboard group {}, which is missing, and starts over at the spawn", record.name,
                         raw(record.footing.frame));
            UNMOOR_LET(spawn, spawn_footing(*world));
            record.footing = spawn;
        }
        if (is_adrift || saved.is_mended) world->unsaved.players.insert(record.name);
        Player& player = world->players[record.name];
        player.record = std::move(record);
    }
    for (const EntityRecord& record : saved.entities) {
        if (saved.is_mended) world->unsaved.entities.insert(record.id);
        if (!world->find_volume(record.footing.frame)) {
            log::warning("entity {} was aboard group {}, which is missing", raw(record.id), raw(record.footing.frame));
            world->unsaved.entities.insert(record.id);
            continue;
        }
        world->entities[record.id].record = record;
    }
    for (const SectionPos pos : saved.ticking_sections) {
        if (!options.unload) UNMOOR_TRY(load_terrain(*world, cells_of(pos)));
    }
    return world;
}

}  // namespace unmoor
