#pragma once

#include "protocol/messages.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {

/// What the two mouse buttons do with the held item: digging, placing, and selecting with the wand.
class Hand {
public:
    struct Situation {
        const Content& content;
        GameMode mode;
        ItemId held;
        bool attack;
        bool use;
        bool sneak;
        std::optional<RayHit> target;
        /// These two are of the target, if there is one.
        StateId target_state;
        Vec3 direction_in_grid;
    };

    /// Appends to `packet` what the buttons ask for this tick.
    void tick(const Situation& now, ByteWriter& packet);

    /// The box of the world that the wand has marked. Putting the wand away clears it.
    const CellBox& selection() const { return selection_; }
    /// From 0 to 1.
    double dig_progress() const { return digging_ ? digging_->progress : 0.0; }

private:
    struct Digging {
        VolumeId volume{};
        Cell cell;
        int ticks = 0;
        double progress = 0.0;
    };

    void dig(const Situation& now, ByteWriter& packet);
    void wave_wand(const Situation& now, ByteWriter& packet);

    bool was_attacking_ = false;
    /// Ticks until a button that stays down acts again.
    int attack_wait_ = 0;
    int use_wait_ = 0;
    std::optional<Digging> digging_;
    CellBox selection_;
};

}  // namespace unmoor
