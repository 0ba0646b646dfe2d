#include "render/gl.hpp"

#include "base/system.hpp"
#include "render/gl_api.hpp"
#include "render/shader_dump.hpp"

namespace unmoor::gl {
namespace {

/// Reads a shader's file, and puts the file that each line `#include "NAME"` names in the place of that line.
Result<std::string> read_shader(const std::string& file) {
    constexpr std::string_view directive = "#include \"";
    UNMOOR_LET(source, read_text_file(data_folder() / "shaders" / file));
    for (size_t at = source.find(directive); at != std::string::npos; at = source.find(directive, at)) {
        const size_t name = at + directive.size();
        const size_t end = source.find('"', name);
        UNMOOR_LET(included, read_text_file(data_folder() / "shaders" / source.substr(name, end - name)));
        source.replace(at, end + 1 - at, included);
        at += included.size();
    }
    return source;
}

/// A shader is attached only until its program is linked, since a driver keeps its source and syntax tree meanwhile.
class AttachedShader {
public:
    AttachedShader(GLuint program, GLenum stage, const std::string& source)
        : program_(program), shader_(glCreateShader(stage)) {
        const char* characters = source.c_str();
        glShaderSource(shader_, 1, &characters, nullptr);
        glCompileShader(shader_);
        glAttachShader(program_, shader_);
    }
    ~AttachedShader() {
        glDetachShader(program_, shader_);
        glDeleteShader(shader_);
    }
    AttachedShader(const AttachedShader&) = delete;
    AttachedShader& operator=(const AttachedShader&) = delete;

    /// This waits for the compiler.
    Result<> check(const std::string& file) const {
        GLint compiled = 0;
        glGetShaderiv(shader_, GL_COMPILE_STATUS, &compiled);
        std::array<char, 2048> report{};
        glGetShaderInfoLog(shader_, report.size(), nullptr, report.data());
        return compiled != 0 ? Result<>() : fail("shader {} does not compile: {}", file, report.data());
    }

private:
    GLuint program_;
    GLuint shader_;
};

Result<std::string> source_of(GLenum stage, const std::string& file, const std::string& defines,
                              const std::string& title) {
    UNMOOR_LET(common, read_text_file(data_folder() / "shaders" / "common.glsl"));
    UNMOOR_LET(own, read_shader(file));
    const std::string body = text("{}\n{}\n#line 1\n{}", defines, common, own);
    UNMOOR_TRY(dump_shader(title, stage == GL_FRAGMENT_SHADER, body));
    return text("{}{}", in_browser ? web_preamble : desktop_preamble, body);
}

}  // namespace

unsigned create(Kind kind) {
    GLuint name = 0;
    switch (kind) {
    case Kind::buffer: glGenBuffers(1, &name); break;
    case Kind::vertex_array: glGenVertexArrays(1, &name); break;
    case Kind::texture: glGenTextures(1, &name); break;
    case Kind::sampler: glGenSamplers(1, &name); break;
    case Kind::framebuffer: glGenFramebuffers(1, &name); break;
    case Kind::renderbuffer: glGenRenderbuffers(1, &name); break;
    case Kind::program: name = glCreateProgram(); break;
    }
    return name;
}

void destroy(Kind kind, unsigned name) {
    if (name == 0) return;
    switch (kind) {
    case Kind::buffer: glDeleteBuffers(1, &name); break;
    case Kind::vertex_array: glDeleteVertexArrays(1, &name); break;
    case Kind::texture: glDeleteTextures(1, &name); break;
    case Kind::sampler: glDeleteSamplers(1, &name); break;
    case Kind::framebuffer: glDeleteFramebuffers(1, &name); break;
    case Kind::renderbuffer: glDeleteRenderbuffers(1, &name); break;
    case Kind::program: glDeleteProgram(name); break;
    }
}

Result<Program> Program::load(const std::string& vertex, const std::string& fragment, const std::string& defines) {
    Program program;
    const std::string title = text("{}+{}+{:x}", vertex, fragment, std::hash<std::string>()(defines));
    UNMOOR_LET(vertex_source, source_of(GL_VERTEX_SHADER, vertex, defines, title));
    UNMOOR_LET(fragment_source, source_of(GL_FRAGMENT_SHADER, fragment, defines + "#define FRAGMENT\n", title));
    const AttachedShader vertex_shader(program.name_, GL_VERTEX_SHADER, vertex_source);
    const AttachedShader fragment_shader(program.name_, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program.name_);
    GLint linked = 0;
    glGetProgramiv(program.name_, GL_LINK_STATUS, &linked);
    if (linked != 0) return program;
    UNMOOR_TRY(vertex_shader.check(vertex));
    UNMOOR_TRY(fragment_shader.check(fragment));
    std::array<char, 2048> report{};
    glGetProgramInfoLog(program.name_, report.size(), nullptr, report.data());
    return fail("shaders {} and {} do not link: {}", vertex, fragment, report.data());
}

void Program::use() const {
    glUseProgram(name_);
}

int Program::uniform(const char* name) const {
    return glGetUniformLocation(name_, name);
}

void Program::set(int uniform, int value) {
    glUniform1i(uniform, value);
}

void Program::set(int uniform, float value) {
    glUniform1f(uniform, value);
}

void Program::set(int uniform, glm::vec2 value) {
    glUniform2f(uniform, value.x, value.y);
}

void Program::set(int uniform, glm::vec3 value) {
    glUniform3f(uniform, value.x, value.y, value.z);
}

void Program::set(int uniform, glm::vec4 value) {
    glUniform4f(uniform, value.x, value.y, value.z, value.w);
}

void Program::set(int uniform, std::span<const glm::vec4> values) {
    glUniform4fv(uniform, static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(int uniform, const glm::mat3& value) {
    glUniformMatrix3fv(uniform, 1, GL_FALSE, &value[0].x);
}

void Program::set(int uniform, std::span<const glm::mat3> values) {
    glUniformMatrix3fv(uniform, static_cast<GLsizei>(values.size()), GL_FALSE, &values[0][0].x);
}

void Program::set(int uniform, const glm::mat4& value) {
    glUniformMatrix4fv(uniform, 1, GL_FALSE, &value[0].x);
}

void attribute(unsigned index, int count, unsigned type, bool normalized, size_t stride, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, normalized ? GL_TRUE : GL_FALSE, static_cast<GLsizei>(stride),
                          std::bit_cast<const void*>(offset));
}

void bind_texture(int unit, unsigned target, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glActiveTexture(GL_TEXTURE0);
}

void set_filter(unsigned target, int filter) {
    for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) glTexParameteri(target, name, filter);
    for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glTexParameteri(target, name, GL_CLAMP_TO_EDGE);
    }
}

void upload_bytes(unsigned target, std::span<const std::byte> bytes, unsigned usage) {
    glBufferData(target, std::ssize(bytes), bytes.data(), usage);
}

void clear_window() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.0F, 0.0F, 0.0F, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT);
}

bool is_software_renderer() {
    const std::string name = renderer_name();
    return name.starts_with("llvmpipe") || name.starts_with("softpipe") ||
           name.find("(llvmpipe") != std::string::npos || name.find("SwiftShader") != std::string::npos ||
           name.find("Basic Render") != std::string::npos;
}

}  // namespace unmoor::gl
