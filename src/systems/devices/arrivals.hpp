#pragma once

#include "systems/devices/device.hpp"

namespace unmoor {

/// Calls `check` for each device with that behaviour that has been loaded, or has passed to another volume, before the
/// next step of signals. A device gets no update for that, so this is where one that depends on its place asks for one.
/// Loading must change nothing, so it asks only if it is out of date.
void on_device_arrival(Registry& registry, Behaviour behaviour, void (*check)(Device&));

/// For a check that takes so many nominal microseconds. If this tick's checks have had their time, it returns false and
/// asks for an update in its place, which waits for its turn.
bool has_time_to_check(Device& device, double microseconds);

}  // namespace unmoor
