#pragma once

#include <map>

#include "physics/body.hpp"

namespace unmoor::physics {

/// All the bodies that joints lead to from one, itself first.
std::vector<Body*> machine_of(Body& body);

/// Keeps Jolt's constraints in step with joints and wheels. Those of a machine are all dropped when a body of it
/// changes its shape or its region, and are made again before the next step.
class Linkage {
public:
    LinkId add(const Link& link);
    Link& operator[](LinkId id) { return links_.at(id); }
    void adjust(Link& link, const JointSettings& settings);
    void remove(LinkId id);

    /// Call it before a body leaves its region, or its centre of mass, its joints or its wheels change.
    void unbind(Body& body);
    /// The same for one that is about to go, and has no joints.
    void forget(Body& body);
    /// `gather` brings a body's machine into one region.
    void bind_all(const Volume& ground, const std::function<void(Body&)>& gather);

private:
    u64 last_id_ = 0;
    std::map<LinkId, Link> links_;
    std::map<BodyId, Body*> unbound_;
};

}  // namespace unmoor::physics
