#include "mesh/tile.hpp"
#include "base/profile.hpp"
#include "content/canvas.hpp"
#include "mesh/track_mesh.hpp"

namespace unmoor {
namespace {

Int3 position_of(const Vertex& vertex) {
    return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

constexpr int any_way = quad_normals.size();

/// An index into `quad_normals`, or `any_way`.
int facing_of(std::span<const Vertex> quad) {
    const Int3 a = position_of(quad[1]) - position_of(quad[0]);
    const Int3 b = position_of(quad[2]) - position_of(quad[0]);
    const Int3 normal(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    if (normal.x != 0 && normal.z != 0 && std::abs(normal.x) != std::abs(normal.z)) return any_way;
    return static_cast<int>(std::ranges::find(quad_normals, glm::sign(normal)) - quad_normals.begin());
}

/// Returns the pocket of the cell in front of the quad, or else of the cell behind it.
int pocket_of(std::span<const Vertex> quad, int facing, const PocketFinder& finder) {
    const Int3 middle = (position_of(quad[0]) + position_of(quad[2])) / 2;
    const Int3 ahead = facing < std::ssize(all_faces) ? quad_normals[facing] : Int3(0);
    const auto at = [&](Int3 point) {
        return finder.pocket_at(
            glm::clamp((point + Vertex::scale) / Vertex::scale - 1, Int3(-1), Int3(Sections::side)));
    };
    const int before = at(middle + ahead);
    return before != PocketFinder::none ? before : at(middle - ahead);
}

/// Where a quad belongs among those of its pass.
struct QuadPlace {
    int pocket;
    int quarter;
    int facing;
    /// The position of its plane along its normal, negated.
    int depth;
    size_t index;

    auto operator<=>(const QuadPlace&) const = default;
};

QuadShape shape_of(std::span<const Vertex> quad, Pass pass, const QuadPlace& place) {
    using enum QuadShape::Cover;
    const Int3 corner = position_of(quad[0]);
    return {static_cast<i16>(-place.depth), corner, position_of(quad[1]) - corner, position_of(quad[3]) - corner,
            pass == Pass::opaque                   ? whole
            : (quad[0].flags & Vertex::dense) != 0 ? dense
                                                   : none};
}

void append_clusters(TileMesh& tile, Pass pass, std::span<const Vertex> vertices, const PocketFinder* finder) {
    std::vector<QuadPlace> places;
    places.reserve(vertices.size() / 4);
    for (size_t index = 0; index < vertices.size(); index += 4) {
        const std::span<const Vertex> quad = vertices.subspan(index, 4);
        const int facing = facing_of(quad);
        const Int3 sum = position_of(quad[0]) + position_of(quad[2]);
        const Int3 along = facing == any_way ? Int3(0) : position_of(quad[0]) * quad_normals[facing];
        constexpr int span = Sections::side * Vertex::scale;
        places.push_back({finder ? pocket_of(quad, facing, *finder) : PocketFinder::none,
                          (sum.x >= span ? 1 : 0) + (sum.z >= span ? 2 : 0), facing, -along.x - along.y - along.z,
                          index});
    }
    std::ranges::sort(places);
    for (const QuadPlace* last = nullptr; const QuadPlace& place : places) {
        if (!last || last->pocket != place.pocket || last->quarter != place.quarter) {
            tile.clusters.push_back({pass, place.pocket == PocketFinder::none
                                               ? Pockets::all
                                               : static_cast<Pockets::Set>(1U << place.pocket)});
            tile.clusters.back().firsts.fill(static_cast<int>(tile.shapes.size()));
        }
        last = &place;
        QuadCluster& cluster = tile.clusters.back();
        tile.shapes.push_back(shape_of(vertices.subspan(place.index, 4), pass, place));
        std::fill(cluster.firsts.begin() + place.facing + 1, cluster.firsts.end(),
                  static_cast<int>(tile.shapes.size()));
        for (const Vertex& vertex : vertices.subspan(place.index, 4)) {
            tile.vertices.push_back(vertex);
            const glm::vec3 point = glm::vec3(position_of(vertex)) / float{Vertex::scale};
            cluster.low = glm::min(cluster.low, point);
            cluster.high = glm::max(cluster.high, point);
            if (vertex.light[3] > 0 || (vertex.flags & Vertex::full_bright) != 0) {
                tile.sunlit |= 1U << std::max(place.pocket, 0);
            }
        }
    }
}

/// A group's sails move, so `SailFigures` draws them.
void leave_out_canvas(const Content& content, CellBlock& cells) {
    for (StateId& state : cells.states) {
        if (state != StateId::air && is_canvas(content[state])) state = StateId::air;
    }
}

}  // namespace

TileMesh mesh_tile(const MeshRequest& request) {
    UNMOOR_ZONE("mesh a tile");
    const Volume& volume = *request.volume;
    const Content& content = volume.content();
    CellBlock cells = volume.copy(request.box, CellBlock::Layers::all);
    add_foreign_light(volume, request.emitters, cells);
    if (request.traits) leave_out_canvas(content, cells);
    const std::vector<u8> filled = request.shades.empty() ? std::vector<u8>() : cast_shade(request.shades, cells);
    Mesh mesh = mesh_cells(content, cells, request.traits ? soft_cells(volume, cells, *request.traits) : SoftCells(),
                           filled, request.is_far ? Shading::flat : Shading::smooth);
    add_laid_track(mesh, volume, cells);

    TileMesh tile{.lamps = find_lamps(content, cells)};
    if (!request.traits) tile.sea = take_sea(mesh, content, cells);
    tile.is_calm = std::ranges::all_of(mesh[Pass::fluid], [](const Vertex& vertex) {
        return vertex.flags == (Vertex::ripples | Vertex::translucent) && vertex.openness == Vertex::still &&
               vertex.normal == raw(Face::up);
    });
    std::optional<PocketFinder> finder;
    if (request.traits) {
        for (const Cell cell : volume.flames_in(request.box)) {
            tile.lamps.push_back({cell, content.optics(content.fire()).emission});
        }
    } else {
        tile.pockets = std::make_shared<const Pockets>(finder.emplace(content, cells).pockets());
    }
    size_t corners = 0;
    for (const std::vector<Vertex>& pass : mesh.passes) corners += pass.size();
    tile.vertices.reserve(corners);
    tile.shapes.reserve(corners / 4);
    for (int pass = 0; pass < pass_count; ++pass) {
        append_clusters(tile, static_cast<Pass>(pass), mesh.passes[pass], finder ? &*finder : nullptr);
    }

    for (const QuadCluster& cluster : tile.clusters) {
        tile.low = glm::min(tile.low, cluster.low);
        tile.high = glm::max(tile.high, cluster.high);
    }
    if (request.traits || !request.emitters.empty() || !request.shades.empty()) {
        tile.light = std::make_unique<const LightField>(LightField{cells.box, std::move(cells.lights)});
    }
    tile.is_far = request.is_far;
    return tile;
}

}  // namespace unmoor
