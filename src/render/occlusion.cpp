#include "render/occlusion.hpp"

#include <cstring>

namespace unmoor {
namespace {

constexpr int lane_count = 8;
using Lanes = float __attribute__((vector_size(lane_count * sizeof(float))));
using Four = float __attribute__((vector_size(4 * sizeof(float))));
using FourWhole = int __attribute__((vector_size(4 * sizeof(int))));

/// Depths in metres. A point nearer than `least_depth` has no reliable place on the screen, and a quad beyond
/// `max_hiding_depth` hides too little to be worth its time.
constexpr float least_depth = 0.1F;
constexpr float max_hiding_depth = 96.0F;

Four lesser(Four a, Four b) {
    return a < b ? a : b;
}

/// Returns the least lane of each of four vectors.
Four least_of(Four a, Four b, Four c, Four d) {
    const Four first = lesser(__builtin_shufflevector(a, b, 0, 4, 1, 5), __builtin_shufflevector(a, b, 2, 6, 3, 7));
    const Four second = lesser(__builtin_shufflevector(c, d, 0, 4, 1, 5), __builtin_shufflevector(c, d, 2, 6, 3, 7));
    return lesser(__builtin_shufflevector(first, second, 0, 1, 4, 5),
                  __builtin_shufflevector(first, second, 2, 3, 6, 7));
}

Four transformed(const glm::mat4& matrix, glm::vec3 point, float w) {
    const auto columns = std::bit_cast<std::array<Four, 4>>(matrix);
    return columns[0] * point.x + columns[1] * point.y + columns[2] * point.z + columns[3] * w;
}

}  // namespace

struct Occlusion::Corners {
    /// Makes the corners of a parallelogram, counter-clockwise.
    [[gnu::always_inline]] Corners(Four first, Four across, Four up)
        : x(first[0] + Four{0, 1, 1, 0} * across[0] + Four{0, 0, 1, 1} * up[0]),
          y(first[1] + Four{0, 1, 1, 0} * across[1] + Four{0, 0, 1, 1} * up[1]),
          w(first[3] + Four{0, 1, 1, 0} * across[3] + Four{0, 0, 1, 1} * up[3]) {
        const Four scale = 1.0F / (w > 1e-6F ? w : 1e-6F);
        span = least_of(x * scale, y * scale, -x * scale, -y * scale);
        depths = least_of(w, -w, w, w);
    }

    float nearest() const { return depths[0]; }
    float furthest() const { return -depths[1]; }
    /// The first x and y, and the last, of the cells whose middles are within `margin` cells of it.
    FourWhole cells(float margin) const {
        // Each side is measured inward from its own edge of the screen.
        const Four inward = ((span > -2.0F ? lesser(span, Four{2, 2, 2, 2}) : -2.0F) + 1.0F) *
                                Four{width, height, width, height} * 0.5F +
                            (0.499F - margin);
        const FourWhole whole = __builtin_convertvector(inward > 0.0F ? inward : 0.0F, FourWhole);
        return whole * FourWhole{1, 1, -1, -1} + FourWhole{0, 0, width - 1, height - 1};
    }

    Four x;
    Four y;
    Four w;
    /// On the screen: the least x and y, and the greatest, negated.
    Four span{};
    Four depths{};
};

void Occlusion::clear() {
    std::ranges::fill(depths_, std::numeric_limits<float>::max());
}

bool Occlusion::shows(const glm::mat4& to_clip, const QuadShape& quad) {
    const Corners corners(transformed(to_clip, quad.corner, 1.0F), transformed(to_clip, quad.across, 0.0F),
                          transformed(to_clip, quad.up, 0.0F));
    if (!shows(corners)) return false;
    const bool hides = quad.cover == QuadShape::Cover::whole ||
                       (quad.cover == QuadShape::Cover::dense && corners.nearest() >= dense_distance);
    if (hides && corners.nearest() < max_hiding_depth && corners.furthest() > 2.0F * least_depth) fill(corners);
    return true;
}

bool Occlusion::hides(const glm::mat4& to_clip, glm::vec3 low, glm::vec3 high) const {
    const Four across = transformed(to_clip, {high.x - low.x, 0, 0}, 0.0F);
    const Four along = transformed(to_clip, {0, 0, high.z - low.z}, 0.0F);
    Corners both(transformed(to_clip, low, 1.0F), across, along);
    const Corners top(transformed(to_clip, {low.x, high.y, low.z}, 1.0F), across, along);
    both.span = lesser(both.span, top.span);
    both.depths = lesser(both.depths, top.depths);
    return !shows(both);
}

bool Occlusion::shows(const Corners& corners) const {
    if (corners.nearest() < least_depth) return corners.furthest() > 0.0F;
    const FourWhole cells = corners.cells(1.0F);
    for (int y = cells[3]; y >= cells[1]; --y) {
        for (int x = cells[0]; x <= cells[2]; ++x) {
            if (depths_[y * width + x] >= corners.nearest()) return true;
        }
    }
    return false;
}

void Occlusion::fill(const Corners& corners) {
    const FourWhole cells = corners.cells(0.0F);
    if (cells[0] > cells[2] || cells[1] > cells[3]) return;

    // Each edge is a plane through the eye, so a quad that reaches behind the eye needs no clipping.
    const auto along = [](Four from) { return __builtin_shufflevector(from, from, 1, 2, 3, 0) - from; };
    const auto size_of = [](Four value) { return -lesser(value, -value); };
    const Four a = corners.y * along(corners.w) - corners.w * along(corners.y);
    const Four b = corners.w * along(corners.x) - corners.x * along(corners.w);
    const Four c = corners.x * along(corners.y) - corners.y * along(corners.x);
    const Four per_x = a * (2.0F / width);
    const Four per_y = b * (2.0F / height);
    // It is a hundredth of a cell wider, so that no point slips between two quads.
    const Four at_first = c - a - b + 0.5F * (per_x + per_y) + 0.01F * (size_of(per_x) + size_of(per_y));
    const float depth = corners.furthest();
    for (int y = cells[1]; y <= cells[3]; ++y) {
        const Four at_row = at_first + per_y * static_cast<float>(y);
        for (int x = cells[0] & -lane_count; x <= cells[2]; x += lane_count) {
            const Lanes across = Lanes{0, 1, 2, 3, 4, 5, 6, 7} + static_cast<float>(x);
            const auto inside = [&](int edge) { return across * per_x[edge] + at_row[edge] >= 0.0F; };
            Lanes depths;
            std::memcpy(&depths, &depths_[y * width + x], sizeof depths);
            depths = ((depths > depth) & inside(0) & inside(1) & inside(2) & inside(3)) ? depth : depths;
            std::memcpy(&depths_[y * width + x], &depths, sizeof depths);
        }
    }
}

}  // namespace unmoor
