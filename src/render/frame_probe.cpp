#include "render/frame_probe.hpp"

#include <chrono>
#include <glm/gtc/matrix_transform.hpp>

#include "base/random.hpp"
#include "mesh/quads.hpp"
#include "render/gl_api.hpp"
#include "render/offscreen.hpp"

namespace unmoor {
namespace {

/// A card that has been idle takes some frames to reach its speed.
constexpr int max_probe_frames = 12;

/// One tile of pillars, which is repeated over the view.
class ProbeField {
public:
    explicit ProbeField(int anisotropy) {
        Mesh mesh;
        for (const Cell cell : CellBox{{}, {Sections::side - 1, 0, Sections::side - 1}}) {
            const Int3 low = (cell - Cell{}) * Vertex::scale;
            const auto height = static_cast<int>(1.0 + 4.0 * Random(keyed(1, cell)).unit());
            for (const Face face : {Face::up, Face::west, Face::east, Face::south}) {
                add_quad(mesh, face, low, low + Int3(1, height, 1) * Vertex::scale, {});
            }
        }
        quads_ = static_cast<int>(mesh[Pass::opaque].size() / 4);
        glBindVertexArray(vertex_array_);
        glBindBuffer(GL_ARRAY_BUFFER, vertices_);
        upload_block_vertices(mesh[Pass::opaque]);

        constexpr int side = 16;
        const std::vector<u8> texels(size_t{side} * side * 4, 200);
        gl::bind_texture(gl::slant_unit, GL_TEXTURE_2D_ARRAY, texture_);
        gl::bind_texture(0, GL_TEXTURE_2D_ARRAY, texture_);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side, side, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
        if (anisotropy > 1 && gl::has_anisotropic_filter()) {
            glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
        }
    }

    /// Draws the tiles of a wedge to the north, from far to near, so that pixels are shaded more than once.
    void draw(const SceneView& view, const gl::Program& program, int rows) {
        view.begin(program);
        program.set("u_outside", glm::vec4(0, 0, 0, 1));
        glBindVertexArray(vertex_array_);
        for (int row = rows; row > 0; --row) {
            for (int column = -row; column < row; ++column) {
                const WorldPos corner(Vec3(column, 0, -row) * double{Sections::side});
                program.set("u_model", glm::translate(glm::mat4(1.0F), glm::vec3(corner - view.eye)));
                drawer_.add(0, quads_);
                drawer_.flush();
            }
        }
    }

private:
    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
    gl::Texture texture_;
    QuadDrawer drawer_;
    int quads_ = 0;
};

Result<double> time_probe_field(glm::ivec2 size, int view_distance, const Quality& quality, double budget) {
    UNMOOR_LET(programs, Programs::load({quality.shadows > 0, quality.anisotropy > 1, quality.samples > 1}));
    UNMOOR_LET(resolved, Offscreen::create(size));
    UNMOOR_LET(target, Offscreen::create(size, quality.samples));
    ProbeField field(quality.anisotropy);
    std::optional<ShadowMap> shadows;
    if (quality.shadows > 0) shadows.emplace(quality.shadows);
    const auto sight = static_cast<float>(view_distance);
    const int rows = view_distance / Sections::side;
    SceneView view{.eye = {0.0, 12.0, 0.0},
                   .view_projection = glm::perspective(1.2F, 16.0F / 9.0F, 0.1F, 2.0F * sight) *
                                      glm::rotate(glm::mat4(1.0F), 0.4F, {1, 0, 0}),
                   .atmosphere = Atmosphere::at(0.5),
                   .fog = {0.5F * sight, sight},
                   .sight = sight};
    const ShadowCasters casters{[&](const SceneView& lit, const glm::mat4&, glm::vec3) {
                                    field.draw(lit, programs[Shader::cutout_caster], rows);
                                },
                                [](const SceneView&, glm::vec3) {}};
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);

    double quickest = std::numeric_limits<double>::max();
    for (int frame = 0; frame < max_probe_frames && quickest > budget; ++frame) {
        // The first frame also compiles the shaders, and so says nothing about a slow device.
        if (frame > 1 && quickest > 4.0 * budget) break;
        const auto start = std::chrono::steady_clock::now();
        if (shadows) view.shadows = shadows->draw(view, sight, {}, casters);
        target.bind();
        glViewport(0, 0, size.x, size.y);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        field.draw(view, programs[Shader::cutout], rows);
        // Only a picture with one sample to a pixel can be waited for everywhere.
        if (quality.samples > 1) target.copy_to(resolved);
        gl::finish();
        quickest = std::min(quickest, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return quickest;
}

}  // namespace

Result<double> time_probe_frame(glm::ivec2 size, int view_distance, const Quality& quality, double budget) {
    Result<double> seconds = time_probe_field(size, view_distance, quality, budget);
    Offscreen::bind_window();
    return seconds;
}

}  // namespace unmoor
