#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/pose.hpp"

namespace unmoor {

struct FluidSample;
struct Contact;

/// Anything that entities stand on, walk into and are pushed by: boxes in a grid of its own, which moves rigidly. It
/// is seen for one tick, from its pose at the start to its pose at the end.
class Solid {
public:
    Solid(VolumeId id, const Pose& pose, const Pose& earlier) : id_(id), pose_(pose), earlier_(earlier) {}
    virtual ~Solid() = default;
    Solid(const Solid&) = delete;
    Solid& operator=(const Solid&) = delete;

    /// What the footing of a rider names.
    VolumeId id() const { return id_; }
    const Pose& pose() const { return pose_; }
    const Pose& earlier() const { return earlier_; }
    bool moved() const { return pose_ != earlier_; }
    /// Where the point of it that was there at the start of the tick is now.
    WorldPos carried(WorldPos point) const { return moved() ? pose_.to_world(earlier_.to_grid(point)) : point; }
    /// Of the point of it that is there now, in m/s.
    Vec3 velocity_at(WorldPos point) const {
        return moved() ? (point - earlier_.to_world(pose_.to_grid(point))) / tick_seconds : Vec3(0.0);
    }

    /// Holds all its boxes.
    virtual GridBounds bounds() const = 0;
    /// Appends every box that overlaps `range`, and perhaps a few more.
    virtual void add_boxes(const GridBounds& range, std::vector<GridBounds>& boxes) const = 0;
    /// Adds what it does to a body besides stopping it.
    virtual void touch(const WorldBounds& /*body*/, Contact& /*contact*/) const {}
    /// The fluid at a point, if that is for it to say, with its depth up to `limit`.
    virtual std::optional<FluidSample> fluid_sample(WorldPos point, double limit) const;

private:
    VolumeId id_;
    Pose pose_;
    Pose earlier_;
};

/// Where they are all that a body may meet, the terrain comes first.
using Solids = std::span<const Solid* const>;

/// The terrain, if none has that id.
inline const Solid& solid_named(Solids solids, VolumeId id) {
    for (const Solid* solid : solids) {
        if (solid->id() == id) return *solid;
    }
    return *solids.front();
}

}  // namespace unmoor
