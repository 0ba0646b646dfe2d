#pragma once

#include <set>

#include "model/events.hpp"
#include "protocol/messages.hpp"

namespace unmoor {

/// Appends the effects among `events` that someone at `feet` would notice most. They are left out if they lie on a
/// group that is not among the `known`.
void send_effects(std::span<const Event> events, u64 tick, WorldPos feet, const std::set<VolumeId>& known,
                  ByteWriter& packet);

}  // namespace unmoor
