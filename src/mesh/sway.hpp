#pragma once

#include "mesh/mesh.hpp"

namespace unmoor {

// How a mesh marks what the wind moves. `data/shaders/block.vert` moves it.

namespace behaviour {
/// The upper half of the block's parts leans with the wind, as a crop does.
inline constexpr Behaviour sways{"sways"};
/// The block's sheets hang from their upper edge, and flutter.
inline constexpr Behaviour flutters{"flutters"};
}  // namespace behaviour

constexpr int most_sway = 3;
/// One of `Vertex::flags`: the vertex is of hanging cloth, and not of a plant.
constexpr u8 hanging_cloth = 128;

/// The upper two bits of `Vertex::outward` say how far the wind moves a vertex, from 0 to `most_sway`.
constexpr u8 sway_bits(int sway) {
    return static_cast<u8>(sway << 6);
}

/// Cuts the last quad into level strips, which sway the more the lower they hang.
void hang_as_cloth(std::vector<Vertex>& vertices);

}  // namespace unmoor
