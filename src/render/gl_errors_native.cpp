#include "render/gl_errors.hpp"

#include <mutex>
#include <set>

#include "base/log.hpp"
#include "render/gl_api.hpp"

namespace unmoor::gl {
namespace {

constexpr size_t max_logged_errors = 100;
/// A context has a flag for each kind of error, and one that has been lost may never clear them.
constexpr int max_error_flags = 8;

/// Logs a message unless it has been logged before. A driver may call this from a thread of its own.
void log_once(const std::string& what) {
    static std::mutex mutex;
    static std::set<std::string> logged;
    const std::scoped_lock lock(mutex);
    if (logged.size() < max_logged_errors && logged.insert(what).second) log::error("OpenGL: {}", what);
}

void GLAPIENTRY on_driver_message(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                                  GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    log_once(message);
}

std::string describe_error(GLenum error) {
    switch (error) {
    case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
    case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
    default: return text("error {:#x}", error);
    }
}

}  // namespace

void log_driver_errors() {
    if (!epoxy_has_gl_extension("GL_KHR_debug")) return;
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    glDebugMessageControl(GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glDebugMessageCallback(on_driver_message, nullptr);
    glEnable(GL_DEBUG_OUTPUT);
}

void log_errors() {
    for (int flag = 0; flag < max_error_flags; ++flag) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) return;
        log_once("a call was refused with " + describe_error(error));
    }
}

}  // namespace unmoor::gl
