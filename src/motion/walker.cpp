#include "motion/walker.hpp"

#include <algorithm>
#include <numbers>

#include "motion/carry.hpp"
#include "motion/contact.hpp"
#include "motion/fluid_sample.hpp"
#include "motion/obstacles.hpp"

namespace unmoor {
namespace {

constexpr Vec3 up(0, 1, 0);
/// Taking on a new frame's stance pushes a corner of the box no deeper (m) into a wall than this.
constexpr double max_turning_push = 0.3;
/// A belt lifts its load over a step of this height (m). Those of a sloping belt are a quarter of a block at most.
constexpr double belt_step = 0.3;

Vec3 level(Vec3 v) {
    return {v.x, 0.0, v.z};
}

Vec3 approach(Vec3 from, Vec3 to, double max_change) {
    const double distance = glm::distance(from, to);
    return distance <= max_change ? to : from + (to - from) * (max_change / distance);
}

/// One tick of one walker.
class Stepper {
public:
    Stepper(Walker& walker, const WalkInput& input, Solids solids, const WalkRules& rules)
        : walker_(walker),
          input_(input),
          solids_(solids),
          rules_(rules),
          half_(rules.width / 2, rules.height / 2, rules.width / 2),
          center_(walker.feet + up * half_.y),
          frame_(&solid_or_terrain(solids, walker.footing.frame)),
          stance_(stance_on(*frame_, half_)) {}

    WalkerEvents run() {
        if (walker_.noclip) return drift();
        const Solid* lodged_in = ride();
        fluid_sample_ = sample_fluid_around(solids_, feet(), rules_.height);
        walker_.swimming = fluid_sample_.depth > rules_.swim_depth && !walker_.flying;
        contact_ = sense(solids_, stance_.swayed({center_ - half_, center_ + half_}));
        if (contact_.belt) rules_.step_height = std::max(rules_.step_height, belt_step);
        if (lodged_in) {
            struggle(*lodged_in);
        } else {
            move(accelerate());
        }
        choose_frame(lodged_in != nullptr);
        return footfall_;
    }

private:
    struct Wall {
        /// At right angles to `rise_`.
        Vec3 normal;
        VolumeId solid;
    };
    struct Slide {
        WorldPos end;
        std::vector<Wall> walls;
    };

    WorldPos feet() const { return center_ - up * half_.y; }
    Vec3 flattened(Vec3 v) const { return v - rise_ * glm::dot(v, rise_); }
    bool is_ground(const std::optional<Obstacles::Hit>& hit) const {
        return hit && hit->normal.y >= rules_.min_ground_normal;
    }

    Obstacles gather(Vec3 by, double margin) const {
        return {solids_, half_, stance_, WorldBounds{center_, center_}.swept(by).grown(margin)};
    }

    WalkerEvents drift() {
        walker_.flying = true;
        walker_.grounded = walker_.swimming = walker_.blocked = false;
        walker_.feet = walker_.feet + accelerate();
        walker_.footing = {solids_.front()->id(), GridPos(walker_.feet.xyz)};
        return {};
    }

    /// Moves and turns with the frame, and gives way to other solids. Returns the one that it is lodged in, if any.
    const Solid* ride() {
        WorldPos carried = center_;
        if (frame_ != solids_.front()) {
            const Quat turned = frame_->pose().rotation * glm::conjugate(frame_->earlier().rotation);
            const double turn = std::remainder(2.0 * std::atan2(turned.y, turned.w), 2.0 * std::numbers::pi);
            walker_.look.yaw += turn;
            walker_.velocity = glm::angleAxis(turn, up) * walker_.velocity;
            carried = frame_->pose().to_world(walker_.footing.feet) + up * half_.y;
        }
        const Carried result = carry({*frame_, center_, carried, half_}, solids_);
        center_ = result.center;
        return result.lodged_in;
    }

    /// A walker that is lodged in a solid stays as it is until it tries to move. Then it works toward the nearest way
    /// out, or upward if there is none in reach.
    void struggle(const Solid& holder) {
        walker_.velocity = Vec3(0.0);
        walker_.blocked = false;
        if (input_.forward != 0.0 || input_.right != 0.0 || input_.jump || input_.glide) {
            const Vec3 way = gather({}, carry_rules.max_push).escape(center_, carry_rules.max_push).value_or(up);
            center_ = center_ + approach(Vec3(0.0), way, rules_.struggle_speed * tick_seconds);
        }
        const Obstacles near = gather({}, Obstacles::short_lift);
        if (const auto below = near.sweep(center_, up * -0.01); is_ground(below)) {
            support_ = below->solid;
        } else if (!near.overlaps(center_ + up * Obstacles::short_lift)) {
            support_ = holder.id();
        }
    }

    /// The direction that the input asks for, with a length of at most 1.
    Vec3 intent() const {
        const Vec3 wish = glm::angleAxis(walker_.look.yaw, up) * Vec3(input_.right, 0.0, -input_.forward);
        return wish / std::max(1.0, glm::length(wish));
    }

    /// The current of the fluid around the walker. It is 0 on a group: a deck that is awash holds its riders against
    /// the sea.
    Vec3 current() const { return frame_ == solids_.front() ? fluid_sample_.current : Vec3(0.0); }

    /// Updates the velocity, and returns the move to attempt.
    Vec3 accelerate() {
        Vec3 wish = intent() * (input_.sprint && !input_.sneak ? rules_.sprint_factor : 1.0);
        const double lift = (input_.jump ? 1.0 : 0.0) - (input_.sneak ? 1.0 : 0.0);
        Vec3& velocity = walker_.velocity;

        if (input_.glide) {
            velocity = approach(velocity, *input_.glide + current(), rules_.ground_acceleration * tick_seconds);
            return velocity * tick_seconds;
        }
        if (walker_.flying) {
            velocity =
                approach(velocity, (wish + up * lift) * rules_.fly_speed, rules_.ground_acceleration * tick_seconds);
            return velocity * tick_seconds;
        }
        if (walker_.swimming) {
            const FluidMovement& ease = fluid_sample_.movement;
            const double rise = lift == 0.0 ? -rules_.sink_speed * ease.sink
                                            : lift * rules_.paddle_speed * (lift > 0.0 ? ease.rise : ease.dive);
            velocity = glm::mix(velocity, wish * (rules_.swim_speed * ease.swim) + up * rise + current(), 0.25);
            return velocity * tick_seconds;
        }
        wish *= rules_.walk_speed * contact_.pace * (input_.sneak ? rules_.sneak_factor : 1.0);
        wish = wish * double{fluid_sample_.movement.wade} + level(current() + contact_.belt.value_or(Vec3(0.0)));
        const double firmness = std::min(1.0, contact_.friction.value_or(rules_.firm_friction) / rules_.firm_friction);
        const double grip = walker_.grounded ? rules_.ground_acceleration * firmness : rules_.air_acceleration;
        if (contact_.climbable) {
            const double falling = std::max(velocity.y - rules_.gravity * tick_seconds, -rules_.slide_speed);
            const double rise = input_.jump || walker_.blocked      ? rules_.climb_speed
                                : input_.sneak && !walker_.grounded ? 0.0
                                                                    : falling;
            velocity = approach(level(velocity), wish, rules_.ground_acceleration * tick_seconds) + up * rise;
            return velocity * tick_seconds;
        }
        const double before = walker_.grounded && input_.jump ? rules_.jump_speed : velocity.y;
        const double fastest = contact_.pace < 1.0 ? rules_.walk_speed * contact_.pace : rules_.terminal_speed;
        const double after = std::max(before - rules_.gravity * tick_seconds, -fastest);
        velocity = approach(level(velocity), wish, grip * tick_seconds) + up * after;
        // The mean of the two speeds follows the true parabola.
        return Vec3(velocity.x, (before + after) / 2.0, velocity.z) * tick_seconds;
    }

    void move(Vec3 by) {
        const double margin = rules_.step_height + 1.2 * glm::length(level(by)) + std::abs(by.y);
        const Obstacles obstacles = gather(by, std::min(margin, 2.0));
        const bool climbs = contact_.climbable && !walker_.flying && !walker_.swimming;
        if (climbs) rise_ = stance_.up();
        move_vertically(obstacles, by.y);
        descent_ = -by.y / tick_seconds;

        if (support_ == frame_->id()) rise_ = stance_.up();
        const Quat onto_deck = rise_ == up ? Quat(1, 0, 0, 0) : Quat(up, rise_);
        const Vec3 across = onto_deck * level(by);
        Slide result = walk(obstacles, across);
        if (support_ && input_.sneak && !walker_.flying && !walker_.swimming) {
            const Vec3 side = onto_deck * glm::angleAxis(stance_.heading, up) * Vec3(1, 0, 0);
            const Vec3 along = side * glm::dot(across, side);
            for (const Vec3& instead : {along, across - along, Vec3(0.0)}) {
                if (is_ground(obstacles.sweep(result.end, rise_ * -rules_.step_height))) break;
                result = walk(obstacles, instead);
            }
        }
        center_ = result.end;
        walker_.blocked = !result.walls.empty();
        for (const Wall& wall : result.walls) {
            const Vec3 normal = glm::conjugate(onto_deck) * wall.normal;
            walker_.velocity -= normal * std::min(0.0, glm::dot(walker_.velocity, normal));
            const bool loose = wall.solid != solids_.front()->id() && wall.solid != frame_->id();
            if (loose && glm::dot(intent(), normal) < -1e-3) {
                footfall_.push = {wall.solid, glm::normalize(intent())};
            }
        }
        // A swimmer heaves itself out at a bank or a hull.
        if (!result.walls.empty() && input_.jump && fluid_sample_.depth > 0.0 && !walker_.flying) {
            walker_.velocity.y = rules_.jump_speed;
        }

        if (!support_) return;
        // Follows a slope down, and notices when the ground has ended.
        const Vec3 drop = rise_ * -(0.01 + std::min(1.2 * glm::length(across), 0.45));
        const auto below = obstacles.sweep(center_, drop);
        support_ = is_ground(below) ? std::optional(below->solid) : std::nullopt;
        if (support_) center_ = center_ + drop * below->fraction;
    }

    void move_vertically(const Obstacles& obstacles, double rise) {
        // A deck that tilts away under a rider leaves a gap, which is not a fall.
        const bool clings = walker_.grounded && rise <= 0.0 && !walker_.flying;
        if (clings && frame_ != solids_.front() && is_ground(obstacles.sweep(center_, up * -0.2))) {
            rise = std::min(rise, -0.2);
        }

        Vec3 by = rise_ * rise;
        for (int turns = 0; turns < 3; ++turns) {
            const auto hit = obstacles.sweep(center_, by);
            center_ = center_ + by * (hit ? hit->fraction : 1.0);
            if (!hit) return;
            // A wall that leans over the walker is no ceiling, and it slides up along that.
            const bool is_ceiling = hit->normal.y <= -rules_.min_ground_normal;
            if ((rise > 0.0 && is_ceiling) || is_ground(hit) || turns == 2) {
                // Wedged between steep faces counts as standing, or there would be no way out.
                if (rise < 0.0) support_ = hit->solid;
                walker_.velocity.y = 0.0;
                return;
            }
            by = (by - hit->normal * glm::dot(by, hit->normal)) * (1.0 - hit->fraction);
        }
    }

    /// Moves by `by`, sliding along walls and up gentle slopes.
    Slide slide(const Obstacles& obstacles, WorldPos from, Vec3 by) const {
        Slide result{from, {}};
        for (int turns = 0; turns < 5 && glm::length(by) > 1e-7; ++turns) {
            const auto hit = obstacles.sweep(result.end, by);
            result.end = result.end + by * (hit ? hit->fraction : 1.0);
            if (!hit) break;
            by = flattened(by) * (1.0 - hit->fraction);
            if (is_ground(hit)) {
                by -= rise_ * (glm::dot(by, hit->normal) / glm::dot(rise_, hit->normal));
            } else if (glm::length(flattened(hit->normal)) > 1e-6) {
                const Vec3 wall = glm::normalize(flattened(hit->normal));
                result.walls.push_back({wall, hit->solid});
                by -= wall * std::min(0.0, glm::dot(by, wall));
            }
        }
        return result;
    }

    /// Slides by `by`, or steps up and over an obstacle if that gets further.
    Slide walk(const Obstacles& obstacles, Vec3 by) const {
        Slide flat = slide(obstacles, center_, by);
        if (flat.walls.empty() || !(support_ || fluid_sample_.depth > 0.0)) return flat;

        const auto ceiling = obstacles.sweep(center_, rise_ * rules_.step_height);
        const double lift = rules_.step_height * (ceiling ? ceiling->fraction : 1.0);
        Slide raised = slide(obstacles, center_ + rise_ * lift, by);
        const auto landing = obstacles.sweep(raised.end, rise_ * -lift);
        if (landing && !is_ground(landing)) return flat;
        raised.end = raised.end - rise_ * (lift * (landing ? landing->fraction : 1.0));
        return glm::dot(raised.end - flat.end, by) > 1e-9 ? raised : flat;
    }

    void choose_frame(bool lodged) {
        const Solid* next = support_ ? &solid_or_terrain(solids_, *support_) : frame_;
        if (!support_ && frame_ != solids_.front()) {
            const GridBounds near = frame_->bounds().grown(rules_.frame_margin);
            const bool overboard = walker_.swimming && fluid_sample_.holder != frame_->id();
            if (overboard || !near.contains(frame_->pose().to_grid(feet()))) next = solids_.front();
        }
        if (next != frame_) {
            const Vec3 change = frame_->velocity_at(feet()) - next->velocity_at(feet());
            walker_.velocity += change;
            descent_ -= change.y;
            if (support_) walker_.velocity.y = 0.0;
            frame_ = next;
            stance_ = stance_on(*next, half_);
            if (!lodged) {
                center_ = center_ + gather({}, max_turning_push).escape(center_, max_turning_push).value_or(Vec3(0.0));
            }
        }
        if (support_ && !walker_.grounded && frame_ != solids_.front()) {
            footfall_.landing_speed = std::max(0.0, descent_);
        }
        if (footfall_.push && footfall_.push->solid == frame_->id()) footfall_.push.reset();
        walker_.grounded = support_.has_value();
        if (walker_.grounded) walker_.flying = false;
        walker_.feet = feet();
        walker_.footing = {frame_->id(), frame_->pose().to_grid(walker_.feet)};
    }

    Walker& walker_;
    const WalkInput& input_;
    Solids solids_;
    WalkRules rules_;
    Vec3 half_;
    WorldPos center_;
    const Solid* frame_;
    Stance stance_;
    /// The way up for this tick's move: the frame's while it walks or climbs there, and otherwise the world's.
    Vec3 rise_ = up;
    /// The speed (m/s) at which the walker tried to go down, relative to its frame.
    double descent_ = 0.0;
    WalkerEvents footfall_;
    FluidSample fluid_sample_;
    Contact contact_;
    std::optional<VolumeId> support_;
};

}  // namespace

WalkerEvents step_walker(Walker& walker, const WalkInput& input, Solids solids, const WalkRules& rules) {
    return Stepper(walker, input, solids, rules).run();
}

}  // namespace unmoor
