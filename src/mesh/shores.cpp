#include "mesh/shores.hpp"

#include <numbers>

namespace unmoor {
namespace {

constexpr int shore_margin = static_cast<int>(ShoreCell::offshore);
constexpr int shore_span = SeaTile::side + 2 * shore_margin;
/// Blocks each way over which depth is averaged, and metres that the surface runs into a bank.
constexpr int depth_blur = 3;
constexpr float bank_reach = 2.0F;

/// A value for each cell of a tile and its margin.
template <class T>
using ShoreField = std::array<T, size_t{shore_span} * shore_span>;

/// The distance from each cell to the nearest for which `is_goal` holds, by steps along the grid and its diagonals.
template <class IsGoal>
ShoreField<float> distances_to(IsGoal is_goal) {
    ShoreField<float> field;
    bool has_goal = false;
    bool has_other = false;
    for (int at = 0; at < std::ssize(field); ++at) {
        field[at] = is_goal(at) ? 0.0F : ShoreCell::offshore + 0.5F;
        (is_goal(at) ? has_goal : has_other) = true;
    }
    if (!has_goal || !has_other) return field;
    for (const int way : {1, -1}) {
        for (int row = 1; row < shore_span - 1; ++row) {
            for (int column = 1; column < shore_span - 1; ++column) {
                const int forward = column + row * shore_span;
                const int at = way > 0 ? forward : shore_span * shore_span - 1 - forward;
                const int before = at - way * shore_span;
                field[at] = std::min({field[at], std::min(field[at - way], field[before]) + 1.0F,
                                      std::min(field[before - 1], field[before + 1]) + std::numbers::sqrt2_v<float>});
            }
        }
    }
    return field;
}

/// The mean along one axis. It is right in the tile and near it.
ShoreField<float> blurred_along(const ShoreField<float>& field, int stride) {
    ShoreField<float> mean{};
    for (int at = depth_blur * shore_span; at < (shore_span - depth_blur) * shore_span; ++at) {
        for (int step = -depth_blur; step <= depth_blur; ++step) mean[at] += field[at + step * stride];
        mean[at] /= 2 * depth_blur + 1;
    }
    return mean;
}

}  // namespace

std::vector<ShoreCell> survey_shores(const SeaSurroundings& around) {
    using enum SeaTile::Kind;
    constexpr int side = SeaTile::side;
    ShoreField<SeaTile::Kind> kinds;
    ShoreField<float> depths;
    ShoreField<Light> lights;
    for (int at = 0; at < std::ssize(kinds); ++at) {
        const glm::ivec2 place = glm::ivec2(at % shore_span, at / shore_span) + (side - shore_margin);
        const auto [tile, is_known] = around[place.x / side + place.y / side * 3];
        const int index = place.x % side + place.y % side * side;
        kinds[at] = tile ? tile->kinds[index] : is_known ? bank : sea;
        depths[at] = static_cast<float>(tile ? tile->depths[index] : is_known ? 0 : side);
        lights[at] = tile ? tile->lights[index] : is_known ? Light() : open_sky;
    }
    const ShoreField<float> to_land = distances_to([&](int at) { return kinds[at] != sea; });
    const ShoreField<float> to_sea = distances_to([&](int at) { return kinds[at] == sea; });
    const ShoreField<float> mean_depths = blurred_along(blurred_along(depths, 1), shore_span);

    std::vector<ShoreCell> cells;
    cells.reserve(size_t{side} * side);
    for (int index = 0; index < side * side; ++index) {
        const int at = index % side + shore_margin + (index / side + shore_margin) * shore_span;
        int lit = at;
        for (int step = 0; step < 2 && kinds[lit] != sea; ++step) {
            lit = std::ranges::min({lit - 1, lit + 1, lit - shore_span, lit + shore_span}, {},
                                   [&](int other) { return to_sea[other]; });
        }
        cells.push_back({kinds[at] == sea || (kinds[at] == bank && to_sea[at] <= bank_reach), kinds[at] == dry,
                         kinds[at] == sea ? to_land[at] - 0.5F : std::max(0.5F - to_sea[at], -ShoreCell::inland),
                         depths[at], mean_depths[at], lights[kinds[lit] == sea ? lit : at]});
    }
    return cells;
}

}  // namespace unmoor
