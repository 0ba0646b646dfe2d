#include "script/api.hpp"
#include "script/kind_hooks.hpp"

namespace unmoor::lua {
namespace {

Remains remains_of(const Value& value) {
    const std::string name = value.string();
    if (name != "drop" && name != "vanish" && name != "stay") value.reject(R"("drop", "vanish" or "stay")");
    return name == "drop" ? Remains::drop : name == "vanish" ? Remains::vanish : Remains::stay;
}

/// Whether the key is one of the hooks that are a flag or a number.
bool set_plain_hook(GroupKind& kind, std::string_view key, const Value& value) {
    for (const auto& [name, flag] : std::initializer_list<std::pair<std::string_view, bool*>>{
             {"passes_leaves", &kind.body.passes_leaves},
             {"solid_to_entities", &kind.traits.solid_to_entities},
             {"soft_blocks_stop_entities", &kind.traits.soft_stops_entities},
             {"cull_soft_faces", &kind.traits.cull_soft_faces},
             {"casts_shade", &kind.traits.casts_shade},
             {"crushes", &kind.crushes},
             {"floats_on_air", &kind.floats_on_air},
             {"burns", &kind.burns},
             {"fire_spreads_to_world", &kind.fire_spreads_to_world},
             {"explosions_affect", &kind.explosions_affect},
             {"bears_load", &kind.bears_load}}) {
        if (name != key) continue;
        *flag = value.boolean();
        return true;
    }
    for (const auto& [name, number] :
         std::initializer_list<std::pair<std::string_view, double*>>{{"current_speed", &kind.current_speed},
                                                                     {"sway_range", &kind.sway_range},
                                                                     {"rider_weight_share", &kind.rider_weight_share},
                                                                     {"landing_share", &kind.landing_share}}) {
        if (name != key) continue;
        *number = number_within(value, 0, 100);
        return true;
    }
    return false;
}

void set_hook(GroupKind& kind, std::string_view key, const Value& value) {
    const auto single = [&](double low, double high) { return static_cast<float>(number_within(value, low, high)); };
    const auto for_all_blocks = [](auto constant) {
        return [constant](const BlockState& /*block*/) { return constant; };
    };
    if (key == "extends" || set_plain_hook(kind, key, value)) return;
    if (key == "density") {
        kind.density = for_all_blocks(number_within(value, 1, 1e6));
    } else if (key == "float_depth") {
        kind.buoyancy = [depth = number_within(value, 0.01, 100)](const BlockState& /*block*/, double mass) {
            return mass / depth;
        };
    } else if (key == "buoyancy") {
        kind.buoyancy = [full = number_within(value, 0, 1e6)](const BlockState& block, double /*mass*/) {
            return full * block.geometry->volume;
        };
    } else if (key == "cell_kind") {
        kind.cell_kind = for_all_blocks(cell_kind_of(value));
    } else if (key == "push_impulse") {
        kind.push_impulse = [full = number_within(value, 0, 1e9)](const Group& /*group*/, double share) {
            return share * full;
        };
    } else if (key == "crush_damage") {
        kind.crush_damage = [points = number_within(value, 0, 1e9)](const Group& /*group*/, double /*speed*/) {
            return points;
        };
    } else if (key == "inertia_factor") {
        kind.inertia_factor = number_within(value, 0.1, 1000);
    } else if (key == "smoke") {
        kind.traits.smoke = single(0, 100);
    } else if (key == "sway") {
        kind.sway = number_within(value, 0, 2);
    } else if (key == "fluid_drag") {
        kind.fluid_drag = for_all_blocks(number_within(value, 0, 100));
    } else if (key == "bond_strength") {
        kind.bond_strength = for_all_blocks(number_within(value, 0, 1e6));
    } else if (key == "blast_breaks" || key == "blast_wear") {
        (key == "blast_breaks" ? kind.blast_breaks : kind.blast_wear) =
            [share = number_within(value, 0, 1)](const BlockState& /*block*/, double /*damage*/) { return share; };
    } else if (key == "flammable") {
        kind.flammable = for_all_blocks(value.boolean());
    } else if (key == "can_strip") {
        kind.can_strip = for_all_blocks(value.boolean());
    } else if (key == "friction") {
        kind.body.friction = single(0, 10);
    } else if (key == "restitution") {
        kind.body.restitution = single(0, 1);
    } else if (key == "linear_damping") {
        kind.body.linear_damping = single(0, 10);
    } else if (key == "angular_damping") {
        kind.body.angular_damping = single(0, 10);
    } else if (key == "gravity_factor") {
        kind.body.gravity_factor = single(-10, 10);
    } else if (key == "new_piece") {
        kind.new_piece = value.is_boolean() && !value.boolean() ? std::nullopt : std::optional(value.string());
    } else if (key == "part_without_solids") {
        kind.part_without_solids = remains_of(value);
    } else if (key == "no_solids_left") {
        kind.no_solids_left = remains_of(value);
    } else {
        throw ScriptError(text("a group kind has no hook \"{}\"", key));
    }
}

/// What a definition says comes after whatever the kind that it extends makes of a group's flags.
void overrule_flags(GroupKind& kind, const Value& definition) {
    if (!kind.apply_flags) return;
    kind.apply_flags = [inherited = kind.apply_flags, solid = definition["solid_to_entities"].given(),
                        lift = definition["buoyancy"].given() || definition["float_depth"].given(),
                        current = definition["current_speed"].given(),
                        sway = definition["sway"].given()](GroupKind& baked, GroupFlags flags) {
        const GroupKind own = baked;
        inherited(baked, flags);
        if (solid) baked.traits.solid_to_entities = own.traits.solid_to_entities;
        if (lift) baked.buoyancy = own.buoyancy;
        if (current) baked.current_speed = own.current_speed;
        if (sway) baked.sway = own.sway;
    };
}

}  // namespace

int register_group_kind(Call& call) {
    SceneState& scene = scene_of(call);
    const std::string name = name_to_register(call);
    std::vector<GroupKind> known = base_group_kinds();
    known.insert(known.end(), scene.kinds.begin(), scene.kinds.end());
    const auto find = [&](const std::string& wanted) { return std::ranges::find(known, wanted, &GroupKind::name); };
    if (find(name) != known.end()) throw ScriptError(text("there is a group kind \"{}\" already", name));

    const Value definition = call.arg(2, "definition");
    const Value extends = definition["extends"];
    if (extends.given() && find(extends.string()) == known.end()) extends.reject("the name of a group kind");
    GroupKind kind = extends.given() ? *find(extends.string()) : GroupKind(name);
    kind.name = name;
    definition.for_each_field([&](const std::string& key, const Value& value) {
        if (!value.is_function() || !set_function_hook(scene, kind, key, value)) set_hook(kind, key, value);
    });
    if (definition["buoyancy"].given() && definition["float_depth"].given()) {
        throw ScriptError("a group kind has a buoyancy or a float_depth, and not both");
    }
    overrule_flags(kind, definition);
    if (const std::string piece = kind.new_piece.value_or("");
        !piece.empty() && piece != name && find(piece) == known.end()) {
        throw ScriptError(text("there is no group kind \"{}\" for its pieces", piece));
    }
    scene.kinds.push_back(std::move(kind));
    return 0;
}

}  // namespace unmoor::lua
