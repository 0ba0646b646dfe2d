#include "terrain/trees.hpp"

namespace unmoor {
namespace {

/// The radius of the leaves on a layer that lies `below` cells under the top of the tree; negative for none.
double crown_radius(Crown crown, int below, int height) {
    if (crown == Crown::round) return below < 5 ? std::array{1.2, 2.1, 2.8, 2.8, 1.9}[below] : -1.0;
    if (below > height - 2) return -1.0;
    return below == 0 ? 0.0 : std::min(0.9 + 0.3 * below, 3.1) - (below % 2 == 0 ? 0.7 : 0.0);
}

}  // namespace

void grow_tree(const TreeKind& kind, Cell root, Random& random, std::vector<Feature>& logs,
               std::vector<Feature>& leaves) {
    const int height = random.between(kind.min_height, kind.max_height);
    for (int y = 0; y < height; ++y) logs.push_back({root + Int3(0, y, 0), kind.log});

    const Int3 spread(max_crown_radius, 0, max_crown_radius);
    const int top = root.y + height + 1;
    for (const Cell cell : CellBox{root - spread + Int3(0, 2, 0), root + spread + Int3(0, height + 1, 0)}) {
        const double radius = crown_radius(kind.crown, top - cell.y, height);
        if (radius < 0.0) continue;
        const Int3 offset = cell - root;
        const double ragged = radius + 0.5 * random.unit() - 0.15;
        if (offset.x * offset.x + offset.z * offset.z <= ragged * ragged) leaves.push_back({cell, kind.leaves});
    }
}

}  // namespace unmoor
