#pragma once

#include "world/world.hpp"

// The moves that a mind is built from. A creature makes one at a time, tick by tick, until it has arrived or failed.
namespace unmoor {

enum class MoveKind : u8 { none, go_to, follow, flee, wander, attack, use, dig, take_seat, pick_up, steer, steer_to };
constexpr std::array<std::string_view, 12> move_names{"none", "go_to", "follow",    "flee",    "wander", "attack",
                                                      "use",  "dig",   "take_seat", "pick_up", "steer",  "steer_to"};

enum class MoveFailure : u8 { none, unreachable, lost, refused, stranded, timeout };
constexpr std::array<std::string_view, 6> move_failure_names{"none",    "unreachable", "lost",
                                                             "refused", "stranded",    "timeout"};

/// Metres.
constexpr double max_move_range = 1000.0;

struct MoveOrder {
    MoveKind kind{};
    /// What it is about: that actor, or with none that place of that volume.
    ActorId target{};
    VolumeId volume{};
    GridPos place;
    /// The share of its speed, or of a craft's throttle.
    double pace = 1.0;
    /// Metres: how near is near enough, how far is far enough, or how far it wanders.
    double range = 0.0;
    /// What it asks of the craft that it drives.
    DriverInput keys;
    /// It fails in this tick; 0 for never.
    u64 deadline = 0;
};

/// How a creature is getting to a goal. Places are in the grid of `frame`.
struct Route {
    /// The next place is last.
    std::vector<GridPos> path;
    VolumeId frame{};
    /// The goal that the path was made for.
    GridPos goal;
    /// Ticks until it may look for a path again.
    i32 plan_in = 0;
    /// Where it last made headway, and for how many ticks it has tried since.
    GridPos mark;
    i32 stuck = 0;

    UNMOOR_FIELDS(path, frame, goal, plan_in, mark, stuck)
};

/// A component of a creature that has been given a move.
struct CreatureMove {
    static constexpr std::string_view component_name = "move";

    MoveOrder order;
    Route route;
    /// Ticks until it may strike or shoot again.
    i32 strike_in = 0;
    /// Those of the actor, which its record lacks. With them a move goes on after a save just as it would have.
    bool grounded = false;
    bool blocked = false;
    bool swimming = false;
    /// Not saved: the actor has been handed those.
    bool is_resumed = false;

    bool is_plausible() const;

    UNMOOR_TAGGED(1, order.kind, 2, order.target, 3, order.volume, 4, order.place, 5, order.pace, 6, order.range, 7,
                  order.keys, 8, order.deadline, 9, route, 10, strike_in, 11, grounded, 12, blocked, 13, swimming)
};

/// Replaces a creature's move. The move that it is making already keeps its path, so a mind may repeat itself.
void give_move(World& world, Actor& creature, const MoveOrder& order);
/// Ends the move, and tells the creature's mind how.
void end_move(World& world, Actor& creature, MoveFailure failure = MoveFailure::none);

/// One tick of a living creature's move. Returns which way it wants to go, as a share of its speed in the world's axes.
Vec3 make_move(World& world, Actor& creature);
/// The mind of a swimmer or a flier that has no script: it wanders, and if it is hostile it hunts players.
void follow_instinct(World& world, Actor& creature);
/// Such a creature turns on whoever hurt it, or flees.
void startle_instinct(World& world, Actor& creature, const Actor* attacker);

void install_moves(Registry& registry);

}  // namespace unmoor
