#pragma once

#include "world/records.hpp"

namespace unmoor {

// Whether a record that has been decoded holds values that the simulation can work with. The bounds lie far beyond
// anything that play comes to, since a record that fails is set aside.

bool is_plausible(const WorldRecord& world);
bool is_plausible(const GroupRecord& group);
bool is_plausible(const ActorRecord& entity);
bool is_plausible(const JointRecord& joint);

}  // namespace unmoor
