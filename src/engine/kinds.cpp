#include "engine/kinds.hpp"

#include "engine/hooks.hpp"
#include "game/systems.hpp"

namespace unmoor::engine {

std::vector<unmoor::GroupKind> make_kinds(Simulation& simulation, const std::vector<GroupKind>& definitions) {
    std::vector<unmoor::GroupKind> known = base_registry().group_kinds;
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
            set_values_and_functions(baked, own, simulation);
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
