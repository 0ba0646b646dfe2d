#pragma once

#include "script/api.hpp"

// The calls for things that move: minds and their moves, seats, and piloting. `data/lua/moving.lua` documents them.
namespace unmoor::lua {

/// `self` in a method of a player or an entity. An entity is loaded if need be, and must not be gone.
struct ActorSelf {
    explicit ActorSelf(const Call& call);

    /// Throws unless it is a creature.
    Actor& creature() const;

    size_t stage;
    World& world;
    Actor& actor;
};

/// A player or an entity, or nil for null.
int give_actor(Call& call, size_t stage, const Actor* actor);
/// `{throttle, steer, climb}`.
int give_keys(Call& call, const DriverInput& keys);
/// The world or a group, which must be of that stage.
VolumeId volume_named_by(const Value& value, size_t stage);
/// That cell of a group, or without one its helm or else its first seat. Throws if there is no seat.
Cell seat_named_by(World& world, VolumeId id, const Value& cell);

std::span<const Function> mind_functions();
/// Those of a creature that concern its mind and its moves.
std::span<const Function> mind_methods();
std::span<const Function> tether_methods();
/// Those that players and entities share.
std::span<const Function> rider_methods();
/// Those of a group.
std::span<const Function> piloting_methods();
std::span<const Function> moving_world_methods();

}  // namespace unmoor::lua
