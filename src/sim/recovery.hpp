#pragma once

#include "sim/storage.hpp"

namespace unmoor {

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

/// Storage that restores the damaged records which it meets from backups.
class RecoveringStorage : public Storage {
public:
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

/// Null for a world that lives in memory.
inline RecoveringStorage* as_recovering(Storage* storage) {
    return dynamic_cast<RecoveringStorage*>(storage);
}

}  // namespace unmoor
