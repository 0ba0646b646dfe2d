#include "systems/coupling/alignment.hpp"

#include "systems/coupling/body_pair.hpp"
#include "systems/coupling/coupling.hpp"

namespace unmoor {
namespace {

struct AlignmentRules {
    /// The cosine of the widest angle at which two connectors find each other, 60°.
    double least_facing = 0.5;
    /// Metres between locked faces, so that hulls which are flush with them do not touch on undocking.
    double gap = 0.04;
    /// They lock within these metres and radians, under this speed in m/s.
    double lock_distance = 0.12;
    double lock_angle = 0.04;
    double lock_speed = 1.0;
    /// The share of what is left that they try to cover in a second, and the most m/s and rad/s.
    double haste = 4.0;
    double top_speed = 0.9;
    double top_spin = 0.4;
    /// The greatest torque is the force at this arm, in metres.
    double lever = 3.0;
    /// They stand off by up to so many metres until they are in line, so that the hulls do not scrape. A radian counts
    /// as `lever` metres.
    double stand_off = 1.0;
    /// A push also turns and a twist also moves, so the two are worked out by turns.
    int rounds = 6;
};
constexpr AlignmentRules alignment_rules;

/// How the first is to move to be in line with the second, in the world's axes.
struct Misalignment {
    Vec3 shift{0.0};
    /// An axis times an angle.
    Vec3 turn{0.0};
    /// The way out of the second's face.
    Vec3 axis{0.0};
};

Vec3 limited_to(Vec3 vector, double most) {
    const double length = glm::length(vector);
    return length > most ? vector * (most / length) : vector;
}

Misalignment misalignment_of(const Site& first, const Site& second) {
    const auto [own, other] = ends_in_line(first, second);
    const auto frame_of_end = [&](const JointEnd& end) {
        const physics::Anchor& anchor = end.anchor;
        return first.world.pose_of(end.volume).rotation *
               glm::quat_cast(Mat3(anchor.normal, anchor.axis, glm::cross(anchor.normal, anchor.axis)));
    };
    Quat turn = frame_of_end(other) * glm::conjugate(frame_of_end(own));
    if (turn.w < 0.0) turn = -turn;
    const Vec3 along(turn.x, turn.y, turn.z);
    const double sine = glm::length(along);
    return {first.world.position_of({other.volume, other.anchor.point}) -
                first.world.position_of({own.volume, own.anchor.point}),
            sine > 1e-9 ? along * (2.0 * std::atan2(sine, turn.w) / sine) : Vec3(0.0), grip_face_of(second).outward};
}

/// The motion that covers `way`, and from which half of that acceleration still stops in time.
template <class Inertia>
Vec3 approach_over(Vec3 way, double top, double effort, Inertia inertia_along) {
    const double distance = glm::length(way);
    if (distance < 1e-6) return Vec3(0.0);
    const double stoppable = std::sqrt(distance * effort / inertia_along(way / distance));
    return limited_to(way * alignment_rules.haste, std::min(top, stoppable));
}

}  // namespace

bool are_facing(const Site& first, const Site& second, double reach) {
    const GripFace own = grip_face_of(first);
    const GripFace other = grip_face_of(second);
    const Vec3 way = other.point - own.point;
    // Faces that touch may have sunk a little into each other.
    constexpr double sunk = -0.25;
    return glm::length(way) <= reach && -glm::dot(own.outward, other.outward) >= alignment_rules.least_facing &&
           glm::dot(way, own.outward - other.outward) > 2.0 * sunk;
}

bool are_in_line(const Site& first, const Site& second) {
    const Misalignment off = misalignment_of(first, second);
    const BodyPair pair(first.world, first.volume, second.volume, grip_face_of(first).point);
    return glm::length(off.shift) < alignment_rules.lock_distance &&
           glm::length(off.turn) < alignment_rules.lock_angle &&
           glm::length(pair.velocity()) < alignment_rules.lock_speed;
}

void draw_into_line(const Site& first, const Site& second, double force) {
    const AlignmentRules& rules = alignment_rules;
    const Misalignment off = misalignment_of(first, second);
    BodyPair pair(first.world, first.volume, second.volume, grip_face_of(first).point + off.shift * 0.5);
    if (!pair.can_move()) return;
    const double astray = glm::length(glm::cross(off.shift, off.axis)) + glm::length(off.turn) * rules.lever;
    const Vec3 way = off.shift + off.axis * std::clamp(astray - rules.lock_distance, 0.0, rules.stand_off);
    const double torque = force * rules.lever;
    const Vec3 velocity =
        approach_over(way, rules.top_speed, force, [&](Vec3 unit) { return glm::length(pair.impulse_for(unit)); });
    const Vec3 spin =
        approach_over(off.turn, rules.top_spin, torque, [&](Vec3 unit) { return glm::length(pair.twist_for(unit)); });
    Vec3 pushed(0.0);
    Vec3 twisted(0.0);
    for (int round = 0; round < rules.rounds; ++round) {
        const Vec3 twist = limited_to(twisted + pair.twist_for(spin - pair.spin()), torque * tick_seconds);
        pair.twist(twist - twisted);
        twisted = twist;
        const Vec3 push = limited_to(pushed + pair.impulse_for(velocity - pair.velocity()), force * tick_seconds);
        pair.push(push - pushed);
        pushed = push;
    }
    pair.apply();
}

std::array<JointEnd, 2> ends_in_line(const Site& first, const Site& second) {
    const Face own_face = facing_of(first.content(), first.state());
    const Face other_face = facing_of(second.content(), second.state());
    const Vec3 own_axis(offset_of(own_face));
    const Vec3 other_axis(offset_of(other_face));
    const Vec3 own_normal(offset_of(face_of((axis_of(own_face) + 1) % 3, true)));
    Vec3 seen =
        glm::conjugate(second.find_volume()->pose().rotation) * (first.find_volume()->pose().rotation * own_normal);
    seen[axis_of(other_face)] = 0.0;
    return {JointEnd{first.volume,
                     first.cell,
                     {center_of(first.cell) + own_axis * (0.5 + alignment_rules.gap), own_axis, own_normal}},
            JointEnd{second.volume,
                     second.cell,
                     {center_of(second.cell) + other_axis * 0.5, -other_axis, Vec3(offset_of(nearest_face(seen)))}}};
}

}  // namespace unmoor
