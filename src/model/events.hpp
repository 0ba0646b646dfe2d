#pragma once

#include <variant>

#include <optional>
#include <string>
#include <vector>
#include "base/cell.hpp"
#include "base/pose.hpp"
#include "model/effects.hpp"
#include "model/vehicle.hpp"

namespace unmoor {

/// Blocks or fluid changed somewhere in a box of a volume.
struct CellsChanged {
    VolumeId volume{};
    CellBox box;
};

/// Only the fluid changed, in those cells of a section of the world.
struct FluidsChanged {
    SectionPos section;
    std::vector<u16> cells;
};

/// A group's compartments have changed, or the fluid in them.
struct HoldChanged {
    VolumeId group{};
};

/// The world's light changed somewhere in a box, which lies within one section.
struct LightChanged {
    CellBox box;
};

/// Something can be heard or seen near that place: a thud, or a block that is broken or placed.
struct EffectMade {
    Effect effect;
    WorldPos at;
};

/// A group has come into memory.
struct GroupAdded {
    VolumeId group{};
    /// It has just been made, and not read from the world file.
    bool is_new = false;
};

/// A group has left memory.
struct GroupRemoved {
    VolumeId group{};
    /// It still exists, in the world file.
    bool is_unloaded = false;
};

/// What can be seen of a block's data has changed, such as the words on a sign.
struct BlockDataShown {
    VolumeId volume{};
    Cell cell;
};

/// A spot of a group has caught fire, or gone out.
struct FlameChanged {
    VolumeId group{};
    Cell cell;
};

/// A player is knocked away, in m/s.
struct PlayerShoved {
    std::string player;
    Vec3 velocity{0.0};
};

struct PlayerTold {
    std::string player;
    std::string words;
};

/// A line of chat.
struct PlayerSaid {
    std::string player;
    std::string words;
    /// The players who hear it. Without a list, all do.
    std::optional<std::vector<std::string>> hearers;
};

/// A joint has been made, has changed, or has ended.
struct JointChanged {
    JointId joint{};
    std::array<VolumeId, 2> volumes{};
};

/// The parts of a vehicle that are drawn moving.
struct GearChanged {
    VolumeId group{};
};

/// The events of the simulation's stream that clients are told of. A server queues them until it next sends.
using Event =
    std::variant<CellsChanged, FluidsChanged, HoldChanged, LightChanged, EffectMade, GroupAdded, GroupRemoved,
                 BlockDataShown, FlameChanged, PlayerShoved, PlayerTold, PlayerSaid, JointChanged, GearChanged>;

}  // namespace unmoor
