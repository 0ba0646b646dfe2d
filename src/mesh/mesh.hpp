#pragma once

#include "voxel/grid_rules.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// One corner of a quad. `data/shaders/block.vert` reads this layout.
struct Vertex {
    /// Positions and texture coordinates are in units of 1 / `scale` of a block.
    static constexpr int scale = 256;
    /// The `normal` of the crossed sheets of plants. Any other `normal` is a `Face`.
    static constexpr u8 no_normal = 6;
    static constexpr u8 full_bright = 1;
    static constexpr u8 submerged = 2;
    /// The flags of fluids, as in `FluidType`.
    static constexpr u8 ripples = 4;
    static constexpr u8 churns = 8;
    static constexpr u8 translucent = 16;
    /// Flags a cube with holes that dims light, such as leaves. From afar it may be drawn without its holes.
    static constexpr u8 dense = 32;
    /// A `texture` of this value or more encodes a colour: `first_tint` plus the block's tint.
    static constexpr u16 first_tint = 4096;
    static constexpr int headings = 16;
    static constexpr u8 still = 255;

    /// Relative to the lowest corner of the meshed box.
    std::array<i16, 3> position;
    TextureId texture;
    /// The texture repeats once a block.
    std::array<i16, 2> uv;
    /// Blue, green, red and sky, from 0 to 255.
    std::array<u8, 4> light;
    u8 normal;
    /// Ambient occlusion, from 0 in a corner to 255 in the open. On a fluid it is instead the direction of flow, as one
    /// of `headings` steps from east toward south, or `still`.
    u8 openness;
    u8 flags;
    /// Two bits for each axis: which way is outward from the quad, plus one. Large quads are stretched that way by
    /// a hair, to close the cracks where they meet smaller ones.
    u8 outward;
};
static_assert(sizeof(Vertex) == 20);

/// In the order of drawing. The first three match `RenderLayer`.
enum class Pass : u8 { opaque, cutout, translucent, fluid };
constexpr int pass_count = 4;

/// Quads, as four vertices each, counter-clockwise.
struct Mesh {
    std::array<std::vector<Vertex>, pass_count> passes;

    const std::vector<Vertex>& operator[](Pass pass) const { return passes[raw(pass)]; }
};

/// The blocks of a group that are not solid, such as a felled tree's leaves.
struct SoftCells {
    /// Indexed like the meshed cells. Empty if there are no soft blocks.
    std::vector<bool> cells;
    /// Whether the faces between two of them are left out.
    bool culled = false;
};

/// With `flat`, a cube's face has one coarse light and no occlusion, so that far more faces merge.
enum class Shading : u8 { smooth, flat };

/// Meshes all but the outermost layer of `cells`, which must have `Layers::all` and be at most 34 cells a side. The
/// world and groups both use it. Exposed faces are merged where their texture, light and occlusion agree.
///
/// `filled` marks, by index, the empty cells that darken the corners around them as a block would. It may be empty.
Mesh mesh_cells(const Content& content, const CellBlock& cells, const SoftCells& soft = {},
                std::span<const u8> filled = {}, Shading shading = Shading::smooth);

/// Finds the soft blocks among cells of a group. `traits` say how they are drawn.
SoftCells soft_cells(const Volume& grid, const CellBlock& cells, GroupTraits traits);

}  // namespace unmoor
