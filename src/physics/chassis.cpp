#include "physics/chassis.hpp"

#include "physics/body.hpp"
#include "physics/convert.hpp"

namespace unmoor::physics {
namespace {

/// Each wheel casts this many rays ahead of it and as many behind, from `feeler_lift` metres above its mount.
constexpr int feelers = 5;
constexpr float feeler_lift = 0.4F;
constexpr float longest_lead = 5.0F;
/// Caps a ramp's slope at this much for each metre of lead. At speed a ramp throws a wheel up, but at a crawl it must
/// not hold the wheel back.
constexpr float ramp_per_lead = 0.12F;
/// A sleeping body checks for what has moved under its wheels once in this many steps.
constexpr JPH::uint sleeping_steps = 8;
constexpr int solver_steps = 12;

struct Others final : JPH::BodyFilter {
    explicit Others(const Body* vehicle) : own(vehicle) {}
    bool ShouldCollideLocked(const JPH::Body& solid) const override {
        const Body* other = body_of(solid);
        // Skip a body that resists the vehicle, since a wheel would put its load on it. The vehicle's body rests there
        // instead.
        return other != own && !own->is_joined_to(other) && !(other && other->resists(*own));
    }
    const Body* own;
};

/// Finds the ground under a wheel as if each step had a ramp up to it, since no wheel that suits a car rolls up a whole
/// block. The wheel feels for the ground ahead, and further ahead at speed.
class RampTester final : public JPH::VehicleCollisionTester {
public:
    bool Collide(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& vehicle, JPH::uint index,
                 JPH::RVec3Arg mount, JPH::Vec3Arg down, const JPH::BodyID& /*own*/, JPH::Body*& ground,
                 JPH::SubShapeID& part, JPH::RVec3& point, JPH::Vec3& normal, float& length) const override {
        const JPH::Body& solid = *vehicle.GetVehicleBody();
        const JPH::Vec3 ahead = solid.GetRotation() * vehicle.GetLocalForward();
        const Others others(body_of(solid));
        const float lead = solid.GetLinearVelocity().Dot(ahead) * static_cast<float>(wheel_rules.foresight);
        length = vehicle.GetWheel(index)->GetSettings()->mSuspensionMaxLength;
        for (int feeler = -feelers; feeler <= feelers; ++feeler) {
            const float share = static_cast<float>(feeler) / feelers;
            const float ramp = std::max(0.0F, 1.2F * std::abs(share) - 0.15F);
            const float run_up =
                static_cast<float>(wheel_rules.run_up) + std::clamp(share > 0.0F ? lead : -lead, 0.0F, longest_lead);
            const JPH::RRayCast ray(mount + ahead * (share * run_up) - down * feeler_lift,
                                    down * (feeler_lift + length - ramp));
            JPH::RayCastResult hit;
            // A ray that starts inside something has met a wall, which is left for the body to run into.
            if (length + feeler_lift <= ramp ||
                !system.GetNarrowPhaseQueryNoLock().CastRay(
                    ray, hit, {}, system.GetDefaultLayerFilter(solid.GetObjectLayer()), others) ||
                hit.mFraction <= 0.0F) {
                continue;
            }
            JPH::Body* met = system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
            const JPH::Vec3 surface =
                met->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
            if (surface.Dot(down) > -0.4F) continue;
            length = std::max(0.0F, hit.mFraction * ray.mDirection.Length() - feeler_lift + ramp);
            ground = met;
            part = hit.mSubShapeID2;
            point = ray.GetPointOnRay(hit.mFraction);
            // On a flight of steps every face is level, and only the body's own tilt tells of the slope.
            const float slope =
                feeler == 0 ? 0.0F : std::copysign(std::min(1.2F / run_up, std::abs(lead) * ramp_per_lead), share);
            normal = ((surface - down) / 2.0F - ahead * slope).Normalized();
        }
        return ground != nullptr;
    }

    void PredictContactProperties(JPH::PhysicsSystem& /*system*/, const JPH::VehicleConstraint& /*vehicle*/,
                                  JPH::uint /*index*/, JPH::RVec3Arg /*mount*/, JPH::Vec3Arg /*down*/,
                                  const JPH::BodyID& /*own*/, JPH::Body*& /*ground*/, JPH::SubShapeID& /*part*/,
                                  JPH::RVec3& /*point*/, JPH::Vec3& /*normal*/, float& /*length*/) const override {}
};

/// Gives each tyre the force that is asked for, as far as it grips. This replaces Jolt's engine and clutch, which need
/// tuning for each mass and have state that a save could lose. Gears are left to the caller.
class Tyres final : public JPH::VehicleController {
public:
    struct Settings final : JPH::VehicleControllerSettings {
        Settings(const Chassis& owner, const Volume& world, WorldPos from)
            : chassis(owner), ground(world), origin(from) {}
        void SaveBinaryState(JPH::StreamOut& /*stream*/) const override {}
        void RestoreBinaryState(JPH::StreamIn& /*stream*/) override {}
        JPH::VehicleController* ConstructController(JPH::VehicleConstraint& vehicle) const override {
            return new Tyres(vehicle, *this);
        }

        const Chassis& chassis;
        const Volume& ground;
        WorldPos origin;
    };

    Tyres(JPH::VehicleConstraint& vehicle, const Settings& settings)
        : VehicleController(vehicle), settings_(&settings) {}
    JPH::Ref<JPH::VehicleControllerSettings> GetSettings() const override {
        return new Settings(settings_->chassis, settings_->ground, settings_->origin);
    }

protected:
    JPH::Wheel* ConstructWheel(const JPH::WheelSettings& wheel) const override { return new JPH::Wheel(wheel); }
    bool AllowSleep() const override { return true; }
    void PreCollide(float /*seconds*/, JPH::PhysicsSystem& /*system*/) override {}
    void SaveState(JPH::StateRecorder& /*stream*/) const override {}
    void RestoreState(JPH::StateRecorder& /*stream*/) override {}

    void PostCollide(float /*seconds*/, JPH::PhysicsSystem& system) override {
        grips_.clear();
        for (const JPH::Wheel* wheel : mConstraint.GetWheels()) {
            const JPH::Body* met = wheel->HasContact()
                                       ? system.GetBodyLockInterfaceNoLock().TryGetBody(wheel->GetContactBodyID())
                                       : nullptr;
            float friction = BlockType().friction;
            if (met && met->IsStatic()) {
                const Cell under = cell_of(settings_->origin +
                                           from_jolt(wheel->GetContactPosition() - wheel->GetContactNormal() * 0.05F));
                friction = settings_->ground.content()[settings_->ground.block(under)].type->friction;
            }
            grips_.push_back(static_cast<float>(wheel_rules.grip) * friction / BlockType().friction);
        }
    }

    bool SolveLongitudinalAndLateralConstraints(float seconds) override {
        bool pushed = false;
        for (JPH::uint index = 0; index < grips_.size(); ++index) {
            JPH::Wheel& wheel = *mConstraint.GetWheel(index);
            if (!wheel.HasContact()) continue;
            const WheelInput& order = settings_->chassis.orders[index];
            const float most = std::max(0.0F, grips_[index] * wheel.GetSuspensionLambda());
            const auto impulse = [&](double force) {
                return std::clamp(static_cast<float>(force) * seconds, -most, most);
            };
            pushed |= wheel.SolveLongitudinalConstraintPart(mConstraint, impulse(order.drive - order.brake),
                                                            impulse(order.drive + order.brake));
            pushed |= wheel.SolveLateralConstraintPart(mConstraint, -most, most);
        }
        return pushed;
    }

private:
    JPH::RefConst<Settings> settings_;
    std::vector<float> grips_;
};

}  // namespace

void Chassis::bind(JPH::PhysicsSystem& system, JPH::Body& solid, const Volume& ground, WorldPos origin) {
    JPH::VehicleConstraintSettings vehicle;
    vehicle.mForward = to_jolt(def_.ahead);
    vehicle.mController = new Tyres::Settings(*this, ground, origin);
    vehicle.mNumVelocityStepsOverride = solver_steps;
    for (const WheelDef& def : def_.wheels) {
        JPH::WheelSettings& wheel = *settings_.emplace_back(new JPH::WheelSettings);
        wheel.mPosition = to_jolt(def.mount.xyz);
        wheel.mWheelForward = vehicle.mForward;
        wheel.mSuspensionMinLength = static_cast<float>(wheel_rules.shortest);
        // Builds are lopsided, so each spring is made for its own load.
        const double stiffness = def.load * standard_gravity / wheel_rules.sag;
        wheel.mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, static_cast<float>(stiffness),
                                   static_cast<float>(2.0 * wheel_rules.damping * std::sqrt(stiffness * def.load))};
        // Tyres that push at the height of the centre of mass do not roll a tall build over.
        wheel.mEnableSuspensionForcePoint = true;
        wheel.mSuspensionForcePoint =
            to_jolt({def.mount.xyz.x, body_of(solid)->def.mass.center.xyz.y, def.mount.xyz.z});
        vehicle.mWheels.push_back(&wheel);
    }
    constraint_ = new JPH::VehicleConstraint(solid, vehicle);
    constraint_->SetVehicleCollisionTester(new RampTester);
    constraint_->SetNumStepsBetweenCollisionTestInactive(sleeping_steps);
    system_ = &system;
    system.AddConstraint(constraint_);
    system.AddStepListener(constraint_);
    prepare();
}

void Chassis::unbind() {
    if (!system_) return;
    system_->RemoveStepListener(constraint_);
    std::exchange(system_, nullptr)->RemoveConstraint(constraint_);
    constraint_ = nullptr;
    settings_.clear();
}

void Chassis::prepare() {
    if (!system_) return;
    constraint_->SetEnabled(constraint_->GetVehicleBody()->IsDynamic());
    for (JPH::uint index = 0; index < settings_.size(); ++index) {
        settings_[index]->mSuspensionMaxLength = static_cast<float>(orders[index].height + wheel_rules.sag);
        constraint_->GetWheel(index)->SetSteerAngle(static_cast<float>(orders[index].steer));
    }
}

std::vector<WheelState> Chassis::states() const {
    std::vector<WheelState> states;
    for (JPH::uint index = 0; index < orders.size(); ++index) {
        const JPH::Wheel* wheel = system_ ? constraint_->GetWheel(index) : nullptr;
        if (!wheel || !wheel->HasContact()) {
            states.push_back({orders[index].height});
            continue;
        }
        const JPH::Vec3 slip = constraint_->GetVehicleBody()->GetPointVelocity(wheel->GetContactPosition()) -
                               wheel->GetContactPointVelocity();
        // Report the distance to the real ground, as long as that is near the virtual ramp.
        const JPH::Body& solid = *constraint_->GetVehicleBody();
        const float longest = wheel->GetSuspensionLength() + static_cast<float>(wheel_rules.sag);
        const JPH::RRayCast ray(solid.GetWorldTransform() * settings_[index]->mPosition,
                                solid.GetRotation() * JPH::Vec3(0.0F, -longest, 0.0F));
        JPH::RayCastResult hit;
        system_->GetNarrowPhaseQueryNoLock().CastRay(ray, hit, {}, {}, Others(body_of(solid)));
        states.push_back({longest * std::min(hit.mFraction, 1.0F), true, slip.Dot(wheel->GetContactLongitudinal())});
    }
    return states;
}

}  // namespace unmoor::physics
