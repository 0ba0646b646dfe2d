#pragma once

#include "mesh/mesh.hpp"

namespace unmoor {

/// The sea's surface in one tile of the world. It has no quads, since waves move it. Cells run along x first.
struct SeaTile {
    static constexpr int side = Sections::side;

    enum class Kind : u8 {
        /// A hollow or another fluid, in which no sea may be drawn.
        dry,
        /// A solid cube, which a crest may wash over.
        bank,
        sea
    };

    std::array<Kind, size_t{side} * side> kinds{};
    /// Cells of fluid under the surface, up to `side`.
    std::array<u8, size_t{side} * side> depths{};
    /// Of the cells over the surface.
    std::array<Light, size_t{side} * side> lights{};
};

/// The fluid that seas are made of: the first source that swells, ripples and is clear. It may be none.
FluidId sea_fluid_of(const Content& content);

/// Takes the quads of the sea's level surface out of a mesh of the world's `cells`. Returns null if it has none.
std::shared_ptr<const SeaTile> take_sea(Mesh& mesh, const Content& content, const CellBlock& cells);

}  // namespace unmoor
