#pragma once

#include <deque>

#include "systems/power/sources.hpp"

// Which sources share a budget. That is worked out anew in each tick, around the blocks that draw and nowhere else.
namespace unmoor {

/// Metres from a source within which blocks ashore draw on it. Sources whose reaches meet share a budget.
constexpr double power_reach = 16.0;

struct PowerBudget;
struct PowerMachine;

struct PowerSource {
    VolumeId volume{};
    Cell cell;
    SourceKind kind{};
    WorldPos at;
    /// Who answers for it.
    Agent by;
    /// Null ashore.
    PowerMachine* machine = nullptr;
    /// Null until the budget is asked for.
    PowerBudget* budget = nullptr;
    bool is_on = false;
    /// The watts that it can give in this tick.
    double available = 0.0;
};

/// The groups that joints connect.
struct PowerMachine {
    std::vector<VolumeId> groups;
    /// In order of group.
    std::vector<PowerSource*> sources;
    /// Where it is jointed to the world.
    std::vector<WorldPos> footings;
};

struct PowerBudget {
    /// In order of place.
    std::vector<PowerSource*> sources;
    /// Watts: what they can give, and what they were asked for in the last tick.
    double available = 0.0;
    double asked_before = 0.0;
    /// This tick's sums. They are whole milliwatts, which add up alike in any order.
    i64 asked = 0;
    i64 granted = 0;
    /// By player and by the volume that they draw from: whether the claims on all of its sources let them.
    std::map<std::pair<std::string, VolumeId>, bool> admits;
};

/// A component of the world, which is emptied at the end of each tick.
struct PowerBudgets {
    struct Neighbourhood {
        std::vector<PowerSource*> all;
        /// Some of these may have a budget by now.
        std::vector<PowerSource*> unlinked;
    };

    std::deque<PowerSource> sources;
    std::deque<PowerMachine> machines;
    std::deque<PowerBudget> all;
    std::map<VolumeId, PowerMachine*> machine_of;
    /// The sources that stand in a section, or on a machine there that is jointed to the world.
    std::map<SectionPos, Neighbourhood> grounded;
};

struct BudgetFound {
    /// Null if it has none.
    PowerBudget* budget = nullptr;
    /// There is one, which a claim keeps from it.
    bool is_refused = false;
};
/// The budget that a block draws on. Its volume must be in memory.
BudgetFound budget_for(const Site& block);

}  // namespace unmoor
