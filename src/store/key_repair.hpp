#pragma once

#include "store/damage.hpp"

namespace unmoor {

struct KeyRepair {
    /// The records that have their key back, or could not be read and have been left empty.
    std::vector<RecordKey> records;
    /// A line on each thing that has been done. There is none if all keys and indexes were sound.
    std::vector<std::string> findings;
};

/// Gives each row of a world's file the key that it was saved under, and makes damaged indexes afresh. A row whose key
/// cannot be told, or is another's, is set aside. It changes nothing unless SQLite then finds the whole file sound.
/// The caller holds the folder's lock, and may have the world open.
Result<KeyRepair> mend_keys(const fs::path& folder);

}  // namespace unmoor
