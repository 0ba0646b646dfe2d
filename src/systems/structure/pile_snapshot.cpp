#include "systems/structure/pile_snapshot.hpp"

#include "systems/structure/footings.hpp"
#include "world/access.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// A pile is followed until it has so many bodies, which keeps a snapshot to about a millisecond.
constexpr size_t max_pile_bodies = 1024;
/// A rope is taut if its ends are no more than this (m) nearer than its length.
constexpr double taut_slack = 0.25;

WorldBounds around_both(const WorldBounds& a, const WorldBounds& b) {
    return {WorldPos(glm::min(a.min.xyz, b.min.xyz)), WorldPos(glm::max(a.max.xyz, b.max.xyz))};
}

/// Where the groups are that can rest on those bounds, on wheels too.
WorldBounds reach_over(const WorldBounds& bounds) {
    return bounds.grown(0.5).swept({0.0, Footings::wheel_reach, 0.0});
}

bool passes_weight_on(const World& world, const Group& group) {
    return !group.record.driven && !group.held && !facts_of(world, group).floats;
}

bool is_on_wheels(const World& world, const Group& group) {
    const std::vector<physics::WheelState> wheels = world.space.wheels(group.body);
    // What stands clear of the ground without wheels is on rails.
    if (wheels.empty()) return facts_of(world, group).clearance > 0.0;
    // One that has slept since it was loaded has not yet felt for the ground.
    return group.record.asleep || std::ranges::any_of(wheels, &physics::WheelState::grounded);
}

class PileSnapshot {
public:
    PileSnapshot(const World& world, VolumeId build, const WorldBounds& bounds)
        : world_(world), build_(build), bounds_(bounds) {
        if (const Group* group = world.find_group(build)) add_body(*group, !passes_weight_on(world, *group));
    }

    void add_supports() {
        for (const VolumeId id : world_.group_index.near(bounds_.grown(0.5))) {
            if (!taken_.contains(id)) add_body(world_.groups.at(id), true);
        }
    }

    /// Grows the bounds over all that may bear on what is within them.
    void add_loads() {
        if (build_ != VolumeId::world) add_joints(build_);
        if (build_ == VolumeId::world) {
            for (const JointId id : joints_of(world_, build_)) {
                const auto is_within = [&](const JointEnd& end) {
                    return end.volume == build_ && bounds_.grown(0.5).contains(position_of(world_, end));
                };
                if (std::ranges::any_of(world_.joints.all.at(id).record.ends, is_within)) add_joint_and_ends(id);
            }
        }
        size_t followed = 0;
        for (size_t before = ~size_t{0}; before != pile_.bodies.size();) {
            before = pile_.bodies.size();
            const double bottom = bounds_.min.xyz.y;
            for (const VolumeId id : world_.group_index.near(reach_over(bounds_))) {
                const Group& group = world_.groups.at(id);
                if (group.grid.world_bounds().max.xyz.y > bottom + Footings::resting_gap) add_load(group);
            }
            for (; followed < pile_.bodies.size(); ++followed) {
                if (!pile_.bodies[followed].is_fixed) add_joints(pile_.bodies[followed].id);
            }
        }
    }

    LoadPile take() {
        pile_.ground = world_.terrain.snapshot(cells_of(bounds_.grown(Footings::wheel_reach)));
        return std::move(pile_);
    }

private:
    void add_body(const Group& group, bool is_fixed) {
        const double pull = world_.gravity() * group.kind->body.gravity_factor;
        taken_.insert(group.record.id);
        pile_.bodies.push_back({group.record.id, group.grid,
                                (group.mass.mass * pull - group.record.load.force.y) / physics::standard_gravity,
                                group.center(), is_on_wheels(world_, group), is_fixed});
    }

    void add_load(const Group& group) {
        if (taken_.contains(group.record.id) || pile_.bodies.size() >= max_pile_bodies) return;
        const bool weighs = passes_weight_on(world_, group);
        add_body(group, !weighs);
        if (!weighs) return;
        if (!may_harm_build(group)) pile_.bodies.back().weight = 0.0;
        bounds_ = around_both(bounds_, group.grid.world_bounds());
    }

    void add_joints(VolumeId volume) {
        for (const JointId id : joints_of(world_, volume)) add_joint_and_ends(id);
    }

    void add_joint_and_ends(JointId id) {
        if (!joints_.insert(id).second) return;
        const LiveJoint& live = world_.joints.all.at(id);
        const physics::JointSettings& settings = live.record.settings;
        if (settings.kind == physics::JointKind::gear) return;
        PileJoint joint{.only_pulls = is_line(settings.kind)};
        for (size_t side = 0; side < 2; ++side) {
            const JointEnd& end = live.record.ends[side];
            joint.volumes[side] = end.volume;
            joint.points[side] = position_of(world_, end);
            joint.cells[side] = end.block.value_or(cell_of(end.anchor.point));
        }
        const Vec3 line = joint.points[1] - joint.points[0];
        if (joint.only_pulls && glm::length(line) < settings.length - taut_slack) return;
        if (joint.only_pulls) {
            const double steepness = std::abs(line.y) / std::max(glm::length(line), 1e-3);
            joint.lift = world_.space.joint_load(live.link) * steepness / physics::standard_gravity;
        }
        pile_.joints.push_back(joint);
        for (const VolumeId volume : joint.volumes) {
            if (const Group* group = world_.find_group(volume)) add_load(*group);
        }
    }

    /// As with a blow, a group that nobody is handling acts by accident, and then does only what its owner could.
    bool may_harm_build(const Group& load) const {
        if (world_.players.empty()) return true;
        const std::string handler = handler_of(world_, load);
        const std::string& owner = load.record.ownership.owner;
        const Pose& pose = world_.pose_of(build_);
        const auto may_harm = [&](WorldPos point) {
            const auto may_act = [&](const std::string& name) {
                return may_change(world_, {name}, build_, cell_of(pose.to_grid(point)), Access::harm);
            };
            return handler.empty() ? may_act("") && (owner.empty() || may_act(owner)) : may_act(handler);
        };
        // It bears somewhere under itself, or at the far end of a joint.
        const auto [min, max] = load.grid.world_bounds().grown(-0.1);
        std::vector<WorldPos> points{
            load.center(), min, max, {min.xyz.x, min.xyz.y, max.xyz.z}, {max.xyz.x, min.xyz.y, min.xyz.z}};
        for (const JointId id : joints_of(world_, load.record.id)) {
            for (const JointEnd& end : world_.joints.all.at(id).record.ends) points.push_back(position_of(world_, end));
        }
        return std::ranges::all_of(points, may_harm);
    }

    const World& world_;
    VolumeId build_;
    WorldBounds bounds_;
    LoadPile pile_;
    std::set<VolumeId> taken_;
    std::set<JointId> joints_;
};

}  // namespace

LoadPile pile_around(const World& world, VolumeId build, const WorldBounds& bounds) {
    PileSnapshot snapshot(world, build, bounds);
    snapshot.add_loads();
    snapshot.add_supports();
    return snapshot.take();
}

LoadPile supports_around(const World& world, VolumeId build, const WorldBounds& bounds) {
    PileSnapshot snapshot(world, build, bounds);
    snapshot.add_supports();
    return snapshot.take();
}

bool may_carry_loads(const World& world, const Group& group) {
    const VolumeId id = group.record.id;
    if (pooled_mass_of(group.grid) > 0.0 || !joints_of(world, id).empty()) return true;
    return std::ranges::any_of(world.group_index.near(reach_over(group.grid.world_bounds())), [&](VolumeId other) {
        return other != id && passes_weight_on(world, world.groups.at(other));
    });
}

}  // namespace unmoor
