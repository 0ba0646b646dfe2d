#pragma once

#include "model/codecs.hpp"
#include "model/player.hpp"
#include "model/vehicle.hpp"
#include "voxel/column.hpp"
#include "voxel/grid.hpp"
#include "voxel/section.hpp"
#include "world/records.hpp"

namespace unmoor {

/// All that changed up to the end of one tick. It shares its data with the world, which copies before it writes.
struct Snapshot {
    struct SectionPart {
        SectionPos pos;
        std::shared_ptr<const Section> section;
        /// Whether it has blocks or fluid that may change by themselves.
        bool ticking = false;
    };
    struct GroupPart {
        GroupRecord record;
        /// Those that its hold has.
        std::vector<FluidId> fluids;
        /// The changed bricks, by slot.
        std::vector<std::pair<u32, std::shared_ptr<const Brick>>> bricks;
    };

    WorldRecord world;
    std::vector<SectionPart> sections;
    std::vector<std::pair<ColumnPos, std::shared_ptr<const Column>>> columns;
    std::vector<GroupPart> groups;
    std::vector<VolumeId> removed_groups;
    std::vector<ActorRecord> entities;
    std::vector<ActorId> removed_entities;
    std::vector<ActorRecord> players;
    std::vector<JointRecord> joints;
    std::vector<JointId> removed_joints;
};

/// An entity that is only in the world file.
struct StoredEntity {
    ActorId id{};
    Footing footing;
};

/// What is read when a world is opened, or an island is loaded. Terrain is read as it is needed.
struct SavedWorld {
    WorldRecord world;
    std::vector<std::pair<GroupRecord, Grid>> groups;
    std::vector<ActorRecord> entities;
    std::vector<SectionPos> ticking_sections;
    std::vector<ActorRecord> players;
    std::vector<JointRecord> joints;
    /// What has been left in the file for `read_island`.
    std::vector<GroupSummary> stored_groups;
    std::vector<StoredEntity> stored_entities;
    /// Something damaged was left out, and the rest may have been changed to do without it.
    bool is_mended = false;
    /// The joints that mending has ended.
    std::vector<JointId> ended_joints;
};

/// What one container, player or dropped item held before its record was damaged. The items may have been moved
/// elsewhere since the backup that they come from, so only an operator lets them back into the world.
struct SetAsideItems {
    i64 id = 0;
    /// Such as "the chest at 1 2 3, as of backup-2026-01-31-120000".
    std::string origin;
    /// The player who had them, or empty.
    std::string player;
    /// The container that had them, if it has been restored.
    VolumeId volume{};
    std::optional<Cell> container;
    /// By the slot that each was in, so some are empty.
    std::vector<ItemStack> stacks;

    UNMOOR_FIELDS(id, origin, player, volume, container, stacks)
};

/// Where a world is kept. It restores the damaged records that it meets from backups.
class Storage {
public:
    virtual ~Storage() = default;

    /// `lazily` leaves the blocks of groups, and entities, in the file where it can.
    virtual Result<SavedWorld> read_world(bool lazily) = 0;
    /// Reads those groups and entities, as of the last commit. One that is damaged past mending is missing from the
    /// result. `joints` are the groups' own.
    virtual Result<SavedWorld> read_island(std::span<const VolumeId> groups, std::span<const ActorId> entities,
                                           std::vector<JointRecord> joints) = 0;
    /// A group's record without its blocks, as of the last commit. None if it is damaged.
    virtual Result<std::optional<GroupRecord>> read_group_record(VolumeId id) = 0;
    /// Null if it was never saved, or is damaged. Any thread may call these, also during a commit.
    virtual Result<std::shared_ptr<Section>> read_section(SectionPos pos) = 0;
    virtual Result<std::shared_ptr<Column>> read_column(ColumnPos pos) = 0;
    /// A `section_bit` for each.
    virtual Result<u32> saved_sections(ColumnPos pos) = 0;
    /// Writes all of it or none, and returns once it is on disk. One call at a time, from any thread.
    virtual Result<> commit(const Snapshot& snapshot) = 0;
    /// A line for each record that has been found damaged since the last call.
    virtual std::vector<std::string> take_findings() = 0;

    /// As `read_section`, but it leaves a damaged one alone, since the world may have a sound copy in memory.
    virtual Result<std::shared_ptr<Section>> peek_section(SectionPos pos) = 0;
    /// The next commit writes the records again that only the storage holds: its names and the items set aside.
    virtual void rewrite_own_records() = 0;

    /// In order of id, as of the last commit and of the changes since.
    virtual std::vector<SetAsideItems> set_aside_items() = 0;
    /// With no stacks left the entry ends. No commit may be running, so that the next one holds both this and whatever
    /// has been done with the items.
    virtual void change_set_aside_items(const SetAsideItems& items) = 0;
};

}  // namespace unmoor
