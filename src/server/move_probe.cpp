#include "server/move_probe.hpp"

#include "motion/carry.hpp"
#include "motion/walker.hpp"

namespace unmoor {
namespace {

constexpr Vec3 half_size(player_rules.width / 2, player_rules.height / 2, player_rules.width / 2);
constexpr Vec3 to_middle(0.0, half_size.y, 0.0);
/// As far (m) as the client looks for groups.
constexpr double group_reach = 16.0;
/// A group that is slower (m/s) than this pushes no further than the reserve allows for.
constexpr double jostling_speed = 2.0;
/// A box this much (m) smaller is clear wherever the whole one is, whichever way the two are turned.
constexpr Vec3 any_heading(0.1, 0.05, 0.1);
/// The trunk of a body, which neither rounding a corner nor climbing a step takes through a block.
constexpr Vec3 trunk(0.05, 0.55, 0.05);
constexpr Vec3 to_trunk(0.0, 1.2, 0.0);

/// A solid without the blocks that have changed lately.
class Settled final : public Solid {
public:
    Settled(const Solid& whole, const LagHistory& lag_history, double moment)
        : Solid(whole.id(), whole.pose(), whole.earlier()), whole_(whole), lag_history_(lag_history), moment_(moment) {}

    GridBounds bounds() const override { return whole_.bounds(); }
    void add_boxes(const GridBounds& range, std::vector<GridBounds>& boxes) const override {
        const std::vector<CellBox> changed = lag_history_.unsettled(id(), range.grown(1.0), moment_);
        std::vector<GridBounds> all;
        whole_.add_boxes(range, all);
        for (const GridBounds& box : all) {
            const auto holds = [&](const CellBox& cells) { return cells.contains(cell_of(box.center())); };
            if (std::ranges::none_of(changed, holds)) boxes.push_back(box);
        }
    }

private:
    const Solid& whole_;
    const LagHistory& lag_history_;
    double moment_;
};

}  // namespace

MoveProbe::MoveProbe(const LagHistory& lag_history, const Footing& from, double since, const Footing& to, double moment)
    : lag_history_(lag_history),
      since_(since),
      frame_(from.frame),
      around_(lag_history.surroundings(from, group_reach, since, moment)) {
    const Solid& frame = solid(from.frame);
    carried_ = frame.pose().to_world(from.feet);
    const Carried result = carry(
        {frame, frame.earlier().to_world(from.feet) + to_middle, carried_ + to_middle, half_size}, around_.solids);
    pushed_ = result.center - to_middle;
    lodged_ = result.lodged_in != nullptr;

    // A fence stands half a block above its cell.
    const WorldBounds body = player_bounds(carried_).grown(0.15).swept({0.0, -0.5, 0.0});
    const WorldBounds way = body.swept(lag_history.pose_at(to.frame, moment).to_world(to.feet) - carried_);
    unsettled_ = std::ranges::any_of(around_.solids, [&](const Solid* each) {
        return !lag_history.unsettled(each->id(), each->pose().to_grid(way), since).empty();
    });
    if (!unsettled_ && pushed_ == carried_) return;
    for (const Solid* each : around_.solids) {
        if (each == &frame || glm::length(each->velocity_at(carried_) - frame.velocity_at(carried_)) < jostling_speed) {
            continue;
        }
        const GridBounds reach = each->pose().to_grid(body.grown(carry_rules.max_push));
        jostled_ |= !lag_history.unsettled(each->id(), reach, since).empty();
    }
}

Stance MoveProbe::stance() const {
    return stance_on(solid(frame_), half_size);
}

double MoveProbe::slant() const {
    double most = 0.0;
    for (const Solid* each : Solids(around_.solids).subspan(1)) {
        if (!each->bounds().grown(player_rules.height).contains(each->pose().to_grid(carried_))) continue;
        const Vec3 spine = stance_on(*each, half_size).spine;
        most = std::max(most, std::hypot(spine.x, spine.z) / spine.y);
    }
    return most;
}

std::optional<Obstacles::Hit> MoveProbe::floor(WorldPos feet, double drop, VolumeId frame, bool only) const {
    const std::array own{&solid(frame)};
    const WorldPos middle = feet + to_middle;
    const Vec3 by(0.0, -drop, 0.0);
    return Obstacles(only ? Solids(own) : Solids(around_.solids), half_size, stance_on(*own[0], half_size),
                     WorldBounds{middle, middle}.swept(by))
        .sweep(middle, by);
}

bool MoveProbe::is_beside_wall(WorldPos feet) const {
    const WorldPos middle = feet + to_middle;
    return Obstacles(around_.solids, half_size + Vec3(0.5, 0.0, 0.5), {}, {middle, middle}).overlaps(middle);
}

bool MoveProbe::is_near(WorldPos feet, const Solid& other, double margin) const {
    const WorldPos middle = feet + to_middle;
    return Obstacles(std::array{&other}, half_size + margin, stance(), {middle, middle}).overlaps(middle);
}

WorldPos MoveProbe::struggled(WorldPos feet) const {
    const WorldPos middle = feet + to_middle;
    const Obstacles near(around_.solids, half_size, stance(), WorldBounds{middle, middle}.grown(carry_rules.max_push));
    const Vec3 way = near.escape(middle, carry_rules.max_push).value_or(Vec3(0, 1, 0));
    const double step = WalkRules().struggle_speed * tick_seconds;
    return feet + way * (step / std::max(step, glm::length(way)));
}

bool MoveProbe::is_walled_off(WorldPos start, WorldPos end) const {
    std::deque<Settled> settled;
    std::vector<const Solid*> walls;
    walls.reserve(around_.solids.size());
    for (const Solid* each : around_.solids) {
        // Being pushed out may take a body past other groups, and never through its own or the ground.
        if (!jostled_ || each->id() == VolumeId::world || each->id() == frame_) {
            walls.push_back(&settled.emplace_back(*each, lag_history_, since_));
        }
    }
    Stance held = stance();
    const Vec3 by = end - start;

    const Obstacles body(walls, half_size - any_heading, held,
                         WorldBounds{start + to_middle, start + to_middle}.swept(by));
    if (body.overlaps(end + to_middle) && !body.overlaps(start + to_middle)) return true;

    const WorldPos from = start + to_trunk;
    held.middle = to_trunk.y;
    const Obstacles near(walls, trunk, held, WorldBounds{from, from}.swept(by));
    // Straight; up or down first; and along each wall of a corner.
    const Vec3 rise = held.up() * glm::dot(by, held.up());
    const Vec3 side = glm::angleAxis(held.heading, Vec3(0, 1, 0)) * Vec3(1, 0, 0);
    const Vec3 along = side * glm::dot(by, side);
    return std::ranges::all_of(std::array{Vec3(0.0), rise, by - rise, rise + along, by - along}, [&](Vec3 first) {
        return near.sweep(from, first) || near.sweep(from + first, by - first);
    });
}

}  // namespace unmoor
