#include "render/gl_dialect.hpp"

#include "render/gl_api.hpp"
#include "render/gl_counts.hpp"
#include "render/gl_errors.hpp"

namespace unmoor::gl {

void prepare_context() {
    log_driver_errors();
    start_counting();
}

std::string renderer_name() {
    const GLubyte* name = glGetString(GL_RENDERER);
    return name ? reinterpret_cast<const char*>(name) : "unknown";
}

bool has_anisotropic_filter() {
    return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
}

void draw_runs(std::span<const int> lengths, std::span<const void* const> offsets) {
    glMultiDrawElements(GL_TRIANGLES, lengths.data(), GL_UNSIGNED_INT, offsets.data(),
                        static_cast<GLsizei>(lengths.size()));
}

void limit_depth(float most) {
    glDepthRange(0.0, most);
}

void finish() {
    glFinish();
}

void set_wireframe(bool is_on) {
    glPolygonMode(GL_FRONT_AND_BACK, is_on ? GL_LINE : GL_FILL);
}

void set_depth_clamp(bool is_on) {
    is_on ? glEnable(GL_DEPTH_CLAMP) : glDisable(GL_DEPTH_CLAMP);
}

}  // namespace unmoor::gl
