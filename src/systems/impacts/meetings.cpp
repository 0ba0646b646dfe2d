#include "systems/impacts/meetings.hpp"

#include "systems/impacts/blow_rules.hpp"

namespace unmoor {
namespace {

/// Rays start this far (m) inside a block, beyond the rounding of its edges, so that what it only slides along is not
/// met.
constexpr double ray_inset = 0.06;
/// Metres between the points of a ray that are looked at, and its greatest length.
constexpr double ray_step = 0.2;
constexpr double longest_ray = 4.0;
/// A face leads if this much of the motion is along its normal.
constexpr double least_lead = 0.1;
/// Only so many bricks are searched, the nearest to the impact first. Each costs as much as this many probes.
constexpr size_t most_bricks = 512;
constexpr i64 probes_per_brick = 4;
/// No point of a block is further (m) from its middle.
constexpr double block_radius = 0.87;

/// Whether any face that leads in a motion along `ahead` is open.
bool leads(const Grid& grid, Cell cell, Vec3 ahead) {
    return std::ranges::any_of(all_faces, [&](Face face) {
        if (glm::dot(Vec3(offset_of(face)), ahead) < least_lead) return false;
        const Cell next = cell + offset_of(face);
        return !grid.content()[grid.block(next)].geometry->collision_is_cube || grid.gives_way(next);
    });
}

/// Calls `visit` with the points of a box from which rays start: its leading corners, and the middle of its front.
template <class Visit>
void for_each_ray_start(const GridBounds& box, Vec3 ahead, Visit visit) {
    const Vec3 half = glm::max(box.half_size() - ray_inset, 0.0);
    visit(box.center() + half * Vec3(offset_of(nearest_face(ahead))));
    for (const Cell corner : CellBox{{0, 0, 0}, {1, 1, 1}}) {
        const Vec3 outward = corner_of(corner).xyz * 2.0 - 1.0;
        if (glm::any(glm::greaterThanEqual(outward * ahead, Vec3(least_lead)))) visit(box.center() + half * outward);
    }
}

}  // namespace

Meetings::Meetings(const physics::Impact& impact, const Mover& first, const Mover& second, i64& probes)
    : side_(second.group && second.group->grid.block_count() < first.group->grid.block_count() ? 1 : 0),
      own_(side_ == 0 ? first : second),
      other_(side_ == 0 ? second : first),
      inward_(side_ == 0 ? -impact.normal : impact.normal),
      layer_seconds_(blow_rules.layer_depth / impact.speed),
      probes_(probes) {
    const Grid& grid = own_.group->grid;
    const WorldBounds near = other_.group ? other_.group->grid.world_bounds() : grid.world_bounds();
    std::vector<std::pair<double, u32>> bricks;
    const GridPos hit = grid.pose().to_grid(impact.point);
    for (const u32 slot :
         grid.slots_in(cells_of(grid.pose().to_grid(near.grown(longest_ray))).clipped(grid.bounds()))) {
        bricks.emplace_back(bounds_of(cells_of(grid.brick(slot).pos)).distance_to(hit), slot);
    }
    std::ranges::sort(bricks);
    bricks.resize(std::min(bricks.size(), most_bricks));
    for (const auto& [distance, slot] : bricks) search_brick(grid.brick(slot));
    // The rays may miss a thin block, and the two sides may have bounced apart since they met.
    coming_.push({coming_.empty() ? 0.0 : std::min(coming_.top().time, layer_seconds_),
                  {impact.sides[0].cell, impact.sides[1].cell},
                  impact.point,
                  impact.speed});
}

std::vector<Meeting> Meetings::next_layer() {
    std::vector<Meeting> layer;
    while (!coming_.empty() && (layer.empty() || coming_.top().time <= layer.front().time + layer_seconds_)) {
        layer.push_back(coming_.top());
        coming_.pop();
    }
    return layer;
}

void Meetings::uncover(size_t side, Cell cell) {
    // A ray lists all the blocks on its way, so those of the other side are known already.
    if (side != side_) return;
    const Pose& pose = own_.volume->pose();
    const Vec3 ahead = glm::conjugate(pose.rotation) * velocity_at(pose.to_world(center_of(cell)));
    for (const Face face : all_faces) {
        if (glm::dot(Vec3(offset_of(face)), ahead) > least_lead * glm::length(ahead)) probe(cell - offset_of(face));
    }
}

Vec3 Meetings::velocity_at(WorldPos point) const {
    return own_.velocity_at(point) - other_.velocity_at(point);
}

double Meetings::reach_at(double speed) const {
    return std::min(longest_ray, speed * std::max(tick_seconds, layer_seconds_) + 2.0 * ray_step);
}

void Meetings::search_brick(const Brick& brick) {
    const Grid& grid = own_.group->grid;
    const CellBox cells = cells_of(brick.pos).clipped(grid.bounds());
    if (probes_ <= 0 || cells.empty()) return;
    probes_ -= probes_per_brick;
    const Pose& frame = other_.volume->pose();
    const WorldBounds box = grid.pose().to_world(bounds_of(cells));
    const double swing = glm::length(own_.velocity.spin - other_.velocity.spin) * glm::length(box.half_size());
    const CellBox range = cells_of(frame.to_grid(box.grown(reach_at(glm::length(velocity_at(box.center())) + swing))))
                              .clipped(other_.volume->bounds());
    if (range.empty()) return;
    const CellBlock there = other_.volume->copy(range, CellBlock::Layers::solids);
    CellBox filled;
    auto state = there.states.begin();
    for (int y = range.min.y; y <= range.max.y; ++y) {
        for (int z = range.min.z; z <= range.max.z; ++z, state += range.size().x) {
            const std::span row(state, static_cast<size_t>(range.size().x));
            const auto is_block = [](StateId each) { return each != StateId::air; };
            const auto first = std::ranges::find_if(row, is_block);
            if (first == row.end()) continue;
            const auto last = std::find_if(row.rbegin(), row.rend(), is_block);
            filled = filled.joined({{range.min.x + static_cast<int>(first - row.begin()), y, z},
                                    {range.max.x - static_cast<int>(last - row.rbegin()), y, z}});
        }
    }
    if (filled.empty()) return;
    const GridBounds obstacle = bounds_of(filled).grown(block_radius);
    brick.solid().for_each([&](int spot) {
        const Cell cell = cell_at(brick.pos, spot);
        const WorldPos middle = grid.pose().to_world(center_of(cell));
        const Vec3 velocity = velocity_at(middle);
        const double speed = glm::length(velocity);
        if (speed <= blow_rules.harmless_speed) return;
        const GridPos from = frame.to_grid(middle);
        const Vec3 way = glm::conjugate(frame.rotation) * velocity * (reach_at(speed) / speed);
        if (GridBounds{from, from}.swept(way).overlaps(obstacle) &&
            leads(grid, cell, glm::conjugate(grid.pose().rotation) * velocity / speed)) {
            probe(cell);
        }
    });
}

void Meetings::probe(Cell cell) {
    const Grid& grid = own_.group->grid;
    const BlockState& block = grid.content()[grid.block(cell)];
    if (probes_ <= 0 || !block.collides() || grid.gives_way(cell) || !probed_.insert(cell).second) return;
    --probes_;
    const Vec3 velocity = velocity_at(grid.pose().to_world(center_of(cell)));
    const double closing = glm::dot(velocity, inward_);
    if (closing <= blow_rules.harmless_speed) return;

    const Volume& other = *other_.volume;
    const double speed = glm::length(velocity);
    const Vec3 direction = velocity / speed;
    const Vec3 step = glm::conjugate(other.pose().rotation) * direction * ray_step;
    const auto steps = static_cast<int>(reach_at(speed) / ray_step);
    const bool passes_leaves = !other_.group && own_.group->kind->body.passes_leaves;
    // Each block that is met, with the step at which it first is.
    std::vector<std::pair<Cell, int>> met;
    const Vec3 ahead = glm::conjugate(grid.pose().rotation) * direction;
    for_each_ray_start(block.geometry->extent.at(cell), ahead, [&](GridPos start) {
        GridPos at = other.pose().to_grid(grid.pose().to_world(start));
        for (int index = 0; index < steps; ++index) {
            at = at + step;
            const auto known = std::ranges::find(met, cell_of(at), &std::pair<Cell, int>::first);
            if ((known != met.end() && known->second <= index) || !is_solid_at(other, at)) continue;
            if (known != met.end()) {
                known->second = index;
            } else if (!passes_leaves || !other.content()[other.block(cell_of(at))].type->has(behaviour::leaves)) {
                met.emplace_back(cell_of(at), index);
            }
        }
    });
    const WorldPos front = grid.pose().to_world(center_of(cell)) + inward_ * 0.5;
    for (const auto& [target, index] : met) {
        Meeting meeting{index * ray_step / speed, {cell, target}, front, closing};
        if (side_ == 1) std::swap(meeting.cells[0], meeting.cells[1]);
        coming_.push(meeting);
    }
}

}  // namespace unmoor
