#include "render/gpu_mesh.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/gl_api.hpp"

namespace unmoor {

void describe_block_vertices(size_t stride) {
    gl::attribute(0, 4, GL_SHORT, false, stride, offsetof(Vertex, position));
    gl::attribute(1, 2, GL_SHORT, false, stride, offsetof(Vertex, uv));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, true, stride, offsetof(Vertex, light));
    gl::attribute(3, 4, GL_UNSIGNED_BYTE, false, stride, offsetof(Vertex, normal));
}

void upload_block_vertices(std::span<const Vertex> vertices) {
    gl::upload(GL_ARRAY_BUFFER, vertices, GL_STATIC_DRAW);
    describe_block_vertices(sizeof(Vertex));
}

std::span<const Vertex> solid_vertices(const TileMesh& mesh) {
    size_t quads = 0;
    for (const QuadCluster& cluster : mesh.clusters) {
        if (cluster.pass <= Pass::cutout) quads = cluster.firsts.back();
    }
    return std::span(mesh.vertices).first(4 * quads);
}

GpuMesh::GpuMesh(TileMesh& mesh, const Home& home, std::span<const std::byte> solids, bool with_shapes)
    : corner_in_store_(home.corner), slot_(home.slot), clusters_(mesh.clusters), is_calm_(mesh.is_calm) {
    const size_t solid_quads = solid_vertices(mesh).size() / 4;
    if (solid_quads > 0) solids_.emplace(home.store, solids);
    if (const auto rest = std::span(mesh.vertices).subspan(4 * solid_quads); !rest.empty()) {
        see_through_.emplace(
            std::make_shared<QuadStore>(sizeof(Vertex), [] { describe_block_vertices(sizeof(Vertex)); }),
            std::as_bytes(rest));
    }
    planes_.reserve(solid_quads);
    for (const QuadShape& shape : std::span(mesh.shapes).first(solid_quads)) planes_.push_back(shape.plane);
    if (with_shapes) shapes_ = std::move(mesh.shapes);
    for (const QuadCluster& cluster : clusters_) {
        for (int quad = cluster.firsts.front(); cluster.pass >= Pass::translucent && quad < cluster.firsts.back();
             ++quad) {
            const auto& a = mesh.vertices[quad * 4].position;
            const auto& b = mesh.vertices[quad * 4 + 2].position;
            sorted_[cluster.pass].quads.emplace_back(
                glm::vec3(a[0] + b[0], a[1] + b[1], a[2] + b[2]) / (2.0F * Vertex::scale), quad - solid_quads);
        }
    }
}

std::optional<float> GpuMesh::distance_of(size_t cluster, const Viewer& viewer) const {
    const auto& [pass, pockets, low, high, firsts] = clusters_[cluster];
    if ((viewer.pockets & pockets) == 0 || !viewer.frustum.meets((low + high) / 2.0F, (high - low) / 2.0F + 0.01F)) {
        return std::nullopt;
    }
    const glm::vec3 eye = viewer.eye;
    const float distance = viewer.eye.w * glm::distance(eye, glm::clamp(eye, low, high));
    return distance <= viewer.reach ? std::optional(distance) : std::nullopt;
}

template <class Visit>
void GpuMesh::visit_facing(const QuadCluster& cluster, float distance, const Viewer& viewer, Visit visit) const {
    const auto& firsts = cluster.firsts;
    const size_t ways =
        cluster.pass == Pass::cutout && distance > viewer.plant_reach ? all_faces.size() : quad_normals.size();
    for (size_t way = 0; way < ways; ++way) {
        const float ahead = glm::dot(glm::vec3(viewer.eye), glm::vec3(quad_normals[way])) * Vertex::scale;
        const auto faces_away = [&](i16 plane) { return static_cast<float>(plane) * viewer.eye.w >= ahead; };
        const auto first =
            std::partition_point(planes_.begin() + firsts[way], planes_.begin() + firsts[way + 1], faces_away);
        visit(static_cast<int>(first - planes_.begin()), firsts[way + 1]);
    }
    visit(firsts[quad_normals.size()], firsts.back());
}

void GpuMesh::append_unoccluded(size_t cluster, float distance, const Viewer& viewer, const glm::mat4& to_clip,
                                Occlusion& occlusion, std::vector<u32>& indices) const {
    const QuadCluster& quads = clusters_[cluster];
    if (occlusion.hides(to_clip, quads.low, quads.high)) return;
    const glm::mat4 scaled = glm::scale(to_clip, glm::vec3(1.0F / Vertex::scale));
    const int base = solids_ ? solids_->first() : 0;
    visit_facing(quads, distance, viewer, [&](int first, int end) {
        for (int quad = first; quad < end; ++quad) {
            if (shapes_.empty() || occlusion.shows(scaled, shapes_[quad])) {
                QuadDrawer::append_indices(indices, base + quad);
            }
        }
    });
}

bool GpuMesh::shows(Pass pass, const Viewer& viewer) const {
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
        if (clusters_[cluster].pass == pass && distance_of(cluster, viewer)) return true;
    }
    return false;
}

void GpuMesh::add_facing(Pass pass, const Viewer& viewer, QuadDrawer& drawer) const {
    if (!solids_) return;
    const int base = solids_->first();
    std::array<std::pair<float, size_t>, (Pockets::most + 1) * 4> room{};
    auto end = room.begin();
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
        if (const auto distance = clusters_[cluster].pass == pass ? distance_of(cluster, viewer) : std::nullopt) {
            *end++ = {*distance, cluster};
        }
    }
    std::sort(room.begin(), end);

    for (const auto& [distance, index] : std::span(room.begin(), end)) {
        visit_facing(clusters_[index], distance, viewer,
                     [&](int first, int last) { drawer.add(base + first, last - first); });
    }
}

void GpuMesh::add_all(Pass pass, QuadDrawer& drawer) const {
    if (!solids_) return;
    for (const QuadCluster& cluster : clusters_) {
        const int first = cluster.firsts.front();
        if (cluster.pass == pass) drawer.add(solids_->first() + first, cluster.firsts.back() - first);
    }
}

void GpuMesh::draw_sorted(Pass pass, glm::vec3 eye, QuadDrawer& drawer) {
    if (!see_through_) return;
    Sorted& sorted = sorted_.at(pass);
    see_through_->store().bind();
    if (glm::distance(eye, sorted.eye) > sorted.leeway) {
        const auto remoteness = [&](const auto& quad) { return glm::dot(quad.first - eye, quad.first - eye); };
        std::ranges::stable_sort(sorted.quads, std::greater(), remoteness);
        sorted.eye = eye;
        sorted.leeway = 0.25F + 0.125F * std::sqrt(remoteness(sorted.quads.back()));
        std::vector<u32> indices;
        for (const auto& [middle, quad] : sorted.quads) QuadDrawer::append_indices(indices, quad);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, sorted.indices);
        gl::upload(GL_ELEMENT_ARRAY_BUFFER, indices, GL_DYNAMIC_DRAW);
    }
    drawer.draw_indexed(sorted.indices, static_cast<int>(sorted.quads.size()));
}

}  // namespace unmoor
