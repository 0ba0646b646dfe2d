#include "systems/hulls/hull_job.hpp"

#include "systems/hulls/hull_survey.hpp"

namespace unmoor {
namespace {

/// A grid with no more blocks than this, and no more cells in its bounds, is surveyed and trimmed in a few
/// milliseconds.
constexpr i64 max_quick_blocks = 32'768;
constexpr i64 max_quick_cells = 1'000'000;
/// Nor can so few blocks enclose much, however far apart they are.
constexpr i64 always_quick_blocks = 2048;
/// How long the job takes in lockstep.
constexpr u64 hull_job_ticks = 10;

/// A crop that grows or a furnace that is lit changes nothing.
bool is_same_to_hull(const BlockState& a, const BlockState& b) {
    return a.geometry->collision == b.geometry->collision && a.geometry->seal == b.geometry->seal &&
           a.mass() == b.mass();
}

}  // namespace

SurveyedHull survey_and_trim(const Grid& grid, const TrimRules& rules) {
    SurveyedHull result{survey_hull(grid)};
    result.plan = plan_trim(grid, result.hull, rules);
    return result;
}

bool HullJob::is_needed_for(const Grid& grid) {
    return grid.has_body() && grid.block_count() > always_quick_blocks &&
           (grid.block_count() > max_quick_blocks || grid.bounds().count() > max_quick_cells);
}

HullJob::HullJob(const World& world, Grid grid, const TrimRules& rules)
    : grid_(std::move(grid)),
      rules_(rules),
      due_(world.record.tick + hull_job_ticks),
      job_(thread_, 0, [this] { return survey_and_trim(grid_, rules_); }) {}

bool HullJob::is_due(const World& world) const {
    return world.options.lockstep ? world.record.tick >= due_ : job_.ready();
}

bool HullJob::holds_for(const Grid& grid, const TrimRules& rules) const {
    if (rules.density_scale != rules_.density_scale || grid.solid_count() != grid_.solid_count()) return false;
    bool is_same = true;
    for (size_t slot = 0; slot < grid.brick_count() && is_same; ++slot) {
        const Brick& now = grid.brick(slot);
        const Brick* then = grid_.find_brick(now.pos);
        if (then == &now) continue;
        if ((then ? then->solid() : BrickMask()).words != now.solid().words) return false;
        now.solid().for_each([&](int spot) {
            const StateId state = now.block(spot);
            const StateId before = then->block(spot);
            is_same &= state == before || is_same_to_hull(grid.content()[state], grid.content()[before]);
        });
    }
    return is_same;
}

}  // namespace unmoor
