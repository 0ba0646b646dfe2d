#include "world/overlap.hpp"

namespace unmoor {
namespace {

/// Tests boxes of one grid against those of another, by separating axes.
class BoxTest {
public:
    /// `relative` is the pose of the first grid in the second.
    BoxTest(const Pose& relative, double depth) : depth_(depth) {
        const Mat3 turn = glm::mat3_cast(relative.rotation);
        const Mat3 square(1.0);
        const auto add_axis = [&](Vec3 direction) {
            if (glm::length(direction) < 1e-4) return;
            direction = glm::normalize(direction);
            axes_.push_back({direction, glm::abs(direction * turn)});
        };
        for (int i = 0; i < 3; ++i) add_axis(square[i]);
        for (int i = 0; i < 3; ++i) add_axis(turn[i]);
        for (int i = 0; i < 9; ++i) add_axis(glm::cross(square[i / 3], turn[i % 3]));
    }

    /// `center` is that of the first box, in the second grid.
    bool overlap(GridPos center, Vec3 half_size, const GridBounds& second) const {
        return std::ranges::all_of(axes_, [&](const Axis& axis) {
            const double reach =
                glm::dot(axis.weights, half_size) + glm::dot(glm::abs(axis.direction), second.half_size());
            return std::abs(glm::dot(center - second.center(), axis.direction)) < reach - depth_;
        });
    }

private:
    struct Axis {
        Vec3 direction;
        /// How far a metre along each of the first grid's axes reaches along it.
        Vec3 weights;
    };

    double depth_;
    std::vector<Axis> axes_;
};

/// The cells whose blocks may reach into a box. A fence stands half a block over its cell.
CellBox cells_reaching(const WorldBounds& box) {
    return cells_of(box.swept({0.0, -0.5, 0.0}));
}

}  // namespace

std::optional<Cell> find_overlap(const Grid& grid, const Pose& pose, const Volume& other, const Pose& other_pose,
                                 double depth) {
    const Content& content = grid.content();
    // From here on, the other grid takes the place of the world.
    const Pose relative{in_world(other_pose.to_grid(pose.origin)), glm::conjugate(other_pose.rotation) * pose.rotation};
    const BoxTest test(relative, depth);
    std::optional<Cell> found;
    for (const u32 slot : grid.slots_in(cells_of(relative.to_grid(in_world(bounds_of(other.bounds())))).grown(1))) {
        const Brick& brick = grid.brick(slot);
        if (!brick.solid().any()) continue;
        const GridBounds bounds = bounds_of(box_of({brick.pos, brick.solid()})).swept({0.0, 0.5, 0.0});
        const CellBox range = cells_reaching(relative.to_world(bounds)).clipped(other.bounds());
        if (range.empty()) continue;
        const CellBlock near = other.copy(range, CellBlock::Layers::solids);
        if (std::ranges::count(near.states, StateId::air) == std::ssize(near.states)) continue;
        brick.solid().for_each([&](int spot) {
            for (const BlockBox& own : content[brick.block(spot)].geometry->collision) {
                const GridBounds box = own.at(cell_at(brick.pos, spot));
                const WorldBounds around = relative.to_world(box);
                for (const Cell cell : found ? CellBox() : cells_reaching(around).clipped(range)) {
                    for (const BlockBox& there : content[near.states[near.index(cell)]].geometry->collision) {
                        if (test.overlap(GridPos(around.center().xyz), box.half_size(), there.at(cell))) found = cell;
                    }
                }
            }
        });
        if (found) break;
    }
    return found;
}

}  // namespace unmoor
