#include "physics/mechanism.hpp"

#include <Jolt/Physics/LargeIslandSplitter.h>
#include <map>
#include <numeric>

#include "physics/convert.hpp"
#include "physics/region.hpp"
#include "physics/row_solver.hpp"

namespace unmoor::physics {
namespace {

/// The cost grows with the cube of this. A larger machine is several mechanisms, which take turns as Jolt's joints do.
constexpr size_t most_mechanism_joints = 16;
constexpr JPH::uint mechanism_velocity_steps = 24;
constexpr JPH::uint mechanism_position_steps = 4;
/// Every joint holds five rows and drives one.
constexpr size_t held_rows_per_joint = 5;
/// A joint that closes a loop may repeat what others hold. Its rows give by this share, which later steps make up.
constexpr double loop_give = 1e-4;
constexpr double tree_give = 1e-11;
/// Metres or radians: the error that is left alone, and the most that one step corrects along a joint and in all.
constexpr double harmless_error = 1e-4;
constexpr double most_travel_correction = 0.01;
constexpr double most_correction = 0.1;
constexpr double harmless_speed = 1e-5;

/// A body as it is in this substep.
struct MechanismMember {
    JPH::Body* solid = nullptr;
    Vec3 center{0.0};
    Quat rotation{1, 0, 0, 0};
    /// Both are 0 for what does not give way.
    double inverse_mass = 0.0;
    Mat3 inverse_inertia{0.0};
    Velocity motion;
};

/// How one body's motion counts toward a row's speed.
struct RowTerm {
    size_t member = 0;
    Vec3 linear{0.0};
    Vec3 angular{0.0};
    /// The motion that a unit impulse along the row gives the body.
    Velocity response;
};

struct MechanismRow {
    std::array<RowTerm, 4> terms;
    size_t count = 0;
    /// How far a held row is off, or a driven one has travelled.
    double offset = 0.0;
    bool closes_loop = false;
};

struct MechanismJoint {
    BodyJoint* joint = nullptr;
    std::array<size_t, 2> members{};
    /// From the centres of mass, in the bodies' axes.
    std::array<Vec3, 2> arms{};
    bool closes_loop = false;
    /// For gears: what the two wheels are hinged to.
    std::array<size_t, 2> carriers{};
};

/// The hinge that one wheel of a pair of gears turns on, or null.
const BodyJoint* hinge_of_wheel(const BodyJoint& gears, size_t side) {
    const Body* wheel = gears.bodies[side];
    if (!wheel) return nullptr;
    const auto found = std::ranges::find_if(wheel->joints, [&](const BodyJoint* joint) {
        return joint->settings.kind == JointKind::hinge &&
               glm::length(joint->anchors[joint->side_of(wheel)].point - gears.anchors[side].point) < 1e-3;
    });
    return found == wheel->joints.end() ? nullptr : *found;
}

/// What a joint's drive, spring and limits ask of its speed in a substep. `give` is its inverse effective mass.
DrivenRow speed_row(const JointSettings& settings, double travel, double give, double seconds) {
    if (settings.kind == JointKind::weld) return {.low = 0.0, .high = 0.0};
    DrivenRow row;
    if (settings.has_limits()) {
        row.low = std::min(0.0, (settings.limits().first - travel) / seconds);
        row.high = std::max(0.0, (settings.limits().second - travel) / seconds);
    }
    if (settings.locks) {
        row.low = std::max(row.low, std::min(0.0, settings.speed));
        row.high = std::min(row.high, std::max(0.0, settings.speed));
    }
    if (settings.stiffness > 0.0 && !settings.locks && give > 0.0) {
        const double damping = 2.0 * settings.damping * std::sqrt(settings.stiffness / give);
        row.softness = 1.0 / (seconds * (damping + seconds * settings.stiffness));
        row.wanted = settings.stiffness * (settings.rest - travel) * seconds * row.softness;
        row.most = std::numeric_limits<double>::infinity();
    } else {
        row.wanted = std::clamp(settings.speed, row.low, row.high);
        row.most = settings.torque * seconds;
    }
    return row;
}

/// The same for the move that puts a joint back where it belongs.
DrivenRow shift_row(const JointSettings& settings, double travel) {
    if (settings.kind == JointKind::weld) return {.low = -travel, .high = -travel};
    if (settings.locks) {
        const double off = settings.speed == 0.0 ? settings.way_between(travel, settings.rest) : 0.0;
        const double shift = std::clamp(off, -most_travel_correction, most_travel_correction);
        return {.low = shift, .high = shift};
    }
    if (!settings.has_limits()) return {};
    return {.low = std::min(settings.limits().first - travel, most_travel_correction),
            .high = std::max(settings.limits().second - travel, -most_travel_correction)};
}

class Mechanism {
public:
    explicit Mechanism(std::span<BodyJoint* const> joints) : region_(*joints[0]->bodies[0]->region) {
        for (BodyJoint* joint : joints) {
            MechanismJoint made{joint};
            for (const size_t side : {0, 1}) {
                const Body* body = joint->bodies[side];
                made.members[side] = member_for(body);
                made.arms[side] =
                    joint->anchors[side].point.xyz - (body ? body->def.mass.center.xyz : region_.origin().xyz);
                if (const BodyJoint* hinge =
                        joint->settings.kind == JointKind::gear ? hinge_of_wheel(*joint, side) : nullptr) {
                    made.carriers[side] = member_for(hinge->other_than(body));
                }
            }
            (joint->settings.kind == JointKind::gear ? gears_ : joints_).push_back(made);
        }
        find_loops();
    }

    JPH::Body& solid_of(const Body* body) const { return body ? region_.jolt_body(*body) : JPH::Body::sFixedToWorld; }
    bool is_awake() const {
        return std::ranges::any_of(members_, [](const MechanismMember& each) { return each.solid->IsActive(); });
    }

    void begin_substep(double seconds) {
        measure();
        factor();
        for (size_t index = 0; index < joints_.size(); ++index) {
            const size_t row = held_rows() + index;
            driven_[index] =
                speed_row(joints_[index].joint->settings, rows_[row].offset, solver_.at(row, row), seconds);
        }
        impulses_.assign(rows_.size(), 0.0);
    }

    bool solve_speeds() {
        for (MechanismMember& member : members_) {
            member.motion = {from_jolt(member.solid->GetLinearVelocity()),
                             from_jolt(member.solid->GetAngularVelocity())};
        }
        for (size_t index = 0; index < rows_.size(); ++index) {
            values_[index] = 0.0;
            for (const RowTerm& term : std::span(rows_[index].terms.data(), rows_[index].count)) {
                const Velocity& motion = members_[term.member].motion;
                values_[index] += glm::dot(term.linear, motion.linear) + glm::dot(term.angular, motion.spin);
            }
        }
        const double change = solve();
        for (const MechanismMember& member : members_) {
            if (member.inverse_mass == 0.0) continue;
            member.solid->GetMotionProperties()->AddLinearVelocityStep(to_jolt(member.motion.linear));
            member.solid->GetMotionProperties()->AddAngularVelocityStep(to_jolt(member.motion.spin));
        }
        note_impulses();
        return change > harmless_speed;
    }

    bool solve_positions() {
        measure();
        double worst = 0.0;
        for (size_t index = 0; index < rows_.size(); ++index) {
            values_[index] = index < held_rows() ? rows_[index].offset : 0.0;
            worst = std::max(worst, std::abs(values_[index]));
        }
        for (size_t index = 0; index < joints_.size(); ++index) {
            driven_[index] = shift_row(joints_[index].joint->settings, rows_[held_rows() + index].offset);
            worst = std::max({worst, driven_[index].low, -driven_[index].high});
        }
        if (worst < harmless_error) return false;
        factor();
        const double share = most_correction / std::max(solve(), most_correction);
        for (const MechanismMember& member : members_) {
            if (member.inverse_mass == 0.0) continue;
            member.solid->AddPositionStep(to_jolt(member.motion.linear * share));
            member.solid->AddRotationStep(to_jolt(member.motion.spin * share));
        }
        return true;
    }

private:
    size_t held_rows() const { return held_rows_per_joint * joints_.size() + gears_.size(); }

    /// What is driven counts as the world does in a loop, since neither gives way.
    size_t member_for(const Body* body) {
        JPH::Body* solid = &solid_of(body);
        const auto found = std::ranges::find(members_, solid, &MechanismMember::solid);
        if (found != members_.end()) return static_cast<size_t>(found - members_.begin());
        members_.push_back({solid});
        sets_.push_back(!body || body->driven ? 0 : members_.size());
        return members_.size() - 1;
    }

    void find_loops() {
        for (MechanismJoint& each : joints_) {
            const size_t first = sets_[each.members[0]];
            const size_t second = sets_[each.members[1]];
            each.closes_loop = first == second;
            std::ranges::replace(sets_, first, second);
        }
        // Joints between the same two bodies all give, so that they share a load which the first would bear alone.
        for (MechanismJoint& each : joints_) {
            each.closes_loop |= std::ranges::any_of(joints_, [&](const MechanismJoint& other) {
                return &other != &each && std::ranges::is_permutation(other.members, each.members);
            });
        }
    }

    void add_term(MechanismRow& row, size_t member, Vec3 linear, Vec3 angular) const {
        const MechanismMember& body = members_[member];
        row.terms[row.count++] = {
            member, linear, angular, {linear * body.inverse_mass, body.inverse_inertia * angular}};
    }

    void measure_joint(size_t index) {
        const MechanismJoint& each = joints_[index];
        const MechanismMember& part = members_[each.members[0]];
        const MechanismMember& base = members_[each.members[1]];
        const auto& [own, other] = each.joint->anchors;
        const Vec3 point = part.center + part.rotation * each.arms[0];
        const Vec3 apart = point - base.center - base.rotation * each.arms[1];
        const Vec3 axis = base.rotation * other.axis;
        const Vec3 normal = base.rotation * other.normal;
        const Vec3 across = glm::cross(axis, normal);
        const auto sliding = [&](Vec3 way) {
            MechanismRow row{.offset = glm::dot(apart, way), .closes_loop = each.closes_loop};
            add_term(row, each.members[0], way, glm::cross(point - part.center, way));
            add_term(row, each.members[1], -way, glm::cross(way, point - base.center));
            return row;
        };
        const auto turning = [&](Vec3 way, double offset) {
            MechanismRow row{.offset = offset, .closes_loop = each.closes_loop};
            add_term(row, each.members[0], Vec3(0.0), way);
            add_term(row, each.members[1], Vec3(0.0), -way);
            return row;
        };
        const Vec3 lean = glm::cross(axis, part.rotation * own.axis);
        const Vec3 turned = part.rotation * own.normal;
        const double angle = std::atan2(glm::dot(turned, across), glm::dot(turned, normal));
        const JointSettings& settings = each.joint->settings;
        const bool slides = settings.kind == JointKind::slider;
        MechanismRow* held = &rows_[held_rows_per_joint * index];
        held[0] = sliding(normal);
        held[1] = sliding(across);
        held[2] = slides ? turning(axis, angle) : sliding(axis);
        held[3] = turning(normal, glm::dot(lean, normal));
        held[4] = turning(across, glm::dot(lean, across));
        rows_[held_rows() + index] = slides ? sliding(axis) : turning(axis, settings.unwrapped(angle));
    }

    void measure() {
        for (MechanismMember& member : members_) {
            const JPH::Body& solid = *member.solid;
            member = {member.solid, from_jolt(solid.GetCenterOfMassPosition()), from_jolt(solid.GetRotation())};
            if (!solid.IsDynamic() || !solid.IsActive()) continue;
            member.inverse_mass = solid.GetMotionProperties()->GetInverseMass();
            const JPH::Mat44 inverse = solid.GetInverseInertia();
            const Mat3 rough(from_jolt(inverse.GetColumn3(0)), from_jolt(inverse.GetColumn3(1)),
                             from_jolt(inverse.GetColumn3(2)));
            member.inverse_inertia = (rough + glm::transpose(rough)) * 0.5;
        }
        rows_.resize(held_rows() + joints_.size());
        values_.resize(rows_.size());
        driven_.resize(joints_.size());
        for (size_t index = 0; index < joints_.size(); ++index) measure_joint(index);
        for (size_t index = 0; index < gears_.size(); ++index) {
            const MechanismJoint& each = gears_[index];
            MechanismRow& row = rows_[held_rows_per_joint * joints_.size() + index] = {.closes_loop = true};
            for (const size_t side : {0, 1}) {
                const Vec3 way = members_[each.members[side]].rotation * each.joint->anchors[side].axis *
                                 (side == 0 ? -each.joint->settings.ratio : 1.0);
                add_term(row, each.members[side], Vec3(0.0), way);
                add_term(row, each.carriers[side], Vec3(0.0), -way);
            }
        }
    }

    void factor() {
        solver_.reset(rows_.size(), held_rows());
        for (size_t first = 0; first < rows_.size(); ++first) {
            for (size_t second = 0; second <= first; ++second) {
                double sum = 0.0;
                for (const RowTerm& own : std::span(rows_[first].terms.data(), rows_[first].count)) {
                    for (const RowTerm& other : std::span(rows_[second].terms.data(), rows_[second].count)) {
                        if (own.member != other.member) continue;
                        sum += glm::dot(own.linear, other.response.linear) + glm::dot(own.angular, other.response.spin);
                    }
                }
                solver_.at(first, second) = solver_.at(second, first) = sum;
            }
            solver_.at(first, first) *= 1.0 + (rows_[first].closes_loop ? loop_give : tree_give);
        }
        solver_.factor();
    }

    /// Leaves the impulses in `values_`, and in each member the motion that they add. Returns the greatest of those.
    double solve() {
        solver_.solve(values_, driven_);
        for (MechanismMember& member : members_) member.motion = {};
        for (size_t index = 0; index < rows_.size(); ++index) {
            for (const RowTerm& term : std::span(rows_[index].terms.data(), rows_[index].count)) {
                members_[term.member].motion.linear += term.response.linear * values_[index];
                members_[term.member].motion.spin += term.response.spin * values_[index];
            }
        }
        double most = 0.0;
        for (const MechanismMember& member : members_) {
            most = std::max({most, glm::length(member.motion.linear), glm::length(member.motion.spin)});
        }
        return most;
    }

    void note_impulses() {
        for (size_t index = 0; index < rows_.size(); ++index) impulses_[index] += values_[index];
        for (size_t index = 0; index < joints_.size(); ++index) {
            BodyJoint& joint = *joints_[index].joint;
            const double* held = &impulses_[held_rows_per_joint * index];
            joint.drive_impulse = driven_[index].impulse;
            const bool slides = joint.settings.kind == JointKind::slider;
            const double twist = joint.settings.kind == JointKind::weld ? joint.drive_impulse : 0.0;
            joint.held_impulse = std::max(std::hypot(held[0], held[1], slides ? joint.drive_impulse : held[2]),
                                          std::hypot(held[3], held[4], slides ? held[2] : twist));
        }
        for (size_t index = 0; index < gears_.size(); ++index) {
            gears_[index].joint->drive_impulse = impulses_[held_rows_per_joint * joints_.size() + index];
        }
    }

    Region& region_;
    std::vector<MechanismMember> members_;
    /// For each member, a number that it shares with all that joints connect it to.
    std::vector<size_t> sets_;
    std::vector<MechanismJoint> joints_;
    std::vector<MechanismJoint> gears_;
    /// The held rows of the joints, one for each pair of gears, and then the driven row of each joint.
    std::vector<MechanismRow> rows_;
    std::vector<DrivenRow> driven_;
    std::vector<double> values_;
    std::vector<double> impulses_;
    RowSolver solver_;
};

/// Stands for one joint in Jolt, so that its bodies wake and are solved together. The first of a mechanism does the
/// work of all.
class MechanismLink final : public JPH::TwoBodyConstraint {
public:
    struct Settings final : JPH::TwoBodyConstraintSettings {
        JPH::TwoBodyConstraint* Create(JPH::Body& first, JPH::Body& second) const override {
            return new MechanismLink(first, second, *this);
        }

        std::shared_ptr<Mechanism> mechanism;
        bool leads = false;
    };

    MechanismLink(JPH::Body& first, JPH::Body& second, const Settings& settings)
        : TwoBodyConstraint(first, second, settings), mechanism_(settings.mechanism), leads_(settings.leads) {}

    bool IsActive() const override { return (mBody1->IsDynamic() || mBody2->IsDynamic()) && mechanism_->is_awake(); }
    /// It writes to more bodies than its own two, so nothing of its island may run beside it.
    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter& /*splitter*/) const override {
        return JPH::LargeIslandSplitter::cNonParallelSplitIdx;
    }
    /// Bodies are still being woken while this runs, so the setup waits for the warm start.
    void SetupVelocityConstraint(float seconds) override { seconds_ = seconds; }
    void WarmStartVelocityConstraint(float /*ratio*/) override {
        if (!leads_) return;
        mechanism_->begin_substep(seconds_);
    }
    bool SolveVelocityConstraint(float /*seconds*/) override { return leads_ && mechanism_->solve_speeds(); }
    bool SolvePositionConstraint(float /*seconds*/, float /*baumgarte*/) override {
        return leads_ && mechanism_->solve_positions();
    }
    void ResetWarmStart() override {}
    void NotifyShapeChanged(const JPH::BodyID& /*body*/, JPH::Vec3Arg /*shift*/) override {}
    JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User2; }
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override { return new Settings; }
    JPH::Mat44 GetConstraintToBody1Matrix() const override { return JPH::Mat44::sIdentity(); }
    JPH::Mat44 GetConstraintToBody2Matrix() const override { return JPH::Mat44::sIdentity(); }

private:
    std::shared_ptr<Mechanism> mechanism_;
    bool leads_;
    float seconds_ = 0.0F;
};

bool fits_mechanism(const BodyJoint& joint) {
    const JointKind kind = joint.settings.kind;
    if (joint.is_in_mechanism) return false;
    if (kind == JointKind::gear) return hinge_of_wheel(joint, 0) && hinge_of_wheel(joint, 1);
    return kind == JointKind::weld || kind == JointKind::hinge || kind == JointKind::slider;
}

/// The joints nearest to one. It does not pass through a driven body, which does not hold an island together.
std::vector<BodyJoint*> gather_mechanism(BodyJoint& first) {
    std::vector<BodyJoint*> joints{&first};
    first.is_in_mechanism = true;
    for (size_t next = 0; next < joints.size(); ++next) {
        for (const Body* body : joints[next]->bodies) {
            if (!body || body->driven) continue;
            for (BodyJoint* joint : body->joints) {
                if (joints.size() == most_mechanism_joints || !fits_mechanism(*joint)) continue;
                joint->is_in_mechanism = true;
                joints.push_back(joint);
            }
        }
    }
    return joints;
}

/// Marks the bodies that guided joints connect with one.
void mark_guided(Body& first) {
    std::vector<Body*> bodies{&first};
    first.guide = first.id;
    bool reaches_world = false;
    for (size_t next = 0; next < bodies.size(); ++next) {
        for (const BodyJoint* joint : bodies[next]->joints) {
            if (!joint->settings.is_guided || joint->settings.kind == JointKind::gear) continue;
            Body* other = joint->other_than(bodies[next]);
            reaches_world |= !other;
            if (other && std::exchange(other->guide, first.id) != first.id) bodies.push_back(other);
        }
    }
    for (Body* body : bodies) body->is_guided_by_world = reaches_world;
}

/// Whether a point of a leaf's frame lies beyond the leaf's end, while the leaf is nearly shut. The far corner of a
/// thick leaf sweeps through there.
bool is_beyond_leaf(const BodyJoint& hinge, const JPH::Body& solid, const JPH::Body& frame, JPH::Vec3Arg point) {
    // Metres. A leaf has cleared its frame once its end has swung a little over twice its thickness of one block.
    constexpr double clear_swing = 2.3;
    constexpr double end_slack = 0.05;
    const auto& [own, other] = hinge.anchors;
    const Vec3 off = from_jolt(solid.GetWorldTransform().InversedRotationTranslation() * point) - own.point.xyz;
    const Vec3 on_axis = own.axis * glm::dot(off, own.axis);
    const double radius = glm::length(off - on_axis);
    const Vec3 swing = from_jolt(solid.GetRotation()) * own.normal - from_jolt(frame.GetRotation()) * other.normal;
    if (glm::length(swing) * radius > clear_swing) return false;
    const GridPos end =
        own.point + on_axis + own.normal * (radius + end_slack) - glm::cross(own.axis, own.normal) * 0.5;
    return std::ranges::all_of(std::array{-end_slack, end_slack}, [&](double side) {
        return hinge.bodies[0]->def.grid->block(cell_of(end + own.axis * side)) == StateId::air;
    });
}

}  // namespace

void bind_mechanisms(std::span<Body* const> machine, std::span<BodyJoint* const> joints) {
    for (Body* body : machine) {
        body->guide = {};
        body->is_guided_by_world = false;
    }
    for (BodyJoint* first : joints) {
        if (!first->settings.is_guided) continue;
        if (first->bodies[0]->guide == BodyId{}) mark_guided(*first->bodies[0]);
        if (!fits_mechanism(*first)) continue;
        const std::vector<BodyJoint*> members = gather_mechanism(*first);
        MechanismLink::Settings settings;
        settings.SetEmbedded();
        settings.mechanism = std::make_shared<Mechanism>(members);
        settings.mNumVelocityStepsOverride = mechanism_velocity_steps;
        settings.mNumPositionStepsOverride = mechanism_position_steps;
        for (BodyJoint* joint : members) {
            settings.leads = joint == first;
            Body& owner = *joint->bodies[0];
            joint->constraint = owner.constraints.emplace_back(
                settings.Create(settings.mechanism->solid_of(joint->bodies[1]), settings.mechanism->solid_of(&owner)));
            owner.region->system().AddConstraint(joint->constraint);
        }
    }
}

bool only_brushes_guide(const JPH::Body& solid, const JPH::Body& guide, JPH::Vec3Arg point, float depth) {
    // Half of the overlap that Jolt leaves alone, so that a part which is stopped is not pushed back out.
    constexpr float brushing_depth = 0.01F;
    const Body* body = body_of(solid);
    if (!body || body->guide == BodyId{}) return false;
    const Body* other = body_of(guide);
    if (other ? other->guide != body->guide : !body->is_guided_by_world) return false;
    return depth < brushing_depth || std::ranges::any_of(
                                         body->joints,
                                         [&](const BodyJoint* joint) {
                                             return joint->settings.clears_frame && joint->bodies[0] == body &&
                                                    joint->bodies[1] == other &&
                                                    is_beyond_leaf(*joint, solid, guide, point);
                                         });
}

}  // namespace unmoor::physics
