#include "mesh/cross_sections.hpp"

namespace unmoor {
namespace {

/// Takes a box out of a brick's cells, from its lowest.
CellBox take_box(BrickMask& cells, BrickPos pos, unsigned layer) {
    const int spot = std::countr_zero(cells.words[layer]);
    const auto first = static_cast<unsigned>(spot);
    const int width = std::min(std::countr_one(cells.words[layer] >> first), 8 - spot % 8);
    const u64 row = ((u64{1} << width) - 1) << first;
    u64 sheet = row;
    int depth = 1;
    for (; spot / 8 + depth < 8 && (~cells.words[layer] & row << (8 * depth)) == 0; ++depth) {
        sheet |= row << (8 * depth);
    }
    int height = 0;
    for (; layer + height < 8 && (~cells.words[layer + height] & sheet) == 0; ++height) {
        cells.words[layer + height] &= ~sheet;
    }
    const Cell corner = cell_at(pos, static_cast<int>(layer) * 64 + spot);
    return {corner, corner + (Int3(width, height, depth) - 1)};
}

}  // namespace

std::vector<std::vector<CellBox>> compartment_boxes(const HoldShape& shape) {
    std::vector<std::vector<CellBox>> boxes(shape.compartment_count);
    for (Room room : shape.rooms) {
        for (unsigned layer = 0; layer < 8; ++layer) {
            while (room.cells.words[layer] != 0) {
                boxes[room.compartment].push_back(take_box(room.cells, room.pos, layer));
            }
        }
    }
    return boxes;
}

void add_cross_section(std::vector<glm::vec3>& corners, const GridBounds& box, const Pose& pose, double height,
                       WorldPos eye) {
    const WorldBounds reach = pose.to_world(box);
    if (height <= reach.min.xyz.y || height > reach.max.xyz.y) return;
    std::array<Vec3, 8> points{};
    for (int i = 0; i < 8; ++i) {
        points[i] = pose.to_world(GridPos(glm::mix(box.min.xyz, box.max.xyz, glm::bvec3(i & 1, i & 2, i & 4)))) - eye;
    }
    const double level = height - eye.xyz.y;
    std::vector<Vec3> outline;
    Vec3 middle(0.0);
    for (int from = 0; from < 8; ++from) {
        for (const int step : {1, 2, 4}) {
            const Vec3 a = points[from];
            const Vec3 b = points[from | step];
            if ((a.y < level) == (b.y < level)) continue;
            middle += outline.emplace_back(glm::mix(a, b, (level - a.y) / (b.y - a.y)));
        }
    }
    if (outline.size() < 3) return;
    middle /= static_cast<double>(outline.size());
    std::ranges::sort(outline, {}, [&](Vec3 point) { return std::atan2(point.x - middle.x, point.z - middle.z); });
    for (size_t i = 2; i < outline.size(); ++i) corners.insert(corners.end(), {outline[0], outline[i - 1], outline[i]});
}

}  // namespace unmoor
