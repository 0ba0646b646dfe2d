#include "store/world_writer.hpp"

#include "store/packing.hpp"
#include "store/records.hpp"
#include "world/records.hpp"

namespace unmoor {
namespace {

Result<> write_terrain(Database& database, const Snapshot& snapshot, const IdWriter& ids) {
    for (const auto& [pos, column] : snapshot.columns) {
        UNMOOR_TRY(database.run("REPLACE INTO columns VALUES (?, ?, ?)",
                                {i64{pos.x}, i64{pos.z}, pack(encoded(*column), {pos.x, pos.z})}));
    }
    for (const auto& [pos, section, ticking] : snapshot.sections) {
        UNMOOR_TRY(database.run(
            "REPLACE INTO sections VALUES (?, ?, ?, ?, ?)",
            {i64{pos.x}, i64{pos.z}, i64{pos.y}, i64{ticking}, pack(bytes_of(*section, ids), {pos.x, pos.z, pos.y})}));
    }
    return {};
}

Result<> write_groups(Database& database, const Snapshot& snapshot, const IdWriter& ids) {
    for (const VolumeId id : snapshot.removed_groups) {
        UNMOOR_TRY(database.run("DELETE FROM groups WHERE id = ?", {static_cast<i64>(id)}));
        UNMOOR_TRY(database.run("DELETE FROM bricks WHERE group_id = ?", {static_cast<i64>(id)}));
    }
    for (const Snapshot::GroupPart& group : snapshot.groups) {
        const auto id = static_cast<i64>(group.record.id);
        // A fluid that is only aboard needs its name in the table too, to get a stand-in if its mod goes.
        for (const FluidId fluid : group.fluids) ids(IdKind::fluid, raw(fluid));
        UNMOOR_TRY(database.run("REPLACE INTO groups VALUES (?, ?)", {id, pack(bytes_of(group.record))}));
        for (const auto& [slot, brick] : group.bricks) {
            UNMOOR_TRY(database.run("REPLACE INTO bricks VALUES (?, ?, ?)",
                                    {id, i64{slot}, pack(bytes_of(*brick, ids), {id, slot})}));
        }
    }
    return {};
}

}  // namespace

Result<> write_records(Database& database, const Snapshot& snapshot, const IdWriter& ids) {
    UNMOOR_TRY(write_terrain(database, snapshot, ids));
    for (const ActorId id : snapshot.removed_entities) {
        UNMOOR_TRY(database.run("DELETE FROM entities WHERE id = ?", {static_cast<i64>(id)}));
    }
    for (const ActorRecord& entity : snapshot.entities) {
        UNMOOR_TRY(database.run("REPLACE INTO entities VALUES (?, ?)",
                                {static_cast<i64>(entity.id), pack(bytes_of(entity, ids))}));
    }
    UNMOOR_TRY(write_groups(database, snapshot, ids));
    for (const JointId id : snapshot.removed_joints) {
        UNMOOR_TRY(database.run("DELETE FROM joints WHERE id = ?", {static_cast<i64>(id)}));
    }
    for (const JointRecord& joint : snapshot.joints) {
        UNMOOR_TRY(
            database.run("REPLACE INTO joints VALUES (?, ?)", {static_cast<i64>(joint.id), pack(bytes_of(joint))}));
    }
    for (const ActorRecord& player : snapshot.players) {
        UNMOOR_TRY(database.run("REPLACE INTO players VALUES (?, ?)",
                                {std::string_view(player.name), pack(bytes_of(player, ids))}));
    }
    return {};
}

Result<> write_set_aside_items(Database& database, SetAsideItems items, const IdWriter& ids) {
    if (std::ranges::none_of(items.stacks, &ItemStack::count)) {
        return database.run("DELETE FROM set_aside_items WHERE id = ?", {items.id});
    }
    for (ItemStack& stack : items.stacks) to_written(stack, ids);
    return database.run("REPLACE INTO set_aside_items VALUES (?, ?)", {items.id, pack(encoded(items))});
}

}  // namespace unmoor
