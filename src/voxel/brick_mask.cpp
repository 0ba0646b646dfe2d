#include "voxel/brick_mask.hpp"

#include <unordered_map>

namespace unmoor {

std::vector<BrickPatch> patches_of(std::span<const Cell> cells) {
    std::vector<BrickPatch> patches;
    std::unordered_map<BrickPos, size_t, GridPointHash> places;
    size_t place = 0;
    for (const Cell cell : cells) {
        if (const BrickPos pos = containing<Bricks>(cell); patches.empty() || patches[place].pos != pos) {
            place = places.try_emplace(pos, patches.size()).first->second;
            if (place == patches.size()) patches.push_back({pos});
        }
        patches[place].cells.set(index_in<Bricks>(cell), true);
    }
    return patches;
}

CellBox box_of(const BrickPatch& patch) {
    u64 plan = 0;
    Int3 lines(0);
    for (int y = 0; y < Bricks::side; ++y) {
        plan |= patch.cells.words[y];
        lines.y |= int{patch.cells.words[y] != 0} << y;
    }
    if (plan == 0) return {};
    for (int z = 0; z < Bricks::side; ++z) {
        const auto row = static_cast<u8>(plan >> Bricks::side * z);
        lines.x |= row;
        lines.z |= int{row != 0} << z;
    }
    CellBox box = CellBox::at(cells_of(patch.pos).min);
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] += std::countr_zero(static_cast<unsigned>(lines[axis]));
        box.max[axis] += static_cast<int>(std::bit_width(static_cast<unsigned>(lines[axis]))) - 1;
    }
    return box;
}

}  // namespace unmoor
