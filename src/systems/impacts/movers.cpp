#include "systems/impacts/movers.hpp"

#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// A bystander that has gained less than this share of the energy spent on blocks keeps it.
constexpr double negligible_gain = 0.01;
/// How far (m) from a group a bystander may be that it touched, besides how far that has flown since.
constexpr double touching_gap = 0.5;

/// Kinetic and potential, in J.
double mechanical_energy(const World& world, const Group& group, const Pose& pose, const Velocity& velocity) {
    const Vec3 spin = glm::conjugate(pose.rotation) * velocity.spin;
    const double rise = (pose.to_world(group.mass.center) - group.center()).y;
    return (group.mass.mass * glm::dot(velocity.linear, velocity.linear) + glm::dot(spin, group.mass.inertia * spin)) /
               2.0 +
           group.mass.mass * world.gravity() * group.kind->body.gravity_factor * rise;
}

/// What a group that has moved in this tick would have gained in it, if it ended with that velocity.
double energy_gained(const World& world, const Group& group, const Velocity& velocity) {
    return mechanical_energy(world, group, group.record.pose, velocity) -
           mechanical_energy(world, group, group.earlier, group.earlier_velocity);
}

}  // namespace

Mover& Movers::operator[](VolumeId id) {
    const auto [entry, is_new] = movers_.try_emplace(id);
    Mover& mover = entry->second;
    if (!is_new) return mover;
    const World& world = world_;
    const Group* group = world.find_group(id);
    mover = {id, world.find_volume(id), group};
    if (!group || group->moved_at != world.record.tick || world.space.state(group->body).waiting) return mover;
    mover.center = group->center();
    mover.velocity = group->earlier_velocity;
    if (group->record.driven) return mover;
    mover.inverse_mass = 1.0 / group->mass.mass;
    mover.inverse_inertia = glm::inverse(group->world_inertia());
    return mover;
}

void Movers::note_exchange(const Mover& a, const Mover& b, double energy) {
    spent_ += energy;
    if (a.inverse_mass == 0.0 || b.inverse_mass == 0.0) return;
    partners_.emplace(a.id, b.id);
    partners_.emplace(b.id, a.id);
}

void Movers::note_breakthrough(const Mover& mover) {
    if (mover.inverse_mass > 0.0) through_.insert(mover.id);
}

void Movers::carry_on() {
    std::set<VolumeId> seen;
    for (const VolumeId id : through_) {
        if (!seen.contains(id)) set_velocities(cluster_of(id, seen));
    }
}

std::vector<const Mover*> Movers::cluster_of(VolumeId first, std::set<VolumeId>& seen) {
    const World& world = world_;
    std::vector<const Mover*> cluster;
    const auto add = [&](VolumeId id) {
        if (const Mover& mover = (*this)[id]; mover.inverse_mass > 0.0 && seen.insert(id).second) {
            cluster.push_back(&mover);
        }
    };
    add(first);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (size_t next = 0; next < cluster.size(); ++next) {
        const Mover& mover = *cluster[next];
        for (auto [each, end] = partners_.equal_range(mover.id); each != end; ++each) add(each->second);
        for (const VolumeId id : groups_joined_to(world, mover.id)) add(id);
        // A bystander that the solver knocked away would have its energy twice over.
        const double reach = touching_gap + glm::length(mover.group->record.velocity.linear) * tick_seconds;
        for (const VolumeId id : world.group_index.near(mover.group->grid.world_bounds().grown(reach))) {
            const Group& other = world.groups.at(id);
            if (other.moved_at != world.record.tick || seen.contains(id)) continue;
            if (energy_gained(world, other, other.record.velocity) > negligible_gain * spent_) add(id);
        }
    }
    return cluster;
}

void Movers::set_velocities(std::span<const Mover* const> cluster) {
    double solved = 0.0;
    double wanted = 0.0;
    for (const Mover* mover : cluster) {
        solved += energy_gained(world_, *mover->group, mover->group->record.velocity);
        wanted += energy_gained(world_, *mover->group, mover->velocity);
    }
    // The groups have risen and turned since they had their earlier velocities, which may now stand for more energy.
    // Energy is convex in velocity, so this blend of the two outcomes makes none.
    const double allowed = std::max(0.0, solved);
    const double share = wanted > allowed ? (allowed - solved) / (wanted - solved) : 1.0;
    for (const Mover* mover : cluster) {
        const Velocity& now = mover->group->record.velocity;
        set_velocity(
            world_, world_.groups.at(mover->id),
            {glm::mix(now.linear, mover->velocity.linear, share), glm::mix(now.spin, mover->velocity.spin, share)});
    }
}

std::vector<VolumeId> groups_joined_to(const World& world, VolumeId id) {
    std::vector<VolumeId> others;
    for (const JointId joint : joints_of(world, id)) {
        for (const JointEnd& end : world.joints.all.at(joint).record.ends) {
            if (end.volume != id && world.find_group(end.volume)) others.push_back(end.volume);
        }
    }
    return others;
}

}  // namespace unmoor
