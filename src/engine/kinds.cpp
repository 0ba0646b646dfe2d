#include "engine/kinds.hpp"

#include "engine/hooks.hpp"

namespace unmoor::engine {
namespace {

unmoor::Remains remains_of(Remains remains) {
    if (remains == Remains::drop) return unmoor::Remains::drop;
    return remains == Remains::vanish ? unmoor::Remains::vanish : unmoor::Remains::stay;
}

/// Applies the hooks that are not functions. It throws for a number that is out of range.
void set_values(unmoor::GroupKind& kind, const GroupKind& def) {
    const auto number = [&]<class T>(T& field, std::optional<double> value, const char* hook, double low, double high) {
        if (value) field = static_cast<T>(within(*value, low, high, def.name, hook));
    };
    if (def.friction) number(kind.body.friction.emplace(), def.friction, "friction", 0, 10);
    number(kind.body.restitution, def.restitution, "restitution", 0, 1);
    number(kind.body.linear_damping, def.linear_damping, "linear_damping", 0, 10);
    number(kind.body.angular_damping, def.angular_damping, "angular_damping", 0, 10);
    number(kind.body.gravity_factor, def.gravity_factor, "gravity_factor", -10, 10);
    number(kind.current_speed, def.current_speed, "current_speed", 0, 100);
    number(kind.sway, def.sway, "sway", 0, 2);
    number(kind.sway_range, def.sway_range, "sway_range", 0, std::numeric_limits<double>::infinity());
    number(kind.rider_weight_share, def.rider_weight_share, "rider_weight_share", 0, 100);
    number(kind.landing_share, def.landing_share, "landing_share", 0, 100);
    number(kind.traits.smoke, def.smoke, "smoke", 0, 100);

    const auto flag = [](bool& field, std::optional<bool> value) { field = value.value_or(field); };
    flag(kind.body.passes_leaves, def.passes_leaves);
    flag(kind.bears_load, def.bears_load);
    flag(kind.floats_on_air, def.floats_on_air);
    flag(kind.traits.solid_to_entities, def.solid_to_entities);
    flag(kind.traits.soft_stops_entities, def.soft_blocks_stop_entities);
    flag(kind.crushes, def.crushes);
    flag(kind.burns, def.burns);
    flag(kind.fire_spreads_to_world, def.fire_spreads_to_world);
    flag(kind.explosions_affect, def.explosions_affect);
    flag(kind.traits.cull_soft_faces, def.cull_soft_faces);
    flag(kind.traits.casts_shade, def.casts_shade);

    if (def.new_piece) kind.new_piece = def.new_piece;
    if (def.splits) kind.new_piece = *def.splits ? std::optional(kind.new_piece.value_or("")) : std::nullopt;
    if (def.part_without_solids) kind.part_without_solids = remains_of(*def.part_without_solids);
    if (def.no_solids_left) kind.no_solids_left = remains_of(*def.no_solids_left);
}

}  // namespace

std::vector<unmoor::GroupKind> make_kinds(Simulation& simulation, const std::vector<GroupKind>& definitions) {
    std::vector<unmoor::GroupKind> known = base_group_kinds();
    const auto base_count = std::ssize(known);
    const auto find = [&](const std::string& name) { return std::ranges::find(known, name, &unmoor::GroupKind::name); };
    for (const GroupKind& def : definitions) {
        if (def.name.find(':') == std::string::npos) {
            refuse(R"(a group kind's name needs a prefix, as in "demo:crate" (got "{}"))", def.name);
        }
        if (find(def.name) != known.end()) refuse("there is a group kind \"{}\" already", def.name);
        if (!def.extends.empty() && find(def.extends) == known.end()) {
            refuse("{}: there is no group kind \"{}\" before it to extend", def.name, def.extends);
        }
        unmoor::GroupKind kind = def.extends.empty() ? unmoor::GroupKind(def.name) : *find(def.extends);
        kind.name = def.name;
        set_values(kind, def);
        // The changes come after whatever the inherited kind makes of a group's flags.
        kind.apply_flags = [&simulation, inherited = kind.apply_flags, own = std::make_shared<const GroupKind>(def)](
                               unmoor::GroupKind& baked, GroupFlags flags) {
            if (inherited) inherited(baked, flags);
            set_values(baked, *own);
            set_functions(baked, own, simulation);
        };
        known.push_back(std::move(kind));
    }
    for (const GroupKind& def : definitions) {
        if (def.new_piece && !def.new_piece->empty() && find(*def.new_piece) == known.end()) {
            refuse("{}: there is no group kind \"{}\" for its pieces", def.name, *def.new_piece);
        }
    }
    return {known.begin() + base_count, known.end()};
}

}  // namespace unmoor::engine
