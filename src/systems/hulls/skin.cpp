#include "systems/hulls/skin.hpp"

#include "systems/hulls/facing_into.hpp"

namespace unmoor {
namespace {

/// The slope and the shelter of a face are read from cells this far away, which all lie in the neighbouring bricks.
constexpr int skin_reach = Bricks::side - 1;
/// However fine an end is, it keeps this share of the drag of a square one.
constexpr double least_bluntness = 0.1;

BrickMask hold_cells(const HoldShape* shape, BrickPos pos) {
    BrickMask cells;
    if (!shape) return cells;
    for (const Room& room : std::ranges::equal_range(shape->rooms, pos, {}, &Room::pos)) cells = cells | room.cells;
    return cells;
}

/// Measures the skin of one brick.
class SkinSurveyor {
public:
    SkinSurveyor(const Grid& grid, const Brick& brick) : grid_(grid), brick_(brick) {}

    BrickSkin run() {
        std::array<BrickMask, all_faces.size()> exposed;
        for (const Face face : all_faces) {
            exposed[raw(face)] = brick_.weighing().without(
                facing_into(body_in(brick_.pos), body_in(brick_.pos + offset_of(face)), face));
        }
        BrickSkin result;
        for (int layer = 0; layer < Bricks::side; ++layer) {
            if (std::ranges::all_of(exposed, [&](const BrickMask& some) { return some.words[layer] == 0; })) continue;
            Skin& skin = result.layers.emplace_back(layer, Skin()).second;
            for (const Face face : all_faces) {
                exposed[raw(face)].layer(layer).for_each([&](int spot) { add_face(skin, spot, face); });
            }
            if (!result.whole) result.whole = std::make_unique<Skin>();
            result.whole->add(skin);
        }
        return result;
    }

private:
    /// The cells of this brick or one beside it that the fluid outside must go round.
    const BrickMask& body_in(BrickPos pos) {
        const Int3 at = pos - brick_.pos + Int3(1);
        std::optional<BrickMask>& body = bodies_[(at.x * 3 + at.y) * 3 + at.z];
        if (body) return *body;
        const Brick* brick = grid_.find_brick(pos);
        return body.emplace(hold_cells(grid_.hold.shape.get(), pos) | (brick ? brick->weighing() : BrickMask()));
    }
    bool is_body(Cell cell) { return body_in(containing<Bricks>(cell)).test(index_in<Bricks>(cell)); }

    /// How many cells in a row, after `from` and within reach, are or are not of the body.
    int run_of(bool body, Cell from, Int3 step) {
        int length = 0;
        while (length < skin_reach && is_body(from + step * (length + 1)) == body) ++length;
        return length;
    }

    /// By how many cells the surface beside a face lies further out, or further back if negative. None at an edge.
    std::optional<int> step_beside(Cell beside, Int3 out) {
        if (const int rise = run_of(true, beside, out); rise > 0 || is_body(beside)) return rise;
        const int gap = run_of(false, beside, -out);
        return gap < skin_reach ? std::optional(-gap - 1) : std::nullopt;
    }

    /// The square of the slope of the surface across a face: 0 on a square end, and 4 on a bow that narrows by one
    /// block in two.
    double slope_squared(Cell cell, Int3 out, Int3 across) {
        const std::array steps{step_beside(cell + across, out), step_beside(cell - across, out)};
        // The bottom of a hollow catches the fluid.
        if (steps[0].value_or(0) > 0 && steps[1].value_or(0) > 0) return 0.0;
        double squareness = 0.0;
        int sides = 0;
        for (const std::optional<int>& step : steps) {
            if (!step) continue;
            // A keel or a fin is no step of a slope, since nothing lies behind it.
            const int slope = *step == 0 ? 0 : std::min(std::abs(*step), run_of(true, cell, -out));
            squareness += 1.0 / (1.0 + slope * slope);
            ++sides;
        }
        return sides == 0 ? 0.0 : sides / squareness - 1.0;
    }

    /// m² across an axis. Air stands for a cell of a compartment.
    double section_of(StateId state, int axis) const {
        const Geometry& form = *grid_.content()[state].geometry;
        if (form.collision.empty() || form.collision_is_cube) return 1.0;
        return std::min(1.0F, form.volume / std::max(form.extent.max[axis] - form.extent.min[axis], 1e-3F));
    }

    void add_face(Skin& skin, int spot, Face face) {
        const Cell cell = cell_at(brick_.pos, spot);
        const Int3 out = offset_of(face);
        const int axis = axis_of(face);
        double area = section_of(brick_.block(spot), axis);
        // A thin block does not hide what is behind it.
        for (int back = 1; area < 1.0 && back <= skin_reach && is_body(cell - out * back); ++back) {
            area = std::max(area, section_of(grid_.block(cell - out * back), axis));
        }
        area *= grid_.traits_of(brick_.block(spot)).drag;

        double slopes = 0.0;
        for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
            Int3 across(0);
            across[other] = 1;
            slopes += slope_squared(cell, out, across);
        }
        // The pressure on a surface follows the square of the sine of the angle at which the fluid meets it.
        const double bluntness = std::max(least_bluntness, 1.0 / (1.0 + slopes));
        const double exposure = static_cast<double>(run_of(false, cell, out)) / skin_reach;
        skin.blunt[raw(face)].add_box(area * bluntness * exposure, bounds_of(CellBox::at(cell)));
        skin.area[raw(face)] += area;
    }

    const Grid& grid_;
    const Brick& brick_;
    std::array<std::optional<BrickMask>, 27> bodies_;
};

}  // namespace

void Skin::add(const Skin& other) {
    for (size_t face = 0; face < all_faces.size(); ++face) {
        if (other.area[face] == 0.0) continue;
        blunt[face].add(other.blunt[face], 1.0);
        area[face] += other.area[face];
    }
}

void Skin::add_layer(const Skin& layer, double wet, double upright) {
    if (wet <= 0.0) return;
    // The underside of a level layer is wet as soon as an eighth of it is, and its top only with the last eighth.
    constexpr double parts = 8.0;
    for (const Face face : all_faces) {
        if (layer.area[raw(face)] == 0.0) continue;
        const double rise = offset_of(face).y * upright;
        const double level_share = std::clamp(rise > 0.0 ? 1.0 - (1.0 - wet) * parts : wet * parts, 0.0, 1.0);
        const double share = wet + (level_share - wet) * rise * rise;
        blunt[raw(face)].add(layer.blunt[raw(face)], share);
        area[raw(face)] += layer.area[raw(face)] * share;
    }
}

const BrickSkin& SkinCache::of(const Grid& grid, size_t slot) {
    bricks_.resize(grid.brick_count());
    std::optional<BrickSkin>& skin = bricks_[slot];
    return skin ? *skin : skin.emplace(SkinSurveyor(grid, grid.brick(slot)).run());
}

void SkinCache::forget(const Grid& grid, const CellBox& changed) {
    if (changed.empty() || bricks_.empty()) return;
    bricks_.resize(grid.brick_count());
    for (const u32 slot : grid.slots_in(changed.grown(skin_reach))) bricks_[slot].reset();
}

void SkinCache::follow_hold(const Grid& grid) {
    if (shape_ == grid.hold.shape) return;
    const std::shared_ptr<const HoldShape> old = std::exchange(shape_, grid.hold.shape);
    for (const HoldShape* shape : {old.get(), shape_.get()}) {
        if (!shape || bricks_.empty()) continue;
        for (const Room& room : shape->rooms) {
            if (hold_cells(old.get(), room.pos).words != hold_cells(shape_.get(), room.pos).words) {
                forget(grid, cells_of(room.pos));
            }
        }
    }
}

}  // namespace unmoor
