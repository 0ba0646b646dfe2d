#pragma once

#include "motion/contact.hpp"
#include "motion/fluid_sample.hpp"
#include "motion/obstacles.hpp"
#include "server/lag_history.hpp"

namespace unmoor {

/// What lay around one move of a player, as their client saw it. Positions are those of the feet.
class MoveProbe {
public:
    /// The move leads from one footing at the moment `since` to another at `moment`. Both frames exist.
    MoveProbe(const LagHistory& lag_history, const Footing& from, double since, const Footing& to, double moment);

    const Solid& solid(VolumeId id) const { return solid_or_terrain(around_.solids, id); }
    /// Where the move began: after being carried by the frame alone, and after being pushed by other solids too.
    WorldPos carried() const { return carried_; }
    WorldPos pushed() const { return pushed_; }
    /// Whether it began inside a solid that did not push it out.
    bool lodged() const { return lodged_; }
    /// Whether blocks right by it have changed so lately that the client may not have known.
    bool unsettled() const { return unsettled_; }
    /// Whether a group runs into the body and has just gained or lost blocks near it. The client, which had yet to hear
    /// of that, may have been pushed out another way.
    bool jostled() const { return jostled_; }

    /// On the frame that the move began in.
    Stance stance() const;
    /// How far (m) the walls and ladders by it lean for each metre of their height, at most.
    double slant() const;

    Contact contact(WorldPos feet) const { return sense(around_.solids, stance().swayed(player_bounds(feet))); }
    FluidSample fluid_sample(WorldPos feet) const {
        return sample_fluid_around(around_.solids, feet, player_rules.height);
    }
    /// What is first met on the way down by `drop`, turned with that frame. With `only`, nothing but the frame counts.
    std::optional<Obstacles::Hit> floor(WorldPos feet, double drop, VolumeId frame, bool only = false) const;
    /// Whether anything solid is within a step.
    bool is_beside_wall(WorldPos feet) const;
    /// Whether a box of that solid is within `margin`.
    bool is_near(WorldPos feet, const Solid& other, double margin) const;
    /// Where one who is lodged there gets to in a tick of struggling.
    WorldPos struggled(WorldPos feet) const;
    /// Whether there is no way between the two but through blocks that the client knew of.
    bool is_walled_off(WorldPos start, WorldPos end) const;

private:
    const LagHistory& lag_history_;
    double since_;
    VolumeId frame_;
    Surroundings around_;
    WorldPos carried_;
    WorldPos pushed_;
    bool lodged_ = false;
    bool unsettled_ = false;
    bool jostled_ = false;
};

}  // namespace unmoor
