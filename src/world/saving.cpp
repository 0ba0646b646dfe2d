#include "world/saving.hpp"

#include "base/log.hpp"
#include "world/actors.hpp"
#include "world/block_state_events.hpp"
#include "world/block_ticks.hpp"
#include "world/cut_off.hpp"
#include "world/groups.hpp"
#include "world/mods.hpp"

namespace unmoor {

namespace {

/// The age of an entity counts up in every tick, so by itself it is saved only after this many more.
constexpr i32 saved_age_step = 100;

/// Puts `bytes` in the place of `saved`, and says whether they differ.
bool differs(Bytes& saved, Bytes bytes) {
    return std::exchange(saved, std::move(bytes)) != saved;
}

/// Has the next save write those things, whether they have changed or not.
void take_up_forced(World& world, SaveState::Keys& keys) {
    const SaveState::Keys forced = std::exchange(world.saved.forced, {});
    const auto forget = [](const auto& ids, auto& copies, auto& things) {
        for (const auto& id : ids) {
            copies.erase(id);
            things.touch(id);
        }
    };
    forget(forced.groups, world.saved.groups, world.groups);
    forget(forced.entities, world.saved.entities, world.entities);
    forget(forced.joints, world.saved.joints, world.joints.all);
    forget(forced.players, world.saved.players, world.players);
    keys.sections.insert(forced.sections.begin(), forced.sections.end());
    keys.columns.insert(forced.columns.begin(), forced.columns.end());
}

void add_groups(World& world, Snapshot& snapshot, SaveState::Keys& keys) {
    for (const VolumeId id : world.groups.take_touched()) {
        const Group* group = std::as_const(world).find_group(id);
        if (!group) {
            if (world.stored.groups.contains(id)) continue;
            world.saved.groups.erase(id);
            snapshot.removed_groups.push_back(id);
            keys.groups.insert(id);
            continue;
        }
        SaveState::GroupCopy& copy = world.saved.groups[id];
        Snapshot::GroupPart part{saved_record(world, *group)};
        copy.bricks.resize(group->grid.brick_count());
        for (u32 slot = 0; slot < copy.bricks.size(); ++slot) {
            if (copy.bricks[slot].get() == &group->grid.brick(slot)) continue;
            copy.bricks[slot] = group->grid.share_brick(slot);
            part.bricks.emplace_back(slot, copy.bricks[slot]);
        }
        // One that has just moved has surely changed, which saves encoding it on this thread.
        const bool has_moved = !group->record.asleep && group->moved_at == world.record.tick;
        const bool has_changed = differs(copy.record, has_moved ? Bytes() : tagged_bytes(part.record)) || has_moved;
        if (!has_changed && part.bricks.empty()) continue;
        for (const Pool& pool : group->grid.hold.pools) {
            if (pool) part.fluids.push_back(pool.fluid);
        }
        snapshot.groups.push_back(std::move(part));
        keys.groups.insert(keys.groups.end(), id);
    }
}

void add_entities(World& world, Snapshot& snapshot, SaveState::Keys& keys, bool is_exact) {
    for (const ActorId id : world.entities.take_touched()) {
        const Actor* entity = std::as_const(world.entities).get(id);
        if (!entity) {
            if (world.stored.entities.contains(id)) continue;
            world.saved.entities.erase(id);
            snapshot.removed_entities.push_back(id);
            keys.entities.insert(id);
            continue;
        }
        ActorRecord record = whole_record(*entity);
        const i32 age = record.age;
        const bool may_leave = !world.terrain.find(containing<Sections>(cell_of(position_of(world, *entity))));
        if (!is_exact && !may_leave) record.age -= age % saved_age_step;
        if (!differs(world.saved.entities[id], tagged_bytes(record))) continue;
        record.age = age;
        snapshot.entities.push_back(std::move(record));
        keys.entities.insert(keys.entities.end(), id);
    }
}

void add_joints(World& world, Snapshot& snapshot, SaveState::Keys& keys) {
    for (const JointId id : world.joints.all.take_touched()) {
        if (const LiveJoint* joint = std::as_const(world.joints.all).get(id)) {
            if (!differs(world.saved.joints[id], tagged_bytes(joint->record))) continue;
            snapshot.joints.push_back(joint->record);
        } else {
            if (world.stored.joints.contains(id)) continue;
            world.saved.joints.erase(id);
            snapshot.removed_joints.push_back(id);
        }
        keys.joints.insert(id);
    }
}

void add_players(World& world, Snapshot& snapshot, SaveState::Keys& keys) {
    for (const Actor& player : world.online_players()) world.players.touch(player.record.name);
    for (const std::string& name : world.players.take_touched()) {
        ActorRecord record = whole_record(std::as_const(world.players).at(name));
        if (!differs(world.saved.players[name], tagged_bytes(record))) continue;
        snapshot.players.push_back(std::move(record));
        keys.players.insert(name);
    }
}

Snapshot take_snapshot(World& world, bool is_exact) {
    Snapshot snapshot{whole_record(world)};
    SaveState::Keys& keys = world.saved.writing;
    keys = {world.terrain.take_changed(), world.columns.take_changed()};
    take_up_forced(world, keys);
    for (const SectionPos pos : keys.sections) {
        snapshot.sections.push_back({pos, world.terrain.share(pos), may_tick(world, pos)});
    }
    for (const ColumnPos pos : keys.columns) snapshot.columns.emplace_back(pos, world.columns.share(pos));
    add_groups(world, snapshot, keys);
    add_entities(world, snapshot, keys, is_exact);
    add_joints(world, snapshot, keys);
    add_players(world, snapshot, keys);
    return snapshot;
}

void finish_commit(World& world) {
    if (!world.commit) return;
    const Result<> outcome = world.commit->take();
    world.commit.reset();
    SaveState::Keys written = std::exchange(world.saved.writing, {});
    if (outcome) {
        world.save_error.reset();
        return;
    }
    if (!world.save_error) log::error("{}", outcome.error().message);
    world.save_error = outcome.error();
    SaveState::Keys& forced = world.saved.forced;
    forced.sections.merge(written.sections);
    forced.columns.merge(written.columns);
    forced.groups.merge(written.groups);
    forced.entities.merge(written.entities);
    forced.joints.merge(written.joints);
    forced.players.merge(written.players);
}

void start_commit(World& world, bool is_exact) {
    break_bodiless_groups(world, world.record.last_group_id);
    if (world.options.mods) world.options.mods->store(world, is_exact);
    world.emit(FlushRequest{});
    if (!world.storage) {
        world.groups.take_touched();
        world.entities.take_touched();
        world.joints.all.take_touched();
        return;
    }
    // A server waits for a disk that falls behind, so that it is never two saves ahead of it. That also keeps what may
    // be unloaded from depending on timing.
    if (world.commit && !world.options.unload && !world.commit->ready()) return;
    finish_commit(world);
    const auto snapshot = std::make_shared<const Snapshot>(take_snapshot(world, is_exact));
    world.commit.emplace(world.writer, 0,
                         [storage = world.storage.get(), snapshot] { return storage->commit(*snapshot); });
}

/// Whether a key is neither being written nor waiting to be written again.
template <class Key>
bool is_settled(const World& world, std::set<Key> SaveState::Keys::* keys, const Key& key) {
    return world.storage && !(world.saved.writing.*keys).contains(key) && !(world.saved.forced.*keys).contains(key);
}

}  // namespace

void begin_save(World& world) {
    start_commit(world, false);
}

Result<> save_now(World& world) {
    // This is no hot path, so it compares all that is in memory, also what was changed through a reference held for
    // long.
    for (const auto& [id, group] : world.groups) world.groups.touch(id);
    for (const auto& [id, entity] : world.entities) world.entities.touch(id);
    for (const auto& [name, player] : world.players) world.players.touch(name);
    finish_commit(world);
    start_commit(world, true);
    finish_commit(world);
    if (world.save_error) return *world.save_error;
    return {};
}

GroupRecord saved_record(const World& world, const Group& group) {
    GroupRecord record = whole_record(group);
    for (const auto& [cell, flame] : group.grid.flames) record.flames.push_back({cell, flame});
    record.outline = outline_of(world, group);
    return record;
}

void note_loaded(World& world, const Group& group, const GroupRecord& record) {
    SaveState::GroupCopy& copy = world.saved.groups[record.id];
    copy = {tagged_bytes(record)};
    for (u32 slot = 0; slot < group.grid.brick_count(); ++slot) copy.bricks.push_back(group.grid.share_brick(slot));
}

void note_loaded(World& world, const ActorRecord& record) {
    (record.name.empty() ? world.saved.entities[record.id] : world.saved.players[record.name]) = tagged_bytes(record);
}

void note_loaded(World& world, const JointRecord& record) {
    world.saved.joints[record.id] = tagged_bytes(record);
}

bool is_committed(const World& world, SectionPos pos) {
    // A world that lives in memory can generate again whatever has not been edited.
    const ColumnPos column = column_of(pos);
    if (!world.storage) return !world.terrain.is_changed(pos) && !world.columns.is_changed(column);
    return !world.terrain.is_changed(pos) && !world.columns.is_changed(column) &&
           is_settled(world, &SaveState::Keys::sections, pos) && is_settled(world, &SaveState::Keys::columns, column);
}

bool is_committed(const World& world, const Group& group) {
    return !group.is_touched && is_settled(world, &SaveState::Keys::groups, group.record.id);
}

bool is_committed(const World& world, const Actor& entity) {
    return !entity.is_touched && is_settled(world, &SaveState::Keys::entities, entity.record.id);
}

bool is_committed(const World& world, const LiveJoint& joint) {
    return !joint.is_touched && is_settled(world, &SaveState::Keys::joints, joint.record.id);
}

}  // namespace unmoor
