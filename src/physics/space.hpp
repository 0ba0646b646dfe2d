#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "physics/joints_and_wheels.hpp"
#include "voxel/grid.hpp"

namespace unmoor::physics {

/// Identifies a body. It is never reused within a space.
enum class BodyId : u64 {};

/// m/s².
constexpr double standard_gravity = 9.81;
/// m/s. No body moves faster, and no point of one swings faster about its centre.
constexpr double max_speed = 120.0;
/// rad/s.
constexpr double max_spin = 45.0;

struct MassProperties {
    /// kg.
    double mass = 0.0;
    GridPos center;
    /// About the centre, in the grid's axes.
    Mat3 inertia{0.0};
};

/// A force (N) at the centre of mass and a torque (N·m) about it, in the world's axes.
struct Load {
    Vec3 force{0.0};
    Vec3 torque{0.0};

    UNMOOR_FIELDS(force, torque)
};

struct BodySettings {
    /// Overrides the friction of the body's blocks, if it is set.
    std::optional<float> friction;
    float restitution = 0.1F;
    float linear_damping = 0.05F;
    float angular_damping = 0.1F;
    float gravity_factor = 1.0F;
    /// If true, the body falls through the leaves of the ground.
    bool passes_leaves = false;
};

struct BodyDef {
    /// Gives the shape and the first pose. It must outlive the body, and hold a block that collides.
    const Grid* grid = nullptr;
    MassProperties mass;
    /// The velocity of the centre of mass.
    Velocity velocity;
    Load load;
    bool asleep = false;
    BodySettings settings;
    /// The caller's own id for the body, which `step` hands back.
    VolumeId owner{};
};

struct BodyState {
    VolumeId owner{};
    Pose pose;
    Velocity velocity;
    bool asleep = false;
    /// True while the ground in the body's way is not loaded. The body keeps its velocity until it is.
    bool waiting = false;
    /// True if something that may end the body's rest, such as the loss of its support, has happened since the last
    /// step.
    bool disturbed = false;
};

/// A collision of a body with another body or with the ground.
struct Impact {
    struct Side {
        /// `VolumeId::world` for the ground.
        VolumeId owner{};
        /// The block that was hit, in this side's own grid.
        Cell cell;
        StateId block{};
    };

    /// The lighter side comes first. The ground and driven bodies count as heavier than all others.
    std::array<Side, 2> sides;
    /// The middle of the contact patch, and its corners in order.
    WorldPos point;
    std::vector<WorldPos> outline;
    /// Points out of the second side, toward the first.
    Vec3 normal{0.0};
    /// The closing speed along the normal just before the impact, in m/s.
    double speed = 0.0;
    /// kg: the reduced mass of the two, which against the ground is the body's own.
    double mass = 0.0;
};

struct RailGuide;

/// Limits which contacts are reported as impacts. Each impact counts against the quota of its lighter body.
struct ImpactRules {
    /// The least closing speed (m/s), on top of what gravity adds to a resting body in one substep.
    double min_speed = 1.0;
    /// In one tick a body reports at most its `max_per_tick` hardest impacts, at least `spacing` metres apart.
    size_t max_per_tick = 4;
    double spacing = 2.0;
    /// For `quiet_ticks` afterwards, the body reports only impacts that are `harder` times as fast, or that could break
    /// blocks.
    u64 quiet_ticks = 4;
    double harder = 1.5;
};
constexpr ImpactRules impact_rules;

/// Returns whether `body` is immovable to `pusher`, which runs into it or lies on it. It is called with the bodies'
/// owners during a step, from any thread. A body that is itself moving toward the other gives way all the same.
using ContactRule = std::function<bool(VolumeId body, VolumeId pusher)>;

/// The physics world: rigid bodies made of blocks, on the ground of a voxel world. Use it from one thread.
///
/// The solver works in single precision, so bodies that can touch are kept together in a region with an origin of its
/// own. Regions are made, merged, split and moved as bodies travel; callers see only world positions.
class Space {
public:
    /// `ground` must outlive the space. Results do not depend on `threads`.
    Space(const Volume& ground, int threads);
    ~Space();

    BodyId add(const BodyDef& def);
    /// Removes a body, which must have no joints, and wakes the bodies that it may have held up.
    void remove(BodyId body);
    /// Updates a body after the blocks of its grid have changed inside `changed`. Only the bricks there are rebuilt.
    void reshape(BodyId body, const CellBox& changed, const MassProperties& mass);

    BodyState state(BodyId body) const;
    void set_velocity(BodyId body, const Velocity& velocity);
    void set_settings(BodyId body, const BodySettings& settings);
    /// Sets the downward acceleration, in m/s². A change wakes every body.
    void set_gravity(double gravity);
    /// Without a rule, every body gives way according to its mass.
    void set_contact_rule(ContactRule rule);
    /// A driven body is kinematic: it keeps its velocity whatever it meets.
    void set_driven(BodyId body, bool driven);
    /// Applies a load until the next call. The load persists through sleep, since a floating hull that an impact wakes
    /// must not drop for a step.
    void set_load(BodyId body, const Load& load);
    /// Bodies that touch fall asleep together, once all of them may.
    void allow_sleep(BodyId body, bool allowed);
    void wake(BodyId body);

    /// Joins a body to another, or to the world if `second` is empty. The two wake, wait for ground and sleep together,
    /// and collide only if the settings say so. Remove the joint before removing either body.
    JointHandle join(BodyId first, std::optional<BodyId> second, const std::array<Anchor, 2>& anchors,
                     const JointSettings& settings);
    /// Changes a joint's settings, but not its kind. This and `unjoin` wake both ends.
    void adjust(JointHandle joint, const JointSettings& settings);
    void unjoin(JointHandle joint);
    /// The force (N) on a joint, averaged over about half a second, so that a rope can snap taut without breaking. A
    /// bending moment counts as a force at an arm of one metre.
    double joint_load(JointHandle joint) const;
    /// The force or torque with which a joint's motor, lock or gears pushed along its travel in the latest step. A
    /// rope's pull counts as negative.
    double joint_effort(JointHandle joint) const;
    /// The joints whose load passed their strength in the latest step, each with the owner of one of its bodies.
    const std::vector<std::pair<VolumeId, JointHandle>>& overloaded_joints() const;

    /// Replaces the body's wheels. An empty list removes them.
    void set_wheels(BodyId body, const WheelSet& wheels);
    /// Sets the input of each wheel, until the next call. There must be exactly one input for each wheel.
    void set_wheel_inputs(BodyId body, std::span<const WheelInput> orders);
    /// Returns the state of each wheel after the latest step.
    std::vector<WheelState> wheels(BodyId body) const;

    /// Replaces what holds the body on rails, and wakes nothing. A guide ends with its body or its carrier.
    void set_rail_guides(BodyId body, std::span<const RailGuide> guides);
    /// The force (N) of each guide's motor at the end of the latest step.
    std::vector<double> rail_pulls(BodyId body) const;

    /// Call it when blocks of the ground have changed inside `box`. It wakes the bodies there.
    void ground_changed(const CellBox& box);
    /// Call it when more ground has been loaded.
    void ground_arrived();
    /// The ground that a body needs for its next step, and for `lead` seconds more at its present velocity.
    CellBox ground_needed(BodyId body, double lead = 0.0) const;
    /// Returns `ground_needed` for each awake body for which that ground is not all loaded.
    std::vector<CellBox> unloaded_ground(double lead) const;

    /// Returns the awake bodies in order of creation.
    std::vector<BodyState> awake_bodies() const;
    /// Advances one tick. Returns every body that was awake during it, in order of creation.
    std::vector<BodyState> step();
    /// Returns the impacts of the latest step, the fastest first.
    const std::vector<Impact>& impacts() const;

    size_t region_count() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace unmoor::physics
