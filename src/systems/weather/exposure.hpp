#pragma once

#include <map>

#include "systems/weather/breakwaters.hpp"

namespace unmoor {

/// A component of the world that tells how much of the open sea's waves reach each place. That follows from the
/// generator and the breakwaters alone, and not from what is loaded, so all that this holds can be worked out again.
class ExposureMap {
public:
    /// From 0 to 1.
    double at(const World& world, double x, double z) const;
    /// As `exposure_around`.
    Bytes grid_around(const World& world, WorldPos place) const;

    /// Has the workers chart the depths that `grid_around` needs there, or soon will.
    void chart_ahead(World& world, WorldPos place);
    /// The firmness of a breakwater has changed.
    void forget_around(SeaSquare square);

private:
    static constexpr int tile_shift = 3;
    static constexpr int tile_side = 1 << tile_shift;
    /// In 255ths, with x varying fastest.
    using Nodes = std::array<u8, size_t{tile_side} * tile_side>;
    struct Tile {
        /// As the generated land leaves them.
        Nodes natural{};
        /// With the breakwaters. Absent until it is needed.
        std::optional<Nodes> sheltered;
    };
    using Depths = decltype(Chart::depth);

    u8 node(const World& world, int x, int z) const;
    /// Metres, in the middle of a square.
    int depth_in(const World& world, SeaSquare square) const;
    Nodes natural_nodes(const World& world, SeaSquare first) const;
    /// From 0 to 255: how much breakwaters, with the land, take from a node's waves.
    int shelter_of(const World& world, int x, int z) const;

    mutable std::map<ChartKey, Depths> depths_;
    mutable std::map<ChartKey, Job<Depths>> charting_;
    /// Each of these two by its first node.
    mutable std::map<SeaSquare, Tile> tiles_;
    mutable std::map<SeaSquare, Bytes> grids_;
};

}  // namespace unmoor
