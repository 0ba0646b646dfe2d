#include "script/api.hpp"
#include "script/happening.hpp"
#include "script/mod_folder.hpp"
#include "script/saved_tables.hpp"
#include "world/islands.hpp"
#include "world/mods.hpp"

// Events, commands, other mods, and the tables that are saved.
namespace unmoor::lua {
namespace {

constexpr std::array<std::pair<std::string_view, Happening::What>, 15> happening_names{{
    {"world_opened", Happening::What::world_opened},
    {"tick", Happening::What::tick},
    {"block_placed", Happening::What::block_placed},
    {"block_broken", Happening::What::block_broken},
    {"block_used", Happening::What::block_used},
    {"item_used", Happening::What::item_used},
    {"island_loaded", Happening::What::island_loaded},
    {"explosion", Happening::What::explosion},
    {"projectile_hit", Happening::What::projectile_hit},
    {"seat_clicked", Happening::What::seat_clicked},
    {"entity_died", Happening::What::entity_died},
    {"player_joined", Happening::What::player_joined},
    {"player_left", Happening::What::player_left},
    {"player_died", Happening::What::player_died},
    {"player_said", Happening::What::player_said},
}};

constexpr std::array<std::pair<std::string_view, GroupEvent::What>, 8> group_event_names{{
    {"group_added", GroupEvent::What::joined},
    {"group_removed", GroupEvent::What::left},
    {"group_woke", GroupEvent::What::awake},
    {"group_settled", GroupEvent::What::settle},
    {"group_impact", GroupEvent::What::impact},
    {"group_cells_removed", GroupEvent::What::cells_removed},
    {"group_bonds_broken", GroupEvent::What::bonds_broken},
    {"group_split", GroupEvent::What::piece_spawned},
}};

int listen(Call& call) {
    admit_registration(call);
    SceneState& scene = scene_of(call);
    const Value event = call.arg(1, "event");
    std::string known;
    const auto add = [&](const auto& names, auto& listeners) {
        for (const auto& [name, what] : names) {
            known += text("{}{}", known.empty() ? "one of " : ", ", name);
            if (name != event.string()) continue;
            const Callback callback = scene.lua.keep(call.arg(2, "callback"));
            listeners[what].push_back(callback);
            return true;
        }
        return false;
    };
    if (!add(happening_names, scene.dispatcher.listeners) &&
        !add(group_event_names, scene.dispatcher.group_listeners) &&
        !add(before_names, scene.dispatcher.before_listeners)) {
        event.reject(known);
    }
    return 0;
}

int register_command(Call& call) {
    SceneState& scene = scene_of(call);
    const Value name = call.arg(1, "name");
    const Value definition = call.arg(2, "definition").options({"usage", "help", "privileged", "run"});
    const ModCommand command{name.string(), printable(definition["usage"].string("")),
                             printable(definition["help"].string("")), definition["privileged"].boolean(true)};
    admit_registration(call, command.name.size() + command.usage.size() + command.help.size());
    if (command.name.empty() ||
        command.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:") != std::string::npos) {
        name.reject("made of a-z, 0-9, _ and :");
    }
    auto& commands = scene.dispatcher.added_commands;
    // A mod's command takes the place of the game's, so that a new one of ours cannot break a mod.
    const auto taken = commands.find(command.name);
    if (taken != commands.end() && taken->second.second.author->name == game_mod_name &&
        taken->second.second.author != scene.loading) {
        commands.erase(taken);
    }
    if (!commands.try_emplace(command.name, command, scene.lua.keep(definition["run"])).second) {
        throw ScriptError(text("there is a command \"{}\" already", command.name));
    }
    return 0;
}

int exports_of_mod(Call& call) {
    const auto& exports = scene_of(call).exports;
    const auto found = exports.find(call.arg(1, "name").string());
    return found == exports.end() ? call.give_nil() : call.give_anchored(found->second);
}

/// The volume of `self`, and the table that it has, if that has been asked for.
struct TableOwner {
    explicit TableOwner(const Call& call)
        : handle(self_of(call, call.arg(1, "self").userdata(group_type) ? group_type : world_type)),
          stage(stage_of(call, handle)),
          id(static_cast<VolumeId>(handle.id)) {
        if (!stage.world().has_volume(id)) throw ScriptError("the group is gone");
    }

    const Handle& handle;
    Stage& stage;
    VolumeId id;
};

int get_data(Call& call) {
    const TableOwner owner(call);
    auto& tables = owner.stage.mailbox.tables;
    owner.stage.mailbox.tables_asked_for.insert(owner.id);
    if (const auto known = tables.find(owner.id); known != tables.end()) {
        return call.give_anchored(known->second.reference);
    }
    const std::string stored = must(saved_table_of(owner.stage.world(), owner.id));
    restore_table(call.state(), stored);
    tables[owner.id] = {call.last().anchor(), stored};
    return 1;
}

int set_data(Call& call) {
    const TableOwner owner(call);
    const Value key = call.arg(2, "a field to set");
    const Value table = call.arg(3, "data");
    if (key.string() != "data") key.reject("\"data\"");
    if (!table.is_table()) table.reject("a table");
    std::string stored = must(saved_table_of(owner.stage.world(), owner.id));
    owner.stage.mailbox.tables_asked_for.insert(owner.id);
    const auto [kept, added] = owner.stage.mailbox.tables.try_emplace(owner.id);
    if (!added) call.release(kept->second.reference);
    kept->second = {table.anchor(), std::move(stored)};
    return 0;
}

}  // namespace

std::span<const Function> listening_functions() {
    static constexpr Function functions[]{
        {"on", listen}, {"register_command", register_command}, {"mod", exports_of_mod}};
    return functions;
}

std::span<const Function> data_accessors() {
    static constexpr Function functions[]{{"data", get_data}, {"__newindex", set_data}};
    return functions;
}

}  // namespace unmoor::lua
