#pragma once

#include <limits>
#include <map>
#include "systems/hulls/hull.hpp"

// What an upright grid displaces in still water. Heights are in the grid.
namespace unmoor {

/// What a hull does to still water at one waterline.
struct Hydrostatics {
    /// Weighted by displaced volume.
    Moments displaced;
    /// Weighted by the area that the waterline cuts.
    Moments waterplane;
    /// Around all that is wet.
    GridBounds extent{GridPos(Vec3(1e9)), GridPos(Vec3(-1e9))};

    /// How far the metacentre lies over the centre of buoyancy, for a heel about the worst axis.
    double metacentric_radius() const {
        return std::max(0.0, least_level_spread(waterplane.spread())) / displaced.total;
    }
};

/// The samples of a grid's blocks whose middles and heights are the same, which a waterline cuts alike.
struct SampleLayer {
    /// Weighted by m³.
    Moments volume;
    GridBounds extent{GridPos(Vec3(1e9)), GridPos(Vec3(-1e9))};
};
/// By the height of their middle, and their own height.
using SampleLayers = std::map<std::pair<double, double>, SampleLayer>;

SampleLayers sample_layers_of(const Grid& grid);

/// A grid, upright, with its compartments.
struct Vessel {
    static constexpr Vec3 up{0, 1, 0};
    static constexpr double never = std::numeric_limits<double>::infinity();

    const Grid& grid;
    const Hull& hull;
    /// As from `spill_heights`.
    std::vector<double> spills = spill_heights(hull, grid, up);
    SampleLayers layers = sample_layers_of(grid);

    /// The air under a waterline in the compartments that the sea gets into at a height from `low` up to `high`.
    Wetted air(double waterline, double low, double high = never) const;
    /// `rest` is the waterline that decides which compartments are dry.
    Hydrostatics at(double waterline, double rest) const;
    /// How far the metacentre lies over the centre of buoyancy, at the worst of the waterlines near that one: a hull of
    /// blocks changes its section from one layer to the next.
    double least_metacentric_radius(double waterline, double keel) const;
    /// The height at which it displaces that many m³. None if it would sink first.
    std::optional<double> waterline_for(double volume) const;
    /// The most m³ that it can displace.
    double greatest_displacement() const;

private:
    /// It displaces ever more on the way down, except that it loses a compartment at each of these heights but the
    /// last.
    std::vector<double> flooding_heights() const;
};

}  // namespace unmoor
