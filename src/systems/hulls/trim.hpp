#pragma once

#include "base/types.hpp"
#include "systems/hulls/hull.hpp"
#include "voxel/grid.hpp"
#include "world/records.hpp"

namespace unmoor {

struct TrimRules {
    /// kg/m³.
    double water_density = 1000.0;
    /// The deck is the height that this share of the surfaces under open sky lie below.
    double deck_share = 0.1;
    /// The draught, as a share of the height of the deck over the keel.
    double draught_share = 0.6;
    /// Openings are kept this far (m) over the water, unless that leaves less than a share of that draught, or they
    /// lead to less than a share of the displacement. So many waterlines are tried.
    double freeboard = 0.5;
    double least_draught_share = 0.4;
    double risked_share = 0.02;
    int max_waterlines = 12;
    /// The metacentric height (m) is at least this, and at least a share of the beam.
    double min_metacentric_height = 0.75;
    double metacentric_height_per_beam = 0.12;
    /// With more of its mass than this in ballast, the ballast goes below the keel instead.
    double max_ballast_share = 0.8;
    /// A submarine's centre of mass lies this far (m) under its centre of buoyancy.
    double submerged_margin = 0.3;
    /// If it is set, the blocks get this share of their true weight, and ballast alone does what it can.
    std::optional<double> density_scale;
};

struct TrimPlan {
    Trim trim;
    /// Heights in the grid.
    double keel = 0.0;
    double waterline = 0.0;
    double deck = 0.0;
    /// It lies so deep that its tanks can take it under.
    bool is_submarine = false;
    /// Where ballast alone is not enough: what goes wrong and what would help, as sentences for the builder.
    std::string trouble;
    bool sinks = false;
};

/// The trim with which a grid floats level, its own y up, with its deck dry, counting the air that the sea
/// cannot reach. It has a block that collides.
TrimPlan plan_trim(const Grid& grid, const TrimRules& rules = {});
/// The same, for a grid whose hull has been surveyed.
TrimPlan plan_trim(const Grid& grid, const Hull& compartments, const TrimRules& rules = {});

/// The height in an upright grid at which it displaces that many m³. None if it would sink first.
std::optional<double> floating_waterline(const Grid& grid, const Hull& compartments, double volume);

}  // namespace unmoor
