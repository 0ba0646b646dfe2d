#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "unmoor/types.hpp"

namespace unmoor::engine {

struct Simulation;

/// The blocks of a world or of a group, in its own grid. A block is written "stone" or "oak_stairs[facing=east]".
/// Terrain is loaded or generated as calls need it.
class Volume {
public:
    /// The block with all its properties, or "air".
    std::string get(Cell cell) const;
    /// The name of the fluid in a cell. It is empty if the cell is dry.
    std::string fluid(Cell cell) const;

    /// Replaces a block and its fluid, and drops nothing. On a group this may split it, or end it.
    void set(Cell cell, std::string_view block);
    /// The same for the box that has `a` and `b` as opposite corners, of at most 64 million cells.
    void fill(Cell a, Cell b, std::string_view block);

    /// Sets fire to a block, and says whether it caught.
    bool ignite(Cell cell);

private:
    friend struct Simulation;
    friend class Group;
    friend class World;
    Volume(std::weak_ptr<Simulation> simulation, std::uint64_t id) : simulation_(std::move(simulation)), id_(id) {}

    std::weak_ptr<Simulation> simulation_;
    std::uint64_t id_;
};

}  // namespace unmoor::engine
