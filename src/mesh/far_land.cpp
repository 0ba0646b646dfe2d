#include "mesh/far_land.hpp"

#include "mesh/quads.hpp"

namespace unmoor {
namespace {

/// The least depth of a skirt, in blocks.
constexpr int least_skirt = 20;
/// Real terrain ends before the charts get coarser than this.
constexpr int last_level_beside_terrain = 3;

class ChartMesher {
public:
    ChartMesher(ChartKey key, const Chart& chart) : key_(key), chart_(chart) {}

    FarMesh run() {
        mesh_.lowest = world_limits.max.y;
        mesh_.highest = world_limits.min.y;
        for (int index = 0; index < Chart::sample_count; ++index) {
            if (chart_.height[index] <= world_limits.min.y) continue;
            if (!continues(index)) add_top(index);
            for (const Face face : horizontal_faces) add_wall(index, face);
        }
        for (const Chart::Aloft& piece : chart_.aloft) {
            const Int3 high = corner(piece.index, piece.top) + Int3(key_.pitch(), 0, key_.pitch());
            // A chart has only the colour from above, and the rest of what floats is rock in its own shade.
            for (const Face face : all_faces) {
                const glm::vec3 colour = face == Face::up ? Chart::rgb_of(piece.colour) : glm::vec3(0.45F, 0.42F, 0.4F);
                add_quad(face, raw(face), colour, corner(piece.index, piece.bottom), high);
            }
        }
        return std::move(mesh_);
    }

private:
    /// Whether a sample's top can be merged with that of the sample to its west.
    bool continues(int index) const {
        return index % Chart::side != 0 && chart_.height[index] == chart_.height[index - 1] &&
               chart_.colour[index] == chart_.colour[index - 1];
    }

    Int3 corner(int index, int height) const {
        return {index % Chart::side * key_.pitch(), height, index / Chart::side * key_.pitch()};
    }

    void add_top(int index) {
        int end = index + 1;
        while (end < Chart::sample_count && continues(end)) ++end;
        const Int3 low = corner(index, chart_.height[index]);
        add(index, Face::up, low, low + Int3(end - index, 0, 1) * key_.pitch());
    }

    void add_wall(int index, Face face) {
        const int axis = axis_of(face);
        const int stride = axis == 0 ? 1 : Chart::side;
        const int plane = index / stride % Chart::side + (is_positive(face) ? 1 : 0);
        const bool is_rim = plane % Chart::side == 0;
        const int top = chart_.height[index];
        int bottom =
            is_rim ? top : std::min<int>(top, chart_.height[is_positive(face) ? index + stride : index - stride]);
        const bool may_border =
            is_rim || (key_.level <= last_level_beside_terrain && plane * key_.pitch() % Sections::side == 0);
        if (may_border && chart_.depth[index] == 0) bottom -= least_skirt + 2 * key_.pitch();
        if (bottom <= world_limits.min.y) bottom = top - key_.pitch();
        if (bottom < top) {
            add(index, face, corner(index, bottom), corner(index, top) + Int3(key_.pitch(), 0, key_.pitch()));
        }
    }

    void add(int index, Face face, Int3 low, Int3 high) {
        const u8 kind = face == Face::up && chart_.depth[index] > 0 ? FarVertex::water : raw(face);
        add_quad(face, kind, chart_.rgb(index), low, high);
    }

    void add_quad(Face face, u8 kind, glm::vec3 rgb, Int3 low, Int3 high) {
        const glm::u8vec3 colour(rgb * 255.0F + 0.5F);
        for (const Int3 p : corners_of(face, low, high)) {
            mesh_.vertices.push_back({{static_cast<i16>(p.x), static_cast<i16>(p.y), static_cast<i16>(p.z)},
                                      kind,
                                      {colour.r, colour.g, colour.b, 255}});
        }
        mesh_.lowest = std::min(mesh_.lowest, low.y);
        mesh_.highest = std::max(mesh_.highest, high.y);
    }

    ChartKey key_;
    const Chart& chart_;
    FarMesh mesh_;
};

}  // namespace

FarMesh mesh_chart(ChartKey key, const Chart& chart) {
    return ChartMesher(key, chart).run();
}

}  // namespace unmoor
