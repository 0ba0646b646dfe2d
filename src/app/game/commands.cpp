#include "app/game/commands.hpp"

#include "app/game/camera.hpp"
#include "app/game/frames_bench.hpp"
#include "app/game/game.hpp"
#include "app/game/lobby.hpp"
#include "app/game/shelf.hpp"
#include "app/game/texture_files.hpp"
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

Result<std::unique_ptr<World>> open_to_play(const fs::path& folder, std::shared_ptr<const Content> content,
                                            const WorldSettings& settings) {
    UNMOOR_LET(world, open_world_folder(folder, std::move(content), settings, live_options()));
    log::info("playing {} ({}, seed {})", folder.string(), world->record.settings.generator,
              world->record.settings.seed);
    return std::move(world);
}

Result<std::unique_ptr<World>> open_as_ordered(const TitleOrder& order, const std::shared_ptr<const Content>& content) {
    if (order.what == TitleOrder::What::create) {
        return open_to_play(unused_world_folder(order.name), content,
                            {order.generator, seed_from_text(order.seed), order.mode});
    }
    const fs::path folder = order.what == TitleOrder::What::showcase ? worlds_folder() / "showcase" : order.folder;
    if (order.what == TitleOrder::What::showcase && !holds_world(folder)) UNMOOR_TRY(create_showcase(folder));
    if (!holds_world(folder)) return fail("{}: is gone", folder.string());
    return open_to_play(folder, content, {});
}

/// From the title to a world and back, until the player quits.
Result<> run_lobby(Desk& desk, const std::shared_ptr<const Content>& content) {
    UNMOOR_LET(lobby, Lobby::create(desk, *content));
    for (TitleOrder order = lobby->ask(); order.what != TitleOrder::What::quit; order = lobby->ask()) {
        Result<std::unique_ptr<World>> world = Error();
        lobby->wait_for("Opening the world", [&] { world = open_as_ordered(order, content); });
        if (lobby->wants_to_quit()) break;
        const Result<Leaving> played = world ? play_world(desk, *std::move(world), player_name) : world.error();
        if (!played && stop_requested()) return played.error();
        if (!played) lobby->complain(played.error());
        if (played && *played == Leaving::for_good) break;
    }
    return {};
}

Result<> play_and_stay(Desk& desk, std::unique_ptr<World> world) {
    const std::shared_ptr<const Content> content = world->content;
    UNMOOR_LET(leaving, play_world(desk, std::move(world), player_name));
    return leaving == Leaving::to_the_title ? run_lobby(desk, content) : Result<>();
}

}  // namespace

Result<> run(const DefaultCommand& /*command*/) {
    if (!has_display()) {
        log::info("there is no display, so the showcase is played off screen");
        return run(TourCommand());
    }
    UNMOOR_LET(content, load_base_content());
    UNMOOR_LET(desk, Desk::open());
    return run_lobby(desk, content);
}

Result<> run(const PlayCommand& command) {
    UNMOOR_LET(content, load_base_content());
    // The window comes first: without one, no world is made.
    UNMOOR_LET(desk, Desk::open());
    const WorldSettings settings{command.generator, seed_from_text(command.seed),
                                 command.mode == "survival" ? GameMode::survival : GameMode::creative};
    UNMOOR_LET(world, open_to_play(command.world, content, settings));
    return play_and_stay(desk, std::move(world));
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
    UNMOOR_LET(desk, Desk::open());
    UNMOOR_LET(world, open_world_folder(folder, content, settings, live_options()));
    UNMOOR_TRY(launch(*world, *std::move(ship), player_name));
    UNMOOR_TRY(save_now(*world));
    log::info("launched; to come back to it: unmoor play {}", folder.string());
    return play_and_stay(desk, std::move(world));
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

Result<> run(const TexturesCommand& command) {
    UNMOOR_LET(content, load_base_content());
    UNMOOR_LET(written, write_texture_pack(command.folder, *content));
    log::info("wrote {} textures into {}", written, command.folder.string());
    return {};
}

Result<> run(const BenchCommand& command) {
    if (has_display() || command.name == "frames") return bench(command, {{"frames", bench_frames}});
    if (command.name.empty()) log::info("there is no display, so `frames` is left out");
    return bench(command);
}

}  // namespace unmoor
