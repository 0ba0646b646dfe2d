#pragma once

#include "mesh/foreign_light.hpp"
#include "mesh/mesh.hpp"
#include "mesh/pockets.hpp"
#include "mesh/sea_tile.hpp"
#include "mesh/shade.hpp"

namespace unmoor {

/// A cube of 32³ cells of any volume: the unit of meshing and drawing.
struct TileKey {
    VolumeId volume{};
    SectionPos pos;

    auto operator<=>(const TileKey&) const = default;
};

/// Whether a group has at most 4³ cells. Such a group is drawn in a batch with others, and takes the world's light at
/// its middle all over.
inline bool is_small(const Volume& group) {
    return glm::all(glm::lessThanEqual(group.bounds().size(), Int3(4)));
}

/// All that a worker needs to mesh a tile.
struct MeshRequest {
    /// A snapshot that covers `box`, and if there are emitters, all cells within `lamp_reach` of it.
    std::shared_ptr<const Volume> volume;
    /// The tile's cells, starting at its lowest corner, with a border of one cell.
    CellBox box;
    /// Empty for a tile of the world.
    std::optional<GroupTraits> traits;
    std::vector<Emitter> emitters;
    std::vector<std::shared_ptr<const Shade>> shades;
    /// It is so far off that it gets flat shading.
    bool is_far = false;
};

/// The directions that most quads face: each `Face`, and then the normals of the crossed sheets of plants.
constexpr std::array<Int3, 10> quad_normals{{{-1, 0, 0},
                                             {1, 0, 0},
                                             {0, -1, 0},
                                             {0, 1, 0},
                                             {0, 0, -1},
                                             {0, 0, 1},
                                             {-1, 0, -1},
                                             {1, 0, -1},
                                             {-1, 0, 1},
                                             {1, 0, 1}}};

/// Quads of one pass that lie in the same pocket and the same quarter of a tile, as seen from above. A cluster is the
/// unit that is tested against the frustum and the fog.
struct QuadCluster {
    Pass pass{};
    /// The quads can be seen only from these pockets.
    Pockets::Set pockets = Pockets::all;
    /// The bounds of the vertices, in blocks from the tile's corner.
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};
    /// The index of the first quad for each of `quad_normals`, then of the first that faces any other way, then the
    /// end.
    std::array<int, quad_normals.size() + 2> firsts{};
};

/// The light that a tile was meshed in.
struct LightField {
    CellBox box;
    std::vector<Light> lights;

    /// For a cell outside the box, returns the light of the nearest cell inside it.
    Light at(Cell cell) const {
        const Int3 inner = glm::clamp(cell - box.min, Int3(0), box.size() - 1);
        return lights[inner.x + (inner.z + inner.y * box.size().z) * box.size().x];
    }
};

/// The geometry of a quad that is kept on the CPU for culling, in units of `Vertex::scale`.
struct QuadShape {
    enum class Cover : u8 { none, dense, whole };

    /// The position of the quad's plane along its normal.
    i16 plane = 0;
    /// The first corner, and the edges from there to the second corner and to the last.
    glm::i16vec3 corner{0};
    glm::i16vec3 across{0};
    glm::i16vec3 up{0};
    /// How well the quad hides what is behind it.
    Cover cover = Cover::none;
};

struct TileMesh {
    std::vector<Vertex> vertices;
    /// One for each quad. Within a cluster and a normal, the quads furthest along the normal come first. Those that
    /// face an eye are therefore a run at the end, which a binary search finds, and the nearest of them is drawn first.
    std::vector<QuadShape> shapes;
    /// In the order of the passes.
    std::vector<QuadCluster> clusters;
    /// The bounds of the vertices, in blocks from the tile's corner.
    glm::vec3 low = QuadCluster().low;
    glm::vec3 high = QuadCluster().high;
    /// The pockets from which a quad with any sky light is seen.
    Pockets::Set sunlit = 0;
    /// True if all the tile's fluid is the level surface of a clear fluid that ripples and does not flow. Such still
    /// water has a shader of its own.
    bool is_calm = false;
    /// As in its request.
    bool is_far = false;
    /// Null for a tile of a group.
    std::shared_ptr<const Pockets> pockets;
    std::vector<Lamp> lamps;
    /// Null unless the sea's surface lies in the tile.
    std::shared_ptr<const SeaTile> sea;
    /// Null if the tile was meshed in the world's own light, unchanged.
    std::unique_ptr<const LightField> light;
};

/// Any thread may call it.
TileMesh mesh_tile(const MeshRequest& request);

}  // namespace unmoor
