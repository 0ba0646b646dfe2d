#pragma once

#include "model/placement.hpp"

namespace unmoor::protocol {

/// A left click with an item that has an attack of its own. It names the creature or else the block that is aimed at,
/// or neither.
struct Swing {
    ActorId creature{};
    VolumeId volume{};
    std::optional<Click> click;

    UNMOOR_FIELDS(creature, volume, click)
};

/// Answers a finished `Dig` that is not allowed, so that the client brings it back at once.
struct DigRefused {
    VolumeId volume{};
    Cell cell;

    UNMOOR_FIELDS(volume, cell)
};

}  // namespace unmoor::protocol
