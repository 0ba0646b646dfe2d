#include "world/islands.hpp"

#include "base/log.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/saving.hpp"
#include "world/streaming.hpp"

namespace unmoor {

namespace {

/// Groups whose bounds come this near (m) may touch, and so belong to one island.
constexpr double touching_gap = 1.0;
/// A group is in memory while a column is loaded this near to it (m), so whatever reads loaded cells also finds it.
constexpr double column_margin = 4.0;
/// A group that has been asked for stays for this many ticks.
constexpr u64 wanted_ticks = 100;

WorldBounds flattened(WorldBounds box) {
    box.min.xyz.y = box.max.xyz.y = 0.0;
    return box;
}

/// The land that a group lies over or is joined to, at a height of 0.
WorldBounds footprint_of(WorldBounds bounds, std::span<const JointRecord> joints) {
    for (const JointRecord& joint : joints) {
        for (const JointEnd& end : joint.ends) {
            if (end.volume != VolumeId::world) continue;
            bounds = {WorldPos(glm::min(bounds.min.xyz, end.anchor.point.xyz)),
                      WorldPos(glm::max(bounds.max.xyz, end.anchor.point.xyz))};
        }
    }
    return flattened(bounds.grown(column_margin));
}

StoredThings::Place place_of(const Footing& footing) {
    if (footing.frame != VolumeId::world) return {footing.frame, {}};
    return {VolumeId::world, column_of(containing<Sections>(cell_of(footing.feet)))};
}

/// The second halves of the pairs in a set that begin with `key`.
template <class Key, class Id>
std::vector<Id> listed_under(const std::set<std::pair<Key, Id>>& pairs, const Key& key) {
    std::vector<Id> ids;
    for (auto each = pairs.lower_bound({key, Id()}); each != pairs.end() && each->first == key; ++each) {
        ids.push_back(each->second);
    }
    return ids;
}

std::vector<JointRecord> stored_joints_of(const StoredThings& stored, VolumeId group) {
    std::vector<JointRecord> joints;
    for (const JointId id : listed_under(stored.joint_ends, group)) joints.push_back(stored.joints.at(id));
    return joints;
}

void store_joint(StoredThings& stored, const JointRecord& joint) {
    stored.joints[joint.id] = joint;
    for (const JointEnd& end : joint.ends) {
        if (end.volume != VolumeId::world) stored.joint_ends.emplace(end.volume, joint.id);
    }
}

void forget_joint(StoredThings& stored, JointId id) {
    const auto joint = stored.joints.extract(id);
    if (joint.empty()) return;
    for (const JointEnd& end : joint.mapped().ends) stored.joint_ends.erase({end.volume, id});
}

/// Its joints are stored already.
void store_group(StoredThings& stored, GroupSummary summary) {
    const VolumeId id = summary.id;
    stored.index.place(id, footprint_of(summary.world_bounds(), stored_joints_of(stored, id)));
    if (summary.ownership.counts) ++stored.counted[summary.ownership.owner];
    stored.groups.emplace_hint(stored.groups.end(), id, std::move(summary));
}

void store_entity(StoredThings& stored, ActorId id, const Footing& footing) {
    stored.entities.emplace_hint(stored.entities.end(), id, place_of(footing));
    stored.entities_by_place.emplace(place_of(footing), id);
}

/// The stored groups of the islands that those are part of.
std::vector<VolumeId> whole_islands(const World& world, std::vector<VolumeId> groups) {
    std::set<VolumeId> taken;
    while (!groups.empty()) {
        const auto summary = world.stored.groups.find(groups.back());
        groups.pop_back();
        if (summary == world.stored.groups.end() || !taken.insert(summary->first).second) continue;
        for (const JointRecord& joint : stored_joints_of(world.stored, summary->first)) {
            for (const JointEnd& end : joint.ends) groups.push_back(end.volume);
        }
        const WorldBounds reach = summary->second.world_bounds().grown(touching_gap);
        for (const VolumeId other : stored_groups_over(world, reach)) {
            if (!taken.contains(other) && world.stored.groups.at(other).world_bounds().overlaps(reach)) {
                groups.push_back(other);
            }
        }
    }
    return {taken.begin(), taken.end()};
}

/// Brings in the groups that have been read, and those of their stored joints whose other ends are there. Returns the
/// groups that cannot be had, as when a mod has changed their blocks. Those stay in the file.
std::set<VolumeId> admit_groups(World& world, SavedWorld& saved) {
    std::set<VolumeId> left_out;
    std::set<JointId> joints;
    for (const JointId id : saved.ended_joints) forget_joint(world.stored, id);
    for (auto& [record, grid] : saved.groups) {
        const Result<Group*> group = restore_group(world, std::move(grid), record);
        if (!group) {
            log::error("saved group {} is left out: {}", raw(record.id), group.error().message);
            left_out.insert(record.id);
            continue;
        }
        note_loaded(world, **group, record);
        for (const JointId joint : listed_under(world.stored.joint_ends, record.id)) joints.insert(joint);
    }
    for (const JointId id : joints) {
        const JointRecord joint = world.stored.joints.at(id);
        if (!world.find_volume(joint.ends[0].volume) || !world.find_volume(joint.ends[1].volume)) continue;
        forget_joint(world.stored, id);
        restore_joint(world, joint);
        note_loaded(world, joint);
    }
    return left_out;
}

/// `lost` has the last poses of the groups that have turned out to be missing.
void admit_entities(World& world, SavedWorld& saved, const std::map<VolumeId, Pose>& lost) {
    for (ActorRecord& record : saved.entities) {
        if (!saved.is_mended) note_loaded(world, record);
        if (const auto wreck = lost.find(record.footing.frame); wreck != lost.end()) {
            record.footing = {VolumeId::world, GridPos(wreck->second.to_world(record.footing.feet).xyz)};
        }
        if (world.find_volume(record.footing.frame)) {
            restore_entity(world, std::move(record));
        } else if (world.has_volume(record.footing.frame)) {
            store_entity(world.stored, record.id, record.footing);
        } else {
            log::warning("entity {} was aboard group {}, which is missing", raw(record.id), raw(record.footing.frame));
            world.entities.erase(record.id);
        }
    }
}

/// Leaves the players who were aboard a group that is missing where it was. They are all away.
void put_ashore(World& world, VolumeId group, const Pose& pose) {
    for (const auto& [name, player] : world.players) {
        if (player.record.footing.frame != group) continue;
        place_actor(world, world.players.at(name),
                    {VolumeId::world, GridPos(pose.to_world(player.record.footing.feet).xyz)});
    }
}

/// Drops stored joints whose other end is missing. Those of a group that is only left out stay in the file.
void drop_orphaned_joints(World& world, std::span<const JointRecord> joints, const std::set<VolumeId>& left_out) {
    for (const JointRecord& joint : joints) {
        const auto is_missing = [&](const JointEnd& end) { return !world.has_volume(end.volume); };
        const auto is_left_out = [&](const JointEnd& end) { return left_out.contains(end.volume); };
        if (std::ranges::none_of(joint.ends, is_missing)) continue;
        forget_joint(world.stored, joint.id);
        if (std::ranges::none_of(joint.ends, is_left_out)) world.joints.all.erase(joint.id);
    }
}

/// Loads the islands of some groups, and some entities that are ashore. A failure changes nothing.
Result<> load(World& world, std::vector<VolumeId> seeds, std::vector<ActorId> entities = {}) {
    const std::vector<VolumeId> groups = whole_islands(world, std::move(seeds));
    if (groups.empty() && entities.empty()) return {};
    if (world.get<LoadingBar>().is_set) return fail("that island is not in memory, and cannot be loaded just now");
    UNMOOR_ZONE("load island");
    StoredThings& stored = world.stored;
    std::vector<JointRecord> joints;
    for (const VolumeId id : groups) {
        std::ranges::copy(listed_under(stored.entities_by_place, StoredThings::Place(id, {})),
                          std::back_inserter(entities));
        std::ranges::copy(stored_joints_of(stored, id), std::back_inserter(joints));
    }
    UNMOOR_LET(saved, world.storage->read_island(groups, entities, joints));

    std::map<VolumeId, Pose> lost;
    for (const VolumeId id : groups) {
        const GroupSummary summary = std::move(stored.groups.extract(id).mapped());
        stored.index.remove(id);
        if (summary.ownership.counts) --stored.counted[summary.ownership.owner];
        lost[id] = summary.pose;
    }
    for (const ActorId id : entities) stored.entities_by_place.erase({stored.entities.extract(id).mapped(), id});
    drop_orphaned_joints(world, joints, admit_groups(world, saved));
    std::erase_if(lost, [&](const auto& entry) { return world.groups.contains(entry.first); });
    for (const auto& [id, pose] : lost) put_ashore(world, id, pose);
    admit_entities(world, saved, lost);
    return {};
}

std::vector<JointRecord> live_joints_of(const World& world, VolumeId group) {
    std::vector<JointRecord> joints;
    for (const JointId id : joints_of(world, group)) joints.push_back(world.joints.all.at(id).record);
    return joints;
}

bool can_unload(const World& world, const Group& group) {
    const VolumeId id = group.record.id;
    if (!group.record.asleep || !is_committed(world, group) || world.record.tick < group.wanted_until ||
        world.groups_hearing_ticks.contains(id)) {
        return false;
    }
    const std::vector<JointRecord> joints = live_joints_of(world, id);
    for (const ColumnPos pos : containing<Sections>(cells_of(footprint_of(group.grid.world_bounds(), joints)))) {
        if (world.columns.find(pos)) return false;
    }
    const auto is_saved_entity = [&](ActorId rider) {
        const Actor* entity = world.entities.get(rider);
        return entity && is_committed(world, *entity);
    };
    return world.space.state(group.body).asleep && std::ranges::all_of(riders_of(world, id), is_saved_entity) &&
           std::ranges::all_of(
               joints, [&](const JointRecord& joint) { return is_committed(world, world.joints.all.at(joint.id)); });
}

/// Takes the island of a group out of `idle`, and returns its groups. If some of the island is not among those, it
/// returns none, unless a part will do.
std::vector<VolumeId> take_island(const World& world, VolumeId first, std::set<VolumeId>& idle,
                                  bool part_will_do = false) {
    std::vector<VolumeId> island{first};
    std::set<VolumeId> taken{first, VolumeId::world};
    bool is_whole = true;
    idle.erase(first);
    for (size_t next = 0; next < island.size(); ++next) {
        std::vector<VolumeId> near =
            world.group_index.near(world.groups.at(island[next]).grid.world_bounds().grown(touching_gap));
        for (const JointRecord& joint : live_joints_of(world, island[next])) {
            for (const JointEnd& end : joint.ends) near.push_back(end.volume);
        }
        for (const VolumeId other : near) {
            if (!taken.insert(other).second) continue;
            const bool is_idle = idle.erase(other) > 0;
            if (is_idle) island.push_back(other);
            is_whole &= is_idle;
        }
    }
    return is_whole || part_will_do ? island : std::vector<VolumeId>();
}

void put_away(World& world, ActorId id) {
    store_entity(world.stored, id, std::as_const(world.entities).at(id).record.footing);
    world.saved.entities.erase(id);
    unload_entity(world, id);
}

void put_away(World& world, std::span<const VolumeId> island) {
    for (const VolumeId id : island) {
        for (const JointRecord& joint : live_joints_of(world, id)) {
            store_joint(world.stored, joint);
            world.saved.joints.erase(joint.id);
            unload_joint(world, joint.id);
        }
        for (const ActorId rider : riders_of(world, id)) put_away(world, rider);
    }
    for (const VolumeId id : island) {
        const Group& group = std::as_const(world.groups).at(id);
        store_group(world.stored, {group.record, outline_of(world, group)});
        world.saved.groups.erase(id);
        unload_group(world, id);
    }
}

/// Older formats have no outlines. This works them out for the groups that sleep, and writes them at once, so that
/// those groups need never be in memory together.
Result<> store_old_groups(World& world, SavedWorld& saved) {
    if (!world.options.unload || saved.is_mended) return {};
    Snapshot upgrade{whole_record(world)};
    for (auto& [record, grid] : saved.groups) {
        const Result<const GroupKinds::Baked*> kind = world.kinds.find(record.kind, record.flags);
        if (!kind || record.outline || !record.asleep) continue;
        grid.adopt((*kind)->rules, false);
        if (!grid.has_body()) continue;
        Group blocks{{}, record, grid};
        blocks.sums.update(grid, grid.bounds());
        blocks.mass = blocks.sums.properties(record.trim);
        // Systems find out here what the blocks make of the group, such as a vehicle.
        blocks.kind = &(*kind)->kind;
        world.emit(GroupRestoring{blocks});
        record.outline = outline_of(world, blocks);
        saved.stored_groups.emplace_back(record, *record.outline);
        upgrade.groups.push_back({std::exchange(record, {})});
    }
    std::erase_if(saved.groups, [](const auto& entry) { return entry.first.id == VolumeId::world; });
    return upgrade.groups.empty() ? Result<>() : world.storage->commit(upgrade);
}

}  // namespace

Result<Group*> load_group(World& world, VolumeId id) {
    if (!world.groups.contains(id)) UNMOOR_TRY(load(world, {id}));
    want_group(world, id);
    return world.find_group(id);
}

std::vector<std::vector<VolumeId>> islands_among(const World& world, std::set<VolumeId> groups) {
    std::vector<std::vector<VolumeId>> islands;
    while (!groups.empty()) std::ranges::sort(islands.emplace_back(take_island(world, *groups.begin(), groups, true)));
    return islands;
}

void want_group(const World& world, VolumeId id) {
    if (const Group* group = world.find_group(id)) {
        group->wanted_until = std::max(group->wanted_until, world.record.tick + wanted_ticks);
    }
}

Result<Actor*> load_entity(World& world, ActorId id) {
    if (const auto stored = world.stored.entities.find(id); stored != world.stored.entities.end()) {
        const VolumeId frame = stored->second.first;
        UNMOOR_TRY(frame == VolumeId::world ? load(world, {}, {id}) : load(world, {frame}));
    }
    return world.entities.get(id);
}

Result<const LiveJoint*> load_joint(World& world, JointId id) {
    if (const auto stored = world.stored.joints.find(id); stored != world.stored.joints.end()) {
        UNMOOR_TRY(load(world, {stored->second.ends[0].volume, stored->second.ends[1].volume}));
    }
    return std::as_const(world.joints.all).get(id);
}

std::vector<VolumeId> stored_groups_over(const World& world, const WorldBounds& box) {
    return world.stored.index.near(flattened(box));
}

Result<> load_islands_over(World& world, const WorldBounds& box) {
    return load(world, stored_groups_over(world, box));
}

Result<> load_islands_over(World& world, ColumnPos column) {
    return load(world, stored_groups_over(world, in_world(bounds_of(cells_of(column)))),
                listed_under(world.stored.entities_by_place, StoredThings::Place(VolumeId::world, column)));
}

void unload_islands(World& world) {
    if (!world.storage) return;
    std::set<VolumeId> idle;
    for (const auto& [id, group] : world.groups) {
        if (can_unload(world, group)) idle.insert(idle.end(), id);
    }
    while (!idle.empty()) put_away(world, take_island(world, *idle.begin(), idle));

    std::vector<ActorId> leaving;
    for (const auto& [id, entity] : world.entities) {
        const auto [frame, column] = place_of(entity.record.footing);
        if (frame == VolumeId::world && !world.columns.find(column) && is_committed(world, entity)) {
            leaving.push_back(id);
        }
    }
    for (const ActorId id : leaving) put_away(world, id);
}

Result<> restore_islands(World& world, SavedWorld& saved) {
    UNMOOR_TRY(store_old_groups(world, saved));
    for (const JointRecord& joint : saved.joints) store_joint(world.stored, joint);
    // These are in memory from the start: what moves, what hears of every tick, and the islands of what has been read.
    std::vector<VolumeId> wanted;
    for (GroupSummary& summary : std::exchange(saved.stored_groups, {})) {
        const Result<const GroupKinds::Baked*> baked = world.kinds.find(summary.kind);
        if (!summary.asleep || (baked && (*baked)->kind.on_event && (*baked)->kind.hears_ticks)) {
            wanted.push_back(summary.id);
        }
        store_group(world.stored, std::move(summary));
    }
    const std::set<VolumeId> left_out = admit_groups(world, saved);
    for (const auto& [id, group] : world.groups) {
        std::ranges::copy(stored_groups_over(world, group.grid.world_bounds()), std::back_inserter(wanted));
        for (const JointRecord& joint : stored_joints_of(world.stored, id)) {
            for (const JointEnd& end : joint.ends) wanted.push_back(end.volume);
        }
    }
    drop_orphaned_joints(world, saved.joints, left_out);
    std::vector<ActorId> adrift;
    for (const StoredEntity& entity : saved.stored_entities) {
        store_entity(world.stored, entity.id, entity.footing);
        if (!world.stored.groups.contains(entity.footing.frame) && entity.footing.frame != VolumeId::world) {
            adrift.push_back(entity.id);
        }
    }
    admit_entities(world, saved, {});
    return load(world, std::move(wanted), std::move(adrift));
}

std::optional<GroupSummary> summary_of(const World& world, VolumeId id) {
    if (const Group* group = world.find_group(id)) return GroupSummary(group->record, outline_of(world, *group));
    const auto stored = world.stored.groups.find(id);
    return stored == world.stored.groups.end() ? std::nullopt : std::optional(stored->second);
}

void for_each_group(const World& world, const std::function<void(const GroupSummary&)>& visit) {
    auto stored = world.stored.groups.begin();
    for (const auto& [id, group] : world.groups) {
        for (; stored != world.stored.groups.end() && stored->first < id; ++stored) visit(stored->second);
        visit({group.record, outline_of(world, group)});
    }
    for (; stored != world.stored.groups.end(); ++stored) visit(stored->second);
}

Result<std::string> saved_table_of(World& world, VolumeId id) {
    if (world.stored.groups.contains(id)) {
        UNMOOR_LET(record, world.storage->read_group_record(id));
        if (record) return std::move(record->data);
        UNMOOR_TRY(load_group(world, id));
    }
    const Group* group = std::as_const(world).find_group(id);
    return id == VolumeId::world ? world.record.data : group ? group->record.data : std::string();
}

}  // namespace unmoor
