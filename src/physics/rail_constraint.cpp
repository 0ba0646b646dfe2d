#include "physics/rail_constraint.hpp"

#include "physics/convert.hpp"
#include "physics/region.hpp"

namespace unmoor::physics {
namespace {

/// An error is corrected by speed and not by moving the body, so that the limits on force hold: this share of it in
/// each substep, at no more than so many m/s or rad/s.
constexpr float rail_correction = 0.3F;
constexpr float most_rail_correction = 2.0F;

/// The point of the line that is abreast of a place.
RailPoint rail_point_beside(std::span<const RailPoint> line, Vec3 place) {
    const auto lead = [&](size_t index) { return glm::dot(place - line[index].at, line[index].along); };
    size_t index = (line.size() - 1) / 2;
    while (index > 0 && lead(index) < 0.0) --index;
    while (index + 2 < line.size() && lead(index + 1) > 0.0) ++index;
    const double past = lead(index);
    const double before = -lead(index + 1);
    if (past <= 0.0) return line[index];
    if (before <= 0.0) return line[index + 1];
    const double share = past / (past + before);
    return {glm::mix(line[index].at, line[index + 1].at, share),
            glm::normalize(glm::mix(line[index].along, line[index + 1].along, share))};
}

/// Its first body is the carrier, and its second the one that runs on the rails.
class RailConstraint final : public JPH::TwoBodyConstraint {
public:
    struct Settings final : JPH::TwoBodyConstraintSettings {
        JPH::TwoBodyConstraint* Create(JPH::Body& first, JPH::Body& second) const override {
            return new RailConstraint(first, second, *this);
        }

        std::shared_ptr<RailContact> contact;
        /// Where the centre of mass of each body lies in its grid. For the ground that is the region's origin.
        Vec3 carrier_center{0.0};
        Vec3 center{0.0};
    };

    RailConstraint(JPH::Body& first, JPH::Body& second, const Settings& settings)
        : TwoBodyConstraint(first, second, settings),
          contact_(settings.contact),
          carrier_center_(settings.carrier_center),
          center_(settings.center) {}

    void SetupVelocityConstraint(float seconds) override {
        const RailGuide& guide = contact_->guide;
        const JPH::Quat turn = mBody1->GetRotation();
        const JPH::Vec3 arm = mBody2->GetRotation() * to_jolt(guide.point.xyz - center_);
        const JPH::Vec3 point = mBody2->GetCenterOfMassPosition() + arm;
        const JPH::Vec3 carrier_arm = point - mBody1->GetCenterOfMassPosition();
        const Vec3 place = carrier_center_ + from_jolt(turn.Conjugated() * carrier_arm);
        const Vec3 stride = from_jolt(turn.Conjugated() *
                                      (mBody2->GetPointVelocity(point) - mBody1->GetPointVelocity(point)) * seconds);
        const RailPoint here = rail_point_beside(guide.line, place);
        // It runs along the chord to where it will be. Along the tangent it would drift out of every curve.
        along_ = turn * to_jolt(rail_point_beside(guide.line, place + stride / 2.0).along);
        side_ = along_.Cross(turn.RotateAxisY()).NormalizedOr(turn.RotateAxisX());
        up_ = side_.Cross(along_);

        const auto correction = [&](float error) {
            return std::clamp(rail_correction * error / seconds, -most_rail_correction, most_rail_correction);
        };
        const auto aim = [&](JPH::AxisConstraintPart& part, bool is_used, JPH::Vec3 axis, double speed) {
            if (!is_used) return part.Deactivate();
            part.CalculateConstraintProperties(*mBody1, carrier_arm, *mBody2, arm, axis, -static_cast<float>(speed));
        };
        const JPH::Vec3 error = turn * to_jolt(place - here.at);
        aim(bearing_, true, up_, -correction(error.Dot(up_)));
        aim(flange_, true, side_, -correction(error.Dot(side_)));
        aim(rolling_, true, along_, 0.0);
        aim(motor_, guide.motor_force != 0.0, along_, guide.motor_speed);
        aim(brakes_[0], guide.least_speed > -max_speed, along_, guide.least_speed);
        aim(brakes_[1], guide.most_speed < max_speed, along_, guide.most_speed);
        contact_->pull = 0.0;

        const JPH::Vec3 right = mBody2->GetRotation() * to_jolt(glm::cross(guide.ahead, Vec3(0, 1, 0)));
        const JPH::Vec3 askew = (mBody2->GetRotation() * to_jolt(guide.ahead)).Cross(turn * to_jolt(here.along));
        const JPH::Vec3 bend = (turn * to_jolt(here.along)).Cross(along_) * (2.0F / seconds);
        const auto aim_turn = [&](size_t index, bool is_used, JPH::Vec3 axis, float spin) {
            turn_axes_[index] = axis;
            if (!is_used) return turns_[index].Deactivate();
            turns_[index].CalculateConstraintProperties(*mBody1, *mBody2, axis, -spin);
        };
        aim_turn(0, guide.holds_roll, right.Cross(turn.RotateAxisY()).NormalizedOr(along_),
                 -correction(right.Dot(turn.RotateAxisY())));
        aim_turn(1, guide.holds_heading, up_, bend.Dot(up_) + correction(askew.Dot(up_)));
        aim_turn(2, guide.holds_heading, side_, bend.Dot(side_) + correction(askew.Dot(side_)));
    }

    void WarmStartVelocityConstraint(float ratio) override {
        const auto start = [&](JPH::AxisConstraintPart& part, JPH::Vec3 axis) {
            if (part.IsActive()) part.WarmStart(*mBody1, *mBody2, axis, ratio);
        };
        start(bearing_, up_);
        start(flange_, side_);
        start(rolling_, along_);
        start(motor_, along_);
        for (JPH::AxisConstraintPart& brake : brakes_) start(brake, along_);
        for (JPH::AngleConstraintPart& part : turns_) {
            if (part.IsActive()) part.WarmStart(*mBody1, *mBody2, ratio);
        }
    }

    bool SolveVelocityConstraint(float seconds) override {
        const RailGuide& guide = contact_->guide;
        bool has_acted = false;
        const auto solve = [&](JPH::AxisConstraintPart& part, JPH::Vec3 axis, double least, double most) {
            has_acted |=
                part.IsActive() && part.SolveVelocityConstraint(*mBody1, *mBody2, axis, static_cast<float>(least),
                                                                static_cast<float>(most));
        };
        const double load = std::max(0.0F, bearing_.GetTotalLambda());
        const double grip = guide.grip * load;
        const double push = std::clamp(guide.motor_force * seconds, -grip, grip);
        solve(rolling_, along_, -guide.rolling * load, guide.rolling * load);
        solve(motor_, along_, std::min(push, 0.0), std::max(push, 0.0));
        solve(brakes_[0], along_, 0.0, grip);
        solve(brakes_[1], along_, -grip, 0.0);
        for (size_t index = 0; index < turns_.size(); ++index) {
            has_acted |= turns_[index].IsActive() &&
                         turns_[index].SolveVelocityConstraint(*mBody1, *mBody2, turn_axes_[index], -FLT_MAX, FLT_MAX);
        }
        const double sideways = guide.side_force * seconds + 2.0 * load;
        solve(flange_, side_, -sideways, sideways);
        solve(bearing_, up_, -guide.down_force * seconds, FLT_MAX);
        contact_->pull = motor_.GetTotalLambda() / seconds;
        return has_acted;
    }

    bool SolvePositionConstraint(float /*seconds*/, float /*baumgarte*/) override { return false; }
    void ResetWarmStart() override {
        for (JPH::AxisConstraintPart* part : {&bearing_, &flange_, &rolling_, &motor_}) part->Deactivate();
        for (JPH::AxisConstraintPart& brake : brakes_) brake.Deactivate();
        for (JPH::AngleConstraintPart& part : turns_) part.Deactivate();
    }
    void NotifyShapeChanged(const JPH::BodyID& /*body*/, JPH::Vec3Arg /*shift*/) override {}
    JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User4; }
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override { return new Settings; }
    JPH::Mat44 GetConstraintToBody1Matrix() const override { return JPH::Mat44::sIdentity(); }
    JPH::Mat44 GetConstraintToBody2Matrix() const override { return JPH::Mat44::sIdentity(); }

private:
    std::shared_ptr<RailContact> contact_;
    Vec3 carrier_center_;
    Vec3 center_;
    JPH::Vec3 along_ = JPH::Vec3::sAxisZ();
    JPH::Vec3 side_ = JPH::Vec3::sAxisX();
    JPH::Vec3 up_ = JPH::Vec3::sAxisY();
    JPH::AxisConstraintPart bearing_;
    JPH::AxisConstraintPart flange_;
    JPH::AxisConstraintPart rolling_;
    JPH::AxisConstraintPart motor_;
    /// Against going too fast backward, and forward.
    std::array<JPH::AxisConstraintPart, 2> brakes_;
    /// Roll, yaw and pitch.
    std::array<JPH::AngleConstraintPart, 3> turns_;
    std::array<JPH::Vec3, 3> turn_axes_{along_, up_, side_};
};

std::vector<BodyJoint*> own_rail_joints(const Body& body) {
    std::vector<BodyJoint*> joints;
    std::ranges::copy_if(body.joints, std::back_inserter(joints),
                         [&](const BodyJoint* joint) { return joint->rail && joint->bodies[0] == &body; });
    return joints;
}

}  // namespace

void replace_rail_guides(Linkage& linkage, Body& body, std::span<const RailGuide> guides,
                         std::span<Body* const> carriers) {
    const std::vector<BodyJoint*> joints = own_rail_joints(body);
    if (std::ranges::equal(joints, carriers, {}, [](const BodyJoint* joint) { return joint->bodies[1]; })) {
        for (size_t index = 0; index < joints.size(); ++index) joints[index]->rail->guide = guides[index];
        return;
    }
    for (const BodyJoint* joint : joints) linkage.remove(joint->id);
    for (size_t index = 0; index < guides.size(); ++index) {
        // To the rest of physics it is a spring, which is no link of a chain and leaves out no contact.
        BodyJoint joint{.bodies = {&body, carriers[index]}, .settings = {.kind = JointKind::spring, .collides = true}};
        joint.rail = std::make_shared<RailContact>(RailContact{guides[index]});
        linkage.add(joint);
    }
}

void remove_rail_guides(Linkage& linkage, Body& body) {
    for (const BodyJoint* joint : std::vector(body.joints)) {
        if (joint->rail) linkage.remove(joint->id);
    }
}

std::vector<double> rail_pulls_of(const Body& body) {
    std::vector<double> pulls;
    std::ranges::transform(own_rail_joints(body), std::back_inserter(pulls),
                           [](const BodyJoint* joint) { return joint->rail->pull; });
    return pulls;
}

void bind_rail_guides(Body& body) {
    // A car's weight is high above its rails, and a train passes its pull along a row of them.
    constexpr JPH::uint rail_velocity_steps = 24;
    Region& region = *body.region;
    for (const BodyJoint* joint : own_rail_joints(body)) {
        const Body* carrier = joint->bodies[1];
        RailConstraint::Settings settings;
        settings.SetEmbedded();
        settings.mNumVelocityStepsOverride = rail_velocity_steps;
        settings.contact = joint->rail;
        settings.carrier_center = carrier ? carrier->def.mass.center.xyz : region.origin().xyz;
        settings.center = body.def.mass.center.xyz;
        region.system().AddConstraint(body.constraints.emplace_back(
            settings.Create(carrier ? region.jolt_body(*carrier) : JPH::Body::sFixedToWorld, region.jolt_body(body))));
    }
}

}  // namespace unmoor::physics
