#pragma once

#include <variant>

#include "base/cell.hpp"
#include "base/system.hpp"

namespace unmoor {

/// No command was given.
struct DefaultCommand {};

struct PlayCommand {
    fs::path world;
    std::string seed;
    std::string generator = "terrain";
    std::string mode = "creative";
};

struct LaunchCommand {
    fs::path file;
    /// Empty for a new folder among the player's worlds.
    fs::path world;
    std::string seed = "1";
};

struct TourCommand {
    fs::path out = "tour";
};

struct TexturesCommand {
    fs::path folder;
};

struct SimCommand {
    fs::path scene;
    int threads = 1;
    std::vector<std::string> args;
};

struct InspectCommand {
    fs::path file;
    bool json = false;
    std::vector<Cell> probes;
};

struct BenchCommand {
    /// Empty for all.
    std::string name;
    bool json = false;
};

/// There is nothing left to do: help was printed, or a complaint about the usage.
struct Exit {
    int status = 0;
};

using Command = std::variant<Exit, DefaultCommand, PlayCommand, LaunchCommand, TourCommand, TexturesCommand, SimCommand,
                             InspectCommand, BenchCommand>;

enum class Program : u8 { game, server };

Command parse_command_line(Program program, int argc, const char* const* argv);

/// The exit status for an outcome. An error is printed first.
int report(const Result<>& outcome);

}  // namespace unmoor
