#include "systems/vehicles/slipway.hpp"

#include <queue>
#include "world/cargo.hpp"
#include "world/terrain_cursor.hpp"

namespace unmoor {
namespace {

/// A boat is carried this far (m) over the ground, and needs this much water under it.
constexpr double carrying_height = 0.25;
constexpr double water_to_spare = 0.1;
/// The plan is made of squares that are large enough for a boat to cover no more than about this many.
constexpr double max_footprint_squares = 1024.0;
/// A turn costs as much as this many steps, so that the way is as straight as can be.
constexpr int turning_cost = 2;
/// It goes up to this many steps further for a place where it would also float so many squares to each side.
constexpr int max_detour = 10;
constexpr int sea_room_squares = 2;
constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A square of the plan. Its y is 0.
using Square = Cell;

/// Where a group's centre of mass can be over each square of the ground around it.
class SlipwayPlan {
public:
    SlipwayPlan(World& world, const Group& group, const Quat& upright, const Agent& by)
        : world_(world), terrain_(world.terrain), center_(group.center()) {
        const Pose pose{center_ - upright * group.mass.center.xyz, upright};
        const WorldBounds bounds = pose.to_world(bounds_of(group.grid.bounds()));
        const Vec3 size = bounds.max - bounds.min;
        pitch_ = static_cast<int>(std::ceil(std::sqrt(size.x * size.z / max_footprint_squares)));
        keel_ = std::min(bounds.min.xyz.y, group.grid.world_bounds().min.xyz.y);
        const CellBox cells = cells_of(bounds).grown(slipway_rules.reach + (2 + sea_room_squares) * pitch_);
        squares_ = {square_of(cells.min), square_of(cells.max)};
        lowest_ = cell_of(bounds.min).y - slipway_rules.drop - static_cast<int>(size.y);
        highest_ = std::max(cell_of(bounds.max).y, cell_of(bounds.min).y + slipway_rules.rise);
        ground_.resize(squares_.count());

        std::vector<double> bottoms(ground_.size(), unbounded);
        for_each_column(group.grid, pose, [&](size_t index, const WorldBounds& box) {
            bottoms[index] = std::min(bottoms[index], box.min.xyz.y - center_.xyz.y);
        });
        for (const Square square : squares_) {
            if (const double bottom = bottoms[index_of(square)]; bottom != unbounded) {
                footprint_.emplace_back(square, bottom);
            }
        }
        add_groups(group, by,
                   {in_world(corner_of({cells.min.x, lowest_, cells.min.z})),
                    in_world(corner_of({cells.max.x, highest_ + 1, cells.max.z}))});
    }

    struct Spot {
        /// The height of the centre of mass when the group lies on the ground there.
        double rest = -unbounded;
        /// That of the water, if all of the group is over some.
        double surface = unbounded;
        /// The ground there is too high, too low or unknown.
        bool is_barred = false;
    };

    /// With the group moved by that many squares.
    Spot spot_at(Int3 steps) {
        Spot spot;
        double highest = -unbounded;
        for (const auto& [square, bottom] : footprint_) {
            const Ground& ground = ground_at(square + steps);
            spot.rest = std::max(spot.rest, ground.top - bottom);
            spot.surface = std::min(spot.surface, ground.surface);
            highest = std::max({highest, ground.top, ground.surface});
        }
        spot.is_barred =
            spot.rest > center_.xyz.y + slipway_rules.rise + 0.5 || highest < keel_ - slipway_rules.drop - 0.5;
        return spot;
    }

    int pitch() const { return pitch_; }

private:
    struct Ground {
        double top = -unbounded;
        double surface = -unbounded;
        bool is_sounded = false;
    };

    Square square_of(Cell cell) const {
        const auto down = [&](int value) { return static_cast<int>(std::floor(value / static_cast<double>(pitch_))); };
        return {down(cell.x), 0, down(cell.z)};
    }
    size_t index_of(Square square) const {
        return static_cast<size_t>(square.z - squares_.min.z) * squares_.size().x + (square.x - squares_.min.x);
    }

    /// Calls `visit(index, box)` for the squares that each upright run of a brick's solid blocks covers.
    template <class Visit>
    void for_each_column(const Grid& grid, const Pose& pose, Visit visit) const {
        for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
            const Brick& brick = grid.brick(slot);
            const BrickMask solid = brick.solid();
            solid.for_each([&](int spot) {
                if (spot >= 64 && solid.test(spot - 64)) return;
                int last = spot;
                while (last + 64 < Bricks::cell_count && solid.test(last + 64)) last += 64;
                GridBounds run = bounds_of({cell_at(brick.pos, spot), cell_at(brick.pos, last)});
                run.min.xyz.y += grid.content()[brick.block(spot)].geometry->extent.min.y;
                const WorldBounds box = pose.to_world(run);
                const CellBox cells = cells_of(box.grown(-0.05));
                for (const Square square : CellBox{square_of(cells.min), square_of(cells.max)}.clipped(squares_)) {
                    visit(index_of(square), box);
                }
            });
        }
    }

    /// Other groups count as ground, but for its own cargo.
    void add_groups(const Group& group, const Agent& by, const WorldBounds& range) {
        const std::vector<VolumeId> cargo = cargo_of(world_, group, by);
        for (const VolumeId id : world_.group_index.near(range)) {
            if (id == group.record.id || std::ranges::count(cargo, id) > 0) continue;
            const Group& other = world_.groups.at(id);
            for_each_column(other.grid, other.record.pose, [&](size_t index, const WorldBounds& box) {
                if (box.min.xyz.y < range.max.xyz.y) ground_[index].top = std::max(ground_[index].top, box.max.xyz.y);
            });
        }
    }

    const Ground& ground_at(Square square) {
        Ground& ground = ground_[index_of(square)];
        if (std::exchange(ground.is_sounded, true)) return ground;
        ground.surface = unbounded;
        const Cell first{square.x * pitch_, 0, square.z * pitch_};
        for (const Cell line : CellBox{first, first + Int3(pitch_ - 1, 0, pitch_ - 1)}) sound(line, ground);
        return ground;
    }

    /// Looks down one line of cells, from the height of the group's top.
    void sound(Cell cell, Ground& ground) {
        const Content& content = *world_.content;
        const Column* column = world_.columns.find(column_of(containing<Sections>(cell)));
        if (!column) {
            ground.top = unbounded;
            return;
        }
        // Only glass and the like stand over the column's height, so a tall ship need not look down from its masthead.
        cell.y = std::min(highest_, std::max<int>(column->height[Column::line_of(cell)], static_cast<int>(keel_) + 8));
        while (content[terrain_.block(cell)].collides() && cell.y <= highest_ + slipway_rules.rise) ++cell.y;
        double surface = -unbounded;
        for (; cell.y >= lowest_; --cell.y) {
            const CellValue value = terrain_.value(cell);
            const FluidType& fluid = content[value.fluid.id()];
            const bool harms = value.fluid && fluid.touch == FluidTouch::ignite;
            if (harms || content[value.state].collides()) {
                ground.top = std::max(ground.top,
                                      harms ? unbounded : cell.y + double{content[value.state].geometry->extent.max.y});
                break;
            }
            if (value.fluid && fluid.is_source()) surface = std::max(surface, cell.y + surface_height(value.fluid, {}));
        }
        ground.surface = std::min(ground.surface, surface);
    }

    World& world_;
    TerrainCursor terrain_;
    WorldPos center_;
    /// The side of a square, in blocks.
    int pitch_ = 1;
    double keel_ = 0.0;
    /// The ground is looked for between these heights.
    int lowest_ = 0;
    int highest_ = 0;
    CellBox squares_;
    std::vector<Ground> ground_;
    /// The squares that the group covers, and its underside over each, as a height from its centre of mass.
    std::vector<std::pair<Square, double>> footprint_;
};

/// A place that the search has come to.
struct SlipwayStop {
    /// The height at which the group is carried there.
    double height = 0.0;
    /// The step by which it was reached most cheaply. It is 0 until then, and at the start.
    Int3 step{0};
    bool is_done = false;
};

/// Waypoints for the way back from `end`, in their order. Each leg is level or upright.
std::vector<WorldPos> waypoints_to(const std::map<Square, SlipwayStop>& stops, Square end, WorldPos start, int pitch,
                                   double floating) {
    const auto place = [&](Square square, double height) {
        return WorldPos(start.xyz.x + square.x * pitch, height, start.xyz.z + square.z * pitch);
    };
    std::vector<WorldPos> points{place(end, floating)};
    const auto add = [&](WorldPos point) {
        if (point == points.back()) return;
        const bool goes_on = points.size() > 1 &&
                             glm::length(glm::cross(point - points.back(), points.back() - points.end()[-2])) < 1e-6;
        if (goes_on) points.pop_back();
        points.push_back(point);
    };
    add(place(end, stops.at(end).height));
    for (Square square = end; square != Square{};) {
        const Square before = square - stops.at(square).step;
        const double height = std::max(stops.at(square).height, stops.at(before).height);
        add(place(square, height));
        add(place(before, height));
        square = before;
    }
    std::ranges::reverse(points);
    return points;
}

}  // namespace

Result<std::vector<WorldPos>> find_slipway(World& world, const Group& group, const Quat& upright, double waterline,
                                           const Agent& by) {
    SlipwayPlan plan(world, group, upright, by);
    const int reach = (slipway_rules.reach + plan.pitch() - 1) / plan.pitch();
    // How far the centre of mass is over the water while it floats.
    const double freeboard = group.mass.center.xyz.y - waterline;
    std::map<Square, SlipwayStop> stops;
    // The cost, the square, and the square before it.
    using Step = std::tuple<int, Square, Square>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
    steps.emplace(0, Square{}, Square{});
    bool has_seen_water = false;
    const auto floats_at = [&](Square square) {
        const SlipwayPlan::Spot spot = plan.spot_at(square - Square{});
        return spot.surface + freeboard >= spot.rest + water_to_spare;
    };
    std::optional<Square> end;
    int max_cost = std::numeric_limits<int>::max();
    while (!steps.empty() && std::get<0>(steps.top()) <= max_cost) {
        const auto [cost, square, before] = steps.top();
        steps.pop();
        SlipwayStop& stop = stops[square];
        if (std::exchange(stop.is_done, true)) continue;
        const SlipwayPlan::Spot spot = plan.spot_at(square - Square{});
        if (spot.is_barred) continue;
        const double floating = spot.surface + freeboard;
        stop.step = square - before;
        stop.height = std::max(spot.rest + carrying_height, floating);
        has_seen_water |= spot.surface != -unbounded;
        if (floating >= spot.rest + water_to_spare) {
            const auto has_room = [&](Face side) { return floats_at(square + offset_of(side) * sea_room_squares); };
            const bool is_open_water = std::ranges::all_of(horizontal_faces, has_room);
            if (!end || is_open_water) end = square;
            if (is_open_water) break;
            max_cost = std::min(max_cost, cost + max_detour);
        }
        for (const Face side : horizontal_faces) {
            const Square next = square + offset_of(side);
            if (std::max(std::abs(next.x), std::abs(next.z)) > reach) continue;
            steps.emplace(cost + 1 + (stop.step == offset_of(side) ? 0 : turning_cost), next, square);
        }
    }
    if (end) {
        const double floating = plan.spot_at(*end - Square{}).surface + freeboard;
        return waypoints_to(stops, *end, group.center(), plan.pitch(), floating);
    }
    if (has_seen_water) {
        return fail("the water within {} blocks is too shallow: it draws {:.1f} m", slipway_rules.reach,
                    waterline - group.grid.bounds().min.y);
    }
    return fail("there is no open water within {} blocks, or something over {} blocks high is in the way",
                slipway_rules.reach, slipway_rules.rise);
}

}  // namespace unmoor
