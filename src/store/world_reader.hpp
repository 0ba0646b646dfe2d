#pragma once

#include "store/name_table.hpp"
#include "store/records.hpp"
#include "world/records.hpp"
#include "world/storage.hpp"

namespace unmoor {

/// Reads the records of a world file, and collects those that are damaged in place of failing on them.
class WorldReader {
public:
    WorldReader(const Content& content, NameTable& names) : content_(content), names_(names) {}

    /// Loads the names too. Only they and the world's own record are past doing without.
    /// `lazily` gives only the summary of a group whose bricks are all there, and only the place of an entity.
    Result<SavedWorld> read_world(Database& database, std::vector<DamagedRecord>& damage, bool lazily = false) const;
    /// Adds one group with its bricks, or one entity, to `saved` or to `damage`.
    Result<> read_group(Database& database, i64 id, ByteSpan head, SavedWorld& saved,
                        std::vector<DamagedRecord>& damage) const;
    void read_entity(i64 id, ByteSpan frame, SavedWorld& saved, std::vector<DamagedRecord>& damage) const;
    Result<std::vector<SetAsideItems>> read_set_aside_items(Database& database,
                                                            std::vector<DamagedRecord>& damage) const;

    /// Each of these gives nothing for a record that is damaged, or that was written for another key.
    std::shared_ptr<Section> section(SectionPos pos, ByteSpan frame) const;
    static std::shared_ptr<Column> column(ColumnPos pos, ByteSpan frame);
    static std::optional<GroupRecord> group_head(i64 id, ByteSpan frame);
    /// Appends it to `grid`, which is of no further use after a failure.
    bool add_brick(i64 group, i64 slot, ByteSpan frame, Grid& grid) const;
    std::optional<ActorRecord> entity(i64 id, ByteSpan frame) const;
    /// The caller compares its name with the key.
    std::optional<ActorRecord> player(ByteSpan frame) const;

private:
    Result<> read_groups(Database& database, SavedWorld& saved, std::vector<DamagedRecord>& damage, bool lazily) const;

    const Content& content_;
    NameTable& names_;
};

Result<WorldRecord> read_world_row(Database& database);

/// The bytes of a record as they are stored; none if it is not there. Of a group, this is its own record.
Result<std::optional<Bytes>> fetch_record(Database& database, const RecordKey& key);
Result<std::optional<Bytes>> fetch_brick(Database& database, i64 group, i64 slot);
/// All of a group's bricks, each with its slot, in that order.
Result<std::vector<std::pair<i64, Bytes>>> fetch_bricks(Database& database, i64 group);

}  // namespace unmoor
