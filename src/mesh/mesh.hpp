#pragma once

#include "voxel/grid_rules.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// One corner of a quad. `data/shaders/block.vert` reads this layout.
struct Vertex {
    /// Positions and texture coordinates count in these parts of a block.
    static constexpr int scale = 256;
    /// The `normal` of the crossed sheets of plants. Others are a `Face`.
    static constexpr u8 no_normal = 6;
    static constexpr u8 full_bright = 1;
    static constexpr u8 submerged = 2;
    /// The flags of fluids, as in `FluidType`.
    static constexpr u8 ripples = 4;
    static constexpr u8 churns = 8;
    static constexpr u8 translucent = 16;
    /// A cube with holes that dims light, such as leaves. From afar it may be drawn without them.
    static constexpr u8 dense = 32;
    /// A `texture` from here on is no texture, but this plus a block's tint.
    static constexpr u16 first_tint = 4096;
    static constexpr int headings = 16;
    static constexpr u8 still = 255;

    /// From the lowest corner of the meshed box.
    std::array<i16, 3> position;
    TextureId texture;
    /// The texture repeats once a block.
    std::array<i16, 2> uv;
    /// Blue, green, red and sky, from 0 to 255.
    std::array<u8, 4> light;
    u8 normal;
    /// Ambient occlusion, from 0 in a corner to 255 in the open. On a fluid, which of `headings` ways it runs, from
    /// east toward south, or `still`.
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
    /// By index into the meshed cells. Empty if there are none.
    std::vector<bool> cells;
    /// Whether the faces between two of them are left out.
    bool culled = false;
};

/// Meshes all but the outermost layer of `cells`, which has every layer and is at most 34 cells a side.
/// `filled` says, by index, which empty cells darken the corners around them as a block would. It may be empty.
Mesh mesh_cells(const Content& content, const CellBlock& cells, const SoftCells& soft = {},
                std::span<const u8> filled = {});

/// Among cells of a group, whose traits say how they are drawn.
SoftCells soft_cells(const Volume& grid, const CellBlock& cells, GroupTraits traits);

}  // namespace unmoor
