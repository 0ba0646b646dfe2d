#pragma once

#include <chrono>

#include "base/system.hpp"
#include "ui/mods_screen.hpp"

// The player's folder of mods, as the window shows it.
namespace unmoor {

/// Keeps the page of mods up with the folder, and installs the zips that appear there.
class ModsFolderWatch {
public:
    /// Call it in each frame. It looks a few times a second, and reads the manifests only after a change.
    void follow(ModsScreen& screen);

private:
    std::chrono::steady_clock::time_point next_look_;
    /// The names, times and sizes that were last seen.
    std::optional<std::string> seen_;
};

/// Installs a zip that has been dropped on the window, and returns a line for the player.
Result<std::string> install_dropped_zip(const fs::path& zip);

}  // namespace unmoor
