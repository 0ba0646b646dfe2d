#pragma once

#include "systems/devices/device.hpp"

namespace unmoor {

/// Calls `check` for each device with that behaviour that has been loaded, or has passed to another volume, before the
/// next step of signals. A device gets no update for that, so this is where one that depends on its place asks for one.
/// Loading must change nothing, so it asks only if it is out of date.
void on_device_arrival(Registry& registry, Behaviour behaviour, void (*check)(Device&));

}  // namespace unmoor
