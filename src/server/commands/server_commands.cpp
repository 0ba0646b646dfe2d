#include "server/commands/arguments.hpp"
#include "server/server.hpp"
#include "sim/players/players.hpp"
#include "sim/saving.hpp"

namespace unmoor {
namespace {

Result<Server*> server_of(const Arguments& args) {
    if (!args.caller.server) return fail("this needs a running server");
    return args.caller.server;
}

/// Whether a name that nobody has is likely a slip for a known one: in another case, or with a reason after it.
bool is_slip_for(std::string_view written, std::string_view known) {
    const auto lower = [](char letter) { return std::tolower(static_cast<u8>(letter)); };
    return std::ranges::equal(written.substr(0, known.size()), known, {}, lower, lower) &&
           (written.size() == known.size() || written[known.size()] == ' ');
}

/// A name may have spaces, so it is all that is left, up to a colon. What follows that is returned too.
Result<std::pair<std::string, std::string>> name_and_reason(Arguments& args) {
    const std::string all = args.rest();
    const bool is_known = args.caller.world.players.contains(all);
    const size_t colon = is_known ? all.size() : std::min(all.find(':'), all.size());
    const std::string name(trimmed(std::string_view(all).substr(0, colon)));
    for (const auto& [known, player] : args.caller.world.players) {
        if (!is_known && colon == all.size() && is_slip_for(name, known)) {
            return fail(
                R"(nobody is called "{0}". If you mean {1}, any reason goes after a colon; if not, write "{0}:")", name,
                known);
        }
    }
    UNMOOR_TRY(check_player_name(name));
    const std::string_view reason = trimmed(std::string_view(all).substr(std::min(colon + 1, all.size())));
    return std::pair(name, std::string(reason.empty() ? "no reason was given" : reason));
}

/// Changes what the roll has for the named player. Returns the name.
Result<std::string> amend(Arguments& args, const std::function<void(Standing&, const std::string&)>& change) {
    UNMOOR_LET(server, server_of(args));
    UNMOOR_LET(named, name_and_reason(args));
    if (named.first == server->owner_name()) return fail("this is {}'s own world", named.first);
    Standing standing = server->door.roll[named.first];
    change(standing, named.second);
    UNMOOR_TRY(server->door.roll.set(named.first, standing));
    return named.first;
}

template <bool On>
Result<std::string> set_operator(Arguments& args) {
    UNMOOR_LET(name, amend(args, [](Standing& standing, const std::string& /*reason*/) { standing.is_operator = On; }));
    const bool is_bound = !args.caller.server->door.roll[name].key.value_or("").empty();
    return text("{} is {} operator{}", name, On ? "an" : "no",
                On && !is_bound ? ": that is whoever first joins with the name" : "");
}

template <bool On>
Result<std::string> set_allowed(Arguments& args) {
    UNMOOR_LET(name, amend(args, [](Standing& standing, const std::string& /*reason*/) { standing.allowed = On; }));
    const Door& door = args.caller.server->door;
    if (!On && door.settings.allow_list && !door.roll[name].is_operator) {
        args.caller.server->drop(name, "you are no longer on the allow list");
    }
    return text("{} is {} the allow list{}", name, On ? "on" : "off",
                door.settings.allow_list ? "" : ", which is not in use");
}

Result<std::string> ban(Arguments& args) {
    UNMOOR_LET(name, amend(args, [](Standing& standing, const std::string& reason) { standing.ban = reason; }));
    args.caller.server->drop(name, "you are banned: " + *args.caller.server->door.roll[name].ban);
    return name + " is banned";
}

Result<std::string> unban(Arguments& args) {
    UNMOOR_LET(name, amend(args, [](Standing& standing, const std::string& /*reason*/) { standing.ban.reset(); }));
    return name + " is not banned";
}

Result<std::string> rebind(Arguments& args) {
    UNMOOR_LET(name, amend(args, [](Standing& standing, const std::string& /*reason*/) { standing.key = ""; }));
    args.caller.server->drop(name, "your name is to be bound to a new key");
    return text("The next to join as {} has that name from then on", name);
}

Result<std::string> kick(Arguments& args) {
    UNMOOR_LET(server, server_of(args));
    UNMOOR_LET(named, name_and_reason(args));
    if (named.first == server->owner_name()) return fail("this is {}'s own world", named.first);
    if (!server->drop(named.first, "you were sent away: " + named.second)) return fail("{} is not here", named.first);
    return named.first + " was sent away";
}

Result<std::string> players(Arguments& args) {
    UNMOOR_TRY(args.finish());
    std::string names;
    int count = 0;
    for (const auto& [name, player] : args.caller.world.players) {
        if (player.online()) names += text("{}{}", count++ == 0 ? ": " : ", ", name);
    }
    return text("{} here{}", count, names);
}

Result<std::string> say(Arguments& args) {
    UNMOOR_LET(server, server_of(args));
    if (args.empty()) return fail("the words are missing");
    server->announce("[Server] " + args.rest());
    return std::string("Said");
}

Result<std::string> save(Arguments& args) {
    UNMOOR_TRY(args.finish());
    UNMOOR_TRY(save_now(args.caller.world));
    return std::string("Saved");
}

Result<std::string> stop(Arguments& args) {
    UNMOOR_LET(server, server_of(args));
    UNMOOR_TRY(args.finish());
    if (!server->owner_name().empty()) return fail("this world stops when {} leaves it", server->owner_name());
    server->wants_to_stop = true;
    return std::string("Stopping");
}

Result<std::string> load(Arguments& args) {
    UNMOOR_LET(server, server_of(args));
    UNMOOR_TRY(args.finish());
    const protocol::Load now = server->load();
    return text("A tick takes {:.1f} ms, and one in a hundred {:.1f} ms or more; {:.0f} MB", now.mean_ms,
                now.percentile_99_ms, now.megabytes);
}

}  // namespace

std::span<const Command> server_commands() {
    static constexpr Command commands[]{
        {"op", "<player>", "Lets a player use every command", set_operator<true>},
        {"deop", "<player>", "Makes an operator a plain player", set_operator<false>},
        {"allow", "<player>", "Puts a name on the allow list", set_allowed<true>},
        {"disallow", "<player>", "Takes a name off the allow list", set_allowed<false>},
        {"ban", "<player> [: <reason>]", "Keeps a name and its key out", ban},
        {"unban", "<player>", "Lets a banned player back in", unban},
        {"kick", "<player> [: <reason>]", "Sends a player away", kick},
        {"rebind", "<player>", "Gives a name to the next key that joins with it", rebind},
        {"players", "", "Lists who is here", players, false},
        {"say", "<words>", "Tells everyone something", say},
        {"save", "", "Saves now, and not within the second", save},
        {"stop", "", "Saves and stops a dedicated server", stop},
        {"load", "", "Says how hard the server works", load, false},
    };
    return commands;
}

}  // namespace unmoor
