#include "world/group_kinds.hpp"

#include "world/groups.hpp"
#include "world/impacts.hpp"

namespace unmoor {

namespace {

/// kg/m³, m/s and N·s.
constexpr double water_density = 1000.0;
constexpr double least_density = 0.01;
constexpr double river_speed = 1.5;
constexpr double push_speed = 1.0;
constexpr double max_push = 1500.0;
/// How deep every block of a floating `physics_block` lies, and metres of swell.
constexpr double float_depth = 0.6;
constexpr double slight_sway = 0.08;
constexpr double watched_range = 64.0;

double blast_threshold(const BlockState& block) {
    return 4.0 + 3.0 * block.type->resistance;
}

std::shared_ptr<const GridRules> bake(const Content& content, const GroupKind& kind) {
    GridRules rules{kind.traits};
    for (size_t id = 0; id < content.state_count(); ++id) {
        const BlockState& block = content[static_cast<StateId>(id)];
        CellTraits& cell = rules.cells.emplace_back();
        if (!block.collides()) continue;
        const double wanted = kind.density(block);
        if (wanted <= 0.0) continue;
        const double density = std::max(wanted, least_density);
        const double lift = kind.buoyancy(block, density * block.geometry->volume) / water_displaced(block, 0.0);
        cell = {static_cast<float>(density), static_cast<float>(lift), static_cast<float>(kind.fluid_drag(block)),
                kind.cell_kind(block)};
    }
    return std::make_shared<const GridRules>(std::move(rules));
}

}  // namespace

GroupKind::GroupKind(std::string kind_name)
    : name(std::move(kind_name)),
      cell_kind([](const BlockState& block) { return block.collides() ? CellKind::solid : CellKind::loose; }),
      density([](const BlockState& block) { return block.type->density; }),
      buoyancy([](const BlockState& /*block*/, double /*mass*/) { return 0.0; }),
      fluid_drag([](const BlockState& /*block*/) { return 1.0; }),
      flammable([](const BlockState& block) { return block.type->flammable(); }),
      can_strip([](const BlockState& /*block*/) { return true; }),
      bond_strength(
          [](const BlockState& block) { return std::clamp<double>(block.type->digging.hardness, 0.2, 10.0) / 1.5; }),
      push_impulse(
          [](const Group& group, double share) { return share * std::min(group.mass.mass * push_speed, max_push); }),
      crush_damage([](const Group& group, double closing_speed) {
          const CrushRules& rules = crush_rules;
          const double share = std::clamp(group.mass.mass / rules.standard_mass, rules.least_share, rules.most_share);
          return std::min(
              rules.max_damage,
              (rules.base_damage + (closing_speed - rules.min_closing_speed) * rules.damage_per_speed) * share);
      }),
      crush_credit(handler_of),
      blast_breaks([](const BlockState& block, double damage) {
          return std::clamp(damage / blast_threshold(block) - 1.0, 0.0, 1.0);
      }),
      blast_wear([](const BlockState& block, double damage) { return damage / blast_threshold(block) / 2.0; }),
      thud(thud_by_material) {}

std::vector<GroupKind> core_group_kinds() {
    GroupKind block{std::string(physics_block_kind)};
    block.bears_load = true;
    block.apply_flags = [](GroupKind& kind, GroupFlags flags) {
        kind.traits.solid_to_entities = flags.collision;
        if (!flags.floats) return;
        kind.buoyancy = [](const BlockState& /*block*/, double mass) { return mass / float_depth; };
        kind.current_speed = river_speed;
        kind.sway = slight_sway;
    };

    GroupKind build("build");
    build.bears_load = true;
    build.buoyancy = water_displaced;
    build.current_speed = river_speed;
    build.sway = slight_sway;
    build.sway_range = watched_range;
    build.floats_on_air = true;
    build.drags_by_shape = true;
    build.hits_from_any_side = true;
    build.shields_own_blocks = true;

    return {block, build};
}

GroupKinds::GroupKinds(const Content& content, std::vector<GroupKind> declared, const std::vector<GroupKind>& extra)
    : content_(content), kinds_(std::move(declared)) {
    kinds_.insert(kinds_.end(), extra.begin(), extra.end());
}

Result<const GroupKinds::Baked*> GroupKinds::find(std::string_view name, GroupFlags flags) {
    const auto found = std::ranges::find(kinds_, name, &GroupKind::name);
    if (found == kinds_.end()) return fail("there is no group kind \"{}\"", name);
    const auto [baked, added] = baked_.try_emplace({found - kinds_.begin(), flags}, Baked{*found});
    if (added) {
        if (found->apply_flags) found->apply_flags(baked->second.kind, flags);
        baked->second.rules = bake(content_, baked->second.kind);
    }
    return &baked->second;
}

double water_displaced(const BlockState& block, double /*mass*/) {
    return water_density * block.geometry->volume;
}

}  // namespace unmoor
