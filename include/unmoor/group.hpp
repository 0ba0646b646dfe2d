#pragma once

#include <cstdint>
#include <string>

#include "unmoor/volume.hpp"

namespace unmoor::engine {

/// Names blocks that move as one rigid body. It is cheap to copy and owns nothing. Once the group or its world is gone,
/// every call but `id` and `alive` throws.
class Group : public Volume {
public:
    /// It lasts across saves, and its world never uses it again.
    std::uint64_t id() const { return id_; }
    bool alive() const;

    std::string kind() const;
    std::int64_t block_count() const;
    /// kg.
    double mass() const;
    bool asleep() const;

    /// The centre of mass, in the world.
    Vec3 center() const;
    Rotation rotation() const;
    /// From its grid to the world, and back.
    Vec3 to_world(Vec3 point) const;
    Vec3 to_local(Vec3 point) const;

    Velocity velocity() const;
    /// It is capped at 120 m/s.
    void set_velocity(const Velocity& velocity);
    /// N·s, at the centre of mass or at a point of the world.
    void push(Vec3 impulse);
    void push(Vec3 impulse, Vec3 at);

    /// Sets it back into the world, upright, at the nearest whole position and quarter turn. It throws if something is
    /// in the way.
    void moor();
    void remove();

private:
    friend struct Simulation;
    explicit Group(Volume volume) : Volume(std::move(volume)) {}
};

}  // namespace unmoor::engine
