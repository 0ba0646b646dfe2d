#include "server/commands.hpp"

#include "base/marked_text.hpp"
#include "model/outfits.hpp"
#include "server/arguments.hpp"
#include "server/cheats.hpp"
#include "server/looks.hpp"
#include "server/mod_commands.hpp"
#include "server/server.hpp"
#include "systems/places/structure_kind.hpp"
#include "systems/vehicles/designs.hpp"
#include "world/islands.hpp"
#include "world/mods.hpp"

namespace unmoor {

namespace {

constexpr size_t max_completions = 64;

Result<std::string> help(Arguments& args);

const std::vector<Command>& base_commands() {
    static const std::vector<Command> all = [] {
        std::vector<Command> list{{"help", "[<command>]", "Lists the commands, or explains one", help, false}};
        for (const auto some : {fluid_commands(), havoc_commands(), group_commands(), world_commands(),
                                craft_commands(), place_commands(), skin_commands(), mod_commands()}) {
            list.insert(list.end(), some.begin(), some.end());
        }
        for (const auto administration :
             {server_commands(), account_commands(), claim_commands(), recovery_commands()}) {
            for (const Command& command : administration) list.emplace_back(command).cheating = Cheating::never;
        }
        return list;
    }();
    return all;
}

/// Those of mods have no `run`. They go before the game's own, so that a new command of ours cannot break a mod.
std::vector<Command> all_commands(const World& world) {
    std::vector<Command> list;
    if (world.options.mods) {
        for (const ModCommand* added : world.options.mods->commands()) {
            list.push_back({added->name, added->usage, added->help, nullptr, added->privileged});
        }
    }
    list.insert(list.end(), base_commands().begin(), base_commands().end());
    std::ranges::stable_sort(list, {}, &Command::name);
    list.erase(std::ranges::unique(list, {}, &Command::name).begin(), list.end());
    return list;
}

Result<Command> find_command(const World& world, std::string_view name) {
    const std::vector<Command> all = all_commands(world);
    const auto found = std::ranges::find(all, name, &Command::name);
    if (found == all.end()) return fail("there is no command \"{}\"; /help lists them", name);
    return *found;
}

/// Whether the caller can use the command in some form.
bool is_offered(const Caller& caller, const Command& command) {
    return !command.privileged || (caller.privileged && (command.cheating != Cheating::always || check_cheats(caller)));
}

std::string usage_of(const Command& command) {
    return std::string(trimmed(text("/{} {}", command.name, command.usage)));
}

Result<std::string> help(Arguments& args) {
    if (!args.empty()) {
        UNMOOR_LET(name, args.word("command"));
        UNMOOR_LET(command, find_command(args.caller.world, name.starts_with('/') ? name.substr(1) : name));
        return text("{}\n{}", usage_of(command), command.help);
    }
    // A console has room for a line each, and a player's chat has not.
    constexpr int names_in_a_line = 8;
    std::string lines;
    int listed = 0;
    for (const Command& command : all_commands(args.caller.world)) {
        if (!is_offered(args.caller, command)) continue;
        lines += !args.caller.player ? text("/{}: {}\n", command.name, command.help)
                                     : text("/{}{}", command.name, ++listed % names_in_a_line == 0 ? "\n" : "  ");
    }
    if (!lines.ends_with('\n')) lines += '\n';
    if (args.caller.privileged && !check_cheats(args.caller)) lines += "There are more after /rule cheats on\n";
    return lines + "/help <command> shows how to use one";
}

std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words = split(line.starts_with('/') ? line.substr(1) : line, ' ');
    std::erase(words, "");
    return words;
}

/// Adds what one term of a usage stands for.
void add_choices(const Caller& caller, std::string_view term, std::vector<std::string>& choices) {
    const Content& content = *caller.world.content;
    if (term == "<command>") {
        for (const Command& command : all_commands(caller.world)) {
            if (is_offered(caller, command)) choices.emplace_back(command.name);
        }
    } else if (term == "<fluid>") {
        for (size_t id = 1; id < content.fluid_count(); ++id) {
            if (const FluidType& type = content[static_cast<FluidId>(id)]; !type.removed) choices.push_back(type.name);
        }
    } else if (term == "<block>") {
        for (size_t id = 1; id < content.block_count(); ++id) choices.push_back(content[static_cast<BlockId>(id)].name);
    } else if (term == "<item>") {
        for (size_t id = 1; id < content.item_count(); ++id) choices.push_back(content[static_cast<ItemId>(id)].name);
    } else if (term == "<creature>") {
        for (size_t id = 1; id < content.entity_kind_count(); ++id) {
            choices.push_back(content[static_cast<EntityKind>(id)].name);
        }
    } else if (term == "<skin>") {
        for (const CreatureType* skin : player_skins(content)) choices.push_back(skin->name);
    } else if (term == "<rule>") {
        for (const Rule& each : caller.world.registry.rules) choices.emplace_back(each.name);
    } else if (term == "<structure>") {
        for (const StructureKind& kind : caller.world.registry.get<StructureKinds>().all) choices.push_back(kind.name);
    } else if (term == "<vehicle>") {
        std::ranges::move(design_names(), std::back_inserter(choices));
    } else if (term == "<player>") {
        for (const auto& [name, player] : caller.world.players) choices.push_back(name);
    } else if (term == "<group>") {
        for_each_group(caller.world, [&](const GroupSummary& group) { choices.push_back(text("{}", raw(group.id))); });
    } else if (!term.starts_with('<')) {
        choices.emplace_back(term);
    }
}

}  // namespace

Result<> check_cheats(const Caller& caller) {
    return caller.player ? check_cheats(caller.world, caller.server, *caller.player) : Result<>();
}

Result<std::string> run_command(const Caller& caller, std::string_view line) {
    if (line.size() > max_command_bytes) return fail("a command has at most {} bytes", max_command_bytes);
    const std::vector<std::string_view> words = words_of(trimmed(line));
    UNMOOR_LET(command, find_command(caller.world, words.empty() ? "" : words[0]));
    if (command.privileged && !caller.privileged) return fail("you may not use /{}", command.name);
    if (command.privileged &&
        (command.cheating == Cheating::always || (command.cheating == Cheating::with_arguments && words.size() > 1))) {
        UNMOOR_TRY(check_cheats(caller));
    }
    Arguments args(caller, {words.begin() + 1, words.end()});
    Result<std::string> reply = command.run ? command.run(args)
                                            : caller.world.options.mods->obey(caller.world, command.name, caller.player,
                                                                              std::span(words).subspan(1));
    std::string answer = reply ? *reply : reply.error().message;
    if (!reply && command.failure_shows_usage) answer += "\n" + usage_of(command);
    if (caller.player && caller.server) answer = caller.server->private_paths(answer);
    if (!caller.player) answer = untranslated(answer);
    return reply ? Result<std::string>(answer) : Error{answer};
}

std::vector<std::string> complete_command(const Caller& caller, std::string_view line) {
    std::vector<std::string_view> words = words_of(line);
    if (words.empty() || line.ends_with(' ')) words.emplace_back();
    std::vector<std::string> choices;
    if (words.size() == 1) add_choices(caller, "<command>", choices);
    const Result<Command> command = find_command(caller.world, words[0]);
    if (words.size() > 1 && command && is_offered(caller, *command)) {
        // Any term may be next from this one on, as long as those before it can be left out.
        const std::vector<std::string_view> terms = words_of(command->usage);
        bool optional = true;
        bool bracketed = false;
        for (size_t i = 0; i < terms.size(); ++i) {
            bracketed |= terms[i].starts_with('[');
            if (i + 2 >= words.size() && optional) {
                const std::string bare = replace_all(replace_all(std::string(terms[i]), "[", ""), "]", "");
                for (const std::string_view term : split(bare, '|')) add_choices(caller, term, choices);
                optional = bracketed;
            }
            bracketed &= !terms[i].ends_with(']');
        }
    }
    std::erase_if(choices, [&](const std::string& choice) { return !choice.starts_with(words.back()); });
    std::ranges::sort(choices);
    choices.resize(std::min(choices.size(), max_completions));
    return choices;
}

}  // namespace unmoor
