#include "physics/space.hpp"

#include "base/id_map.hpp"
#include "base/log.hpp"
#include "base/profile.hpp"
#include "physics/body_list.hpp"
#include "physics/constraints.hpp"
#include "physics/impacts.hpp"
#include "physics/rail_constraint.hpp"
#include "physics/region_map.hpp"

namespace unmoor::physics {
namespace {

/// With fewer awake bodies than this, waking the workers costs more than they save. `threaded_apart_from` applies
/// instead to a region with few contacts.
constexpr u32 threaded_from = 32;
constexpr u32 threaded_apart_from = 4000;
#ifdef __SANITIZE_THREAD__
/// The sanitizer cannot see how the packaged Jolt orders its workers.
constexpr bool workers_allowed = false;
#else
constexpr bool workers_allowed = true;
#endif

/// The scratch memory for a step. Most is reserved for the contacts that a region can hold, and is touched only as they
/// occur. What does not fit comes from the heap.
constexpr u32 scratch_bytes(u32 contacts) {
    return (32U << 20U) + 1024 * std::min(contacts, 1U << 20U);
}

/// In each tick, a joint's averaged load moves this share of the way to its present one.
constexpr double load_smoothing = 0.1;

/// How near (m) to a change a body must be to be woken by it.
constexpr double wake_margin = 0.25;

[[gnu::flatten]] TileBox tiles_needed(const Body& body, double lead = 0.0) {
    const Velocity& velocity = body.def.velocity;
    const double swing = glm::length(velocity.spin) * body.radius() * tick_seconds;
    return containing<Tiles>(
        cells_of(body.bounds().swept(velocity.linear * (2.0 * tick_seconds + lead)).grown(1.0 + swing)));
}

BodyState state_of(const Body& body) {
    return {body.def.owner, body.pose, body.def.velocity, body.def.asleep, body.waiting, body.disturbed};
}

Vec3 at_most(Vec3 v, double limit) {
    const double length = glm::length(v);
    return length > limit ? v * (limit / length) : v;
}

}  // namespace

struct Space::Impl {
    Impl(const Volume& world, int thread_count) : ground(world), threads(thread_count), region_map(world, linkage) {}

    Body& operator[](BodyId id) { return bodies.at(id); }

    void wake(Body& body) {
        body.def.asleep = false;
        body.may_sleep = false;
        awake.add(body);
        body.disturbed = true;
    }

    void wake_near(const WorldBounds& bounds) {
        for (Body* body : region_map.bodies_touching(bounds.grown(wake_margin))) wake(*body);
    }

    void settle(Body& body) {
        const TileBox needed = tiles_needed(body);
        region_map.settle(body, needed);
        body.waiting = !is_loaded(cells_of(needed));
    }

    /// Whether the ground in `box` is loaded. Bodies come in crowds, so the last loaded box is cached in
    /// `known_loaded`, which callers reset before each round of queries.
    bool is_loaded(const CellBox& box) {
        if (known_loaded.contains(box)) return true;
        if (!ground.loaded(box)) return false;
        known_loaded = cells_of(containing<Sections>(box));
        return true;
    }

    void wake_ends(const BodyJoint& joint) {
        for (Body* body : joint.bodies) {
            if (body) wake(*body);
        }
    }

    /// Prepares all awake bodies for a step. A machine wakes as one, and waits for ground as one.
    void settle_all() {
        std::vector<std::vector<Body*>> machines;
        std::set<BodyId> seen;
        for (Body* body : awake.all()) {
            if (body->joints.empty() || seen.contains(body->id)) continue;
            for (const Body* each : machines.emplace_back(machine_of(*body))) seen.insert(each->id);
        }
        for (const std::vector<Body*>& machine : machines) {
            for (Body* each : machine) awake.add(*each);
        }
        known_loaded = {};
        for (Body* body : awake.all()) settle(*body);
        region_map.make_room(awake.all());
        bind_machines();
        for (const std::vector<Body*>& machine : machines) {
            const bool waits = std::ranges::any_of(machine, &Body::waiting);
            for (Body* each : machine) {
                each->waiting = waits;
                // A waiting machine stays awake, since ground is requested and kept loaded only for awake bodies.
                each->def.asleep &= !waits;
            }
        }
    }

    void weigh_joints(const Body& body) {
        for (BodyJoint* joint : body.joints) {
            if (joint->bodies[0] != &body || !joint->constraint) continue;
            joint->load += (load_on(*joint, body.region->substep_seconds()) - joint->load) * load_smoothing;
            if (joint->settings.strength > 0.0 && joint->load > joint->settings.strength) {
                overloaded.emplace_back(body.def.owner, joint->id);
            }
        }
    }

    void bind_machines() {
        linkage.bind_all(ground, [&](Body& body) { region_map.gather(body); });
    }

    /// A step that runs out of room for contacts is thrown away, and taken again with more.
    void step_region(size_t index) {
        while (true) {
            Region& region = *region_map.regions()[index];
            if (region.step(scratch_for(region), workers_for(region), gravity)) return;
            if (!region_map.double_contacts(index)) {
                return log::warning("more than {} contacts in one place: some were dropped", max_capacity.contacts);
            }
            bind_machines();
            for (Body* body : awake.all()) {
                if (body->region == region_map.regions()[index].get()) body->region->prepare(*body);
            }
        }
    }

    JPH::TempAllocator& scratch_for(const Region& region) {
        if (region.capacity().contacts > scratch_capacity) {
            scratch_capacity = region.capacity().contacts;
            scratch.emplace(scratch_bytes(scratch_capacity));
        }
        return *scratch;
    }

    /// Null if the region is better stepped on one thread.
    StepWorkers* workers_for(const Region& region) {
        if (!workers_allowed || threads <= 1 ||
            region.awake_count() < (region.is_crowded() ? threaded_from : threaded_apart_from)) {
            return nullptr;
        }
        if (!workers) workers.emplace(threads);
        return &*workers;
    }

    const Volume& ground;
    int threads;
    u32 scratch_capacity = Capacity().contacts;
    std::optional<JPH::TempAllocatorImplWithMallocFallback> scratch{std::in_place, scratch_bytes(scratch_capacity)};
    std::optional<StepWorkers> workers;

    u64 next_id = 0;
    u64 steps_taken = 0;
    std::vector<Impact> impacts;
    std::vector<std::pair<VolumeId, JointHandle>> overloaded;
    double gravity = standard_gravity;
    ContactRule contact_rule;
    CellBox known_loaded;
    IdMap<BodyId, Body> bodies;
    BodyList awake;
    Linkage linkage;
    RegionMap region_map;
};

Space::Space(const Volume& ground, int threads) {
    start_jolt();
    impl_ = std::make_unique<Impl>(ground, threads);
}

Space::~Space() = default;

BodyId Space::add(const BodyDef& def) {
    const auto id = static_cast<BodyId>(++impl_->next_id);
    Body& body = impl_->bodies.try_emplace(id).first->second;
    body.id = id;
    body.def = def;
    body.pose = def.grid->pose();
    body.may_sleep = def.asleep;
    body.collider.body = &body;
    body.contact_rule = &impl_->contact_rule;
    body.parts.update(*def.grid, def.grid->bounds(), def.mass.center, body.collider);
    impl_->region_map.settle(body, tiles_needed(body));
    if (!def.asleep) impl_->awake.add(body);
    return id;
}

void Space::remove(BodyId body) {
    Body& gone = (*impl_)[body];
    remove_rail_guides(impl_->linkage, gone);
    impl_->linkage.forget(gone);
    impl_->region_map.evict(gone);
    impl_->wake_near(gone.bounds());
    impl_->awake.remove(gone);

    impl_->bodies.erase(body);
}

void Space::reshape(BodyId body, const CellBox& changed, const MassProperties& mass) {
    Body& edited = (*impl_)[body];
    Velocity& velocity = edited.def.velocity;
    if (!edited.driven) {
        velocity.linear += glm::cross(velocity.spin, edited.pose.to_world(mass.center) - edited.center());
    }
    if (edited.chassis || !edited.joints.empty()) impl_->linkage.unbind(edited);
    edited.def.mass = mass;
    edited.parts.update(*edited.def.grid, changed, mass.center, edited.collider);
    edited.region->reshape(edited);
    impl_->wake(edited);
    impl_->wake_near(edited.pose.to_world(bounds_of(changed)));
}

BodyState Space::state(BodyId body) const {
    return state_of((*impl_)[body]);
}

void Space::set_velocity(BodyId body, const Velocity& velocity) {
    Body& moved = (*impl_)[body];
    moved.def.velocity = {at_most(velocity.linear, max_speed), at_most(velocity.spin, moved.spin_limit())};
    wake(body);
}

void Space::set_settings(BodyId body, const BodySettings& settings) {
    (*impl_)[body].def.settings = settings;
}

void Space::set_gravity(double gravity) {
    if (std::exchange(impl_->gravity, gravity) == gravity) return;
    for (auto& [id, body] : impl_->bodies) impl_->wake(body);
}

void Space::set_contact_rule(ContactRule rule) {
    impl_->contact_rule = std::move(rule);
}

void Space::set_driven(BodyId body, bool driven) {
    Body& held = (*impl_)[body];
    const bool regroups = held.driven != driven && std::ranges::any_of(held.joints, &BodyJoint::is_in_mechanism);
    if (regroups) impl_->linkage.unbind(held);
    held.driven = driven;
    wake(body);
}

void Space::set_load(BodyId body, const Load& load) {
    (*impl_)[body].def.load = load;
}

void Space::allow_sleep(BodyId body, bool allowed) {
    (*impl_)[body].may_sleep = allowed;
}

void Space::wake(BodyId body) {
    impl_->wake((*impl_)[body]);
}

JointHandle Space::join(BodyId first, std::optional<BodyId> second, const std::array<Anchor, 2>& anchors,
                        const JointSettings& settings) {
    UNMOOR_ASSERT(first != second);
    return impl_->linkage.add({{&(*impl_)[first], second ? &(*impl_)[*second] : nullptr}, anchors, settings});
}

void Space::adjust(JointHandle joint, const JointSettings& settings) {
    impl_->linkage.adjust(impl_->linkage[joint], settings);
    impl_->wake_ends(impl_->linkage[joint]);
}

void Space::unjoin(JointHandle joint) {
    impl_->wake_ends(impl_->linkage[joint]);
    impl_->linkage.remove(joint);
}

double Space::joint_load(JointHandle joint) const {
    return impl_->linkage[joint].load;
}

double Space::joint_effort(JointHandle joint) const {
    const BodyJoint& found = impl_->linkage[joint];
    return found.constraint ? effort_of(found, found.bodies[0]->region->substep_seconds()) : 0.0;
}

const std::vector<std::pair<VolumeId, JointHandle>>& Space::overloaded_joints() const {
    return impl_->overloaded;
}

void Space::set_wheels(BodyId body, const WheelSet& wheels) {
    Body& fitted = (*impl_)[body];
    impl_->linkage.unbind(fitted);
    fitted.chassis = wheels.wheels.empty() ? nullptr : std::make_unique<Chassis>(wheels);
    impl_->region_map.settle(fitted, tiles_needed(fitted));
}

void Space::set_wheel_inputs(BodyId body, std::span<const WheelInput> orders) {
    const std::unique_ptr<Chassis>& chassis = (*impl_)[body].chassis;
    UNMOOR_ASSERT(chassis && chassis->orders.size() == orders.size());
    std::ranges::copy(orders, chassis->orders.begin());
}

std::vector<WheelState> Space::wheels(BodyId body) const {
    const std::unique_ptr<Chassis>& chassis = (*impl_)[body].chassis;
    return chassis ? chassis->states() : std::vector<WheelState>();
}

void Space::set_rail_guides(BodyId body, std::span<const RailGuide> guides) {
    std::vector<Body*> carriers;
    carriers.reserve(guides.size());
    for (const RailGuide& guide : guides) carriers.push_back(guide.carrier ? &(*impl_)[*guide.carrier] : nullptr);
    replace_rail_guides(impl_->linkage, (*impl_)[body], guides, carriers);
}

std::vector<double> Space::rail_pulls(BodyId body) const {
    return rail_pulls_of((*impl_)[body]);
}

void Space::ground_changed(const CellBox& box) {
    impl_->region_map.invalidate(box);
    impl_->wake_near(in_world(bounds_of(box)));
}

void Space::ground_arrived() {
    impl_->region_map.ground_arrived();
}

CellBox Space::ground_needed(BodyId body, double lead) const {
    return cells_of(tiles_needed((*impl_)[body], lead));
}

std::vector<CellBox> Space::unloaded_ground(double lead) const {
    std::vector<CellBox> boxes;
    impl_->known_loaded = {};
    for (const Body* body : impl_->awake.all()) {
        if (const CellBox box = cells_of(tiles_needed(*body, lead)); !impl_->is_loaded(box)) boxes.push_back(box);
    }
    return boxes;
}

std::vector<BodyState> Space::awake_bodies() const {
    std::vector<BodyState> states;
    states.reserve(impl_->awake.all().size());
    for (const Body* body : impl_->awake.all()) states.push_back(state_of(*body));
    return states;
}

std::vector<BodyState> Space::step() {
    UNMOOR_ZONE("physics");
    Impl& space = *impl_;
    space.settle_all();
    space.region_map.refresh();
    // New ground may have made a region grow.
    space.bind_machines();
    for (Body* body : space.awake.all()) body->region->prepare(*body);

    std::vector<Body*> stirred;
    std::vector<ImpactCandidate> candidates;
    const std::vector<std::unique_ptr<Region>>& regions = space.region_map.regions();
    for (size_t index = 0; index < regions.size(); ++index) {
        if (regions[index]->awake_count() == 0) continue;
        space.step_region(index);
        regions[index]->list_awake(stirred);
        regions[index]->take_candidates(candidates);
    }
    space.impacts = choose_impacts(std::move(candidates), ++space.steps_taken);
    for (Body* body : stirred) {
        if (space.awake.add(*body)) body->waiting = false;
    }
    std::vector<BodyState> states;
    states.reserve(space.awake.all().size());
    space.overloaded.clear();
    for (Body* body : space.awake.all()) {
        if (!body->waiting) {
            body->region->read_back(*body);
            space.weigh_joints(*body);
        }
        body->disturbed = false;
        states.push_back(state_of(*body));
    }
    space.awake.drop_sleepers();
    return states;
}

const std::vector<Impact>& Space::impacts() const {
    return impl_->impacts;
}

size_t Space::region_count() const {
    return impl_->region_map.regions().size();
}

}  // namespace unmoor::physics
