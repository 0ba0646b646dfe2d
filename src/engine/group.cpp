#include "engine/simulation.hpp"
#include "world/groups.hpp"
#include "world/moor.hpp"

namespace unmoor::engine {
namespace {

/// N·s: more than the heaviest group needs to reach its top speed.
constexpr double max_impulse = 1e15;

unmoor::Group& body_of(const Group& group) {
    return Simulation::of(group).group(group.id());
}

}  // namespace

bool Group::alive() const {
    const std::shared_ptr<Simulation> simulation = simulation_.lock();
    return simulation && simulation->world && simulation->world->has_volume(VolumeId{id_});
}

std::string Group::kind() const {
    return body_of(*this).record.kind;
}

std::int64_t Group::block_count() const {
    return body_of(*this).grid.block_count();
}

double Group::mass() const {
    return body_of(*this).mass.mass;
}

bool Group::asleep() const {
    return Simulation::of(*this).world->space.state(body_of(*this).body).asleep;
}

Vec3 Group::center() const {
    return outward(body_of(*this).center().xyz);
}

Rotation Group::rotation() const {
    const Quat turn = body_of(*this).record.pose.rotation;
    return {turn.x, turn.y, turn.z, turn.w};
}

Vec3 Group::to_world(Vec3 point) const {
    return outward(body_of(*this).record.pose.to_world(GridPos(inward(point, "a point"))).xyz);
}

Vec3 Group::to_local(Vec3 point) const {
    return outward(body_of(*this).record.pose.to_grid(WorldPos(inward(point, "a point"))).xyz);
}

Velocity Group::velocity() const {
    const unmoor::Velocity& now = body_of(*this).record.velocity;
    return {outward(now.linear), outward(now.spin)};
}

void Group::set_velocity(const Velocity& velocity) {
    unmoor::set_velocity(Simulation::of(*this).editable(), body_of(*this), inward(velocity));
}

void Group::push(Vec3 impulse) {
    push(impulse, center());
}

void Group::push(Vec3 impulse, Vec3 at) {
    apply_impulse(Simulation::of(*this).editable(), body_of(*this), inward(impulse, "an impulse", max_impulse),
                  WorldPos(inward(at, "a point")));
}

void Group::moor() {
    must(unmoor::moor(Simulation::of(*this).editable(), body_of(*this).record.id));
}

void Group::remove() {
    remove_group(Simulation::of(*this).editable(), body_of(*this).record.id);
}

}  // namespace unmoor::engine
