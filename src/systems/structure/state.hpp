#pragma once

#include "world/world.hpp"

namespace unmoor {

constexpr std::string_view tree_kind = "tree";

namespace behaviour {
constexpr Behaviour trunk{"trunk"};
}  // namespace behaviour

/// Whether a group has had the judgement that makes it stand as built.
enum class Proof : u8 {
    /// It has not, and counts as built the way that it is now. Groups of format 1 are like this.
    as_found,
    /// It has not, and the blocks that it has lost count as part of it.
    as_built,
    proven
};

/// A component of a group: how the checks of its load stand.
struct LoadState {
    static constexpr std::string_view component_name = "load";

    Proof proof = Proof::as_built;
    /// Its load is to be judged, or is being judged.
    bool needs_load_check = false;
    /// How many times its weight a blow has just put on it.
    double shock = 1.0;
    /// False for a group that was saved before loads counted, until it has been braced for what it was saved with.
    bool counts_loads = false;
    /// The tick at which it is next judged, because a load has moved or it creaks; 0 for none.
    u64 check_at = 0;
    /// While it is overloaded, the tick from which it gives way; otherwise 0.
    u64 fails_at = 0;
    /// The kg of fluid in its pools, when that last led to a judgement.
    double pooled_mass = 0.0;
    /// A hash of where it last lay on the builds under it. They are judged again when that changes.
    u64 placing = 0;

    bool is_plausible() const { return proof <= Proof::proven; }

    UNMOOR_TAGGED(1, proof, 2, needs_load_check, 3, counts_loads, 4, check_at, 5, fails_at, 6, pooled_mass, 7, placing)
};

}  // namespace unmoor
