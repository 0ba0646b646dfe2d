#pragma once

#include "store/world_reader.hpp"
#include "world/records.hpp"
#include "world/storage.hpp"

namespace unmoor {

/// What takes the place of a damaged record.
struct Mending {
    DamagedRecord damage;
    /// It holds nothing if the record is done without.
    Snapshot restored;
    /// Their ids are still to be given.
    std::vector<SetAsideItems> items;
    /// What has become of it, for the log and for operators.
    std::string finding;
};

/// Takes the sound form of each damaged record from the newest backup that has it. Whatever holds items comes back
/// empty, since they may have gone elsewhere meanwhile. It keeps the backups open, so it should not live long.
class Restorer {
public:
    /// `world` is the record of the world in `folder`, as it was last saved.
    Restorer(const fs::path& folder, const Content& content, WorldRecord world);
    ~Restorer();
    Restorer(const Restorer&) = delete;
    Restorer& operator=(const Restorer&) = delete;

    /// For a section or a column.
    Mending mend_terrain(DamagedRecord damage);
    /// For what `reader` has found damaged in `database`. All that comes back is added to `saved`, and whoever was
    /// aboard a group that does not is left where that was, if it is known.
    Result<std::vector<Mending>> mend_world(Database& database, const WorldReader& reader,
                                            std::vector<DamagedRecord> damage, SavedWorld& saved);

private:
    struct Backup;

    /// Calls `take` with each backup, from the newest, until it returns true. Gives the name of that one.
    std::optional<std::string> search(const std::function<bool(Backup&)>& take);
    /// The same with the bytes of one record, for the backups that have it.
    std::optional<std::string> search(const RecordKey& key,
                                      const std::function<bool(const WorldReader&, ByteSpan)>& take);

    Result<> mend_group(Database& database, const WorldReader& reader, Mending& mending, SavedWorld& saved);
    /// Adds the brick of that slot to `grid`, and gives the name of the backup that had it.
    std::optional<std::string> restore_brick(Mending& mending, i64 slot, std::optional<u64> born, Grid& grid);
    void mend_player(const WorldReader& reader, Mending& mending, SavedWorld& saved);
    void mend_entity(Mending& mending, SavedWorld& saved);

    const Content& content_;
    WorldRecord world_;
    std::vector<fs::path> paths_;
    /// Those that have been looked at so far. One that cannot be read, or is not of this world's past, is null.
    std::vector<std::unique_ptr<Backup>> backups_;
};

}  // namespace unmoor
