#pragma once

#include "sim/storage.hpp"
#include "store/database.hpp"
#include "store/name_table.hpp"

namespace unmoor {

/// A record that cannot be read, as it is in the file.
struct Damage {
    /// Such as "section 0, 1, -2".
    std::string what;
    /// A group's own record comes first, and then its bricks.
    std::vector<Bytes> parts;
    /// What deletes it.
    const char* removal = nullptr;
    std::vector<Database::Value> key;
    /// A player's.
    std::string name;
};

/// Reads the records of a world file, and collects those that are damaged in place of failing on them.
class WorldReader {
public:
    WorldReader(const Content& content, NameTable& names) : content_(content), names_(names) {}

    /// Whoever was aboard a damaged group is left where that was, if it is known. Only the world's own record and its
    /// names are past doing without.
    Result<SavedWorld> read_world(Database& database, std::vector<Damage>& damage) const;
    /// Null if it is damaged.
    std::shared_ptr<Section> read_section(SectionPos pos, ByteSpan frame, std::vector<Damage>& damage) const;
    std::shared_ptr<Column> read_column(ColumnPos pos, ByteSpan frame, std::vector<Damage>& damage) const;

private:
    /// The damaged ones are noted in `lost`, with their poses.
    Result<> read_groups(Database& database, SavedWorld& saved, std::map<VolumeId, Pose>& lost,
                         std::vector<Damage>& damage) const;

    const Content& content_;
    NameTable& names_;
};

/// Moves them into the table `set_aside`, inside a transaction of a file that has been migrated.
Result<> set_aside(Database& database, std::span<const Damage> damage);

}  // namespace unmoor
