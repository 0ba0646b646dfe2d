#include "mesh/tile.hpp"

namespace unmoor {
namespace {

Int3 position_of(const Vertex& vertex) {
    return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

u8 facing_of(std::span<const Vertex> quad) {
    const Int3 a = position_of(quad[1]) - position_of(quad[0]);
    const Int3 b = position_of(quad[2]) - position_of(quad[0]);
    for (int axis = 0; axis < 3; ++axis) {
        if (a[axis] != 0 || b[axis] != 0) continue;
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        return raw(face_of(axis, a[u] * b[v] > a[v] * b[u]));
    }
    return QuadRun::any_way;
}

/// That of the cell before the quad, or else of the one behind.
int pocket_of(std::span<const Vertex> quad, u8 facing, const PocketFinder& finder) {
    const Int3 middle = (position_of(quad[0]) + position_of(quad[2])) / 2;
    const Int3 ahead = facing == QuadRun::any_way ? Int3(0) : offset_of(static_cast<Face>(facing));
    const auto at = [&](Int3 point) {
        return finder.pocket_at(glm::clamp((point + Vertex::scale) / Vertex::scale - 1, Int3(-1), Int3(Sections::side)));
    };
    const int before = at(middle + ahead);
    return before != PocketFinder::none ? before : at(middle - ahead);
}

/// Appends the quads of one pass, by pocket and then by the way that they face.
void append_sorted(TileMesh& tile, Pass pass, std::span<const Vertex> vertices, const PocketFinder* finder) {
    constexpr int facings = QuadRun::any_way + 1;
    std::vector<u8> bins(vertices.size() / 4);
    std::array<int, (Pockets::most + 1) * facings> places{};
    for (size_t index = 0; index < bins.size(); ++index) {
        const std::span<const Vertex> quad = vertices.subspan(index * 4, 4);
        const u8 facing = facing_of(quad);
        const int pocket = finder ? pocket_of(quad, facing, *finder) : PocketFinder::none;
        bins[index] = static_cast<u8>((pocket + 1) * facings + (pass == Pass::fluid ? QuadRun::any_way : facing));
        ++places[bins[index]];
        if (std::ranges::any_of(quad, [](const Vertex& vertex) { return vertex.light[3] > 0 || (vertex.flags & Vertex::full_bright) != 0; })) {
            tile.sunlit |= 1U << std::max(pocket, 0);
        }
    }
    auto next = static_cast<int>(tile.vertices.size() / 4);
    for (int bin = 0; bin < std::ssize(places); ++bin) {
        const int count = std::exchange(places[bin], next);
        const auto pockets = static_cast<Pockets::Set>(bin < facings ? Pockets::all : 1U << (bin / facings - 1));
        if (count > 0) tile.runs.push_back({pass, static_cast<u8>(bin % facings), pockets, next, count});
        next += count;
    }
    tile.vertices.resize(static_cast<size_t>(next) * 4);
    for (size_t index = 0; index < bins.size(); ++index) {
        std::copy_n(&vertices[index * 4], 4, &tile.vertices[static_cast<size_t>(places[bins[index]]++) * 4]);
    }
}

}  // namespace

TileMesh mesh_tile(const TileOrder& order) {
    const Volume& volume = *order.volume;
    const Content& content = volume.content();
    CellBlock cells = volume.copy(order.box, CellBlock::Layers::all);
    add_guest_light(volume, order.guests, cells);
    const std::vector<u8> filled = order.shades.empty() ? std::vector<u8>() : cast_shade(order.shades, cells);
    const Mesh mesh = mesh_cells(content, cells, order.traits ? soft_cells(volume, cells, *order.traits) : SoftCells(), filled);

    TileMesh tile{.lamps = find_lamps(content, cells)};
    std::optional<PocketFinder> finder;
    if (order.traits) {
        for (const Cell cell : volume.flames_in(order.box)) tile.lamps.push_back({cell, content.optics(content.fire()).emission});
    } else {
        tile.pockets = std::make_shared<const Pockets>(finder.emplace(content, cells).pockets());
    }
    for (int pass = 0; pass < pass_count; ++pass) append_sorted(tile, static_cast<Pass>(pass), mesh.passes[pass], finder ? &*finder : nullptr);

    Int3 low(INT16_MAX);
    Int3 high(INT16_MIN);
    for (const Vertex& vertex : tile.vertices) {
        low = glm::min(low, position_of(vertex));
        high = glm::max(high, position_of(vertex));
    }
    tile.low = glm::vec3(low) / float{Vertex::scale};
    tile.high = glm::vec3(high) / float{Vertex::scale};
    if (order.traits || !order.guests.empty() || !order.shades.empty()) {
        tile.light = std::make_unique<const LightField>(LightField{cells.box, std::move(cells.lights)});
    }
    return tile;
}

}  // namespace unmoor
