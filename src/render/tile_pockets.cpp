#include "render/tile_pockets.hpp"

namespace unmoor {

bool has_sky_light(const TileMesh& mesh) {
    return std::ranges::any_of(mesh.vertices, [](const Vertex& vertex) { return vertex.light[3] > 0; });
}

Pockets::Set keep_pockets(TileMesh& mesh, Pockets::Set kept) {
    Pockets::Set lost = 0;
    std::vector<Vertex> vertices;
    std::vector<QuadShape> shapes;
    for (QuadCluster cluster : std::exchange(mesh.clusters, {})) {
        if ((cluster.pockets & kept) == 0) {
            lost |= cluster.pockets;
            continue;
        }
        const ptrdiff_t first = cluster.firsts.front();
        const ptrdiff_t end = cluster.firsts.back();
        for (int& each : cluster.firsts) each += static_cast<int>(std::ssize(shapes) - first);
        vertices.insert(vertices.end(), mesh.vertices.begin() + 4 * first, mesh.vertices.begin() + 4 * end);
        shapes.insert(shapes.end(), mesh.shapes.begin() + first, mesh.shapes.begin() + end);
        mesh.clusters.push_back(cluster);
    }
    mesh.vertices = std::move(vertices);
    mesh.shapes = std::move(shapes);
    mesh.shapes.shrink_to_fit();
    return lost;
}

void drop_far_detail(TileMesh& mesh, int floor) {
    // Blocks. Water of this depth is opaque from afar.
    constexpr int murky_depth = 6;
    const auto is_in_murk = [&](const Vertex& vertex) {
        return (vertex.flags & Vertex::submerged) != 0 && vertex.position[1] <= (-murky_depth - floor) * Vertex::scale;
    };
    ptrdiff_t kept = 0;
    for (QuadCluster& cluster : mesh.clusters) {
        const auto firsts = cluster.firsts;
        for (size_t way = 0; way + 1 < firsts.size(); ++way) {
            cluster.firsts[way] = static_cast<int>(kept);
            if (cluster.pass == Pass::cutout && way >= all_faces.size() && way < quad_normals.size()) continue;
            for (ptrdiff_t quad = firsts[way]; quad < firsts[way + 1]; ++quad) {
                const auto corners = std::span(mesh.vertices).subspan(4 * quad, 4);
                if (cluster.pass <= Pass::cutout && std::ranges::all_of(corners, is_in_murk)) continue;
                if ((corners[0].flags & Vertex::dense) != 0 && corners[0].normal == raw(Face::down)) continue;
                mesh.shapes[kept] = mesh.shapes[quad];
                for (int corner = 0; corner < 4; ++corner) mesh.vertices[4 * kept + corner] = corners[corner];
                ++kept;
            }
        }
        cluster.firsts.back() = static_cast<int>(kept);
    }
    mesh.shapes.resize(kept);
    mesh.vertices.resize(4 * kept);
}

}  // namespace unmoor
