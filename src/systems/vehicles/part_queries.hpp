#pragma once

#include "world/world.hpp"

// What the vehicles ask of the systems that add parts of their own.
namespace unmoor {

/// How does a moving part stand that is none of the vehicles' own?
struct GearQuery {
    static constexpr bool is_query = true;

    const Group& group;
    GearView& view;
};

/// A listener that fills in the gauges of a vehicle, in place of the usual ones, says so.
struct GaugesQuery {
    static constexpr bool is_query = true;

    const Group& group;
    Gauges& gauges;
    bool is_answered = false;
};

}  // namespace unmoor
