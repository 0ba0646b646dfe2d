#include "motion/walker.hpp"

#include <numbers>

#include "motion/contact.hpp"
#include "motion/obstacles.hpp"

namespace unmoor {
namespace {

constexpr Vec3 up(0, 1, 0);
/// How far (m) a walker is pushed to get it out of something.
constexpr double max_push = 3.0;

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
    Stepper(Walker& walker, const WalkInput& input, const Surroundings& around, const WalkRules& rules)
        : walker_(walker),
          input_(input),
          around_(around),
          rules_(rules),
          half_(rules.width / 2, rules.height / 2, rules.width / 2),
          center_(walker.feet + up * half_.y),
          frame_(index_of(walker.footing.frame)) {}

    void run() {
        ride();
        push_out();
        depth_ = fluid_depth(*around_.volumes[0].volume, feet(), rules_.height);
        walker_.swimming = depth_ > rules_.swim_depth && !walker_.flying;
        contact_ = sense(around_.volumes, {center_ - half_, center_ + half_});
        move(accelerate());
        choose_frame();
    }

private:
    struct Slide {
        WorldPos end;
        /// The horizontal normals of the walls that it met.
        std::vector<Vec3> walls;
    };

    WorldPos feet() const { return center_ - up * half_.y; }
    const Pose& pose(size_t index) const { return around_.volumes[index].volume->pose(); }
    bool is_ground(const std::optional<Obstacles::Hit>& hit) const {
        return hit && hit->normal.y >= rules_.min_ground_normal;
    }

    /// The world, if that volume is gone.
    size_t index_of(VolumeId id) const {
        const auto found = std::ranges::find(around_.volumes, id, &NamedVolume::id);
        return found == around_.volumes.end() ? 0 : found - around_.volumes.begin();
    }

    Obstacles gather(std::span<const NamedVolume> volumes, Vec3 by, double margin) const {
        return {volumes, half_, heading_of(pose(frame_).rotation),
                WorldBounds{center_, center_}.swept(by).grown(margin)};
    }

    /// Moves and turns with the frame. Only the world's own blocks can wipe a rider off.
    void ride() {
        if (frame_ == 0) return;
        const Quat turned = pose(frame_).rotation * glm::conjugate(around_.earlier[frame_].rotation);
        const double turn = std::remainder(2.0 * std::atan2(turned.y, turned.w), 2.0 * std::numbers::pi);
        walker_.look.yaw += turn;
        walker_.velocity = glm::angleAxis(turn, up) * walker_.velocity;

        Vec3 carry = pose(frame_).to_world(walker_.footing.feet) - walker_.feet;
        if (glm::length(carry) > 4.0 * max_push) {
            // No frame moves this far in a tick: its poses had stalled, and the walker catches up with it.
            center_ = center_ + carry;
            return;
        }
        const Obstacles ground = gather(std::span(around_.volumes).first(1), carry, 0.0);
        for (int turns = 0; turns < 3; ++turns) {
            const auto hit = ground.sweep(center_, carry);
            center_ = center_ + carry * (hit ? hit->fraction : 1.0);
            if (!hit) break;
            carry = (carry - hit->normal * glm::dot(carry, hit->normal)) * (1.0 - hit->fraction);
        }
    }

    void push_out() {
        if (!gather(around_.volumes, {}, 0.0).overlaps(center_)) return;
        for (const double limit : {0.1, max_push}) {
            if (const auto way = gather(around_.volumes, {}, limit).escape(center_, limit)) {
                center_ = center_ + *way;
                return;
            }
        }
    }

    /// Updates the velocity, and returns the move to attempt.
    Vec3 accelerate() {
        Vec3 wish = glm::angleAxis(walker_.look.yaw, up) * Vec3(input_.right, 0.0, -input_.forward);
        wish /= std::max(1.0, glm::length(wish));
        wish *= input_.sprint && !input_.sneak ? rules_.sprint_factor : 1.0;
        const double lift = (input_.jump ? 1.0 : 0.0) - (input_.sneak ? 1.0 : 0.0);
        Vec3& velocity = walker_.velocity;

        if (walker_.flying) {
            velocity =
                approach(velocity, (wish + up * lift) * rules_.fly_speed, rules_.ground_acceleration * tick_seconds);
            return velocity * tick_seconds;
        }
        if (walker_.swimming) {
            const double rise = lift == 0.0 ? -rules_.sink_speed : lift * rules_.paddle_speed;
            velocity = glm::mix(velocity, wish * rules_.swim_speed + up * rise, 0.25);
            return velocity * tick_seconds;
        }
        wish *= rules_.walk_speed * contact_.pace * (input_.sneak ? rules_.sneak_factor : 1.0);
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
        const Vec3 across = level(by);
        const double margin = rules_.step_height + 1.2 * glm::length(across) + std::abs(by.y);
        const Obstacles obstacles = gather(around_.volumes, by, std::min(margin, 2.0));
        move_vertically(obstacles, by.y);

        Slide result = walk(obstacles, across);
        if (support_ && input_.sneak && !walker_.flying && !walker_.swimming) {
            const Vec3 side = glm::angleAxis(heading_of(pose(frame_).rotation), up) * Vec3(1, 0, 0);
            const Vec3 along = side * glm::dot(across, side);
            for (const Vec3& instead : {along, across - along, Vec3(0.0)}) {
                if (is_ground(obstacles.sweep(result.end, up * -rules_.step_height))) break;
                result = walk(obstacles, instead);
            }
        }
        center_ = result.end;
        walker_.blocked = !result.walls.empty();
        for (const Vec3& wall : result.walls) {
            walker_.velocity -= wall * std::min(0.0, glm::dot(walker_.velocity, wall));
        }
        // A swimmer heaves itself out at a bank or a hull.
        if (!result.walls.empty() && input_.jump && depth_ > 0.0 && !walker_.flying) {
            walker_.velocity.y = rules_.jump_speed;
        }

        if (!support_) return;
        // Follows a slope down, and notices when the ground has ended.
        const Vec3 drop = up * -(0.01 + std::min(1.2 * glm::length(across), 0.45));
        const auto below = obstacles.sweep(center_, drop);
        support_ = is_ground(below) ? std::optional(below->volume) : std::nullopt;
        if (support_) center_ = center_ + drop * below->fraction;
    }

    void move_vertically(const Obstacles& obstacles, double rise) {
        // A deck that tilts away under a rider leaves a gap, which is not a fall.
        const bool clings = walker_.grounded && rise <= 0.0 && !walker_.flying;
        if (clings && frame_ != 0 && is_ground(obstacles.sweep(center_, up * -0.2))) rise = std::min(rise, -0.2);

        Vec3 by = up * rise;
        for (int turns = 0; turns < 3; ++turns) {
            const auto hit = obstacles.sweep(center_, by);
            center_ = center_ + by * (hit ? hit->fraction : 1.0);
            if (!hit) return;
            if (rise > 0.0 || is_ground(hit) || turns == 2) {
                // Wedged between steep faces counts as standing, or there would be no way out.
                if (rise < 0.0) support_ = hit->volume;
                walker_.velocity.y = 0.0;
                return;
            }
            by = (by - hit->normal * glm::dot(by, hit->normal)) * (1.0 - hit->fraction);
        }
    }

    /// Along walls and up gentle slopes.
    Slide slide(const Obstacles& obstacles, WorldPos from, Vec3 by) const {
        Slide result{from, {}};
        for (int turns = 0; turns < 5 && glm::length(by) > 1e-7; ++turns) {
            const auto hit = obstacles.sweep(result.end, by);
            result.end = result.end + by * (hit ? hit->fraction : 1.0);
            if (!hit) break;
            by = level(by) * (1.0 - hit->fraction);
            if (is_ground(hit)) {
                by.y = -glm::dot(by, hit->normal) / hit->normal.y;
            } else if (glm::length(level(hit->normal)) > 1e-6) {
                const Vec3 wall = result.walls.emplace_back(glm::normalize(level(hit->normal)));
                by -= wall * std::min(0.0, glm::dot(by, wall));
            }
        }
        return result;
    }

    /// A slide, or a step up and over if that gets further.
    Slide walk(const Obstacles& obstacles, Vec3 by) const {
        Slide flat = slide(obstacles, center_, by);
        if (flat.walls.empty() || !(support_ || depth_ > 0.0)) return flat;

        const auto ceiling = obstacles.sweep(center_, up * rules_.step_height);
        const double lift = rules_.step_height * (ceiling ? ceiling->fraction : 1.0);
        Slide raised = slide(obstacles, center_ + up * lift, by);
        const auto landing = obstacles.sweep(raised.end, up * -lift);
        if (landing && !is_ground(landing)) return flat;
        raised.end = raised.end - up * (lift * (landing ? landing->fraction : 1.0));
        return glm::dot(raised.end - flat.end, by) > 1e-9 ? raised : flat;
    }

    Vec3 velocity_of(size_t index) const {
        return (feet() - around_.earlier[index].to_world(pose(index).to_grid(feet()))) / tick_seconds;
    }

    void choose_frame() {
        size_t next = support_ ? index_of(*support_) : frame_;
        if (!support_ && frame_ != 0) {
            const GridBounds near = bounds_of(around_.volumes[frame_].volume->bounds()).grown(rules_.frame_margin);
            if (walker_.swimming || !near.contains(pose(frame_).to_grid(feet()))) next = 0;
        }
        if (next != frame_) walker_.velocity += velocity_of(frame_) - velocity_of(next);
        walker_.grounded = support_.has_value();
        if (walker_.grounded && next != frame_) walker_.velocity.y = 0.0;
        if (walker_.grounded) walker_.flying = false;
        walker_.feet = feet();
        walker_.footing = {around_.volumes[next].id, pose(next).to_grid(walker_.feet)};
    }

    Walker& walker_;
    const WalkInput& input_;
    const Surroundings& around_;
    const WalkRules& rules_;
    Vec3 half_;
    WorldPos center_;
    size_t frame_;
    double depth_ = 0.0;
    Contact contact_;
    std::optional<VolumeId> support_;
};

}  // namespace

void step_walker(Walker& walker, const WalkInput& input, const Surroundings& around, const WalkRules& rules) {
    Stepper(walker, input, around, rules).run();
}

double fluid_depth(const Volume& volume, WorldPos point, double limit) {
    const GridPos at = volume.pose().to_grid(point);
    Cell cell = cell_of(at);
    if (!volume.fluid(cell)) return 0.0;
    while (cell.y < at.xyz.y + limit && volume.fluid(cell + Int3(0, 1, 0))) ++cell.y;
    return std::clamp(cell.y + surface_height(volume.fluid(cell), {}) - at.xyz.y, 0.0, limit);
}

}  // namespace unmoor
