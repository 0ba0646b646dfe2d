#pragma once

#include "physics/linkage.hpp"
#include "physics/rail_guide.hpp"

// A rail guide is a joint between a body and what bears the rails, so that the two wake, wait and sleep as one machine.
namespace unmoor::physics {

struct RailContact {
    RailGuide guide;
    /// The motor's force (N) in the latest substep.
    double pull = 0.0;
};

/// `carriers` has the body of each guide's carrier, or null for the ground.
void replace_rail_guides(Linkage& linkage, Body& body, std::span<const RailGuide> guides,
                         std::span<Body* const> carriers);
/// Ends the guides of a body, and those that run on it.
void remove_rail_guides(Linkage& linkage, Body& body);
std::vector<double> rail_pulls_of(const Body& body);
/// Makes Jolt's constraints for the guides of a body, which is in one region with their carriers.
void bind_rail_guides(Body& body);

}  // namespace unmoor::physics
