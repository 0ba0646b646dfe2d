#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/pose.hpp"

namespace unmoor {

struct FluidSample;
struct Contact;

/// Anything that entities stand on, walk into and are pushed by: boxes in a grid of its own, which moves rigidly. An
/// instance describes one tick, from `earlier()` at its start to `pose()` at its end.
class Solid {
public:
    Solid(VolumeId id, const Pose& pose, const Pose& earlier) : id_(id), pose_(pose), earlier_(earlier) {}
    virtual ~Solid() = default;
    Solid(const Solid&) = delete;
    Solid& operator=(const Solid&) = delete;

    /// The id that a rider's `Footing::frame` holds.
    VolumeId id() const { return id_; }
    const Pose& pose() const { return pose_; }
    const Pose& earlier() const { return earlier_; }
    bool moved() const { return pose_ != earlier_; }
    /// Returns where the solid has carried `point` since the start of the tick.
    WorldPos carried(WorldPos point) const { return moved() ? pose_.to_world(earlier_.to_grid(point)) : point; }
    /// The velocity (m/s) of the solid at a point.
    Vec3 velocity_at(WorldPos point) const {
        return moved() ? (point - earlier_.to_world(pose_.to_grid(point))) / tick_seconds : Vec3(0.0);
    }

    /// A box in the solid's grid that contains all its collision boxes.
    virtual GridBounds bounds() const = 0;
    /// Appends every box that overlaps `range`, and perhaps a few more.
    virtual void add_boxes(const GridBounds& range, std::vector<GridBounds>& boxes) const = 0;
    /// Adds to `contact` what the solid does to a body besides stopping it, such as damage.
    virtual void touch(const WorldBounds& /*body*/, Contact& /*contact*/) const {}
    /// Returns the fluid at a point, with its depth capped at `limit`, or nothing if this solid does not decide that.
    virtual std::optional<FluidSample> fluid_sample(WorldPos point, double limit) const;

private:
    VolumeId id_;
    Pose pose_;
    Pose earlier_;
};

/// A list of solids. In a list of all that a body may meet, the terrain must come first.
using Solids = std::span<const Solid* const>;

/// Returns the solid with that id, or the terrain if there is none.
inline const Solid& solid_or_terrain(Solids solids, VolumeId id) {
    for (const Solid* solid : solids) {
        if (solid->id() == id) return *solid;
    }
    return *solids.front();
}

}  // namespace unmoor
