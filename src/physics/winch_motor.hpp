#pragma once

#include "physics/jolt.hpp"

namespace unmoor::physics {

/// Holds the speed at which the two ends of a taut rope part, up to a greatest pull. A rope that was only lengthened in
/// each tick would let its load fall and catch it again, and one that was shortened would lift any weight.
class WinchMotor final : public JPH::TwoBodyConstraint {
public:
    struct Settings final : JPH::TwoBodyConstraintSettings {
        JPH::TwoBodyConstraint* Create(JPH::Body& first, JPH::Body& second) const override {
            return new WinchMotor(first, second, *this);
        }

        // These are named as in Jolt's own settings. The points are relative to the centres of mass.
        JPH::EConstraintSpace mSpace{};  // NOLINT(readability-identifier-naming)
        JPH::Vec3 mPoint1;               // NOLINT(readability-identifier-naming)
        JPH::Vec3 mPoint2;               // NOLINT(readability-identifier-naming)
    };

    WinchMotor(JPH::Body& first, JPH::Body& second, const Settings& settings)
        : TwoBodyConstraint(first, second, settings), first_point_(settings.mPoint1), second_point_(settings.mPoint2) {}

    /// The rope's length in m, the m/s at which it is let out, and the greatest pull in N. With a speed of 0 it does
    /// nothing.
    void set(float length, float speed, float pull) {
        std::tie(length_, speed_, pull_) = std::tuple(length, speed, pull);
    }
    /// N·s, in the latest substep.
    float impulse() const { return -part_.GetTotalLambda(); }

    void SetupVelocityConstraint(float seconds) override {
        const JPH::Vec3 first_arm = mBody1->GetRotation() * first_point_;
        const JPH::Vec3 second_arm = mBody2->GetRotation() * second_point_;
        const JPH::Vec3 line =
            mBody2->GetCenterOfMassPosition() + second_arm - mBody1->GetCenterOfMassPosition() - first_arm;
        if (speed_ == 0.0F || line.IsNearZero()) return part_.Deactivate();
        axis_ = line.Normalized();
        const float slack = std::max(0.0F, length_ - line.Length() - taut_gap);
        part_.CalculateConstraintProperties(*mBody1, first_arm + line, *mBody2, second_arm, axis_,
                                            -(speed_ + slack / seconds));
    }
    void WarmStartVelocityConstraint(float ratio) override {
        if (part_.IsActive()) part_.WarmStart(*mBody1, *mBody2, axis_, ratio);
    }
    bool SolveVelocityConstraint(float seconds) override {
        return part_.IsActive() && part_.SolveVelocityConstraint(*mBody1, *mBody2, axis_, -pull_ * seconds, 0.0F);
    }
    bool SolvePositionConstraint(float /*seconds*/, float /*baumgarte*/) override { return false; }
    void ResetWarmStart() override { part_.Deactivate(); }
    void NotifyShapeChanged(const JPH::BodyID& /*body*/, JPH::Vec3Arg /*shift*/) override {}
    JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User1; }
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override { return new Settings; }
    JPH::Mat44 GetConstraintToBody1Matrix() const override { return JPH::Mat44::sTranslation(first_point_); }
    JPH::Mat44 GetConstraintToBody2Matrix() const override { return JPH::Mat44::sTranslation(second_point_); }

private:
    /// A rope with no more slack than this (m) counts as taut.
    static constexpr float taut_gap = 0.25F;

    JPH::Vec3 first_point_;
    JPH::Vec3 second_point_;
    JPH::Vec3 axis_ = JPH::Vec3::sAxisY();
    JPH::AxisConstraintPart part_;
    float length_ = 0.0F;
    float speed_ = 0.0F;
    float pull_ = 0.0F;
};

}  // namespace unmoor::physics
