#include "server/mod_commands.hpp"

#include "server/server.hpp"

namespace unmoor {
namespace {

Result<std::string> reload_mods(Arguments& args) {
    UNMOOR_LET(server, args.server());
    UNMOOR_TRY(args.finish());
    UNMOOR_TRY(server->reload.begin(args.caller.world));
    return std::string("Loading the mods afresh");
}

Result<std::string> run_typed_lua(Arguments& args) {
    UNMOOR_TRY(args.server());
    LuaTyped typed{.player = args.caller.player, .code = args.rest()};
    // No Lua begins with this sign.
    if (typed.code.starts_with('@')) {
        const size_t end = std::min(typed.code.find(' '), typed.code.size());
        typed.mod = typed.code.substr(1, end - 1);
        typed.code.erase(0, end);
        if (typed.mod.empty()) return fail("the name of a mod follows the @");
    }
    if (typed.code.empty()) return fail("the code is missing, as in /lua world:time()");
    return args.caller.world.emit(std::move(typed)).reply;
}

}  // namespace

std::span<const Command> mod_commands() {
    static constexpr Command commands[]{
        {"reload", "", "Loads all mods afresh, and opens the world again with them", reload_mods, true,
         Cheating::never},
        {.name = "lua",
         .usage = "[@<mod>] <code>",
         .help = "Runs Lua with `world` and `player`, perhaps among the globals of a mod",
         .run = run_typed_lua,
         .failure_shows_usage = false},
    };
    return commands;
}

}  // namespace unmoor
