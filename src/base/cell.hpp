#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <glm/glm.hpp>
#include <optional>
#include <string_view>

#include "base/types.hpp"

namespace unmoor {

/// An offset or a size on a grid.
using Int3 = glm::ivec3;

/// A place on an integer grid. `Unit` keeps grids of different pitch apart.
template <class Unit>
struct GridPoint {
    i32 x = 0;
    i32 y = 0;
    i32 z = 0;

    constexpr i32& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr i32 operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr GridPoint operator+(Int3 d) const { return {x + d.x, y + d.y, z + d.z}; }
    constexpr GridPoint operator-(Int3 d) const { return {x - d.x, y - d.y, z - d.z}; }
    constexpr Int3 operator-(GridPoint other) const { return {x - other.x, y - other.y, z - other.z}; }
    constexpr auto operator<=>(const GridPoint&) const = default;
};

struct GridPointHash {
    template <class Unit>
    size_t operator()(GridPoint<Unit> p) const noexcept {
        const u64 mixed = static_cast<u32>(p.x) * 0x9e3779b97f4a7c15ULL +
                          static_cast<u32>(p.y) * 0xc2b2ae3d27d4eb4fULL + static_cast<u32>(p.z) * 0x165667b19e3779f9ULL;
        return mixed ^ (mixed >> 32U);
    }
};

/// A box of grid points that includes both corners. The default is empty. Iterates x first, then z, then y.
template <class Unit>
struct GridBox {
    using Point = GridPoint<Unit>;
    Point min{0, 0, 0};
    Point max{-1, -1, -1};

    static constexpr GridBox at(Point p) { return {p, p}; }
    static constexpr GridBox between(Point a, Point b) { return {lower(a, b), upper(a, b)}; }

    constexpr bool empty() const { return max.x < min.x || max.y < min.y || max.z < min.z; }
    constexpr Int3 size() const { return max - min + 1; }
    constexpr i64 count() const { return empty() ? 0 : i64{size().x} * size().y * size().z; }
    constexpr bool contains(Point p) const {
        return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z && p.z <= max.z;
    }
    constexpr bool contains(const GridBox& other) const { return contains(other.min) && contains(other.max); }
    constexpr bool overlaps(const GridBox& other) const { return !clipped(other).empty(); }
    constexpr GridBox clipped(const GridBox& other) const { return {upper(min, other.min), lower(max, other.max)}; }
    constexpr GridBox grown(int by) const { return empty() ? *this : GridBox{min - Int3(by), max + Int3(by)}; }
    constexpr GridBox joined(const GridBox& other) const {
        if (empty()) return other;
        return other.empty() ? *this : GridBox{lower(min, other.min), upper(max, other.max)};
    }
    constexpr bool operator==(const GridBox&) const = default;

    struct Iterator {
        Point p;
        Point first;
        Point last;

        constexpr Point operator*() const { return p; }
        constexpr bool operator!=(std::default_sentinel_t /*end*/) const { return p.y <= last.y; }
        constexpr Iterator& operator++() {
            if (++p.x > last.x) {
                p.x = first.x;
                if (++p.z > last.z) {
                    p.z = first.z;
                    ++p.y;
                }
            }
            return *this;
        }
    };
    constexpr Iterator begin() const { return {empty() ? Point{0, max.y + 1, 0} : min, min, max}; }
    constexpr std::default_sentinel_t end() const { return {}; }

private:
    static constexpr Point lower(Point a, Point b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
    }
    static constexpr Point upper(Point a, Point b) {
        return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
    }
};

/// The unit of a grid whose points are cubes of 2^Shift cells a side.
template <int Shift>
struct Cubes {
    static constexpr int shift = Shift;
    static constexpr int side = 1 << Shift;
    static constexpr int cell_count = side * side * side;
};

/// A cell of a volume's own grid. It fills the cube up to (x + 1, y + 1, z + 1).
using Cell = GridPoint<Cubes<0>>;
using CellBox = GridBox<Cubes<0>>;

using Bricks = Cubes<3>;
using BrickPos = GridPoint<Bricks>;
using Sections = Cubes<5>;
using SectionPos = GridPoint<Sections>;
using SectionBox = GridBox<Sections>;

/// The cube that holds a cell.
template <class Unit>
constexpr GridPoint<Unit> containing(Cell c) {
    return {c.x >> Unit::shift, c.y >> Unit::shift, c.z >> Unit::shift};
}

template <class Unit>
constexpr GridBox<Unit> containing(const CellBox& box) {
    return box.empty() ? GridBox<Unit>{} : GridBox<Unit>{containing<Unit>(box.min), containing<Unit>(box.max)};
}

template <class Unit>
constexpr CellBox cells_of(GridPoint<Unit> p) {
    const Cell first{p.x * Unit::side, p.y * Unit::side, p.z * Unit::side};
    return {first, first + Int3(Unit::side - 1)};
}

template <class Unit>
constexpr CellBox cells_of(const GridBox<Unit>& box) {
    return box.empty() ? CellBox{} : CellBox{cells_of(box.min).min, cells_of(box.max).max};
}

/// A cell's index within its cube: x varies fastest, then z, then y.
template <class Unit>
constexpr int index_in(Cell c) {
    constexpr int mask = Unit::side - 1;
    return (c.x & mask) | (c.z & mask) << Unit::shift | (c.y & mask) << (2 * Unit::shift);
}

template <class Unit>
constexpr Cell cell_at(GridPoint<Unit> p, int index) {
    constexpr int mask = Unit::side - 1;
    return cells_of(p).min + Int3(index & mask, index >> (2 * Unit::shift), (index >> Unit::shift) & mask);
}

/// Every cell that the world can hold.
constexpr CellBox world_limits{{-30'000'000, -256, -30'000'000}, {30'000'000, 767, 30'000'000}};

constexpr Int3 one_up(0, 1, 0);

/// North is -z and east is +x.
enum class Face : u8 { west, east, down, up, north, south };

constexpr std::array all_faces{Face::west, Face::east, Face::down, Face::up, Face::north, Face::south};

/// Clockwise, seen from above.
constexpr std::array horizontal_faces{Face::north, Face::east, Face::south, Face::west};

constexpr int axis_of(Face face) {
    return raw(face) >> 1;
}

constexpr bool is_positive(Face face) {
    return (raw(face) & 1) != 0;
}

constexpr Face face_of(int axis, bool positive) {
    return static_cast<Face>(axis * 2 + (positive ? 1 : 0));
}

constexpr Face opposite(Face face) {
    return face_of(axis_of(face), !is_positive(face));
}

constexpr Int3 offset_of(Face face) {
    const int sign = is_positive(face) ? 1 : -1;
    return {axis_of(face) == 0 ? sign : 0, axis_of(face) == 1 ? sign : 0, axis_of(face) == 2 ? sign : 0};
}

constexpr const char* name_of(Face face) {
    return std::array{"west", "east", "down", "up", "north", "south"}[raw(face)];
}

constexpr std::optional<Face> face_named(std::string_view name) {
    for (const Face face : all_faces) {
        if (name == name_of(face)) return face;
    }
    return std::nullopt;
}

/// Returns a face after `quarters` quarter turns clockwise, as seen from above. Up and down do not change.
constexpr Face turned(Face face, int quarters) {
    if (axis_of(face) == 1) return face;
    return horizontal_faces[(std::ranges::find(horizontal_faces, face) - horizontal_faces.begin() + quarters) & 3];
}

}  // namespace unmoor
