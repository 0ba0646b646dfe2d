#include "model/view.hpp"

namespace unmoor {
namespace {

/// Half the diagonal of a section, which may reach that far toward the viewer from its centre.
constexpr int section_radius = 28;

i64 length_squared(Int3 v) {
    return i64{v.x} * v.x + i64{v.y} * v.y + i64{v.z} * v.z;
}

}  // namespace

bool is_in_view(Int3 offset, int distance) {
    const i64 reach = distance + section_radius;
    return length_squared(offset) * Sections::side * Sections::side <= reach * reach;
}

bool is_streamed(Int3 offset, int distance) {
    return is_in_view(glm::max(glm::abs(offset) - 1, 0), distance);
}

std::vector<Int3> streamed_offsets(int distance) {
    std::vector<Int3> offsets;
    for (const SectionPos pos : SectionBox::at({}).grown((distance + section_radius) / Sections::side + 1)) {
        if (const Int3 offset = pos - SectionPos{}; is_streamed(offset, distance)) offsets.push_back(offset);
    }
    std::ranges::stable_sort(offsets, {}, length_squared);
    return offsets;
}

}  // namespace unmoor
