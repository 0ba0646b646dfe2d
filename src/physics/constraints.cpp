#include "physics/constraints.hpp"

#include "physics/convert.hpp"
#include "physics/region.hpp"

namespace unmoor::physics {
namespace {

/// A chain of fewer joints needs no tethers.
constexpr size_t least_chain = 4;
constexpr JPH::uint velocity_steps = 24;
constexpr JPH::uint position_steps = 6;

/// An anchor, and its body or null.
struct Hold {
    Body* body = nullptr;
    const Anchor* anchor = nullptr;
};

Hold hold_at(const Link& link, size_t side) {
    return {link.bodies[side], &link.anchors[side]};
}

/// Jolt turns its second body against its first, so the ends go to it the other way round.
template <class Settings>
JPH::TwoBodyConstraint* install(Settings& settings, Hold first, Hold second) {
    Body& owner = *(first.body ? first.body : second.body);
    Region& region = *owner.region;
    const auto point_of = [&](Hold hold) {
        return to_jolt(hold.anchor->point.xyz - (hold.body ? hold.body->def.mass.center.xyz : region.origin().xyz));
    };
    const auto solid_of = [&](Hold hold) -> JPH::Body& {
        return hold.body ? region.jolt_body(*hold.body) : JPH::Body::sFixedToWorld;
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

JPH::TwoBodyConstraint* install_line(Hold first, Hold second, double length) {
    JPH::DistanceConstraintSettings line;
    line.mMinDistance = 0.0F;
    line.mMaxDistance = static_cast<float>(length);
    return install(line, first, second);
}

JPH::TwoBodyConstraint* install_joint(const Link& link) {
    const auto& [first, second] = link.anchors;
    const auto finish = [&](auto& settings) { return install(settings, hold_at(link, 0), hold_at(link, 1)); };
    if (link.settings.kind == JointKind::weld) {
        JPH::FixedConstraintSettings weld;
        weld.mAxisX1 = to_jolt(second.normal);
        weld.mAxisY1 = to_jolt(second.axis);
        weld.mAxisX2 = to_jolt(first.normal);
        weld.mAxisY2 = to_jolt(first.axis);
        return finish(weld);
    }
    if (link.settings.kind == JointKind::hinge) {
        JPH::HingeConstraintSettings hinge;
        hinge.mHingeAxis1 = to_jolt(second.axis);
        hinge.mNormalAxis1 = to_jolt(second.normal);
        hinge.mHingeAxis2 = to_jolt(first.axis);
        hinge.mNormalAxis2 = to_jolt(first.normal);
        return finish(hinge);
    }
    JPH::PointConstraintSettings ball;
    return link.settings.kind == JointKind::ball
               ? finish(ball)
               : install_line(hold_at(link, 0), hold_at(link, 1), link.settings.length);
}

bool is_in_chain(const Body* body) {
    const auto is_firm = [](const Link* link) { return link->settings.kind != JointKind::spring; };
    return body && body->links.size() == 2 && std::ranges::all_of(body->links, is_firm);
}

/// Follows a chain from the end of `link` that is on `side`, and tethers it to that end.
void tether_from(Link& link, size_t side) {
    std::vector<std::pair<Link*, size_t>> chain{{&link, side}};
    for (const Body* body = link.bodies[1 - side]; is_in_chain(body);) {
        Link* next = body->links[body->links[0] == chain.back().first ? 1 : 0];
        chain.emplace_back(next, next->side_of(body));
        body = next->other_than(body);
    }
    if (chain.size() < least_chain) return;
    const Hold start = hold_at(link, side);
    double length = 0.0;
    for (size_t index = 0; index < chain.size(); ++index) {
        const auto [each, near] = chain[index];
        each->tethered = true;
        if (index > 0) {
            length += glm::length(each->anchors[near].point -
                                  chain[index - 1].first->anchors[1 - chain[index - 1].second].point);
        }
        if (each->settings.kind == JointKind::rope) length += each->settings.length;
        if (const Hold end = hold_at(*each, 1 - near); index > 1 && end.body != start.body) {
            install_line(start, end, length);
        }
    }
}

}  // namespace

void bind_joints(std::span<Body* const> machine) {
    std::vector<Link*> links;
    for (const Body* body : machine) {
        std::ranges::copy_if(body->links, std::back_inserter(links),
                             [&](const Link* link) { return link->bodies[0] == body; });
    }
    for (Link* link : links) {
        link->constraint = install_joint(*link);
        apply_settings(*link);
    }
    for (Link* link : links) {
        for (const size_t side : {0, 1}) {
            if (!is_in_chain(link->bodies[side])) tether_from(*link, side);
        }
    }
}

void apply_settings(const Link& link) {
    const JointSettings& settings = link.settings;
    if (settings.kind == JointKind::hinge) {
        auto& hinge = *static_cast<JPH::HingeConstraint*>(link.constraint);
        hinge.SetLimits(static_cast<float>(settings.least_angle), static_cast<float>(settings.most_angle));
        hinge.GetMotorSettings().SetTorqueLimit(static_cast<float>(settings.torque));
        hinge.SetTargetAngularVelocity(static_cast<float>(settings.speed));
        hinge.SetMotorState(settings.torque > 0.0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
    } else if (settings.kind == JointKind::rope || settings.kind == JointKind::spring) {
        auto& line = *static_cast<JPH::DistanceConstraint*>(link.constraint);
        const auto length = static_cast<float>(settings.length);
        const bool springs = settings.kind == JointKind::spring;
        line.SetDistance(springs ? length : 0.0F, length);
        line.SetLimitsSpringSettings({JPH::ESpringMode::FrequencyAndDamping,
                                      springs ? static_cast<float>(settings.frequency) : 0.0F,
                                      static_cast<float>(settings.damping)});
    }
}

}  // namespace unmoor::physics
