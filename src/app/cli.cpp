#include "app/cli.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

#include "base/jobs.hpp"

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
    TexturesCommand textures;
    if (game) {
        CLI::App& playing = add_command("play", "Open or make a world folder", play);
        add_path(playing, "WORLD", play.world, "The world's folder");
        playing.add_option("--seed", play.seed, "For a new world: a number or any text (default: random)");
        playing.add_option("--generator", play.generator, "For a new world: terrain (default), flat, ocean or void");
        playing.add_option("--mode", play.mode, "For a new world: creative (default) or survival")
            ->check(CLI::IsMember({"creative", "survival"}));

        CLI::App& launching = add_command("launch", "Put a build file to sea in a new world, with you aboard", launch);
        add_path(launching, "FILE", launch.file, "A Sponge .schem or a structure .nbt");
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
    simulating.footer("Words after -- become the scene's `arg`.");

    InspectCommand inspect;
    CLI::App& inspecting = add_command("inspect", "Describe a build file", inspect);
    add_path(inspecting, "FILE", inspect.file, "A Sponge .schem or a structure .nbt");
    inspecting.add_flag("--json", inspect.json, "Print one JSON object");
    const auto add_probe = [&](const std::string& words) { inspect.probes.push_back(parse_probe(words)); };
    inspecting.add_option_function<std::string>("--at", add_probe, "Also name the block in this cell; may be repeated")
        ->type_name("X,Y,Z")
        ->trigger_on_parse();

    BenchCommand bench;
    CLI::App& benching = add_command("bench", "Run the benchmarks", bench);
    benching.add_option("NAME", bench.name, "One of them (default: all)")
        ->check(game ? CLI::IsMember({"frames", "load"}) : CLI::IsMember({"load"}));
    benching.add_flag("--json", bench.json, "Print one JSON object");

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
