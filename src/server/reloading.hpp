#pragma once

#include <future>

#include "world/world.hpp"

// `/reload`: the mods load afresh beside the running world, which is then saved, closed and opened with them.
namespace unmoor {

/// Opens a world again that has been saved and closed.
struct WorldOpener {
    /// The names of the mods that it will have.
    std::vector<std::string> mods;
    std::function<Result<std::unique_ptr<World>>()> open;
};

/// A component of a world that can be reloaded. Whoever opens the world fills it in.
struct Reloadable {
    /// Loads all its mods in a new interpreter, and fails if any of them does. It runs on a thread of its own.
    std::function<Result<WorldOpener>()> load_mods;
    /// With the mods that it has now.
    WorldOpener as_it_is;
};

/// The first half of a reload, during which the world goes on.
class PendingReload {
public:
    Result<> begin(const World& world);
    /// Whether the mods have loaded or failed, and nothing holds the world.
    bool is_due() const;
    /// Call it once it is due.
    Result<WorldOpener> take() { return loading_.get(); }

    /// How many other threads are using the world or its file. It is not closed until they are done.
    int holds = 0;

private:
    std::future<Result<WorldOpener>> loading_;
};

}  // namespace unmoor
