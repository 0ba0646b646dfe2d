#include "mesh/sway.hpp"

namespace unmoor {

void hang_as_cloth(std::vector<Vertex>& vertices) {
    std::array<Vertex, 4> quad{};
    std::copy(vertices.end() - 4, vertices.end(), quad.begin());
    vertices.resize(vertices.size() - 4);
    size_t top = 0;
    const auto height_of_edge = [&](size_t first) {
        return quad[first].position[1] + quad[(first + 1) % 4].position[1];
    };
    for (size_t first = 1; first < 4; ++first) top = height_of_edge(first) > height_of_edge(top) ? first : top;
    std::ranges::rotate(quad, quad.begin() + static_cast<ptrdiff_t>(top));

    const auto add = [&](const Vertex& upper, const Vertex& lower, int row) {
        const auto between = [&](i16 from, i16 to) { return static_cast<i16>(from + (to - from) * row / most_sway); };
        Vertex& vertex = vertices.emplace_back(upper);
        std::ranges::transform(upper.position, lower.position, vertex.position.begin(), between);
        std::ranges::transform(upper.uv, lower.uv, vertex.uv.begin(), between);
        vertex.flags |= hanging_cloth;
        vertex.outward = (vertex.outward & ~sway_bits(most_sway)) | sway_bits(row);
    };
    for (int row = 0; row < most_sway; ++row) {
        add(quad[0], quad[3], row);
        add(quad[1], quad[2], row);
        add(quad[1], quad[2], row + 1);
        add(quad[0], quad[3], row + 1);
    }
}

}  // namespace unmoor
