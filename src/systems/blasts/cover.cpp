#include "systems/blasts/cover.hpp"

#include "systems/blasts/rays.hpp"

namespace unmoor {

BlastCover::BlastCover(const Group& group, const Blast& blast)
    : content_(group.grid.content()),
      center_(group.record.pose.to_grid(blast.center)),
      ray_strength_(blast.radius * ray_rules.most_strength) {
    if (!group.kind->shields_own_blocks || group.grid.block_count() < 2) return;
    const CellBox range = cells_of(GridBounds{center_, center_}.grown(2.0 * blast.radius)).clipped(group.grid.bounds());
    if (!range.empty()) cells_ = group.grid.copy(range, CellBlock::Layers::solids);
}

double BlastCover::exposure(Cell cell) const {
    const Vec3 toward = center_ - center_of(cell);
    if (!cells_ || cell == cell_of(center_)) return 1.0;
    double least = ray_strength_;
    for (int axis = 0; axis < 3 && least > 0.0; ++axis) {
        if (std::abs(toward[axis]) < 0.5) continue;
        GridPos face = center_of(cell);
        face.xyz[axis] += std::copysign(0.5, toward[axis]);
        least = std::min(least, cost_from(cell, face, least));
    }
    return 1.0 - least / ray_strength_;
}

double BlastCover::cost_from(Cell cell, GridPos start, double limit) const {
    const Vec3 way = center_ - start;
    const double length = glm::length(way);
    // For each axis, the share of the way at which the ray leaves its present cell.
    Vec3 exits(std::numeric_limits<double>::infinity());
    for (int axis = 0; axis < 3; ++axis) {
        if (way[axis] != 0.0) exits[axis] = (cell[axis] + (way[axis] > 0.0 ? 1 : 0) - start.xyz[axis]) / way[axis];
    }
    const auto first_exit = [&] { return exits.x <= std::min(exits.y, exits.z) ? 0 : exits.y <= exits.z ? 1 : 2; };
    double cost = 0.0;
    for (int axis = first_exit(); exits[axis] < 1.0 && cost < limit;) {
        const double entry = exits[axis];
        cell[axis] += way[axis] > 0.0 ? 1 : -1;
        exits[axis] += 1.0 / std::abs(way[axis]);
        axis = first_exit();
        // The block that the blast is in hides nothing.
        if (!cells_ || !cells_->box.contains(cell) || cell == cell_of(center_)) break;
        const BlockState& block = content_[cells_->states[cells_->index(cell)]];
        if (!block.collides()) continue;
        const double metres = (std::min(1.0, exits[axis]) - entry) * length * std::min(1.0F, block.geometry->volume);
        cost += (block.type->resistance + ray_rules.padding) * metres;
    }
    return cost;
}

}  // namespace unmoor
