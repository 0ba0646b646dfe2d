#pragma once

#include "model/codecs.hpp"
#include "store/database.hpp"
#include "world/storage.hpp"

namespace unmoor {

// Both write inside a transaction of a file that has been migrated.

/// All of a snapshot but the world's own record.
Result<> write_records(Database& database, const Snapshot& snapshot, const IdWriter& ids);

/// An entry with no items left is deleted.
Result<> write_set_aside_items(Database& database, SetAsideItems items, const IdWriter& ids);

}  // namespace unmoor
