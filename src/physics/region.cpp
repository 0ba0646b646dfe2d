#include "physics/region.hpp"

#include "base/fatal.hpp"
#include "base/profile.hpp"
#include "physics/convert.hpp"
#include "physics/substeps.hpp"

namespace unmoor::physics {
namespace {

static_assert(2 * max_capacity.bodies <= JPH::PhysicsSystem::cMaxBodiesLimit);
static_assert(max_capacity.contacts <= JPH::PhysicsSystem::cMaxContactConstraintsLimit);

constexpr JPH::ObjectLayer ground_layer = 0;
constexpr JPH::ObjectLayer leaves_layer = 1;
constexpr JPH::ObjectLayer moving_layer = 2;
/// Bodies that pass through the leaves of the ground.
constexpr JPH::ObjectLayer passing_layer = 3;

struct Layers final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(layer >= moving_layer ? 1 : 0);
    }
};

struct LayerPairs final : JPH::ObjectLayerPairFilter {
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return std::min(a, b) != leaves_layer || std::max(a, b) != passing_layer;
    }
};

/// Jolt never tests two static bodies, so no filter need say so.
struct Filters {
    Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilter broad;
    LayerPairs narrow;
};

JPH::ObjectLayer layer_of(const Body& body) {
    return body.def.settings.passes_leaves ? passing_layer : moving_layer;
}

JPH::MassProperties to_jolt_mass(const MassProperties& mass) {
    JPH::MassProperties made;
    made.mMass = static_cast<float>(mass.mass);
    made.mInertia = JPH::Mat44::sIdentity();
    for (int column = 0; column < 3; ++column) made.mInertia.SetColumn3(column, to_jolt(mass.inertia[column]));
    return made;
}

/// Replaces the body's force and torque. Jolt keeps them on a sleeping body until the step in which it wakes.
void apply_load(JPH::Body& solid, const Load& load) {
    if (!solid.IsDynamic()) return;
    solid.ResetForce();
    solid.ResetTorque();
    solid.AddForce(to_jolt(load.force));
    solid.AddTorque(to_jolt(load.torque));
}

void apply_settings(JPH::Body& solid, const BodySettings& settings) {
    solid.SetRestitution(settings.restitution);
    solid.GetMotionProperties()->SetLinearDamping(settings.linear_damping);
    solid.GetMotionProperties()->SetAngularDamping(settings.angular_damping);
    solid.GetMotionProperties()->SetGravityFactor(settings.gravity_factor);
}

/// Wraps one of Jolt's allocators, which do not check for failure, so that a failure ends as a failed `new` does.
template <auto* Allocator, class... Arguments>
void check_allocator(void* (*usual)(Arguments...)) {
    static const auto unchecked = usual;
    *Allocator = [](Arguments... arguments) { return allocated(unchecked(arguments...)); };
}

}  // namespace

void start_jolt() {
    [[maybe_unused]] static const bool started = [] {
        JPH::RegisterDefaultAllocator();
        check_allocator<&JPH::Allocate>(JPH::Allocate);
        check_allocator<&JPH::Reallocate>(JPH::Reallocate);
        check_allocator<&JPH::AlignedAllocate>(JPH::AlignedAllocate);
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
        return true;
    }();
}

Region::Region(const Volume& ground, WorldPos origin, Capacity capacity)
    : origin_(origin), capacity_(capacity), contacts_(ground, origin) {
    static const Filters filters;
    // The broad phase sizes its node pool from the body limit, by a guess, and aborts if that runs out. Hence twice the
    // bodies.
    system_.Init(2 * capacity.bodies, 0, 2 * capacity.contacts, capacity.contacts, filters.layers, filters.broad,
                 filters.narrow);

    system_.SetContactListener(&contacts_);
    // Jolt's own test for rest always passes, which leaves the decision to `Body::may_sleep`.
    JPH::PhysicsSettings settings;
    settings.mTimeBeforeSleep = 0.01F;
    settings.mPointVelocitySleepThreshold = 10.0F;
    system_.SetPhysicsSettings(settings);
}

void Region::insert(Body& body) {
    const BodyDef& def = body.def;
    JPH::BodyCreationSettings settings(body.collider.shape, to_jolt(body.pose.origin - origin_),
                                       to_jolt(body.pose.rotation), JPH::EMotionType::Dynamic, layer_of(body));
    settings.mUserData = std::bit_cast<JPH::uint64>(&body.collider);
    settings.mMaxLinearVelocity = static_cast<float>(max_speed);
    settings.mAllowSleeping = false;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = to_jolt_mass(def.mass);
    body.handle = add(settings);
    body.region = this;
    apply_settings(jolt_body(body), def.settings);
    apply_load(jolt_body(body), def.load);
}

void Region::extract(Body& body) {
    destroy(std::exchange(body.handle, JPH::BodyID()));
    body.region = nullptr;
}

JPH::BodyID Region::insert_ground(const Collider& collider, Cell corner) {
    JPH::BodyCreationSettings settings(collider.shape, to_jolt(in_world(corner_of(corner)) - origin_),
                                       JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                       collider.leaves ? leaves_layer : ground_layer);
    settings.mUserData = std::bit_cast<JPH::uint64>(&collider);
    return add(settings);
}

JPH::BodyID Region::add(const JPH::BodyCreationSettings& settings) {
    // The broad phase frees the nodes of removed bodies only in a step or when its tree is rebuilt, so rebuild it once
    // a whole capacity of bodies has come and gone.
    if (++unsorted_inserts_ > capacity_.bodies) {
        system_.OptimizeBroadPhase();
        unsorted_inserts_ = 1;
    }
    const JPH::BodyID handle =
        system_.GetBodyInterfaceNoLock().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
    UNMOOR_ASSERT(!handle.IsInvalid());
    return handle;
}

void Region::destroy(JPH::BodyID handle) {
    if (handle.IsInvalid()) return;
    system_.GetBodyInterfaceNoLock().RemoveBody(handle);
    system_.GetBodyInterfaceNoLock().DestroyBody(handle);
}

void Region::reshape(const Body& body) {
    system_.GetBodyInterfaceNoLock().SetShape(body.handle, body.collider.shape, false, JPH::EActivation::DontActivate);
    jolt_body(body).GetMotionProperties()->SetMassProperties(JPH::EAllowedDOFs::All, to_jolt_mass(body.def.mass));
}

void Region::prepare(Body& body) {
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    JPH::Body& solid = jolt_body(body);
    if (!solid.IsActive()) bodies.ActivateBody(body.handle);
    const bool held = body.driven || body.waiting;
    if (solid.IsKinematic() != held) {
        bodies.SetMotionType(body.handle, held ? JPH::EMotionType::Kinematic : JPH::EMotionType::Dynamic,
                             JPH::EActivation::Activate);
    }
    const Velocity velocity = body.waiting ? Velocity() : body.def.velocity;
    if (solid.GetObjectLayer() != layer_of(body)) bodies.SetObjectLayer(body.handle, layer_of(body));
    solid.GetMotionProperties()->SetMaxAngularVelocity(static_cast<float>(body.spin_limit()));
    solid.SetLinearVelocityClamped(to_jolt(velocity.linear));
    solid.SetAngularVelocityClamped(to_jolt(velocity.spin));
    apply_settings(solid, body.def.settings);
    solid.SetAllowSleeping(body.may_sleep && !held);
    if (body.chassis) body.chassis->prepare();
    apply_load(solid, body.def.load);
}

bool Region::step(JPH::TempAllocator& scratch, StepWorkers* workers, double gravity) {
    system_.SetGravity(to_jolt(Vec3(0, -gravity, 0)));
    // Bodies added one at a time leave the broad phase's tree lopsided.
    if (std::exchange(unsorted_inserts_, 0) > 256) system_.OptimizeBroadPhase();
    const int steps = substeps_ = choose_substeps(system_);
    contacts_.set_min_speed(impact_rules.min_speed + std::abs(gravity) * tick_seconds / steps);
    // One thread runs each job as soon as it can, so its pool holds no more than Jolt's own list of them.
    thread_local JPH::JobSystemSingleThreaded alone(2 * JPH::cMaxPhysicsJobs);
    if (workers) workers->plan(steps);
    JPH::JobSystem* jobs = workers ? static_cast<JPH::JobSystem*>(workers) : &alone;
    UNMOOR_ZONE("Jolt");
    const JPH::EPhysicsUpdateError error = system_.Update(static_cast<float>(tick_seconds), steps, &scratch, jobs);
    crowded_ = contacts_.take_crowding();
    return error == JPH::EPhysicsUpdateError::None;
}

void Region::list_awake(std::vector<Body*>& awake) const {
    for (const JPH::BodyID handle :
         std::span(system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody), awake_count())) {
        awake.push_back(body_of(*system_.GetBodyLockInterfaceNoLock().TryGetBody(handle)));
    }
}

void Region::read_back(Body& body) const {
    JPH::Body& solid = jolt_body(body);
    body.pose.rotation = from_jolt(solid.GetRotation());
    body.pose.origin =
        origin_ + from_jolt(solid.GetCenterOfMassPosition()) - body.pose.rotation * body.def.mass.center.xyz;
    if (!body.driven) body.def.velocity = {from_jolt(solid.GetLinearVelocity()), from_jolt(solid.GetAngularVelocity())};
    body.def.asleep = !solid.IsActive();
    if (!body.def.asleep) return;
    apply_load(solid, body.def.load);
    // Otherwise a body that is knocked away in the first substep of a tick would fall asleep again in the second.
    solid.SetAllowSleeping(false);
}

JPH::Body& Region::jolt_body(const Body& body) const {
    return *system_.GetBodyLockInterfaceNoLock().TryGetBody(body.handle);
}

}  // namespace unmoor::physics
