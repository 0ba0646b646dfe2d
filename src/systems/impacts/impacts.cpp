#include "systems/impacts/impacts.hpp"

#include "systems/impacts/blow.hpp"
#include "systems/impacts/crashes.hpp"

namespace unmoor {
namespace {

/// Whether two impacts are parts of one patch, which the first has covered.
bool is_same_patch(const physics::Impact& a, const physics::Impact& b) {
    constexpr double cos_45 = 0.7;
    return a.sides[0].owner == b.sides[0].owner && a.sides[1].owner == b.sides[1].owner &&
           glm::dot(a.normal, b.normal) > cos_45;
}

/// One impact for each patch, those with the most energy first, since a tick may not have time for all.
std::vector<const physics::Impact*> hard_impacts(const World& world) {
    std::vector<const physics::Impact*> hard;
    std::map<VolumeId, std::vector<const physics::Impact*>> by_group;
    for (const physics::Impact& impact : world.space.impacts()) {
        if (impact.speed <= blow_rules.harmless_speed) break;
        if (!world.find_group(impact.sides[0].owner) || !world.find_volume(impact.sides[1].owner)) continue;
        std::vector<const physics::Impact*>& own = by_group[impact.sides[0].owner];
        if (std::ranges::any_of(own, [&](const auto* other) { return is_same_patch(*other, impact); })) continue;
        own.push_back(&impact);
        hard.push_back(&impact);
    }
    std::ranges::stable_sort(hard, std::greater(),
                             [](const physics::Impact* each) { return each->mass * each->speed * each->speed; });
    return hard;
}

void resolve_impacts(World& world) {
    if (world.moved.empty() || world.space.impacts().empty()) return;
    const std::vector<const physics::Impact*> impacts = hard_impacts(world);
    if (impacts.empty()) return;
    Movers movers(world);
    Damage damage(world);
    if (world.record.rules[rule::impact_damage] != 0) {
        for (const physics::Impact* impact : impacts) strike_blow(world, *impact, movers, damage);
        movers.carry_on();
    }
    // Nothing breaks until the end, so that each blow finds its groups as they were, and riders are still aboard.
    hurt_riders(world, impacts, damage);
    damage.apply();
}

}  // namespace

void install_impacts(Registry& registry) {
    registry.rules.push_back(rule::impact_damage);
    registry.add_component<Crash>();
    registry.every_tick(Phase::after_physics, "resolve_impacts", resolve_impacts);
}

}  // namespace unmoor
