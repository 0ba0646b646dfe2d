#pragma once

#include <glm/glm.hpp>
#include <span>
#include <utility>

#include "base/result.hpp"
#include "base/types.hpp"
#include "render/gl_dialect.hpp"

// Owners of OpenGL objects. They need a current context for their whole life.
namespace unmoor::gl {

/// Texture units. Unit 0 holds the block textures, and `spare_unit` whatever else a program needs.
constexpr int spare_unit = 1;
constexpr int shadow_unit = 2;
constexpr int picture_unit = 3;
/// Holds the block textures again, with the anisotropic sampler.
constexpr int slant_unit = 4;

enum class Kind : u8 { buffer, vertex_array, texture, sampler, framebuffer, renderbuffer, program };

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
    /// Builds a program from files in `data/shaders`. Each shader is prefixed with `common.glsl` and `defines`, and the
    /// fragment shader also has `FRAGMENT` defined.
    static Result<Program> load(const std::string& vertex, const std::string& fragment,
                                const std::string& defines = "");

    void use() const;
    /// Returns a uniform's location, or -1 if the program does not use it. `set` ignores -1.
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
    static void set(int uniform, std::span<const glm::vec4> values);
    static void set(int uniform, const glm::mat3& value);
    static void set(int uniform, std::span<const glm::mat3> values);
    static void set(int uniform, const glm::mat4& value);

private:
    Object<Kind::program> name_;
};

/// Describes one attribute of the bound buffer to the bound vertex array. `type` is a GL type.
void attribute(unsigned index, int count, unsigned type, bool normalized, size_t stride, size_t offset);

/// Binds a texture to a unit, and leaves the first unit active. `target` is a GL target.
void bind_texture(int unit, unsigned target, const Texture& texture);
/// Sets the filter of the bound texture, and makes the texture not repeat.
void set_filter(unsigned target, int filter);

/// Replaces what the buffer that is bound to a GL target holds.
void upload_bytes(unsigned target, std::span<const std::byte> bytes, unsigned usage);
template <class Items>
void upload(unsigned target, const Items& items, unsigned usage) {
    upload_bytes(target, std::as_bytes(std::span(items)), usage);
}

/// Binds the window's framebuffer and clears it. Mesa notices a new window size only when that is done.
void clear_window();

/// Whether OpenGL renders on the CPU, where a long view is slow.
bool is_software_renderer();

}  // namespace unmoor::gl
