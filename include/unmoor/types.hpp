#pragma once

#include <compare>
#include <stdexcept>

/// Unmoor's simulation, without a screen. A block is one metre, y is up, and a tick is 1/20 s.
///
/// Source that compiles against these headers compiles against every later release. Structs may gain members at their
/// ends, and enumerations may gain values.
namespace unmoor::engine {

/// What a call throws when it cannot be done. It names the cause, and nothing has changed.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A place on a grid of blocks. It fills the cube up to (x + 1, y + 1, z + 1).
struct Cell {
    int x = 0;
    int y = 0;
    int z = 0;

    auto operator<=>(const Cell&) const = default;
};

/// A position or a direction.
struct Vec3 {
    double x = 0.0;
    double y = 0.0;
    double z = 0.0;
};

/// A quaternion. One that is handed in need not be of length 1.
struct Rotation {
    double x = 0.0;
    double y = 0.0;
    double z = 0.0;
    double w = 1.0;
};

/// Of a centre of mass, in the world's axes: m/s and rad/s.
struct Velocity {
    Vec3 linear{};
    Vec3 spin{};
};

}  // namespace unmoor::engine
