#pragma once

#include "app/cli.hpp"
#include "script/mod_loader.hpp"
#include "server/server_settings.hpp"
#include "world/world.hpp"

namespace unmoor {

// The commands of those who run a server.

/// The options for a world that is played in real time.
inline RunOptions live_options() {
    return {.threads = hardware_threads(), .lockstep = false, .unload = true};
}

/// What becomes of a world when one of its mods is missing or does not load.
enum class FailedMods : u8 { leave_out, refuse };

/// The base content with that of the game's own mod, for a command that runs no world.
Result<std::shared_ptr<const Content>> load_game_content();

/// Opens or makes a world to be played in real time with those mods. `/reload` reads its `mods.json` for the next ones.
Result<std::unique_ptr<World>> open_reloadable_world(const fs::path& folder, const WorldSettings& settings,
                                                     const LoadedMods& mods);

/// Opens a world with its mods. A world that is missing is created first.
Result<std::unique_ptr<World>> open_live_world(const PlayCommand& command,
                                               const std::shared_ptr<const Content>& content,
                                               FailedMods failed_mods = FailedMods::leave_out);

Result<> run(const ServeCommand& command);
Result<> run(const VerifyCommand& command);
Result<> run(const BackupCommand& command);

/// The browser's client as a server with those settings offers it, or none if they turn it off. The server's own
/// certificate is kept in `folder`.
Result<std::optional<net::WebSite>> load_web_site(const ServerSettings& settings, const fs::path& folder);

/// The addresses by which others reach a server that is bound to one. There is at least one.
std::vector<std::string> reachable_addresses(const std::string& bound);

}  // namespace unmoor
