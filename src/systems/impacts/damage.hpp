#pragma once

#include "systems/impacts/blow_rules.hpp"
#include "world/world.hpp"

namespace unmoor {

/// A block that a blow has reached.
struct StruckBlock {
    /// J. Of two blocks that meet, the less hard takes the greater share of the energy. `toughness` is what breaks a
    /// new one.
    double hardness = 0.0;
    double toughness = 0.0;
    /// kg.
    double mass = 0.0;
    bool is_ground = false;
    bool is_soft_ground = false;

    /// Its wear before this tick, now, and if the layer that is being weighed gave way.
    double old_wear = 0.0;
    double wear = 0.0;
    double trial_wear = 0.0;

    bool is_broken = false;
    /// Of a broken block: the closing speed (m/s) that broke it.
    double speed = 0.0;
    /// If it may stay as a loose block: how far from its cell, in its grid, it is in nobody's way. It is thrown from
    /// there with the velocity `scatter`.
    std::optional<Int3> rubble_offset;
    Vec3 scatter{0.0};
    /// The change of velocity that stops whoever it carried into the other side.
    Vec3 stop{0.0};
};

/// A block as it stands, whoever may strike it. One of the world has the bonds of the kind `ashore`.
StruckBlock appraise_block(const World& world, VolumeId volume, Cell cell, const GroupKind& ashore);

/// What the blows of one tick do to blocks. Nothing in the world changes until `apply`.
class Damage {
public:
    explicit Damage(World& world) : world_(world) {}

    /// A block of a volume that `striker` hits, or of the striker itself where that hits the world. The reference stays
    /// valid.
    StruckBlock& block_at(VolumeId volume, Cell cell, const Group& striker);
    /// Null unless that block breaks.
    const StruckBlock* find_broken(VolumeId volume, Cell cell) const;
    /// Spends energy (J) on a block. Returns whether that has broken it.
    bool spend(StruckBlock& block, double energy);
    bool has_room() const { return broken_ < blow_rules.most_broken; }

    /// Wears and breaks the blocks. Groups may be gone afterwards.
    void apply();

    /// What is left of this tick's search for meetings.
    i64 probes = blow_rules.most_probes;

private:
    World& world_;
    std::map<std::pair<VolumeId, Cell>, StruckBlock> blocks_;
    i64 broken_ = 0;
};

}  // namespace unmoor
