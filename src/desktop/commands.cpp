#include "desktop/commands.hpp"

#include "base/log.hpp"
#include "base/process.hpp"
#include "base/random.hpp"
#include "base/user_files.hpp"
#include "desktop/camera.hpp"
#include "desktop/frames_bench.hpp"
#include "desktop/game.hpp"
#include "desktop/lobby.hpp"
#include "desktop/mesh_bench.hpp"
#include "desktop/texture_export.hpp"
#include "desktop/world_list.hpp"
#include "game/systems.hpp"
#include "net/known_servers.hpp"
#include "server/session.hpp"
#include "store/world_file.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/launch.hpp"
#include "systems/blueprints/layer.hpp"
#include "world/saving.hpp"

namespace unmoor {
namespace {

/// `data/showcase/create.lua` puts a player of this name on its pier.
constexpr const char* player_name = "player";

Result<> run_showcase_script(const char* script, const fs::path& folder) {
    return run(SimCommand{data_folder() / "showcase" / script, hardware_threads(), {folder.string()}});
}

/// Creates the harbour. Its folder appears only once it is whole, and an earlier harbour becomes another of the
/// player's worlds.
Result<> create_showcase(const fs::path& folder) {
    const fs::path draft = unused_world_folder("showcase-draft");
    Result<> outcome = run_showcase_script("create.lua", draft);
    if (outcome && holds_world(folder)) outcome = rename_world(folder, "old harbour");
    std::error_code error;
    if (outcome) fs::rename(draft, folder, error);
    if (error) outcome = fail("{}: {}", folder.string(), error.message());
    fs::remove_all(draft, error);
    return outcome;
}

/// Opens the world that the title asked for, and stores its folder in the request.
Result<std::unique_ptr<World>> open_as_requested(TitleRequest& request, const std::shared_ptr<const Content>& content) {
    using enum TitleRequest::What;
    if (request.what == create) request.folder = unused_world_folder(request.name);
    if (request.what == showcase || request.what == reset_showcase) request.folder = showcase_folder();
    if (request.what == reset_showcase || (request.what == showcase && !holds_world(request.folder))) {
        UNMOOR_TRY(create_showcase(request.folder));
    }
    if (request.what != create && !holds_world(request.folder)) return fail("{}: is gone", request.folder.string());
    return open_live_world({.world = request.folder,
                            .seed = request.seed,
                            .generator = request.generator,
                            .mode = request.mode == GameMode::survival ? "survival" : "creative",
                            .mods = request.mods,
                            .cheats = request.cheats,
                            .difficulty = request.what == create ? std::optional(request.difficulty) : std::nullopt},
                           content);
}

/// What the thread that joins a server and the window's tell each other.
struct JoinProgress {
    /// Of the server's files. It is negative unless they are on their way.
    std::atomic<float> share = -1.0F;
    std::atomic<bool> is_cancelled = false;
};

/// Returns once the server has let the player in, or says why it has not.
Result<std::unique_ptr<Client>> join_server(const JoinCommand& command, int view_distance, JoinProgress& progress) {
    constexpr auto patience = std::chrono::seconds(30);
    UNMOOR_LET(address, net::Address::parse(command.address));
    UNMOOR_TRY(check_player_name(command.name));
    UNMOOR_LET(link, net::visit(address, settings_folder()));
    auto client = std::make_unique<Client>(std::move(link), command.name, view_distance, command.password);
    client->file_cache.emplace(cache_folder() / "files");
    u64 received = 0;
    for (auto start = std::chrono::steady_clock::now(); !client->replica();
         std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        if (const Result<> heard = client->receive(); !heard) {
            return fail("{}: {}", address.describe(), heard.error().message);
        }
        if (const FileDownload* download = client->download()) {
            progress.share = static_cast<float>(download->received()) / static_cast<float>(download->wanted());
            if (std::exchange(received, download->received()) != download->received()) {
                start = std::chrono::steady_clock::now();
            }
        }
        if (progress.is_cancelled) return fail("joining {} was cancelled", address.describe());
        if (stop_requested() || std::chrono::steady_clock::now() - start > patience) {
            return fail("{} does not answer", address.describe());
        }
    }
    return client;
}

Result<ExitReason> visit_server(WindowSettings& window_settings, Lobby& lobby, JoinCommand command) {
    Settings& settings = window_settings.settings();
    for (const std::string& fallback : {settings.player_name, environment_value("USER"), std::string("guest")}) {
        command.name = trimmed(command.name).empty() ? fallback : std::string(trimmed(command.name));
    }
    Result<std::unique_ptr<Client>> client = Error();
    JoinProgress progress;
    const auto share_done = [&] {
        progress.is_cancelled = lobby.wants_to_quit();
        const float share = progress.share;
        return share < 0.0F ? std::nullopt : std::optional(share);
    };
    lobby.wait_for("Joining", [&] { client = join_server(command, settings.view_distance(), progress); }, share_done);
    UNMOOR_TRY(client);
    settings.player_name = command.name;
    settings.last_server = command.address;
    return lobby.wants_to_quit() ? ExitReason::for_good : play_as_guest(window_settings, **client);
}

Result<ExitReason> carry_out(WindowSettings& window_settings, Lobby& lobby, TitleRequest request,
                             const std::shared_ptr<const Content>& content) {
    if (request.what == TitleRequest::What::join) {
        return visit_server(window_settings, lobby, {request.address, request.name, request.password});
    }
    Result<std::unique_ptr<World>> world = Error();
    lobby.wait_for("Opening the world", [&] { world = open_as_requested(request, content); });
    if (lobby.wants_to_quit()) return ExitReason::for_good;
    UNMOOR_TRY(world);
    return play_world(window_settings, *std::move(world), request.folder, player_name);
}

/// From the title to a world and back, until the player quits.
Result<> run_lobby(WindowSettings& window_settings, const std::shared_ptr<const Content>& content) {
    UNMOOR_LET(lobby, Lobby::create(window_settings));
    for (TitleRequest request = lobby->ask(); request.what != TitleRequest::What::quit; request = lobby->ask()) {
        const Result<ExitReason> played = carry_out(window_settings, *lobby, request, content);
        if (!played && stop_requested()) return played.error();
        if (!played) lobby->show_error(played.error());
        if (played && *played == ExitReason::for_good) break;
    }
    return {};
}

Result<> play_and_stay(WindowSettings& window_settings, std::unique_ptr<World> world, const fs::path& folder,
                       const std::shared_ptr<const Content>& content) {
    UNMOOR_LET(leaving, play_world(window_settings, std::move(world), folder, player_name));
    return leaving == ExitReason::to_the_title ? run_lobby(window_settings, content) : Result<>();
}

}  // namespace

Result<> run(const JoinCommand& command) {
    UNMOOR_TRY(net::Address::parse(command.address));
    UNMOOR_LET(content, load_base_content());
    UNMOOR_LET(window_settings, WindowSettings::open());
    UNMOOR_LET(lobby, Lobby::create(window_settings));
    UNMOOR_LET(leaving, visit_server(window_settings, *lobby, command));
    return leaving == ExitReason::to_the_title ? run_lobby(window_settings, content) : Result<>();
}

Result<> run(const DefaultCommand& /*command*/) {
    if (!has_display()) {
        log::info("there is no display, so the showcase is played off screen");
        return run(TourCommand());
    }
    UNMOOR_LET(content, load_base_content());
    UNMOOR_LET(window_settings, WindowSettings::open());
    return run_lobby(window_settings, content);
}

Result<> run(const PlayCommand& command) {
    UNMOOR_LET(content, load_base_content());
    // The window comes first: without one, no world is made.
    UNMOOR_LET(window_settings, WindowSettings::open());
    UNMOOR_LET(world, open_live_world(command, content));
    return play_and_stay(window_settings, std::move(world), command.world, content);
}

Result<> run(const LaunchCommand& command) {
    const LoadedMods mods = load_mods(with_game_mod({}), nullptr);
    if (!mods.faults.empty()) return Error{mods.faults.front()};
    const std::shared_ptr<const Content>& content = mods.content;
    UNMOOR_LET(blueprint, read_blueprint(command.file, *content, base_registry()));
    const WorldSettings settings{"terrain", seed_from_text(command.seed), GameMode::creative};
    UNMOOR_LET(generator, Generator::create(settings.generator, settings.seed, *content));
    auto grid = grid_of(blueprint, *content);
    auto ship = grid ? plan_launch(*std::move(grid), *generator) : grid.error();
    if (!ship) return fail("{}: {}", command.file.string(), ship.error().message);

    const fs::path folder = command.world.empty() ? unused_world_folder(command.file.stem().string()) : command.world;
    if (holds_world(folder)) return fail("{}: holds a world already, and `launch` makes a new one", folder.string());
    UNMOOR_LET(window_settings, WindowSettings::open());
    UNMOOR_LET(world, open_reloadable_world(folder, settings, mods));
    UNMOOR_TRY(launch(*world, *std::move(ship), player_name));
    UNMOOR_TRY(save_now(*world));
    log::info("launched; to come back to it: unmoor play {}", folder.string());
    return play_and_stay(window_settings, std::move(world), folder, content);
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
    return run_scene(command.scene, {command.threads, command.args, make, command.mods});
}

Result<> run(const TexturesCommand& command) {
    UNMOOR_LET(content, load_game_content());
    UNMOOR_LET(written, write_texture_pack(command.folder, *content));
    log::info("wrote {} textures into {}", written, command.folder.string());
    return {};
}

Result<> run(const BenchCommand& command) {
    if (has_display() || command.name == "frames") {
        return bench(command, {{"frames", [&] { return bench_frames(command); }}, {"mesh", bench_mesh}});
    }
    if (command.name.empty()) log::info("there is no display, so `frames` is left out");
    return bench(command, {{"mesh", bench_mesh}});
}

}  // namespace unmoor
