#include "game/systems.hpp"
#include "script/api.hpp"
#include "script/kind_hooks.hpp"

namespace unmoor::lua {
namespace {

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
    std::vector<GroupKind> known = base_registry().group_kinds;
    known.insert(known.end(), scene.kinds.begin(), scene.kinds.end());
    const auto find = [&](const std::string& wanted) { return std::ranges::find(known, wanted, &GroupKind::name); };
    if (find(name) != known.end()) throw ScriptError(text("there is a group kind \"{}\" already", name));

    const Value definition = call.arg(2, "definition");
    const Value extends = definition["extends"];
    if (extends.given() && find(extends.string()) == known.end()) extends.reject("the name of a group kind");
    GroupKind kind = extends.given() ? *find(extends.string()) : GroupKind(name);
    kind.name = name;
    definition.for_each_field([&](const std::string& key, const Value& value) {
        if (key != "extends") set_hook(scene, kind, key, value);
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
