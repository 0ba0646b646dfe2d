#pragma once

#include "server/arguments.hpp"

namespace unmoor {

/// An event: an operator has typed some Lua. The world's scripts answer it.
struct LuaTyped {
    /// Null for a console.
    const Actor* player = nullptr;
    /// The mod in whose globals it runs, or empty.
    std::string mod;
    std::string code;
    Result<std::string> reply = Error{"this world has no Lua interpreter"};
};

/// `/reload` and `/lua`. Both need a server, which keeps them from `world:command`.
std::span<const Command> mod_commands();

}  // namespace unmoor
