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

/// The ways that most quads face: each `Face`, and then those of the crossed sheets of plants.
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

/// Quads of one pass that lie in the same pocket and the same quarter of a tile, as seen from above.
struct QuadCluster {
    Pass pass{};
    /// They can be seen only from one of these.
    Pockets::Set pockets = Pockets::all;
    /// Around their vertices, in blocks from the tile's corner.
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};
    /// The first quad for each of `quad_normals`, the first that faces any other way, and then the end of all.
    std::array<int, quad_normals.size() + 2> firsts{};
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

/// What is kept of a quad beside its vertices, in `Vertex::scale`.
struct QuadShape {
    enum class Cover : u8 { none, dense, whole };

    /// How far it lies along its normal.
    i16 plane = 0;
    /// Its first corner, and the ways from there to the second and the last.
    glm::i16vec3 corner{0};
    glm::i16vec3 across{0};
    glm::i16vec3 up{0};
    /// How well it hides what is behind it.
    Cover cover = Cover::none;
};

struct TileMesh {
    std::vector<Vertex> vertices;
    /// By quad. Within a cluster and a normal, those that lie furthest along it come first. So the ones that face an
    /// eye
    /// are the last few, and the nearest of them is drawn first.
    std::vector<QuadShape> shapes;
    /// In the order of the passes.
    std::vector<QuadCluster> clusters;
    /// Around the vertices, in blocks from the tile's corner.
    glm::vec3 low = QuadCluster().low;
    glm::vec3 high = QuadCluster().high;
    /// The pockets from which a quad with any sky light is seen.
    Pockets::Set sunlit = 0;
    /// All of its fluid is the level surface of a clear one that ripples and does not run.
    bool is_calm = false;
    /// Null on a group.
    std::shared_ptr<const Pockets> pockets;
    std::vector<Lamp> lamps;
    /// Null if it is just the world's own.
    std::unique_ptr<const LightField> light;
};

/// For any thread.
TileMesh mesh_tile(const TileOrder& order);

}  // namespace unmoor
