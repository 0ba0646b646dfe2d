#include "mesh/sea_tile.hpp"

#include "mesh/fluid_faces.hpp"

namespace unmoor {
namespace {

/// A crest washes over a bank only under this much sky light, so that none shows in a cellar behind a sea wall.
constexpr int least_bank_sky = 12;

/// Fills in all of a tile but which cells are sea. `first` is its first cell in the sea's top layer.
void survey_sea_tile(SeaTile& tile, const Content& content, const CellBlock& cells, Cell first) {
    const int layer = cells.strides().y;
    const auto is_solid = [&](int at) { return content.optics(cells.states[at]).hides_all; };
    for (int index = 0; index < std::ssize(tile.kinds); ++index) {
        const int at = cells.index(first + Int3(index % SeaTile::side, 0, index / SeaTile::side));
        tile.lights[index] = cells.lights[is_solid(at + layer) ? at : at + layer];
        if (tile.kinds[index] != SeaTile::Kind::sea && is_solid(at) &&
            (is_solid(at + layer) || cells.lights[at + layer].sky() >= least_bank_sky)) {
            tile.kinds[index] = SeaTile::Kind::bank;
        }
        u8& depth = tile.depths[index];
        while (depth < SeaTile::side && cells.fluids[at - depth * layer]) ++depth;
    }
}

}  // namespace

FluidId sea_fluid_of(const Content& content) {
    for (size_t id = 1; id < content.fluid_count(); ++id) {
        const FluidType& type = content[static_cast<FluidId>(id)];
        if (type.swells && type.is_source() && fluid_flags(type) == (Vertex::ripples | Vertex::translucent)) {
            return static_cast<FluidId>(id);
        }
    }
    return FluidId::none;
}

std::shared_ptr<const SeaTile> take_sea(Mesh& mesh, const Content& content, const CellBlock& cells) {
    // The sea's top cells are the top layer of the sections under y = 0.
    if (cells.box.max.y != 0 || cells.box.size() != Int3(SeaTile::side + 2)) return nullptr;
    const FluidId sea = sea_fluid_of(content);
    if (sea == FluidId::none) return nullptr;
    const Cell first{cells.box.min.x + 1, -1, cells.box.min.z + 1};
    const int height = (SeaTile::side - 1) * Vertex::scale +
                       static_cast<int>(Vertex::scale * surface_height({sea, content[sea].max_level}, {}));
    const auto is_on_sea = [&](const Vertex& vertex) {
        return vertex.normal == raw(Face::up) && vertex.position[1] == height && vertex.texture == content[sea].texture;
    };

    std::shared_ptr<SeaTile> tile;
    std::vector<Vertex> kept;
    std::vector<Vertex>& all = mesh.passes[raw(Pass::fluid)];
    for (size_t index = 0; index < all.size(); index += 4) {
        const std::span<const Vertex> quad = std::span(all).subspan(index, 4);
        if (!std::ranges::all_of(quad, is_on_sea)) {
            kept.insert(kept.end(), quad.begin(), quad.end());
            continue;
        }
        if (!tile) tile = std::make_shared<SeaTile>();
        const auto [west, east] = std::minmax(quad[0].position[0], quad[2].position[0]);
        const auto [north, south] = std::minmax(quad[0].position[2], quad[2].position[2]);
        for (int z = north / Vertex::scale; z < south / Vertex::scale; ++z) {
            for (int x = west / Vertex::scale; x < east / Vertex::scale; ++x) {
                tile->kinds[x + z * SeaTile::side] = SeaTile::Kind::sea;
            }
        }
    }
    if (!tile) return nullptr;
    all = std::move(kept);
    survey_sea_tile(*tile, content, cells, first);
    return tile;
}

}  // namespace unmoor
