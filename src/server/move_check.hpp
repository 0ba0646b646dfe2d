#pragma once

#include <chrono>

#include "motion/player_walk.hpp"
#include "protocol/messages.hpp"
#include "server/lag_history.hpp"

namespace unmoor {

class MoveProbe;

/// What the server allows beyond the rules of walking. Metres and ticks.
struct MoveRules {
    /// A client earns a move each tick, and a little more for a fast clock. It may save up those that a stall holds
    /// back.
    double moves_per_tick = 1.02;
    double saved_moves = 60.0;
    /// Distance beyond the rules comes out of a reserve, which fills again slowly.
    double slack = 0.5;
    double slack_per_tick = 0.01;
    /// For this long a blow may still be on its way to the client, or the news that it may fly no more.
    u64 news_ticks = 60;
    /// No move is longer, in any direction.
    double longest_move = 24.0;
    /// One who hovers is set down by up to this much.
    double set_down = 8.0;
};
constexpr MoveRules move_rules;

/// A move that has been accepted, as the server makes it out.
struct Stride {
    /// By the player's own doing, in the world's axes.
    Vec3 moved{0.0};
    bool grounded = false;
    /// How fast (m/s) they came down, if they have just landed.
    double landing_speed = 0.0;
};

/// Checks one player's speed, walls and flight in the frame underfoot. It does not repeat their walking, which would
/// need every block that they knew; it keeps bounds on how fast an honest client could be going.
class MoveCheck {
public:
    MoveCheck(World& world, const LagHistory& lag_history) : world_(world), lag_history_(lag_history) {}

    /// Takes note of what the world's events do to the player.
    void watch(const Actor& player);
    /// Empty for a move that is out of date. An error says which rule it breaks.
    Result<std::optional<Stride>> judge(const Actor& player, const protocol::Move& move, bool may_noclip);
    /// Overrules the move that has just failed. Their fall so far still counts.
    void put_back(Actor& player);
    /// Where the player's feet are in a group's grid, if after their last move it was right before them that way.
    std::optional<GridPos> touching(const Actor& player, VolumeId group, Vec3 direction) const;

private:
    /// What an honest client could have, in its frame, in m/s.
    struct Momentum {
        /// Horizontally, beyond a sprint.
        double excess = 0.0;
        /// The most upward.
        double rise = 0.0;
    };
    /// By how much (m) a move goes beyond the rules, and what it leaves.
    struct Trial {
        double too_far = 0.0;
        double too_high = 0.0;
        Momentum after;
        Vec3 moved{0.0};
        /// Nothing could have sent the player upward.
        bool falling = false;

        double overrun() const { return too_far + too_high; }
    };
    struct Blow {
        Vec3 velocity;
        u64 tick;
    };

    void start_over(const Actor& player, const protocol::Move& move);
    void earn();
    /// Goes by the most generous of the speeds that the client may still believe it has.
    void follow_speeds(const Speeds& speeds);
    Result<Stride> resume(const Actor& player, const protocol::Move& move);
    Result<Stride> examine(const protocol::Move& move);
    Trial attempt(const MoveProbe& probe, WorldPos start, WorldPos end, const protocol::Move& move, Momentum now) const;
    Result<Trial> best_attempt(const MoveProbe& probe, WorldPos end, const protocol::Move& move);

    World& world_;
    const LagHistory& lag_history_;

    /// The last move that was accepted, with `grounded` and `flying` as the server found them.
    protocol::Move last_;
    Momentum momentum_;
    /// Of that move: how fast (m/s) it went up, and how fast its frame went.
    double last_rise_ = 0.0;
    double frame_speed_ = 0.0;
    /// Moves since then in a frame that is gone, and moves in a row on something other than their frame.
    int lost_moves_ = 0;
    int stray_moves_ = 0;
    bool hovering_ = false;

    double moves_left_ = move_rules.saved_moves;
    double slack_ = move_rules.slack;
    u64 earned_at_ = 0;
    std::chrono::steady_clock::time_point earned_when_;
    std::deque<Blow> blows_;
    u64 may_fly_until_ = 0;
    /// The player's speeds now, and their earlier ones with the ticks at which those ended.
    Speeds speeds_;
    std::deque<std::pair<u64, Speeds>> earlier_speeds_;
    WalkRules walking_;
};

}  // namespace unmoor
