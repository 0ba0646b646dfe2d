#include "physics/linkage.hpp"

#include <set>

#include "physics/constraints.hpp"
#include "physics/region.hpp"

namespace unmoor::physics {

std::vector<Body*> machine_of(Body& body) {
    std::vector<Body*> machine{&body};
    std::set<BodyId> members{body.id};
    for (size_t next = 0; next < machine.size(); ++next) {
        const Body* each = machine[next];
        for (const Link* link : each->links) {
            if (Body* other = link->other_than(each); other && members.insert(other->id).second) {
                machine.push_back(other);
            }
        }
    }
    return machine;
}

LinkId Linkage::add(const Link& link) {
    const auto id = static_cast<LinkId>(++last_id_);
    Link& added = links_[id] = link;
    for (Body* body : link.bodies) {
        if (body) unbind(*body);
    }
    for (Body* body : link.bodies) {
        if (body) body->links.push_back(&added);
    }
    return id;
}

void Linkage::adjust(Link& link, const JointSettings& settings) {
    if (link.tethered && settings.length != link.settings.length) unbind(*link.bodies[0]);
    link.settings = settings;
    if (link.constraint) apply_settings(link);
}

void Linkage::remove(LinkId id) {
    Link& link = links_.at(id);
    unbind(*link.bodies[0]);
    for (Body* body : link.bodies) {
        if (body) std::erase(body->links, &link);
    }
    links_.erase(id);
}

void Linkage::unbind(Body& body) {
    if (unbound_.contains(body.id)) return;
    for (Body* each : machine_of(body)) {
        for (const auto& constraint : std::exchange(each->constraints, {})) {
            each->region->system().RemoveConstraint(constraint);
        }
        for (Link* link : each->links) std::tie(link->constraint, link->tethered) = std::pair(nullptr, false);
        if (each->chassis) each->chassis->unbind();
        unbound_.emplace(each->id, each);
    }
}

void Linkage::forget(Body& body) {
    UNMOOR_ASSERT(body.links.empty());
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
            if (each->chassis) each->chassis->bind(region.system(), region.jolt_body(*each), ground, region.origin());
            // Jolt would go on with the contacts that it remembers between two that have been joined.
            if (!each->links.empty()) region.system().GetBodyInterfaceNoLock().InvalidateContactCache(each->handle);
        }
    }
}

}  // namespace unmoor::physics
