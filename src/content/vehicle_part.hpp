#pragma once

#include "base/symbol.hpp"

namespace unmoor {

/// What a block does for the group that it is on. The content declares the names, and `PartKind()` is none.
/// `docs/vehicles.md` has the units of each part's strength.
using PartKind = Symbol<struct PartTag>;

/// The parts that the layers below the simulation act on. A system declares the constants for its own.
namespace vehicle_part {
inline constexpr PartKind wheel{"wheel"};
inline constexpr PartKind rudder{"rudder"};
inline constexpr PartKind thruster{"thruster"};
}  // namespace vehicle_part

}  // namespace unmoor
