#include "app/cli.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

#include "app/bench.hpp"
#include "base/jobs.hpp"
#include "net/address.hpp"

namespace unmoor {
namespace {

constexpr int bad_usage = 2;
constexpr int max_threads = 256;

Cell parse_probe(const std::string& words) {
    const std::vector<std::string_view> parts = split(words, ',');
    Cell cell;
    bool valid = parts.size() == 3;
    for (int axis = 0; valid && axis < 3; ++axis) {
        const std::string_view part = trimmed(parts[axis]);
        const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), cell[axis]);
        valid = error == std::errc() && end == part.data() + part.size();
    }
    if (!valid) throw CLI::ValidationError("--at", text("\"{}\" is not X,Y,Z in whole numbers", printable(words)));
    return cell;
}

void add_path(CLI::App& command, const std::string& name, fs::path& path, const std::string& help) {
    const auto take = [&path, name](const std::string& given) {
        if (given.empty()) throw CLI::ValidationError(name, "is empty");
        path = given;
    };
    command.add_option_function<std::string>(name, take, help)->required(!name.starts_with("-"))->type_name("PATH");
}

/// Adds an option that lists mods. A folder of the given name is preferred to an installed mod.
void add_mods(CLI::App& command, const std::string& name, std::vector<std::string>& mods, const std::string& help) {
    const auto take = [&mods, name](const std::string& given) {
        if (given.empty()) throw CLI::ValidationError(name, "is empty");
        std::error_code error;
        const bool is_folder = given.find('/') != std::string::npos || fs::exists(fs::path(given) / "mod.json", error);
        mods.push_back(is_folder ? (fs::absolute(given, error) / "").lexically_normal().parent_path().string() : given);
    };
    command.add_option_function<std::string>(name, take, help)->type_name("DIR|ZIP|NAME")->trigger_on_parse();
}

void add_world(CLI::App& command, PlayCommand& world) {
    add_path(command, "WORLD", world.world, "The world's folder");
    command.add_option("--seed", world.seed, "For a new world: a number or any text (default: random)");
    command.add_option("--generator", world.generator,
                       "For a new world: islands (default), terrain, flat, ocean or void");
    command.add_option("--mode", world.mode, text("For a new world: creative or survival (default: {})", world.mode))
        ->check(CLI::IsMember({"creative", "survival"}));
    command
        .add_option_function<std::string>(
            "--cheats", [&world](const std::string& value) { world.cheats = value == "on"; },
            "For a new world: on or off (default: on in creative mode, off in survival)")
        ->check(CLI::IsMember({"on", "off"}));
    const auto take_difficulty = [&world](const std::string& name) {
        world.difficulty =
            static_cast<Difficulty>(std::ranges::find(difficulty_names, name) - difficulty_names.begin());
    };
    command
        .add_option_function<std::string>("--difficulty", take_difficulty,
                                          "For a new world: peaceful, easy, normal (default) or hard")
        ->check(CLI::IsMember(std::vector<std::string>(difficulty_names.begin(), difficulty_names.end())));
    add_mods(command, "--mod", world.mods, "Add a mod to the world, for good; may be repeated");
    add_mods(command, "--no-mod", world.dropped_mods, "Take one out again");
}

void add_address(CLI::App& command, std::string& address, std::string& password) {
    command.add_option("ADDRESS", address, "HOST or HOST:PORT")->required();
    command.add_option("--password", password, "If the server has one")->envname("UNMOOR_PASSWORD");
}

std::set<std::string> bench_names(bool game) {
    std::set<std::string> names{"load"};
    if (game) names.insert({"frames", "mesh"});
    for (const auto& [name, script] : bench_scenes()) names.insert(name);
    return names;
}

/// The commands of those who run a server. Whichever is given ends up in `chosen`.
struct ServerCommands {
    void add_to(CLI::App& app, Command& chosen) {
        const auto add = [&](const char* name, const char* help, const auto& command) -> CLI::App& {
            return *app.add_subcommand(name, help)->callback([&chosen, &command] { chosen = command; });
        };
        CLI::App& serving = add("serve", "Run a dedicated server, with a console on standard input", serve);
        add_world(serving, serve.world);
        serving.add_option("--bind", serve.bind, "The address to listen on; 0.0.0.0 for all (default: 127.0.0.1)");
        serving.add_option("--port", serve.port, text("0 for any that is free (default: {})", net::default_port))
            ->check(CLI::Range(0, 65'535));

        CLI::App& verifying = add("verify", "Check every record of a world", verify);
        add_path(verifying, "WORLD", verify.world, "The world's folder");
        verifying.add_flag("--repair", verify.repair, "Restore the damaged ones from its backups, or set them aside");

        CLI::App& backing = add("backup", "Copy a world, also while it is served", backup);
        add_path(backing, "WORLD", backup.world, "The world's folder");
        add_path(backing, "TO", backup.to, "A new folder");

        CLI::App& loading = add("bots", "Put a server under the load of many players", bots);
        add_address(loading, bots.address, bots.password);
        loading.add_option("--count", bots.count, "How many (default: 100)")->check(CLI::Range(1, 1000));
        loading.add_option("--seconds", bots.seconds, "For how long, once all have joined (default: 60)")
            ->check(CLI::Range(0.1, 86'400.0));
        loading.add_option("--clusters", bots.clusters, "How many places they gather at (default: 10)")
            ->check(CLI::Range(1, 1000));
        loading.add_option("--view", bots.view_distance, "How far each sees, in blocks (default: 64)")
            ->check(CLI::Range(32, 512));
        loading.add_flag("--json", bots.json, "Print one JSON object");

        CLI::App& listing = add("messages", "Print a gettext template of all that there is to translate", messages);
        add_path(listing, "FOLDER", messages.folder, "A mod's folder, or that of the game's source");
        add_path(listing, "--check", messages.catalogue,
                 "Print only what this .po file lacks, and fail if it lacks any");
    }

    MessagesCommand messages;
    ServeCommand serve;
    VerifyCommand verify;
    BackupCommand backup;
    BotsCommand bots;
};

/// The commands of those who make or fetch mods.
struct ModCommands {
    void add_to(CLI::App& app, Command& chosen) {
        CLI::App& making = *app.add_subcommand("new-mod", "Make the folder of a new mod that works and has a test");
        making.callback([this, &chosen] { chosen = new_mod; });
        making.add_option("NAME", new_mod.name, "Up to 32 of a-z, 0-9 and _")->required();
        add_path(making, "--in", new_mod.parent, "The folder to make it in (default: among your mods)");

        CLI::App& installing = *app.add_subcommand("install-mod", "Unpack the mods in zip files among your mods");
        installing.callback([this, &chosen] { chosen = install_mod; });
        installing.add_option("ZIP", install_mod.zips, "As it was downloaded")->required();
    }

    NewModCommand new_mod;
    InstallModCommand install_mod;
};

}  // namespace

Command parse_command_line(Program program, int argc, const char* const* argv) {
    const bool game = program == Program::game;
    CLI::App app("Unmoor: a voxel sandbox in which any build can come loose.", game ? "unmoor" : "unmoor-server");
    app.set_version_flag("--version", UNMOOR_VERSION);
    app.require_subcommand(game ? 0 : 1, 1);
    Command chosen = DefaultCommand{};
    const auto add_command = [&](const char* name, const char* help, const auto& command) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&] { chosen = command; });
    };

    PlayCommand play;
    LaunchCommand launch;
    TourCommand tour;
    JoinCommand join;
    TexturesCommand textures;
    if (game) {
        CLI::App& playing = add_command("play", "Open or make a world folder", play);
        add_world(playing, play);

        CLI::App& joining = add_command("join", "Join a server", join);
        add_address(joining, join.address, join.password);
        joining.add_option("--name", join.name, "Your name there (default: the one that you used last)");

        CLI::App& launching = add_command("launch", "Put a build file to sea in a new world, with you aboard", launch);
        add_path(launching, "FILE", launch.file, "A .schem, .schematic, .litematic, .nbt, .mts or .vox file");
        add_path(launching, "--world", launch.world, "The new world's folder (default: among your worlds)");
        launching.add_option("--seed", launch.seed, "A number or any text (default: 1)");

        add_path(add_command("tour", "Play the showcase off screen and write its pictures", tour), "--out", tour.out,
                 "The folder for the pictures (default: tour)");
        add_path(add_command("textures", "Write every texture as a PNG file, to start a texture pack from", textures),
                 "FOLDER", textures.folder, "Files that are in it already stay");
    }

    SimCommand sim{.threads = hardware_threads()};
    CLI::App& simulating = add_command("sim", "Run a Lua scene as fast as it can", sim);
    add_path(simulating, "SCENE", sim.scene, "The scene's .lua file");
    simulating.add_option("--threads", sim.threads, "Threads to work on (default: all)")
        ->check(CLI::Range(1, max_threads));
    add_mods(simulating, "--mod", sim.mods, "Load a mod first; may be repeated");
    simulating.footer("Words after -- become the scene's `arg`.");

    InspectCommand inspect;
    CLI::App& inspecting = add_command("inspect", "Describe a build file", inspect);
    add_path(inspecting, "FILE", inspect.file, "A .schem, .schematic, .litematic, .nbt, .mts or .vox file");
    inspecting.add_flag("--json", inspect.json, "Print one JSON object");
    const auto add_probe = [&](const std::string& words) { inspect.probes.push_back(parse_probe(words)); };
    inspecting.add_option_function<std::string>("--at", add_probe, "Also name the block in this cell; may be repeated")
        ->type_name("X,Y,Z")
        ->trigger_on_parse();

    BenchCommand bench;
    CLI::App& benching = add_command("bench", "Run the benchmarks", bench);
    benching.add_option("NAME", bench.name, "One of them (default: all)")->check(CLI::IsMember(bench_names(game)));
    benching.add_flag("--json", bench.json, "Print one JSON object");
    if (game) {
        benching.add_option("--preset", bench.preset, "The graphics of `frames` (default: low, with a view of 8)")
            ->check(CLI::IsMember({"low", "medium", "high"}));
        benching.add_option("--view", bench.view, "Its render distance, in steps of 16 blocks")
            ->check(CLI::Range(4, 32));
        benching.add_option("--height", bench.height, "The pixels of its window's height")
            ->check(CLI::Range(240, 4320));
    }

    ServerCommands serving;
    serving.add_to(app, chosen);
    ModCommands modding;
    modding.add_to(app, chosen);

    // A scene's own words are none of the parser's business.
    if (argc > 1 && std::string_view(argv[1]) == "sim") {
        const auto* dashes = std::find(argv, argv + argc, std::string_view("--"));
        if (dashes != argv + argc) sim.args.assign(dashes + 1, argv + argc);
        argc = static_cast<int>(dashes - argv);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return Exit{app.exit(error) == 0 ? 0 : bad_usage};
    }
    return chosen;
}

int report(const Result<>& outcome) {
    if (outcome) return 0;
    // A Lua traceback has lines and tabs of its own.
    const std::string message = replace_all(outcome.error().message, "\n\t", "\n  ");
    const char* prefix = "unmoor: ";
    for (const std::string_view line : split(message, '\n')) {
        std::fprintf(stderr, "%s%s\n", std::exchange(prefix, "  "), printable(line).c_str());
    }
    return 1;
}

}  // namespace unmoor
