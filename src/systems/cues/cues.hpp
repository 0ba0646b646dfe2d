#pragma once

#include "model/cues.hpp"
#include "world/world.hpp"

// Keeps the sounds, particles and animations that mods start. Those that last on a block are saved with it, and the
// others end when the world closes.
namespace unmoor {

struct CueTarget {
    CuePlace place;
    /// If set, no other player notices the cue.
    ActorId listener{};

    bool operator==(const CueTarget&) const = default;
};

struct PlacedCue {
    Cue cue;
    CueTarget target;
    /// Where one that plays once began.
    WorldPos at;
};

/// A component of the world, which is not saved.
struct CueState {
    /// Further cues that play once in a tick are dropped.
    static constexpr size_t max_once = 4096;

    /// By id, those that last and are not on a block. One whose time or place has ended may linger.
    std::map<u64, PlacedCue> loose;
    /// The ids of those, by a hash of their targets.
    std::set<std::pair<u64, u64>> loose_by_target;
    /// By id, where the cues are that were started on blocks since the world was opened. Handles find them by it.
    std::map<u64, std::pair<VolumeId, Cell>> blocks;
    /// The ids of both kinds by the volume that they are on, for when blocks pass to another.
    std::set<std::pair<VolumeId, u64>> by_volume;
    u64 last_id = 0;
    /// When `loose` and `blocks` come to this many, those that have ended are cleared away.
    size_t review_at = 64;
    /// The last tick in which `loose` was found full.
    std::optional<u64> full_at;

    /// What the server is still to tell its clients.
    std::vector<PlacedCue> once;
    std::set<u64> changed;
};

/// The cue must be plausible, and what it follows must be in memory.
void play_cue_once(World& world, Cue cue, const CueTarget& target);
/// Starts a cue that lasts, and returns its id. It takes the place and the id of one with the same kind, name and
/// target.
Result<u64> start_cue(World& world, Cue cue, const CueTarget& target);
/// Ends the cues of a kind at a target, or the one of them that has that name. Returns how many there were.
int stop_cues(World& world, const CueTarget& target, CueKind kind, const std::optional<std::string>& name);

/// None once it has ended. It loads the block that the cue is on.
std::optional<PlacedCue> find_cue(World& world, u64 id);

/// Call it once the clients have been told.
void forget_told_cues(World& world);

void install_cues(Registry& registry);

}  // namespace unmoor
