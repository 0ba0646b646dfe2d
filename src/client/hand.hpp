#pragma once

#include "model/vitals.hpp"
#include "protocol/messages.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {

/// What the two mouse buttons do with the held item: digging, striking, placing, eating, shooting, and selecting with
/// the wand.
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
        /// The target's block, and the direction of view in the target's grid. Both matter only if there is a target.
        StateId target_state;
        Vec3 direction_in_grid;
        /// The creature that is aimed at, if it is nearer than any block.
        ActorId creature;
        bool hungry;
        /// The flame on the face that is aimed at.
        std::optional<Cell> flame;
    };

    /// Appends to `packet` what the buttons ask for this tick.
    void tick(const Situation& now, ByteWriter& packet);

    /// The box of the world that the wand has marked. Putting the wand away clears it.
    const CellBox& selection() const { return selection_; }
    /// From 0 to 1.
    double dig_progress() const { return digging_ ? digging_->progress : 0.0; }
    /// Whether the hand finished digging its target in the latest tick.
    bool has_broken() const { return has_broken_; }
    /// The progress of the arm's swing, from 0 to 1, a fraction `alpha` of the way through the latest tick.
    double swing(double alpha) const {
        return swing_left_ == 0 ? 0.0 : (swing_ticks - swing_left_ + alpha) / swing_ticks;
    }
    double meal_progress() const { return static_cast<double>(chewed_) / vital_rules.eating_ticks; }
    double draw_progress() const { return static_cast<double>(drawn_) / vital_rules.drawing_ticks; }

private:
    struct Digging {
        VolumeId volume{};
        Cell cell;
        ItemId tool{};
        int ticks = 0;
        double progress = 0.0;
    };

    void dig(const Situation& now, ByteWriter& packet);
    void swing_own(const Situation& now, ByteWriter& packet);
    void use(const Situation& now, ByteWriter& packet);
    void draw(const Situation& now, ByteWriter& packet);
    void wave_wand(const Situation& now, ByteWriter& packet);

    static constexpr int swing_ticks = 4;

    int swing_left_ = 0;
    bool was_attacking_ = false;
    bool was_using_ = false;
    bool has_broken_ = false;
    /// Ticks until a button that stays down acts again.
    int attack_wait_ = 0;
    int use_wait_ = 0;
    /// What is being eaten, and for how many ticks.
    ItemId meal_{};
    int chewed_ = 0;
    /// The bow or the spear that is being drawn, and for how many ticks.
    ItemId weapon_{};
    int drawn_ = 0;
    std::optional<Digging> digging_;
    CellBox selection_;
};

}  // namespace unmoor
