#pragma once

#include "model/codecs.hpp"
#include "world/records.hpp"

// The bytes of the saved records. Ids go into the file as its own numbers. A malformed or implausible record fails the
// reader. A file may hold records of several formats side by side, since each is rewritten only when it changes.
namespace unmoor {

Bytes bytes_of(const WorldRecord& world);
Bytes bytes_of(const GroupRecord& group);
Bytes bytes_of(const JointRecord& joint);
Bytes bytes_of(ActorRecord actor, const IdWriter& ids);
Bytes bytes_of(const Section& section, const IdWriter& ids);
Bytes bytes_of(const Brick& brick, const IdWriter& ids);

WorldRecord read_world_record(ByteReader& in);
GroupRecord read_group_record(ByteReader& in);
JointRecord read_joint(ByteReader& in);
ActorRecord read_player(ByteReader& in, const IdReader& ids);
ActorRecord read_entity(ByteReader& in, const IdReader& ids);
Section read_saved_section(ByteReader& in, const IdReader& ids);
/// Appends a brick to `grid`, with its blocks' data.
void read_saved_brick(ByteReader& in, Grid& grid, const IdReader& ids);

}  // namespace unmoor
