#pragma once

#include <variant>

#include "base/cell.hpp"
#include "base/system.hpp"
#include "model/difficulty.hpp"

namespace unmoor {

/// No command was given.
struct DefaultCommand {};

struct PlayCommand {
    fs::path world;
    std::string seed;
    std::string generator = "islands";
    std::string mode = "creative";
    /// Names, folders or zips, to add to the world's list of mods and to take off it.
    std::vector<std::string> mods;
    std::vector<std::string> dropped_mods;
    /// Whether a new world has cheats. Without a value they are on in creative mode, and off in survival.
    std::optional<bool> cheats;
    /// Of a new world.
    std::optional<Difficulty> difficulty;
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

struct JoinCommand {
    std::string address;
    /// Empty for the one in the settings.
    std::string name;
    std::string password;
};

struct ServeCommand {
    PlayCommand world{.mode = "survival"};
    /// These two override the world's settings.
    std::optional<std::string> bind;
    std::optional<int> port;
};

struct VerifyCommand {
    fs::path world;
    bool repair = false;
};

struct BackupCommand {
    fs::path world;
    fs::path to;
};

struct BotsCommand {
    std::string address;
    int count = 100;
    double seconds = 60.0;
    int clusters = 10;
    int view_distance = 64;
    std::string password;
    bool json = false;
};

struct SimCommand {
    fs::path scene;
    int threads = 1;
    std::vector<std::string> args;
    std::vector<std::string> mods;
};

struct InspectCommand {
    fs::path file;
    bool json = false;
    std::vector<Cell> probes;
};

struct MessagesCommand {
    /// A mod's, or that of the game's source.
    fs::path folder;
    /// Empty for none.
    fs::path catalogue;
};

struct BenchCommand {
    /// Empty for all.
    std::string name;
    bool json = false;
    /// These are for `frames`. With a `view` or a `height` of 0, it is the preset's.
    std::string preset;
    int view = 0;
    int height = 0;
};

struct NewModCommand {
    std::string name;
    /// Empty for the player's folder of mods.
    fs::path parent;
};

struct InstallModCommand {
    std::vector<std::string> zips;
};

/// There is nothing left to do: help was printed, or a complaint about the usage.
struct Exit {
    int status = 0;
};

using Command = std::variant<Exit, DefaultCommand, PlayCommand, LaunchCommand, TourCommand, TexturesCommand, SimCommand,
                             InspectCommand, BenchCommand, JoinCommand, ServeCommand, VerifyCommand, BackupCommand,
                             BotsCommand, MessagesCommand, NewModCommand, InstallModCommand>;

enum class Program : u8 { game, server };

Command parse_command_line(Program program, int argc, const char* const* argv);

/// The exit status for an outcome. An error is printed first.
int report(const Result<>& outcome);

}  // namespace unmoor
