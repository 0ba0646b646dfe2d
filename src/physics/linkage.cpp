#include "physics/linkage.hpp"

#include <set>

#include "physics/constraints.hpp"
#include "physics/rail_constraint.hpp"
#include "physics/region.hpp"

namespace unmoor::physics {

std::vector<Body*> machine_of(Body& body) {
    std::vector<Body*> machine{&body};
    std::set<BodyId> members{body.id};
    for (size_t next = 0; next < machine.size(); ++next) {
        const Body* each = machine[next];
        for (const BodyJoint* joint : each->joints) {
            if (Body* other = joint->other_than(each); other && members.insert(other->id).second) {
                machine.push_back(other);
            }
        }
    }
    return machine;
}

JointHandle Linkage::add(const BodyJoint& joint) {
    const auto id = static_cast<JointHandle>(++last_id_);
    BodyJoint& added = joints_[id] = joint;
    added.id = id;
    for (Body* body : joint.bodies) {
        if (body) unbind(*body);
    }
    for (Body* body : joint.bodies) {
        if (body) body->joints.push_back(&added);
    }
    return id;
}

void Linkage::adjust(BodyJoint& joint, const JointSettings& settings) {
    const bool gains_winch = settings.kind == JointKind::rope && settings.torque > 0.0 && !joint.winch;
    if (gains_winch || settings.is_guided != joint.settings.is_guided ||
        (joint.tethered && settings.length != joint.settings.length)) {
        unbind(*joint.bodies[0]);
    }
    joint.settings = settings;
    if (joint.constraint) apply_settings(joint);
}

void Linkage::remove(JointHandle id) {
    BodyJoint& joint = joints_.at(id);
    unbind(*joint.bodies[0]);
    for (Body* body : joint.bodies) {
        if (body) std::erase(body->joints, &joint);
    }
    joints_.erase(id);
}

void Linkage::unbind(Body& body) {
    if (unbound_.contains(body.id)) return;
    for (Body* each : machine_of(body)) {
        for (const auto& constraint : std::exchange(each->constraints, {})) {
            each->region->system().RemoveConstraint(constraint);
        }
        for (BodyJoint* joint : each->joints) {
            joint->constraint = nullptr;
            joint->winch = nullptr;
            joint->tethered = false;
            joint->is_in_mechanism = false;
        }
        if (each->chassis) each->chassis->unbind();
        unbound_.emplace(each->id, each);
    }
}

void Linkage::forget(Body& body) {
    UNMOOR_ASSERT(body.joints.empty());
    if (body.chassis) body.chassis->unbind();
    unbound_.erase(body.id);
}

void Linkage::bind_all(const Volume& ground, const std::function<void(Body&)>& gather) {
    while (!unbound_.empty()) {
        const std::vector<Body*> machine = machine_of(*unbound_.begin()->second);
        if (std::ranges::count(machine, machine[0]->region, &Body::region) < std::ssize(machine)) gather(*machine[0]);
        for (const Body* each : machine) unbound_.erase(each->id);
        bind_joints(machine);
        for (Body* each : machine) {
            Region& region = *each->region;
            bind_rail_guides(*each);
            if (each->chassis) each->chassis->bind(region.system(), region.jolt_body(*each), ground, region.origin());
            // Jolt would otherwise keep its cached contacts between two bodies that have just been joined.
            if (!each->joints.empty()) region.system().GetBodyInterfaceNoLock().InvalidateContactCache(each->handle);
        }
    }
}

}  // namespace unmoor::physics
