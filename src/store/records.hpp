#pragma once

#include "model/codecs.hpp"
#include "sim/records.hpp"

namespace unmoor {

// The saved records that hold ids, which go into the file as its own numbers. A malformed one fails the reader.

void write_player(ByteWriter& out, PlayerRecord player, const IdWriter& ids);
PlayerRecord read_player(ByteReader& in, const IdReader& ids);

void write_entity(ByteWriter& out, EntityRecord entity, const IdWriter& ids);
EntityRecord read_entity(ByteReader& in, const IdReader& ids);

/// Appends a brick to `grid`, with its blocks' data.
void read_saved_brick(ByteReader& in, Grid& grid, const IdReader& ids);

}  // namespace unmoor
