#include "physics/constraints.hpp"

#include "physics/convert.hpp"
#include "physics/mechanism.hpp"
#include "physics/region.hpp"
#include "physics/winch_motor.hpp"

namespace unmoor::physics {
namespace {

/// A chain of fewer joints needs no tethers.
constexpr size_t least_chain = 4;
constexpr JPH::uint velocity_steps = 24;
constexpr JPH::uint position_steps = 6;

/// One end of a joint: its anchor, and its body, or null for the world.
struct ConstraintEnd {
    Body* body = nullptr;
    const Anchor* anchor = nullptr;
};

ConstraintEnd end_at(const BodyJoint& joint, size_t side) {
    return {joint.bodies[side], &joint.anchors[side]};
}

/// Adds a constraint to the region. Jolt turns its second body against its first, so the two ends are swapped.
template <class Settings>
JPH::TwoBodyConstraint* install(Settings& settings, ConstraintEnd first, ConstraintEnd second) {
    Body& owner = *(first.body ? first.body : second.body);
    Region& region = *owner.region;
    const auto point_of = [&](ConstraintEnd joint_end) {
        return to_jolt(joint_end.anchor->point.xyz -
                       (joint_end.body ? joint_end.body->def.mass.center.xyz : region.origin().xyz));
    };
    const auto solid_of = [&](ConstraintEnd joint_end) -> JPH::Body& {
        return joint_end.body ? region.jolt_body(*joint_end.body) : JPH::Body::sFixedToWorld;
    };
    settings.SetEmbedded();
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = point_of(second);
    settings.mPoint2 = point_of(first);
    settings.mNumVelocityStepsOverride = velocity_steps;
    settings.mNumPositionStepsOverride = position_steps;
    JPH::TwoBodyConstraint* made = owner.constraints.emplace_back(settings.Create(solid_of(second), solid_of(first)));
    region.system().AddConstraint(made);
    return made;
}

JPH::TwoBodyConstraint* install_line(ConstraintEnd first, ConstraintEnd second, double length) {
    JPH::DistanceConstraintSettings line;
    line.mMinDistance = 0.0F;
    line.mMaxDistance = static_cast<float>(length);
    return install(line, first, second);
}

JPH::TwoBodyConstraint* install_joint(const BodyJoint& joint) {
    const auto& [first, second] = joint.anchors;
    const auto finish = [&](auto& settings) { return install(settings, end_at(joint, 0), end_at(joint, 1)); };
    if (joint.settings.kind == JointKind::weld) {
        JPH::FixedConstraintSettings weld;
        weld.mAxisX1 = to_jolt(second.normal);
        weld.mAxisY1 = to_jolt(second.axis);
        weld.mAxisX2 = to_jolt(first.normal);
        weld.mAxisY2 = to_jolt(first.axis);
        return finish(weld);
    }
    if (joint.settings.kind == JointKind::hinge) {
        JPH::HingeConstraintSettings hinge;
        hinge.mHingeAxis1 = to_jolt(second.axis);
        hinge.mNormalAxis1 = to_jolt(second.normal);
        hinge.mHingeAxis2 = to_jolt(first.axis);
        hinge.mNormalAxis2 = to_jolt(first.normal);
        return finish(hinge);
    }
    JPH::PointConstraintSettings ball;
    return joint.settings.kind == JointKind::ball
               ? finish(ball)
               : install_line(end_at(joint, 0), end_at(joint, 1), joint.settings.length);
}

bool is_in_chain(const Body* body) {
    const auto is_firm = [](const BodyJoint* joint) { return joint->settings.kind <= JointKind::rope; };
    return body && body->joints.size() == 2 && std::ranges::all_of(body->joints, is_firm);
}

/// Follows a chain from the end of `joint` that is on `side`, and tethers it to that end.
void tether_from(BodyJoint& joint, size_t side) {
    std::vector<std::pair<BodyJoint*, size_t>> chain{{&joint, side}};
    for (const Body* body = joint.bodies[1 - side]; is_in_chain(body);) {
        BodyJoint* next = body->joints[body->joints[0] == chain.back().first ? 1 : 0];
        chain.emplace_back(next, next->side_of(body));
        body = next->other_than(body);
    }
    if (chain.size() < least_chain) return;
    const ConstraintEnd start = end_at(joint, side);
    double length = 0.0;
    for (size_t index = 0; index < chain.size(); ++index) {
        const auto [each, near] = chain[index];
        each->tethered = true;
        if (index > 0) {
            length += glm::length(each->anchors[near].point -
                                  chain[index - 1].first->anchors[1 - chain[index - 1].second].point);
        }
        if (each->settings.kind == JointKind::rope) length += each->settings.length;
        if (const ConstraintEnd end = end_at(*each, 1 - near); index > 1 && end.body != start.body) {
            install_line(start, end, length);
        }
    }
}

}  // namespace

void bind_joints(std::span<Body* const> machine) {
    std::vector<BodyJoint*> joints;
    for (const Body* body : machine) {
        std::ranges::copy_if(body->joints, std::back_inserter(joints),
                             [&](const BodyJoint* joint) { return joint->bodies[0] == body && !joint->rail; });
    }
    bind_mechanisms(machine, joints);
    for (BodyJoint* joint : joints) {
        // Gears that have lost a hinge do nothing.
        if (joint->is_in_mechanism || joint->settings.kind == JointKind::gear) continue;
        joint->constraint = install_joint(*joint);
        if (joint->settings.kind == JointKind::rope && joint->settings.torque > 0.0) {
            WinchMotor::Settings motor;
            joint->winch = static_cast<WinchMotor*>(install(motor, end_at(*joint, 0), end_at(*joint, 1)));
        }
        apply_settings(*joint);
    }
    for (BodyJoint* joint : joints) {
        for (const size_t side : {0, 1}) {
            if (!is_in_chain(joint->bodies[side])) tether_from(*joint, side);
        }
    }
}

void apply_settings(const BodyJoint& joint) {
    const JointSettings& settings = joint.settings;
    if (joint.is_in_mechanism) return;
    if (settings.kind == JointKind::hinge) {
        auto& hinge = *static_cast<JPH::HingeConstraint*>(joint.constraint);
        hinge.SetLimits(static_cast<float>(settings.least_angle), static_cast<float>(settings.most_angle));
        hinge.GetMotorSettings().SetTorqueLimit(static_cast<float>(settings.torque));
        hinge.SetTargetAngularVelocity(static_cast<float>(settings.speed));
        hinge.SetMotorState(settings.torque > 0.0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
    } else if (settings.kind == JointKind::rope || settings.kind == JointKind::spring) {
        auto& line = *static_cast<JPH::DistanceConstraint*>(joint.constraint);
        const auto length = static_cast<float>(settings.length);
        const bool springs = settings.kind == JointKind::spring;
        if (joint.winch) {
            joint.winch->set(length, static_cast<float>(settings.speed), static_cast<float>(settings.torque));
        }
        line.SetDistance(springs ? length : 0.0F, length);
        line.SetLimitsSpringSettings({JPH::ESpringMode::FrequencyAndDamping,
                                      springs ? static_cast<float>(settings.frequency) : 0.0F,
                                      static_cast<float>(settings.damping)});
    }
}

double load_on(const BodyJoint& joint, double seconds) {
    if (joint.is_in_mechanism) return joint.held_impulse / seconds;
    float impulse = 0.0F;
    switch (joint.settings.kind) {
    case JointKind::weld: {
        const auto& weld = *static_cast<const JPH::FixedConstraint*>(joint.constraint);
        impulse = std::max(weld.GetTotalLambdaPosition().Length(), weld.GetTotalLambdaRotation().Length());
        break;
    }
    case JointKind::hinge: {
        const auto& hinge = *static_cast<const JPH::HingeConstraint*>(joint.constraint);
        impulse = std::max({hinge.GetTotalLambdaPosition().Length(), hinge.GetTotalLambdaRotation().Length(),
                            std::abs(hinge.GetTotalLambdaRotationLimits())});
        break;
    }
    case JointKind::ball:
        impulse = static_cast<const JPH::PointConstraint*>(joint.constraint)->GetTotalLambdaPosition().Length();
        break;
    case JointKind::slider:
    case JointKind::gear: break;
    case JointKind::rope:
    case JointKind::spring:
        impulse = std::abs(static_cast<const JPH::DistanceConstraint*>(joint.constraint)->GetTotalLambdaPosition()) +
                  (joint.winch ? joint.winch->impulse() : 0.0F);
    }
    return impulse / seconds;
}

double effort_of(const BodyJoint& joint, double seconds) {
    if (joint.is_in_mechanism) return joint.drive_impulse / seconds;
    if (joint.settings.kind == JointKind::rope) return -load_on(joint, seconds);
    if (joint.settings.kind != JointKind::hinge) return 0.0;
    return static_cast<const JPH::HingeConstraint*>(joint.constraint)->GetTotalLambdaMotor() / seconds;
}

}  // namespace unmoor::physics
