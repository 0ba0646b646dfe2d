#include "render/cracks.hpp"

#include <algorithm>
#include <string_view>

namespace unmoor {
namespace {

constexpr int crack_side = 16;
/// The stage at which each texel of a face cracks. The top row is first.
constexpr std::array<std::string_view, crack_side> crack_pattern{
    "..8.....7....9..",  //
    "...7....6...8...",  //
    "9..6...5....7..9",  //
    ".8..5..4...6.78.",  //
    "..76.4.3..45....",  //
    ".....3..2.3.....",  //
    "......2.12...8..",  //
    "87.....00...7...",  //
    "..65..1.0134.67.",  //
    "....432.1...5..8",  //
    "...6....2....9..",  //
    "..7....3.4......",  //
    "..8...4...56....",  //
    ".9...5.7....78..",  //
    ".....6..8..9..9.",  //
    "....7...9.......",  //
};
/// Keeps the cracks off the faces that they lie on (m).
constexpr double lift = 0.003;

bool is_cracked(int column, int row, int stage) {
    return row >= 0 && crack_pattern[row][column] != '.' && crack_pattern[row][column] - '0' <= stage;
}

void crack_face(const GridBounds& box, Face face, GridPos corner, int stage, CrackMesh& mesh) {
    const int axis = axis_of(face);
    const int across = axis == 0 ? 2 : 0;
    const int upward = axis == 1 ? 2 : 1;
    // Whether `across` and `upward`, in that order, turn counterclockwise as seen from outside.
    const bool forward = (across == (axis + 1) % 3) == is_positive(face);
    for (int texel = 0; texel < crack_side * crack_side; ++texel) {
        const int column = texel % crack_side;
        const int row = texel / crack_side;
        const bool gap = is_cracked(column, row, stage);
        if (!gap && !is_cracked(column, row - 1, stage)) continue;

        Vec3 low = corner.xyz;
        low[across] += static_cast<double>(column) / crack_side;
        low[upward] += static_cast<double>(crack_side - 1 - row) / crack_side;
        const Vec3 high = glm::min(low + 1.0 / crack_side, box.max.xyz);
        low = glm::max(low, box.min.xyz);
        if (low[across] >= high[across] || low[upward] >= high[upward]) continue;
        for (const int end : forward ? std::array{0, 1, 3, 0, 3, 2} : std::array{0, 3, 1, 0, 2, 3}) {
            GridPos& point = (gap ? mesh.gaps : mesh.lips).emplace_back();
            point.xyz[axis] = is_positive(face) ? box.max.xyz[axis] + lift : box.min.xyz[axis] - lift;
            point.xyz[across] = ((end & 1) != 0 ? high : low)[across];
            point.xyz[upward] = ((end & 2) != 0 ? high : low)[upward];
        }
    }
}

}  // namespace

int crack_stage(double progress) {
    return std::clamp(static_cast<int>(progress * crack_stages), 0, crack_stages - 1);
}

CrackMesh mesh_cracks(std::span<const BlockBox> boxes, Cell cell, int stage) {
    CrackMesh mesh;
    for (const BlockBox& box : boxes) {
        for (const Face face : all_faces) crack_face(box.at(cell), face, corner_of(cell), stage, mesh);
    }
    return mesh;
}

}  // namespace unmoor
