#pragma once

#include "app/game/desk.hpp"
#include "render/renderer.hpp"
#include "sim/world.hpp"

namespace unmoor {

/// Why play has ended.
enum class Leaving : u8 { to_the_title, for_good };

/// For a world that is played in real time.
inline RunOptions live_options() {
    return {.threads = hardware_threads(), .lockstep = false, .unload = true};
}

/// Called after each frame that shows the world. Play ends when it returns false.
using Onlooker = std::function<bool(Client&, const Renderer&)>;

/// Serves a world on a thread of its own, and plays it until the player leaves, the window is closed or a stop signal
/// comes. The world is saved before this returns.
Result<Leaving> play_world(Desk& desk, std::unique_ptr<World> world, const std::string& name,
                           const Onlooker& onlooker = {});

}  // namespace unmoor
