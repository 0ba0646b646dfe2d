#include "render/gl_dialect.hpp"

#include <emscripten/html5_webgl.h>
#include <webgl/webgl1_ext.h>

#include "base/page.hpp"
#include "render/gl_api.hpp"
#include "render/gl_counts.hpp"
#include "render/gl_errors.hpp"

namespace unmoor::gl {
namespace {

struct Extensions {
    bool anisotropy = false;
    bool multi_draw = false;
    bool polygon_mode = false;
    bool depth_clamp = false;
};

Extensions& extensions() {
    static Extensions present;
    return present;
}

}  // namespace

void prepare_context() {
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_get_current_context();
    extensions() = {emscripten_webgl_enable_extension(context, "EXT_texture_filter_anisotropic"),
                    emscripten_webgl_enable_WEBGL_multi_draw(context),
                    emscripten_webgl_enable_WEBGL_polygon_mode(context),
                    emscripten_webgl_enable_extension(context, "EXT_depth_clamp")};
    page("display").call<void>("prepareContext");
}

std::string renderer_name() {
    return page("display")["rendererName"].as<std::string>();
}

bool has_anisotropic_filter() {
    return extensions().anisotropy;
}

void draw_runs(std::span<const int> lengths, std::span<const void* const> offsets) {
    if (extensions().multi_draw) {
        return glMultiDrawElementsWEBGL(GL_TRIANGLES, lengths.data(), GL_UNSIGNED_INT, offsets.data(),
                                        static_cast<GLsizei>(lengths.size()));
    }
    for (size_t run = 0; run < lengths.size(); ++run) {
        glDrawElements(GL_TRIANGLES, lengths[run], GL_UNSIGNED_INT, offsets[run]);
    }
}

void limit_depth(float most) {
    glDepthRangef(0.0F, most);
}

/// In WebGL, `glFinish` does not wait.
void finish() {
    std::array<u8, 4> pixel{};
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
}

void set_wireframe(bool is_on) {
    if (extensions().polygon_mode) glPolygonModeWEBGL(GL_FRONT_AND_BACK, is_on ? GL_LINE_WEBGL : GL_FILL_WEBGL);
}

void set_depth_clamp(bool is_on) {
    if (extensions().depth_clamp) is_on ? glEnable(GL_DEPTH_CLAMP_EXT) : glDisable(GL_DEPTH_CLAMP_EXT);
}

/// The browser's own tools count the calls.
Counts counts_so_far() {
    return {};
}

/// The browser writes errors to its console, and asking for them would wait for the GPU.
void log_errors() {}

}  // namespace unmoor::gl
