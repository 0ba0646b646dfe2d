#pragma once

#include "app/serving.hpp"
#include "play/window_settings.hpp"
#include "render/renderer.hpp"

namespace unmoor {

/// Why play has ended.
enum class ExitReason : u8 { to_the_title, for_good };

/// Called after each frame that shows the world. Play ends when it returns false.
using FrameObserver = std::function<bool(Client&, const Renderer&)>;

/// Serves a world on a thread of its own, and plays it until the player leaves, the window is closed or a stop signal
/// comes. The world is saved before this returns.
Result<ExitReason> play_world(WindowSettings& window_settings, std::unique_ptr<World> world, const fs::path& folder,
                              const std::string& name, const FrameObserver& observer = {});

/// Like `play_world`, for a client of someone else's server. An error says why the connection is over.
Result<ExitReason> play_as_guest(WindowSettings& window_settings, Client& client);

}  // namespace unmoor
