#include "sim/saving.hpp"

#include "base/log.hpp"
#include "sim/blocks/ticks.hpp"
#include "sim/groups/removal.hpp"
#include "sim/mods.hpp"

namespace unmoor {
namespace {

Snapshot snapshot_of(World& world, const Unsaved& changed) {
    Snapshot snapshot{world.record};
    for (const SectionPos pos : changed.sections) {
        snapshot.sections.push_back({pos, *world.terrain.slot(pos), may_tick(world, pos)});
    }
    for (const EntityId id : changed.entities) {
        if (const auto active = world.entities.find(id); active != world.entities.end()) {
            snapshot.entities.push_back(active->second.record);
        } else if (const auto dormant = world.dormant.find(id); dormant != world.dormant.end()) {
            snapshot.entities.push_back(dormant->second);
        } else {
            snapshot.removed_entities.push_back(id);
        }
    }
    for (const ColumnPos pos : changed.columns) snapshot.columns.emplace_back(pos, world.columns.share(pos));
    for (const auto& [id, slots] : changed.groups) {
        const Group* group = world.find_group(id);
        if (!group) {
            snapshot.removed_groups.push_back(id);
            continue;
        }
        Snapshot::GroupPart& part = snapshot.groups.emplace_back(group->record, group->grid.flames);
        for (const u32 slot : slots) part.bricks.emplace_back(slot, group->grid.share_brick(slot));
    }
    for (const JointId id : changed.joints) {
        const auto joint = world.joints.all.find(id);
        joint == world.joints.all.end() ? snapshot.removed_joints.push_back(id)
                                        : snapshot.joints.push_back(joint->second.record);
    }
    for (const std::string& name : changed.players) snapshot.players.push_back(world.players.at(name).record);
    return snapshot;
}

void finish_commit(World& world) {
    if (!world.commit) return;
    const Result<> outcome = world.commit->take();
    world.commit.reset();
    Unsaved written = std::exchange(world.saving, {});
    if (outcome) {
        world.save_error.reset();
        return;
    }
    if (!world.save_error) log::error("{}", outcome.error().message);
    world.save_error = outcome.error();
    world.unsaved.sections.merge(written.sections);
    world.unsaved.columns.merge(written.columns);
    world.unsaved.players.merge(written.players);
    world.unsaved.entities.merge(written.entities);
    world.unsaved.joints.merge(written.joints);
    for (auto& [id, slots] : written.groups) world.unsaved.groups[id].merge(slots);
}

}  // namespace

void begin_save(World& world) {
    break_bodiless_groups(world, world.record.last_group_id);
    if (world.options.mods) world.options.mods->store(world);
    if (!world.storage) {
        world.unsaved.entities.clear();
        world.unsaved.groups.clear();
        world.unsaved.joints.clear();
        return;
    }
    // A server waits for a disk that falls behind, so that it is never two saves ahead of it. That also keeps what may
    // be unloaded from depending on timing.
    if (world.commit && !world.options.unload && !world.commit->ready()) return;
    finish_commit(world);
    world.saving = std::exchange(world.unsaved, {});
    const auto snapshot = std::make_shared<const Snapshot>(snapshot_of(world, world.saving));
    world.commit.emplace(world.writer, 0,
                         [storage = world.storage.get(), snapshot] { return storage->commit(*snapshot); });
}

Result<> save_now(World& world) {
    // Their ages count up without their being marked, and must not depend on when the disk last had time.
    for (const auto& [id, entity] : world.entities) world.unsaved.entities.insert(id);
    finish_commit(world);
    begin_save(world);
    finish_commit(world);
    if (world.save_error) return *world.save_error;
    return {};
}

}  // namespace unmoor
