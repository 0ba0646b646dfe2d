#include "sim/groups/groups.hpp"
#include "sim/streaming.hpp"
#include "sim/tick.hpp"

namespace unmoor {

Result<std::unique_ptr<World>> open_world(std::shared_ptr<const Content> content, std::unique_ptr<Storage> storage,
                                          const WorldSettings& settings, const RunOptions& options) {
    UNMOOR_LET(saved, storage ? storage->read_world() : Result<SavedWorld>(SavedWorld{{settings}}));
    UNMOOR_LET(generator, Generator::create(saved.world.settings.generator, saved.world.settings.seed, *content));
    auto world = std::make_unique<World>(std::move(content), std::move(generator), std::move(storage), options);
    world->record = saved.world;
    world->space.set_gravity(world->gravity());

    for (auto& [record, grid] : saved.groups) {
        const Result<Group*> group = restore_group(*world, std::move(grid), record);
        if (!group) return fail("saved group {} cannot be restored: {}", raw(record.id), group.error().message);
        const physics::BodyId body = (*group)->body;
        if (!options.unload) UNMOOR_TRY(load_terrain(*world, world->space.ground_needed(body)));
    }
    for (PlayerRecord& record : saved.players) {
        if (record.bed && !world->find_volume(record.bed->frame)) record.bed.reset();
        if (!world->find_volume(record.footing.frame)) {
            return fail("{} is saved aboard group {}, which is missing", record.name, raw(record.footing.frame));
        }
        Player& player = world->players[record.name];
        player.record = std::move(record);
    }
    for (const EntityRecord& record : saved.entities) {
        if (!world->find_volume(record.footing.frame)) {
            return fail("entity {} is saved aboard group {}, which is missing", raw(record.id),
                        raw(record.footing.frame));
        }
        world->entities[record.id].record = record;
    }
    for (const SectionPos pos : saved.ticking_sections) {
        if (!options.unload) UNMOOR_TRY(load_terrain(*world, cells_of(pos)));
    }
    return world;
}

}  // namespace unmoor
