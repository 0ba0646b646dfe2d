#include "render/ghost_layer.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/gl_api.hpp"
#include "render/gpu_mesh.hpp"

namespace unmoor {
namespace {

constexpr int ghost_tiles_per_frame = 4;

}  // namespace

void GhostLayer::mesh_tile(SectionPos pos, const Content& content) {
    const CellBlock& all = ghost_->cells;
    const CellBox box = cells_of(pos).clipped(all.box);
    CellBlock cells(box.grown(1), CellBlock::Layers::all);
    for (const Cell cell : cells.box.clipped(all.box)) cells.states[cells.index(cell)] = all.states[all.index(cell)];
    std::vector<Vertex> vertices;
    for (const std::vector<Vertex>& pass : mesh_cells(content, cells).passes) {
        vertices.insert(vertices.end(), pass.begin(), pass.end());
    }
    if (vertices.empty()) return;
    Tile& tile = tiles_.emplace_back();
    tile.corner = box.min;
    tile.quads = static_cast<int>(vertices.size() / 4);
    glBindVertexArray(tile.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, tile.vertices);
    upload_block_vertices(vertices);
}

void GhostLayer::draw(const BuildPlacer& placer, const Content& content, const SceneView& view,
                      const gl::Program& program, QuadDrawer& drawer, bool complete) {
    if (ghost_ != placer.ghost()) {
        ghost_ = placer.ghost();
        tiles_.clear();
        unmeshed_.clear();
        for (const SectionPos pos : ghost_ ? containing<Sections>(ghost_->cells.box) : SectionBox()) {
            unmeshed_.push_back(pos);
        }
    }
    if (!ghost_ || placer.box().empty()) return;
    for (int done = 0; !unmeshed_.empty() && (complete || done < ghost_tiles_per_frame); ++done) {
        mesh_tile(unmeshed_.back(), content);
        unmeshed_.pop_back();
    }

    const BuildTurn turn = placer.turning();
    const Vec3 origin = in_world(corner_of(placer.box().min)) + turn.apply(Vec3(0.0), ghost_->size) - view.eye;
    const glm::mat4 model = glm::translate(glm::mat4(1.0F), glm::vec3(origin)) *
                            glm::mat4(glm::mat3(turn.linear() * static_cast<double>(ghost_->scale)));
    view.begin(program);
    program.set("u_outside", glm::vec4(0.0F, 0.0F, 0.0F, 1.0F));
    glFrontFace(turn.mirrored ? GL_CW : GL_CCW);
    // The ghost wins the depth test against the faces of the world that it lies on.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1.0F, -1.0F);
    // First its depth alone, so that only its nearest faces are blended in.
    for (const GLboolean paints : {GL_FALSE, GL_TRUE}) {
        glColorMask(paints, paints, paints, paints);
        glDepthMask(paints == GL_TRUE ? GL_FALSE : GL_TRUE);
        for (const Tile& tile : tiles_) {
            program.set("u_model", glm::translate(model, glm::vec3(corner_of(tile.corner).xyz)));
            glBindVertexArray(tile.vertex_array);
            drawer.add(0, tile.quads);
            drawer.flush();
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glFrontFace(GL_CCW);
}

}  // namespace unmoor
