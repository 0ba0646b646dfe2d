#pragma once

#include "world/records.hpp"

// The records of formats 1 to 4, whose fields lie one after another, with those that later formats added at the end.
// Each reader gives today's record, with the fields that have since become components in their saved form. Only this
// file knows those layouts.
namespace unmoor {

WorldRecord read_old_world(ByteReader& in);
GroupRecord read_old_group(ByteReader& in);
JointRecord read_old_joint(ByteReader& in);
/// It has no id yet.
ActorRecord read_old_player(ByteReader& in);
ActorRecord read_old_entity(ByteReader& in);

}  // namespace unmoor
