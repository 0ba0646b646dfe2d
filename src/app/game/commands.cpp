#include "app/game/commands.hpp"

#include "app/game/camera.hpp"
#include "app/game/game.hpp"
#include "base/log.hpp"
#include "base/random.hpp"
#include "sim/blocks/paste.hpp"
#include "sim/launch.hpp"
#include "sim/saving.hpp"
#include "store/world_file.hpp"

namespace unmoor {
namespace {

/// `data/showcase/create.lua` puts a player of this name on its pier.
constexpr const char* player_name = "player";

RunOptions live_options() {
    return {.threads = hardware_threads(), .lockstep = false, .unload = true};
}

/// A folder among the player's worlds that does not exist yet.
fs::path unused_world_folder(const std::string& name) {
    std::error_code ignored;
    fs::path folder = worlds_folder() / name;
    for (int copy = 2; fs::exists(folder, ignored); ++copy) folder = worlds_folder() / text("{}-{}", name, copy);
    return folder;
}

Result<> run_showcase_script(const char* script, const fs::path& folder) {
    return run(SimCommand{data_folder() / "showcase" / script, hardware_threads(), {folder.string()}});
}

/// The folder appears only once the harbour in it is whole.
Result<> create_showcase(const fs::path& folder) {
    const fs::path draft = unused_world_folder("showcase-draft");
    Result<> outcome = run_showcase_script("create.lua", draft);
    std::error_code error;
    if (outcome) fs::rename(draft, folder, error);
    if (error) outcome = fail("{}: {}", folder.string(), error.message());
    fs::remove_all(draft, error);
    return outcome;
}

}  // namespace

Result<> run(const DefaultCommand& /*command*/) {
    if (!has_display()) {
        log::info("there is no display, so the showcase is played off screen");
        return run(TourCommand());
    }
    const fs::path folder = worlds_folder() / "showcase";
    if (!holds_world(folder)) UNMOOR_TRY(create_showcase(folder));
    return run(PlayCommand{folder});
}

Result<> run(const PlayCommand& command) {
    UNMOOR_LET(content, load_base_content());
    // The window comes first: without one, no world is made.
    UNMOOR_LET(window, Window::open_visible());
    const WorldSettings settings{command.generator, seed_from_text(command.seed),
                                 command.mode == "survival" ? GameMode::survival : GameMode::creative};
    UNMOOR_LET(world, open_world_folder(command.world, content, settings, live_options()));
    log::info("playing {} ({}, seed {})", command.world.string(), world->record.settings.generator,
              world->record.settings.seed);
    return play_world(*window, std::move(world), player_name);
}

Result<> run(const LaunchCommand& command) {
    UNMOOR_LET(content, load_base_content());
    UNMOOR_LET(blueprint, read_blueprint(command.file, *content));
    const WorldSettings settings{"terrain", seed_from_text(command.seed), GameMode::creative};
    UNMOOR_LET(generator, Generator::create(settings.generator, settings.seed, *content));
    auto grid = grid_of(blueprint, *content);
    auto ship = grid ? plan_launch(*std::move(grid), *generator) : grid.error();
    if (!ship) return fail("{}: {}", command.file.string(), ship.error().message);

    const fs::path folder = command.world.empty() ? unused_world_folder(command.file.stem().string()) : command.world;
    if (holds_world(folder)) return fail("{}: holds a world already, and `launch` makes a new one", folder.string());
    UNMOOR_LET(window, Window::open_visible());
    UNMOOR_LET(world, open_world_folder(folder, content, settings, live_options()));
    UNMOOR_TRY(launch(*world, *std::move(ship), player_name));
    UNMOOR_TRY(save_now(*world));
    log::info("launched; to come back to it: unmoor play {}", folder.string());
    return play_world(*window, std::move(world), player_name);
}

Result<> run(const TourCommand& command) {
    std::error_code error;
    fs::create_directories(command.out, error);
    if (error) return fail("{}: cannot be made: {}", command.out.string(), error.message());
    return run_showcase_script("tour.lua", command.out);
}

Result<> run(const SimCommand& command) {
    // Opened at the first picture, so that a scene that takes none needs no OpenGL.
    std::unique_ptr<Window> window;
    const auto make = [&](Client& client) -> Result<std::unique_ptr<Camera>> {
        if (!window) {
            UNMOOR_LET(hidden, Window::open_hidden());
            window = std::move(hidden);
        }
        return make_camera(client);
    };
    return run_scene(command.scene, {command.threads, command.args, make});
}

}  // namespace unmoor
