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

/// An impact is violent from this closing speed (m/s) and this energy (J), which are the least that break anything.
constexpr double violent_speed = 2.0;
constexpr double violent_energy = 3000.0;

/// A ram meets a new layer of blocks in every tick, and would be stopped by one that went unreported. A light single
/// block only rattles about.
bool is_violent(const ImpactCandidate& candidate) {
    constexpr double light_mass = 2500.0;
    const Impact& impact = candidate.impact;
    const BodyDef& def = candidate.body->def;
    return impact.speed > violent_speed && impact.mass * impact.speed * impact.speed / 2.0 > violent_energy &&
           (def.grid->block_count() > 1 || def.mass.mass > light_mass);
}

}  // namespace

std::vector<Impact> choose_impacts(std::vector<ImpactCandidate> candidates, u64 step) {
    const ImpactRules& rules = impact_rules;
    std::erase_if(candidates, [&](const ImpactCandidate& candidate) {
        return step <= candidate.body->quiet_until && candidate.impact.speed < candidate.body->quiet_speed &&
               !is_violent(candidate);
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
