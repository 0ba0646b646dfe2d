#include "physics/impacts.hpp"

#include <map>

namespace unmoor::physics {
namespace {

auto rank_of(const ImpactCandidate& candidate) {
    const Impact& impact = candidate.impact;
    const Vec3 at = impact.point.xyz;
    return std::tuple(-impact.speed, candidate.body->id, impact.sides[1].owner, at.x, at.y, at.z, impact.sides[0].cell,
                      impact.sides[1].cell, impact.normal.x, impact.normal.y, impact.normal.z, impact.outline.size());
}

}  // namespace

std::vector<Impact> choose_impacts(std::vector<ImpactCandidate> candidates, u64 step) {
    const ImpactRules& rules = impact_rules;
    std::erase_if(candidates, [&](const ImpactCandidate& candidate) {
        return step <= candidate.body->quiet_until && candidate.impact.speed < candidate.body->quiet_speed;
    });
    std::ranges::sort(candidates, {}, rank_of);

    std::vector<Impact> impacts;
    std::map<BodyId, std::vector<WorldPos>> reported;
    for (ImpactCandidate& candidate : candidates) {
        std::vector<WorldPos>& points = reported[candidate.body->id];
        const auto is_close = [&](WorldPos other) {
            return glm::length(other - candidate.impact.point) < rules.spacing;
        };
        if (points.size() >= rules.max_per_tick || std::ranges::any_of(points, is_close)) continue;
        if (points.empty()) {
            candidate.body->quiet_until = step + rules.quiet_ticks;
            candidate.body->quiet_speed = candidate.impact.speed * rules.harder;
        }
        points.push_back(candidate.impact.point);
        impacts.push_back(std::move(candidate.impact));
    }
    return impacts;
}

}  // namespace unmoor::physics
