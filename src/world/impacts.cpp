#include "world/impacts.hpp"

#include "world/group_hooks.hpp"

namespace unmoor {
namespace {

struct ThudRules {
    /// Joules. Loudness climbs from the first to the second with the logarithm of the energy.
    double faintest = 50.0;
    double loudest = 2e6;
    /// What weighs this much (kg) sounds a metre across.
    double standard_mass = 1000.0;
    /// Motes from stone at full loudness, on a patch of one block. Slower (m/s) blows raise none.
    double most_dust = 56.0;
    double dusty_speed = 2.0;
    /// By `Timbre`.
    std::array<double, timbre_names.size()> dustiness{1.0, 0.5, 1.6, 2.0, 2.0, 0.7, 0.3, 0.3, 0.15, 1.2, 0.6};
};
constexpr ThudRules thud_rules;

/// The dust stays with the heavier side, which is the ground or a deck.
Effect effect_of(const physics::Impact& impact, const Pose& frame) {
    const Quat inward = glm::conjugate(frame.rotation);
    Effect effect{.frame = impact.sides[1].owner, .at = frame.to_grid(impact.point), .normal = inward * impact.normal};
    for (const WorldPos corner : impact.outline) {
        if (effect.outline.size() < Effect::max_outline) effect.outline.emplace_back(inward * (corner - impact.point));
    }
    return effect;
}

}  // namespace

Thud thud_by_material(const BlockState& block, const physics::Impact& impact) {
    const ThudRules& rules = thud_rules;
    const double energy = impact.mass * impact.speed * impact.speed / 2.0;
    const double strength =
        std::clamp(std::log(energy / rules.faintest) / std::log(rules.loudest / rules.faintest), 0.0, 1.0);
    double width = 1.0;
    for (const WorldPos corner : impact.outline) width = std::max(width, glm::length(corner - impact.point));
    const Timbre timbre = timbre_of(*block.type);
    const double dust = rules.most_dust * strength * width * rules.dustiness[raw(timbre)];
    return {timbre, strength, std::cbrt(impact.mass / rules.standard_mass),
            impact.speed < rules.dusty_speed ? 0 : static_cast<int>(dust)};
}

void report_impacts(World& world) {
    for (const physics::Impact& impact : world.space.impacts()) {
        const Group* striker = world.find_group(impact.sides[0].owner);
        const Volume* struck = world.find_volume(impact.sides[1].owner);
        if (!striker || !struck) continue;
        for (size_t index = 0; index < impact.sides.size(); ++index) {
            const physics::Impact::Side& side = impact.sides[index];
            const Group* group = world.find_group(side.owner);
            if (group && is_heard(world, *group, GroupEvent::What::impact)) {
                tell_kind(world, *group,
                          {.what = GroupEvent::What::impact,
                           .other = impact.sides[1 - index].owner,
                           .cause = Reason::impact,
                           .cells = {side.cell},
                           .impact = impact});
            }
            const Thud thud = (group ? group : striker)->kind->thud((*world.content)[side.block], impact);
            if (thud.loudness <= 0.0 && thud.dust <= 0) continue;
            Effect effect = effect_of(impact, struck->pose());
            effect.sound = {Sound::What::thud, thud.timbre, static_cast<float>(std::clamp(thud.loudness, 0.0, 1.0)),
                            static_cast<float>(std::clamp(thud.size, 0.01, 1000.0))};
            effect.dust = static_cast<u8>(std::clamp(thud.dust, 0, 255));
            effect.block = side.block;
            world.emit(EffectMade{std::move(effect), impact.point});
        }
    }
}

}  // namespace unmoor
