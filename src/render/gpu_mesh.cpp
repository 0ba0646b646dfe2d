#include "render/gpu_mesh.hpp"

#include <epoxy/gl.h>

namespace unmoor {
namespace {

bool is_chosen(const QuadRun& run, Pass pass, GpuMesh::Choice choice) {
    return run.pass == pass && (choice.facings >> run.facing & 1U) != 0 && (choice.pockets & run.pockets) != 0;
}

}  // namespace

void upload_block_vertices(std::span<const Vertex> vertices) {
    gl::upload(GL_ARRAY_BUFFER, vertices, GL_STATIC_DRAW);
    gl::attribute(0, 4, GL_SHORT, false, sizeof(Vertex), offsetof(Vertex, position));
    gl::attribute(1, 2, GL_SHORT, false, sizeof(Vertex), offsetof(Vertex, uv));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, true, sizeof(Vertex), offsetof(Vertex, light));
    gl::attribute(3, 4, GL_UNSIGNED_BYTE, false, sizeof(Vertex), offsetof(Vertex, normal));
}

GpuMesh::GpuMesh(const TileMesh& mesh) : runs_(mesh.runs) {
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    upload_block_vertices(mesh.vertices);
    for (const QuadRun& run : runs_) {
        for (int quad = run.first; run.pass >= Pass::translucent && quad < run.first + run.count; ++quad) {
            const auto& a = mesh.vertices[quad * 4].position;
            const auto& b = mesh.vertices[quad * 4 + 2].position;
            sorted_[run.pass].quads.emplace_back(glm::vec3(a[0] + b[0], a[1] + b[1], a[2] + b[2]) / (2.0F * Vertex::scale), quad);
        }
    }
}

bool GpuMesh::has(Pass pass, Choice choice) const {
    return std::ranges::any_of(runs_, [&](const QuadRun& run) { return is_chosen(run, pass, choice); });
}

void GpuMesh::draw(Pass pass, Choice choice, QuadDrawer& drawer) const {
    glBindVertexArray(vertex_array_);
    for (const QuadRun& run : runs_) {
        if (is_chosen(run, pass, choice)) drawer.add(run.first, run.count);
    }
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
