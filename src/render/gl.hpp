#pragma once

#include <glm/glm.hpp>
#include <utility>

#include "base/result.hpp"
#include "base/types.hpp"

// Owners of OpenGL objects. They need a current OpenGL 3.3 context for their whole life.
namespace unmoor::gl {

enum class Kind : u8 { buffer, vertex_array, texture, framebuffer, renderbuffer, program };

unsigned create(Kind kind);
void destroy(Kind kind, unsigned name);

template <Kind Of>
class Object {
public:
    Object() : name_(create(Of)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { destroy(Of, name_); }

    operator unsigned() const { return name_; }

private:
    unsigned name_;
};

using Buffer = Object<Kind::buffer>;
using VertexArray = Object<Kind::vertex_array>;
using Texture = Object<Kind::texture>;

class Program {
public:
    /// Builds it from files in `data/shaders`. Each is given `common.glsl` and `defines` first.
    static Result<Program> load(const std::string& vertex, const std::string& fragment,
                                const std::string& defines = "");

    void use() const;
    /// -1 if the program does not use it, which `set` ignores.
    int uniform(const char* name) const;

    template <class T>
    void set(const char* name, const T& value) const {
        set(uniform(name), value);
    }
    static void set(int uniform, int value);
    static void set(int uniform, float value);
    static void set(int uniform, glm::vec2 value);
    static void set(int uniform, glm::vec3 value);
    static void set(int uniform, glm::vec4 value);
    static void set(int uniform, const glm::mat3& value);
    static void set(int uniform, const glm::mat4& value);

private:
    Object<Kind::program> name_;
};

/// Describes one attribute of the bound buffer to the bound vertex array. `type` is a GL type.
void attribute(unsigned index, int count, unsigned type, bool normalized, size_t stride, size_t offset);

/// The name of the device that draws.
std::string renderer_name();

/// Whether drawing happens on the processor, where a long view is slow.
bool is_software_renderer();

}  // namespace unmoor::gl
