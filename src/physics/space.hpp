#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "physics/fittings.hpp"
#include "voxel/grid.hpp"

namespace unmoor::physics {

/// Never reused within a space.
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

/// Newtons at the centre of mass, and newton metres about it, in the world's axes.
struct Load {
    Vec3 force{0.0};
    Vec3 torque{0.0};

    UNMOOR_FIELDS(force, torque)
};

struct BodySettings {
    /// Without one, that of each block. The slipperier side of a contact decides.
    std::optional<float> friction;
    float restitution = 0.1F;
    float linear_damping = 0.05F;
    float angular_damping = 0.1F;
    float gravity_factor = 1.0F;
    /// The leaves of the ground do not stop it.
    bool passes_leaves = false;
};

struct BodyDef {
    /// Gives the shape and the first pose. It must outlive the body, and hold a block that collides.
    const Grid* grid = nullptr;
    MassProperties mass;
    /// Of the centre of mass.
    Velocity velocity;
    Load load;
    bool asleep = false;
    BodySettings settings;
    /// The caller's own name for the body, handed back by `step`.
    VolumeId owner{};
};

struct BodyState {
    VolumeId owner{};
    Pose pose;
    Velocity velocity;
    bool asleep = false;
    /// The ground in its way is not loaded. It keeps its velocity until it is.
    bool waiting = false;
    /// Something that may end its rest has happened since the last step, such as the loss of its support.
    bool disturbed = false;
};

/// A body has struck another, or the ground.
struct Impact {
    struct Side {
        /// `VolumeId::world` for the ground.
        VolumeId owner{};
        /// The block that took the blow, in that side's own grid.
        Cell cell;
        StateId block{};
    };

    /// The lighter first. The ground and driven bodies count as heavier than all others.
    std::array<Side, 2> sides;
    /// The middle of the patch that struck, and its corners in order.
    WorldPos point;
    std::vector<WorldPos> outline;
    /// Out of the second side, toward the first.
    Vec3 normal{0.0};
    /// m/s along the normal, just before the blow.
    double speed = 0.0;
    /// kg: the reduced mass of the two, which against the ground is the body's own.
    double mass = 0.0;
};

/// Which contacts are reported. Each counts against its lighter body.
struct ImpactRules {
    /// m/s, beyond what gravity adds to a resting body in one step.
    double min_speed = 1.0;
    /// In one tick a body reports its hardest few, and those at least so many metres apart.
    size_t max_per_tick = 4;
    double spacing = 2.0;
    /// For so many ticks afterwards, it reports only a blow that is so many times faster.
    u64 quiet_ticks = 4;
    double harder = 1.5;
};
constexpr ImpactRules impact_rules;

/// Whether one body stands fast against another that runs into it or lies on it. It is given their owners, from any
/// thread, during a step. A body that is itself moving toward the other gives way all the same.
using ContactRule = std::function<bool(VolumeId body, VolumeId pusher)>;

/// Rigid bodies made of blocks, on the ground of a world. Use it from one thread.
///
/// The solver works in single precision, so bodies that can touch are kept together in a region with an origin
/// of its own. Regions are made, merged, parted and moved as bodies travel; callers see only world positions.
class Space {
public:
    /// `ground` must outlive the space. Results do not depend on `threads`.
    Space(const Volume& ground, int threads);
    ~Space();

    BodyId add(const BodyDef& def);
    /// Wakes what it may have held up.
    void remove(BodyId body);
    /// The blocks of the body's grid changed inside `changed`. Only the bricks there are rebuilt.
    void reshape(BodyId body, const CellBox& changed, const MassProperties& mass);

    BodyState state(BodyId body) const;
    void set_velocity(BodyId body, const Velocity& velocity);
    void set_settings(BodyId body, const BodySettings& settings);
    /// Downward, in m/s². A change wakes every body.
    void set_gravity(double gravity);
    /// Without one, every body gives way by its mass.
    void set_contact_rule(ContactRule rule);
    /// A driven body keeps its velocity whatever it meets.
    void set_driven(BodyId body, bool driven);
    /// It holds until the next call, also through sleep: a hull that a blow wakes must not drop for a step.
    void set_load(BodyId body, const Load& load);
    /// Bodies that touch fall asleep together, once all of them may.
    void allow_sleep(BodyId body, bool allowed);
    void wake(BodyId body);

    /// Joins a body to another, or with none to the world. The two do not collide, and they wake, wait and sleep
    /// together.
    /// It ends before either does.
    LinkId join(BodyId first, std::optional<BodyId> second, const std::array<Anchor, 2>& anchors,
                const JointSettings& settings);
    /// The kind stays. Like the next, it wakes both ends.
    void adjust(LinkId link, const JointSettings& settings);
    void unjoin(LinkId link);

    /// Without any, it has no wheels from then on.
    void set_wheels(BodyId body, const Undercarriage& wheels);
    /// One for each wheel. They hold until the next call.
    void order_wheels(BodyId body, std::span<const WheelOrder> orders);
    /// As of the latest step.
    std::vector<WheelState> wheels(BodyId body) const;

    /// Blocks of the ground changed inside `box`. Wakes the bodies there.
    void ground_changed(const CellBox& box);
    /// More ground is loaded.
    void ground_arrived();
    /// The ground that a body needs for its next step, and for `lead` seconds more at its present velocity.
    CellBox ground_needed(BodyId body, double lead = 0.0) const;
    /// The same for each awake body, unless it is loaded.
    std::vector<CellBox> ground_lacking(double lead) const;

    /// In order of creation.
    std::vector<BodyState> awake_bodies() const;
    /// Advances one tick. Returns every body that was awake during it, in order of creation.
    std::vector<BodyState> step();
    /// Those of the latest step, the fastest first.
    const std::vector<Impact>& impacts() const;

    size_t region_count() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace unmoor::physics
