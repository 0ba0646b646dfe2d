#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "unmoor/kind.hpp"

// The CMake target `unmoor::engine` sets this to the data that came with the library.
#ifndef UNMOOR_DATA_FOLDER
#define UNMOOR_DATA_FOLDER ""
#endif

namespace unmoor::engine {

/// The base game's data: `share/unmoor/data` beside the folder of the running program if that is there, or else
/// `fallback`. It throws if neither is.
std::filesystem::path find_data(const std::filesystem::path& fallback = UNMOOR_DATA_FOLDER);

struct WorldOptions {
    /// The world's folder, which is made if it is missing. With none, the world lives in memory.
    std::filesystem::path folder{};
    /// For a new world: "terrain" or "islands" (with the sea at y = 0), "flat" (stone below y = 0), "ocean" (water from
    /// y = -32 up to y = 0) or "void".
    std::string generator = "terrain";
    /// For a new world: a number or any text.
    std::string seed = "1";
    /// From 1 to 256. Results do not depend on it.
    int threads = 1;
    /// Besides those of the base game.
    std::vector<GroupKind> kinds{};
};

struct GroupOptions {
    std::string kind = "build";
    /// Scales its densities and gives it ballast, so that it floats level with its deck dry.
    bool trim = false;
    /// The flags of a `physics_block`: it stops entities, and every block floats 0.6 deep.
    bool collision = false;
    bool floats = false;
};

/// Where the origin of a new group's grid lies in the world, and how the group moves.
struct Placement {
    Vec3 at{};
    Rotation rotation{};
    Velocity velocity{};
};

/// Terrain, groups and time. The same calls give the same world. A new one starts at a clear noon, with weather, the
/// day cycle and the spawning of creatures off.
///
/// A world and its groups may be used by one thread at a time. Worlds are independent of each other.
class World : public Volume {
public:
    explicit World(const WorldOptions& options = {}, const std::filesystem::path& data = find_data());
    /// Saves. A failure is only logged: call `save` first to hear of it.
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Advances time, and waits for any terrain that this needs. A world in a folder saves itself every 20 ticks.
    void step(int ticks = 1);
    /// How many ticks have passed since the world was made.
    std::uint64_t tick() const;
    /// Returns once all is on disk. In memory it does nothing.
    void save();

    /// Sets the blocks in a box loose. The group's grid has its origin at the box's lowest corner.
    Group assemble(Cell a, Cell b, const GroupOptions& options = {});
    /// Makes a group from nothing, as in `spawn({{{0, 0, 0}, "stone"}}, {.at = {0, 10, 0}})`.
    Group spawn(const std::vector<std::pair<Cell, std::string>>& blocks, const Placement& placement = {},
                const GroupOptions& options = {});
    /// In order of id.
    std::vector<Group> groups() const;
    std::optional<Group> group(std::uint64_t id) const;

    /// Sets off a blast. TNT has a radius of 4.
    void explode(Vec3 at, double radius);

private:
    World(std::shared_ptr<Simulation> simulation, const WorldOptions& options, const std::filesystem::path& data);

    std::shared_ptr<Simulation> owned_;
};

}  // namespace unmoor::engine
