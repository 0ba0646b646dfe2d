#pragma once

#include "model/codecs.hpp"
#include "sim/records.hpp"

namespace unmoor {

// The saved records. Ids go into the file as its own numbers. A malformed record fails the reader, and an older one
// leaves the fields that it lacks at their defaults.

WorldRecord read_world_record(ByteReader& in);
void write_group(ByteWriter& out, const GroupRecord& group, const std::map<Cell, Flame>& flames);
GroupRecord read_group_record(ByteReader& in, std::map<Cell, Flame>& flames);

void write_player(ByteWriter& out, PlayerRecord player, const IdWriter& ids);
PlayerRecord read_player(ByteReader& in, const IdReader& ids);

void write_entity(ByteWriter& out, EntityRecord entity, const IdWriter& ids);
EntityRecord read_entity(ByteReader& in, const IdReader& ids);

/// Appends a brick to `grid`, with its blocks' data.
void read_saved_brick(ByteReader& in, Grid& grid, const IdReader& ids);

JointRecord read_joint(ByteReader& in);

}  // namespace unmoor
