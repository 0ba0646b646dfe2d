#pragma once

#include "systems/vehicles/craft.hpp"

// An engine, a rudder or a wheel that has a wire follows that alone. The helm and the pilot's help leave it out.
namespace unmoor {

namespace vehicle_part {
/// No block is of this kind. Its list has the wired engines of all kinds, which their own lists lack.
constexpr PartKind wired_engine{"wired_engine"};
}  // namespace vehicle_part

/// What its wires say, each from -1 to 1. An input that has no wire says nothing.
struct WiredPart {
    Cell cell;
    std::optional<double> throttle;
    /// To the right.
    std::optional<double> steer;

    bool operator==(const WiredPart&) const = default;
    UNMOOR_FIELDS(cell, throttle, steer)
};

/// A component of a group that has such parts.
struct WiredParts {
    static constexpr std::string_view component_name = "wired_parts";

    /// In order of cell.
    std::vector<WiredPart> all;

    bool is_plausible() const;

    UNMOOR_TAGGED(1, all)
};

/// Null unless it is wired.
const WiredPart* wired_part_at(const Group& group, Cell cell);
/// Whether a wire has one of them running.
bool has_wired_throttle(const Group& group, const Craft& craft, PartKind kind);
/// Call it after the craft's lists have been made, or a part has gained or lost its wires.
void set_wired_engines_apart(Group& group, Craft& craft);

/// Adds the forces of the wired engines, and of the wired rudders that are in water.
void run_wired_parts(World& world, Handling& handling, Steering& steering, Craft& craft);

/// Gives the parts and anchors their inputs.
void install_wired_parts(Registry& registry);

}  // namespace unmoor
