#pragma once

#include "mesh/guest_light.hpp"
#include "mesh/mesh.hpp"
#include "mesh/pockets.hpp"
#include "mesh/shade.hpp"

namespace unmoor {

/// A cube of 32³ cells of any volume: the unit of meshing and drawing.
struct TileKey {
    VolumeId volume{};
    SectionPos pos;

    auto operator<=>(const TileKey&) const = default;
};

/// A group this small is drawn together with others, and takes the lamplight at its middle all over.
inline bool is_small(const Volume& group) {
    return glm::all(glm::lessThanEqual(group.bounds().size(), Int3(4)));
}

/// All that a worker needs to mesh a tile.
struct TileOrder {
    /// It holds `box`, and with guests all within `lamp_reach` of that.
    std::shared_ptr<const Volume> volume;
    /// The tile's cells from its lowest corner, and one more all round.
    CellBox box;
    /// None for the world.
    std::optional<GroupTraits> traits;
    std::vector<Guest> guests;
    std::vector<std::shared_ptr<const Shade>> shades;
};

/// Quads that follow each other, and are drawn or left out together.
struct QuadRun {
    /// The `facing` of quads that lie in no plane of the grid, or are seen from both sides. Others are a `Face`.
    static constexpr u8 any_way = 6;

    Pass pass{};
    u8 facing = any_way;
    /// They can be seen only from one of these.
    Pockets::Set pockets = Pockets::all;
    int first = 0;
    int count = 0;
};

/// The light that a tile was meshed in.
struct LightField {
    CellBox box;
    std::vector<Light> lights;

    /// Outside the box, that of the nearest cell.
    Light at(Cell cell) const {
        const Int3 inner = glm::clamp(cell - box.min, Int3(0), box.size() - 1);
        return lights[inner.x + (inner.z + inner.y * box.size().z) * box.size().x];
    }
};

struct TileMesh {
    std::vector<Vertex> vertices;
    /// In the order of the passes.
    std::vector<QuadRun> runs;
    /// Around the vertices, in blocks from the tile's corner.
    glm::vec3 low{0.0F};
    glm::vec3 high{0.0F};
    /// The pockets from which a quad with any sky light is seen.
    Pockets::Set sunlit = 0;
    /// Null on a group.
    std::shared_ptr<const Pockets> pockets;
    std::vector<Lamp> lamps;
    /// Null if it is just the world's own.
    std::unique_ptr<const LightField> light;
};

/// For any thread.
TileMesh mesh_tile(const TileOrder& order);

}  // namespace unmoor
