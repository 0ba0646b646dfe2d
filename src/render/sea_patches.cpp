#include "render/sea_patches.hpp"

#include "model/waves.hpp"

namespace unmoor {
namespace {

struct SeaPatchChooser {
    const SceneView& view;
    Frustum frustum;
    float splitting;
    float wave_reach;
    std::vector<SeaPatch> patches;

    /// `first` and `count` are in the squares of a stretch.
    void visit(const SeaMap::Stretch& stretch, glm::ivec2 first, int count) {
        unsigned squares = 0;
        for (int row = first.y; row < first.y + count; ++row) {
            squares |= ((1U << count) - 1) << (first.x + row * SeaMap::squares);
        }
        if ((stretch.wet & squares) == 0) return;
        const Cell cell = cells_of(stretch.pos).min + Int3(first.x, 0, first.y) * SeaMap::square;
        const glm::vec3 low = WorldPos(cell.x, still_sea_height, cell.z) - view.eye;
        const auto side = static_cast<float>(count * SeaMap::square);
        const glm::vec3 half(side / 2.0F, 0.0F, side / 2.0F);
        const glm::vec3 away = glm::max(glm::abs(low + half) - half, 0.0F);
        if (glm::length(away) > view.fog.y + wave_reach ||
            !frustum.meets(low + half, half + glm::vec3(0, wave_reach, 0))) {
            return;
        }
        if (count == 1 || std::max({away.x, away.y, away.z}) >= splitting * side) {
            patches.push_back(
                {{low.x, low.z}, side, (stretch.coastal & squares) != 0, (stretch.hollow & squares) != 0});
            return;
        }
        for (int quarter = 0; quarter < 4; ++quarter) {
            visit(stretch, first + glm::ivec2(quarter % 2, quarter / 2) * (count / 2), count / 2);
        }
    }
};

}  // namespace

std::vector<SeaPatch> choose_sea_patches(const SeaMap& map, const SceneView& view, float splitting, float wave_reach) {
    SeaPatchChooser chooser{view, Frustum(view.view_projection), splitting, wave_reach, {}};
    for (const SeaMap::Stretch& stretch : map.stretches()) chooser.visit(stretch, {0, 0}, SeaMap::squares);
    std::ranges::sort(chooser.patches, {},
                      [](const SeaPatch& patch) { return glm::length(patch.corner + patch.side / 2.0F); });
    return std::move(chooser.patches);
}

}  // namespace unmoor
