#pragma once

#include "base/pose.hpp"
#include "store/database.hpp"
#include "voxel/column.hpp"

namespace unmoor {

/// Names one record of a world file. A group's bricks count as part of it.
struct RecordKey {
    enum class Kind : u8 { section, column, group, entity, player, joint, name, items };

    Kind kind{};
    /// Of a section or a column.
    SectionPos pos;
    /// Of any other but a player.
    i64 id = 0;
    /// A player's name, or what a row of `names` should say.
    std::string name;

    /// Such as "section 0, 1, -2".
    std::string describe() const;
};

/// A record that cannot be read, as it is in the file.
struct DamagedRecord {
    RecordKey key;
    /// A group's own record comes first, and then its bricks.
    std::vector<Bytes> parts;
    /// Of a group whose own record is sound.
    std::optional<Pose> pose;
};

/// Moves a record into the table `set_aside`, inside a transaction of a file that has been migrated. False if it is no
/// longer there: terrain is found damaged while the world runs, and may have been saved afresh since.
Result<bool> set_aside(Database& database, const DamagedRecord& damage);

}  // namespace unmoor
