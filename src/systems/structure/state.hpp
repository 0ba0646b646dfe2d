#pragma once

#include "systems/structure/verdict.hpp"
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

    bool is_plausible() const { return proof <= Proof::proven; }

    UNMOOR_TAGGED(1, proof, 2, needs_load_check)
};

/// A judgement of load on a worker, and the tick at which it takes effect.
struct Judgement {
    u64 due = 0;
    Job<Verdict> job;
};

/// A component of the world: the groups that wait for a judgement of their load, and those that are being judged.
struct LoadChecks {
    std::set<VolumeId> queue;
    std::map<VolumeId, Judgement> running;
};

}  // namespace unmoor
