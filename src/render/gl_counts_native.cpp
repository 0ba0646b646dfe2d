#include "render/gl_counts.hpp"

#include <span>
#include <utility>

#include "render/gl_api.hpp"

namespace unmoor::gl {
namespace {

Counts& total_counts() {
    static Counts totals;
    return totals;
}

void count_draw(GLenum mode, std::span<const GLsizei> lengths, i64 instances = 1) {
    Counts& totals = total_counts();
    ++totals.calls;
    totals.runs += std::ssize(lengths);
    i64 triangles = 0;
    for (const GLsizei length : lengths) {
        if (mode == GL_TRIANGLES) triangles += length / 3;
        if ((mode == GL_TRIANGLE_STRIP || mode == GL_TRIANGLE_FAN) && length > 2) triangles += length - 2;
    }
    totals.quads += triangles * instances / 2;
}

void count_draw(GLenum mode, GLsizei length, i64 instances = 1) {
    count_draw(mode, std::span(&length, 1), instances);
}

void count_bytes(i64 bytes, const void* data) {
    if (data) total_counts().uploaded_bytes += bytes;
}

void count_texels(i64 texels, GLenum format, GLenum type, const void* data) {
    const int channels = format == GL_RGBA || format == GL_RGBA_INTEGER ? 4
                         : format == GL_RGB || format == GL_RGB_INTEGER ? 3
                         : format == GL_RG || format == GL_RG_INTEGER   ? 2
                                                                        : 1;
    const int size = type == GL_BYTE || type == GL_UNSIGNED_BYTE                              ? 1
                     : type == GL_SHORT || type == GL_UNSIGNED_SHORT || type == GL_HALF_FLOAT ? 2
                                                                                              : 4;
    count_bytes(texels * channels * size, data);
}

/// Has `Count` see the arguments of each call through `pointer`. Each function needs a lambda of its own, since the
/// state here belongs to the lambda's type.
template <class Count, class... Args>
void wrap_function(void (*&pointer)(Args...), Count /*count*/) {
    using Function = void (*)(Args...);
    static Function& entry = pointer;
    static Function real = nullptr;
    static const Function wrapper = [](Args... args) {
        Count()(args...);
        // At its first call, libepoxy looks the function up, provided that the pointer is still its own.
        entry = real;
        entry(args...);
        real = std::exchange(entry, wrapper);
    };
    if (entry != wrapper) real = std::exchange(entry, wrapper);
}

void wrap_draws() {
    using Offset = const void*;
    wrap_function(glDrawArrays, [](GLenum mode, GLint, GLsizei length) { count_draw(mode, length); });
    wrap_function(glDrawArraysInstanced,
                  [](GLenum mode, GLint, GLsizei length, GLsizei copies) { count_draw(mode, length, copies); });
    wrap_function(glDrawElements, [](GLenum mode, GLsizei length, auto...) { count_draw(mode, length); });
    wrap_function(glDrawElementsBaseVertex, [](GLenum mode, GLsizei length, auto...) { count_draw(mode, length); });
    wrap_function(glDrawElementsInstanced, [](GLenum mode, GLsizei length, GLenum, Offset, GLsizei copies) {
        count_draw(mode, length, copies);
    });
    wrap_function(glDrawElementsInstancedBaseVertex, [](GLenum mode, GLsizei length, GLenum, Offset, GLsizei copies,
                                                        GLint) { count_draw(mode, length, copies); });
    wrap_function(glDrawRangeElements,
                  [](GLenum mode, GLuint, GLuint, GLsizei length, auto...) { count_draw(mode, length); });
    wrap_function(glDrawRangeElementsBaseVertex,
                  [](GLenum mode, GLuint, GLuint, GLsizei length, auto...) { count_draw(mode, length); });
    wrap_function(glMultiDrawArrays, [](GLenum mode, const GLint*, const GLsizei* lengths, GLsizei runs) {
        count_draw(mode, std::span(lengths, runs));
    });
    wrap_function(glMultiDrawElements, [](GLenum mode, const GLsizei* lengths, GLenum, const Offset*, GLsizei runs) {
        count_draw(mode, std::span(lengths, runs));
    });
    wrap_function(glMultiDrawElementsBaseVertex,
                  [](GLenum mode, const GLsizei* lengths, GLenum, const Offset*, GLsizei runs, const GLint*) {
                      count_draw(mode, std::span(lengths, runs));
                  });
}

void wrap_uploads() {
    using Data = const void*;
    wrap_function(glBufferData, [](GLenum, GLsizeiptr size, Data data, GLenum) { count_bytes(size, data); });
    wrap_function(glBufferSubData, [](GLenum, GLintptr, GLsizeiptr size, Data data) { count_bytes(size, data); });
    wrap_function(glTexImage2D, [](GLenum, GLint, GLint, i64 width, i64 height, GLint, GLenum format, GLenum type,
                                   Data data) { count_texels(width * height, format, type, data); });
    wrap_function(glTexSubImage2D, [](GLenum, GLint, GLint, GLint, i64 width, i64 height, GLenum format, GLenum type,
                                      Data data) { count_texels(width * height, format, type, data); });
    wrap_function(glTexImage3D,
                  [](GLenum, GLint, GLint, i64 width, i64 height, i64 depth, GLint, GLenum format, GLenum type,
                     Data data) { count_texels(width * height * depth, format, type, data); });
    wrap_function(glTexSubImage3D,
                  [](GLenum, GLint, GLint, GLint, GLint, i64 width, i64 height, i64 depth, GLenum format, GLenum type,
                     Data data) { count_texels(width * height * depth, format, type, data); });
}

}  // namespace

void start_counting() {
    wrap_draws();
    wrap_uploads();
}

Counts counts_so_far() {
    return total_counts();
}

}  // namespace unmoor::gl
