#pragma once

#include "base/jobs.hpp"
#include "model/stacks.hpp"
#include "systems/hulls/trim.hpp"
#include "world/world.hpp"

namespace unmoor {

/// What is worked out about a grid before it is assembled, trimmed or moored.
struct SurveyedHull {
    Hull hull;
    TrimPlan plan;
};

SurveyedHull survey_and_trim(const Grid& grid, const TrimRules& rules);

/// Surveys and trims a copy of a large grid on a thread of its own, while the ticks go on. Destroying it waits for that
/// thread. It does not use the world's workers, since a player holds it, and players outlive those.
class HullJob {
public:
    /// Whether a grid is large enough for that to hold up a tick.
    static bool is_needed_for(const Grid& grid);

    /// The grid has a body.
    HullJob(const World& world, Grid grid, const TrimRules& rules);

    /// In lockstep this depends on the tick alone.
    bool is_due(const World& world) const;
    /// Whether a grid and its rules are, to fluid and to trimming, the same as those that it was given.
    bool holds_for(const Grid& grid, const TrimRules& rules) const;
    /// Waits for the result. Call it once.
    SurveyedHull take() { return job_.take(); }

private:
    const Grid grid_;
    const TrimRules rules_;
    u64 due_;
    JobPool thread_{1};
    Job<SurveyedHull> job_;
};

}  // namespace unmoor
