#include "physics/impacts.hpp"

#include <map>

namespace unmoor::physics {
namespace {

auto rank_of(const Blow& blow) {
    const Impact& impact = blow.impact;
    const Vec3 at = impact.point.xyz;
    return std::tuple(-impact.speed, blow.body->id, impact.sides[1].owner, at.x, at.y, at.z, impact.sides[0].cell,
                      impact.sides[1].cell, impact.normal.x, impact.normal.y, impact.normal.z, impact.outline.size());
}

}  // namespace

std::vector<Impact> choose_impacts(std::vector<Blow> blows, u64 step) {
    const ImpactRules& rules = impact_rules;
    std::erase_if(blows, [&](const Blow& blow) {
        return step <= blow.body->quiet_until && blow.impact.speed < blow.body->quiet_speed;
    });
    std::ranges::sort(blows, {}, rank_of);

    std::vector<Impact> impacts;
    std::map<BodyId, std::vector<WorldPos>> reported;
    for (Blow& blow : blows) {
        std::vector<WorldPos>& points = reported[blow.body->id];
        const auto is_close = [&](WorldPos other) { return glm::length(other - blow.impact.point) < rules.spacing; };
        if (points.size() >= rules.max_per_tick || std::ranges::any_of(points, is_close)) continue;
        if (points.empty()) {
            blow.body->quiet_until = step + rules.quiet_ticks;
            blow.body->quiet_speed = blow.impact.speed * rules.harder;
        }
        points.push_back(blow.impact.point);
        impacts.push_back(std::move(blow.impact));
    }
    return impacts;
}

}  // namespace unmoor::physics
