#pragma once

#include <string>
#include <vector>
#include "world/world.hpp"

namespace unmoor {

class Server;

/// Who gives a command.
struct Caller {
    World& world;
    /// Null for a console or a script.
    Actor* player = nullptr;
    /// Whether they may change the world.
    bool privileged = true;
    /// Null where there is only a world.
    Server* server = nullptr;

    /// A console's commands are nobody's doing.
    Agent agent() const { return player ? player->agent() : Agent(); }
};

constexpr size_t max_command_bytes = 256;

/// Runs a line, with or without its leading slash, and returns the reply. One that fails changes nothing.
Result<std::string> run_command(const Caller& caller, std::string_view line);
/// What the last word of a line could be, sorted.
std::vector<std::string> complete_command(const Caller& caller, std::string_view line);

}  // namespace unmoor
