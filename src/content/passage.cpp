#include "content/passage.hpp"

#include "content/shape.hpp"

namespace unmoor {
namespace {

/// A bit for each of 8³ parts of a cell: a word for each layer, a byte for each z.
using Parts = std::array<u64, 8>;
constexpr u64 west_edge = 0x0101010101010101ULL;

Parts free_parts(std::span<const BlockBox> boxes) {
    Parts free;
    free.fill(~u64{0});
    for (const BlockBox& box : boxes) {
        const Int3 low(glm::clamp(glm::floor(box.min * 8.0F), 0.0F, 8.0F));
        const Int3 high(glm::clamp(glm::ceil(box.max * 8.0F), 0.0F, 8.0F));
        const u64 row = (u64{1} << high.x) - (u64{1} << low.x);
        for (int y = low.y; y < high.y; ++y) {
            for (int z = low.z; z < high.z; ++z) free[y] &= ~(row << (8 * z));
        }
    }
    return free;
}

bool is_one_hollow(const Parts& free) {
    Parts reached{};
    const auto first = std::ranges::find_if(free, [](u64 layer) { return layer != 0; });
    if (first == free.end()) return false;
    reached[first - free.begin()] = *first & -*first;
    for (Parts before{}; before != reached;) {
        before = reached;
        for (size_t y = 0; y < reached.size(); ++y) {
            const u64 own = reached[y];
            const u64 beside = (own << 1U & ~west_edge) | (own & ~west_edge) >> 1U | own << 8U | own >> 8U;
            reached[y] = (own | beside | (y > 0 ? reached[y - 1] : 0) | (y < 7 ? reached[y + 1] : 0)) & free[y];
        }
    }
    return reached == free;
}

}  // namespace

Passage passage_around(std::span<const BlockBox> boxes) {
    const Parts free = free_parts(boxes);
    Passage open{};
    if (!is_one_hollow(free)) return open;
    open[raw(Face::down)] = free.front();
    open[raw(Face::up)] = free.back();
    for (unsigned y = 0; y < 8; ++y) {
        open[raw(Face::north)] |= (free[y] & 0xffU) << (8 * y);
        open[raw(Face::south)] |= (free[y] >> 56U) << (8 * y);
        for (unsigned z = 0; z < 8; ++z) {
            open[raw(Face::west)] |= (free[y] >> (8 * z) & 1U) << (8 * y + z);
            open[raw(Face::east)] |= (free[y] >> (8 * z + 7) & 1U) << (8 * y + z);
        }
    }
    return open;
}

}  // namespace unmoor
