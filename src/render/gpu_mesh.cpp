#include "render/gpu_mesh.hpp"

#include <epoxy/gl.h>
#include <glm/gtc/matrix_transform.hpp>

namespace unmoor {

void upload_block_vertices(std::span<const Vertex> vertices) {
    gl::upload(GL_ARRAY_BUFFER, vertices, GL_STATIC_DRAW);
    gl::attribute(0, 4, GL_SHORT, false, sizeof(Vertex), offsetof(Vertex, position));
    gl::attribute(1, 2, GL_SHORT, false, sizeof(Vertex), offsetof(Vertex, uv));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, true, sizeof(Vertex), offsetof(Vertex, light));
    gl::attribute(3, 4, GL_UNSIGNED_BYTE, false, sizeof(Vertex), offsetof(Vertex, normal));
}

GpuMesh::GpuMesh(TileMesh& mesh)
    : shapes_(std::move(mesh.shapes)), clusters_(std::move(mesh.clusters)), is_calm_(mesh.is_calm) {
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    upload_block_vertices(mesh.vertices);
    for (const QuadCluster& cluster : clusters_) {
        for (int quad = cluster.firsts.front(); cluster.pass >= Pass::translucent && quad < cluster.firsts.back();
             ++quad) {
            const auto& a = mesh.vertices[quad * 4].position;
            const auto& b = mesh.vertices[quad * 4 + 2].position;
            sorted_[cluster.pass].quads.emplace_back(
                glm::vec3(a[0] + b[0], a[1] + b[1], a[2] + b[2]) / (2.0F * Vertex::scale), quad);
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
        const auto faces_away = [&](const QuadShape& shape) {
            return static_cast<float>(shape.plane) * viewer.eye.w >= ahead;
        };
        const auto first =
            std::partition_point(shapes_.begin() + firsts[way], shapes_.begin() + firsts[way + 1], faces_away);
        visit(static_cast<int>(first - shapes_.begin()), firsts[way + 1]);
    }
    visit(firsts[quad_normals.size()], firsts.back());
}

void GpuMesh::append_unoccluded(size_t cluster, float distance, const Viewer& viewer, const glm::mat4& to_clip,
                                Occlusion& occlusion, std::vector<u32>& indices) const {
    const QuadCluster& quads = clusters_[cluster];
    if (occlusion.hides(to_clip, quads.low, quads.high)) return;
    const glm::mat4 scaled = glm::scale(to_clip, glm::vec3(1.0F / Vertex::scale));
    visit_facing(quads, distance, viewer, [&](int first, int end) {
        for (int quad = first; quad < end; ++quad) {
            if (occlusion.shows(scaled, shapes_[quad])) QuadDrawer::append_indices(indices, quad);
        }
    });
}

void GpuMesh::draw_unoccluded(std::span<const u32> indices, QuadDrawer& drawer) const {
    glBindVertexArray(vertex_array_);
    drawer.draw_listed(indices);
}

bool GpuMesh::shows(Pass pass, const Viewer& viewer) const {
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
        if (clusters_[cluster].pass == pass && distance_of(cluster, viewer)) return true;
    }
    return false;
}

void GpuMesh::draw(Pass pass, const Viewer& viewer, QuadDrawer& drawer) const {
    std::array<std::pair<float, size_t>, (Pockets::most + 1) * 4> room{};
    auto* end = room.begin();
    for (size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
        if (const auto distance = clusters_[cluster].pass == pass ? distance_of(cluster, viewer) : std::nullopt) {
            *end++ = {*distance, cluster};
        }
    }
    std::sort(room.begin(), end);

    for (const auto& [distance, index] : std::span(room.begin(), end)) {
        visit_facing(clusters_[index], distance, viewer, [&](int first, int last) { drawer.add(first, last - first); });
    }
    glBindVertexArray(vertex_array_);
    drawer.flush();
}

void GpuMesh::draw_sorted(Pass pass, glm::vec3 eye, QuadDrawer& drawer) {
    Sorted& sorted = sorted_.at(pass);
    glBindVertexArray(vertex_array_);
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
