#pragma once

#include "terrain/nature.hpp"
#include "voxel/grid.hpp"
#include "world/moments.hpp"

// The inside of a group: its compartments and the openings between them. Heights are measured along `up`, the
// world's up in the grid's axes, from the grid's origin.
namespace unmoor {

/// A run of cells along the grid's y, within one brick.
struct Span {
    Cell base;
    u8 length = 0;
    /// The share of each cell that its block leaves free.
    float room = 1.0F;
};

/// The spans of a compartment that lie in one brick.
struct Bay {
    CellBox bounds;
    /// Weighted by m³.
    Moments whole;
    std::vector<Span> spans;
};

/// A basin, open-topped or not.
struct Compartment {
    CellBox bounds;
    /// m³.
    double capacity = 0.0;
    std::vector<Bay> bays;
};

/// A square metre through which fluid can leave a cell.
struct Opening {
    Cell cell;
    Face face{};
    /// It leads through that many doors or trapdoors in a row.
    u8 gates = 0;

    GridPos center() const { return center_of(cell) + Vec3(offset_of(face)) * 0.5; }
    /// From its lowest point to its highest.
    double extent(Vec3 up) const {
        return std::abs(up[(axis_of(face) + 1) % 3]) + std::abs(up[(axis_of(face) + 2) % 3]);
    }
    bool is_open(const Grid& grid) const;
};

/// All the openings from one compartment to another, or to the outside.
struct Link {
    static constexpr u32 outside = ~0U;
    /// Those of one brick.
    struct Patch {
        CellBox bounds;
        std::vector<Opening> openings;
    };

    u32 from = 0;
    u32 to = outside;
    CellBox bounds;
    std::vector<Patch> patches;
};

struct Hull {
    /// Null if there is no compartment.
    std::shared_ptr<const HoldShape> shape;
    std::vector<Compartment> compartments;
    std::vector<Link> links;
};

struct HeightRange {
    double low = 0.0;
    double high = 0.0;
};
HeightRange heights_of(const CellBox& box, Vec3 up);

/// The part of some space that lies under a level.
struct Wetted {
    /// Weighted by m³. Only its total and its centre are exact.
    Moments volume;
    /// Where the level cuts it, weighted by m².
    Moments surface;

    void add(const Span& span, Vec3 up, double level);
    void add(const Bay& bay, Vec3 up, double level);
};
Wetted wetted(const Compartment& compartment, Vec3 up, double level);

/// The level at which that many m³ stand. `guess` speeds the search.
double level_of(const Compartment& compartment, Vec3 up, double volume, double guess);

/// For each compartment, how high the fluid outside must stand to get in. Infinite for one that is sealed.
std::vector<double> spill_heights(const Hull& hull, const Grid& grid, Vec3 up, bool with_doors_shut = false);

}  // namespace unmoor
