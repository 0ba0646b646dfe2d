#pragma once

#include <optional>

#include "voxel/brick.hpp"

namespace unmoor {

/// The part of a compartment that lies in one brick.
struct Room {
    BrickPos pos;
    u32 compartment = 0;
    BrickMask cells;

    bool operator==(const Room& other) const {
        return pos == other.pos && compartment == other.compartment && cells.words == other.cells.words;
    }
    UNMOOR_FIELDS(pos, compartment, cells.words)
};

/// The cells inside a group's hull, by compartment.
struct HoldShape {
    /// Sorted by `pos`.
    std::vector<Room> rooms;
    u32 compartment_count = 0;

    std::optional<u32> compartment_at(Cell cell) const {
        for (const Room& room : std::ranges::equal_range(rooms, containing<Bricks>(cell), {}, &Room::pos)) {
            if (room.cells.test(index_in<Bricks>(cell))) return room.compartment;
        }
        return std::nullopt;
    }
    bool operator==(const HoldShape&) const = default;
    UNMOOR_FIELDS(rooms, compartment_count)
};

/// The fluid in a compartment.
struct Pool {
    /// `FluidId::none` if the compartment is dry.
    FluidId fluid{};
    /// m³.
    double volume = 0.0;
    /// A point in the middle of its surface, which is level in the world.
    GridPos surface;
    /// True if the pool is open to the fluid outside and stands as high, so that the two cannot be told apart.
    bool awash = false;

    explicit operator bool() const { return fluid != FluidId::none; }
    bool operator==(const Pool&) const = default;
    UNMOOR_FIELDS(fluid, volume, surface, awash)
};

/// A group's compartments and what is in them. Fluid aboard is a volume for each compartment and not cells, which would
/// have to flow afresh with each roll.
struct Hold {
    /// Null if the group has no compartments, or they have not been needed yet.
    std::shared_ptr<const HoldShape> shape;
    /// By compartment.
    std::vector<Pool> pools;

    /// Null outside the hull.
    const Pool* pool_at(Cell cell) const {
        const std::optional<u32> compartment = shape ? shape->compartment_at(cell) : std::nullopt;
        return compartment ? &pools[*compartment] : nullptr;
    }
    bool is_wet() const {
        return std::ranges::any_of(pools, [](const Pool& pool) { return static_cast<bool>(pool); });
    }
};

}  // namespace unmoor
