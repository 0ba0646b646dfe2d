#include "server/arguments.hpp"
#include "server/known_names.hpp"
#include "server/server.hpp"
#include "world/saving.hpp"

namespace unmoor {
namespace {

Result<std::string> players(Arguments& args) {
    UNMOOR_TRY(args.finish());
    const KnownNames known(args.caller.world);
    std::string names;
    int count = 0;
    for (const auto& [name, player] : args.caller.world.players) {
        if (player.online()) names += text("{}{}", count++ == 0 ? ": " : ", ", known.describe(name));
    }
    return text("{} here{}", count, names);
}

Result<std::string> say(Arguments& args) {
    UNMOOR_LET(server, args.server());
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
    UNMOOR_LET(server, args.server());
    UNMOOR_TRY(args.finish());
    if (!server->owner_name().empty()) return fail("this world stops when {} leaves it", server->owner_name());
    server->wants_to_stop = true;
    return std::string("Stopping");
}

Result<std::string> load(Arguments& args) {
    UNMOOR_LET(server, args.server());
    UNMOOR_TRY(args.finish());
    const protocol::Load now = server->load();
    return text("A tick takes {:.1f} ms, and one in a hundred {:.1f} ms or more; {:.0f} MB", now.mean_ms,
                now.percentile_99_ms, now.megabytes);
}

}  // namespace

std::span<const Command> server_commands() {
    static constexpr Command commands[]{
        {"players", "", "Lists who is here", players, false},
        {"say", "<words>", "Tells everyone something", say},
        {"save", "", "Saves now, and not within the second", save},
        {"stop", "", "Saves and stops a dedicated server", stop},
        {"load", "", "Says how hard the server works", load, false},
    };
    return commands;
}

}  // namespace unmoor
