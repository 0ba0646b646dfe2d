#include "ui/canvas.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// Layers that `canvas.frag` treats specially.
constexpr float plain_layer = -1.0F;
constexpr float glyph_layer = -2.0F;
constexpr float picture_layer = -3.0F;

}  // namespace

Result<Canvas> Canvas::create() {
    UNMOOR_LET(program, gl::Program::load("canvas.vert", "canvas.frag"));
    UNMOOR_LET(font, Font::load(share_folder() / "font.ttf"));
    return Canvas(std::move(program), std::move(font));
}

void Canvas::quad(const Quad& corners) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) points_.push_back(corners[corner]);
}

void Canvas::patch(glm::vec2 corner, glm::vec2 size, glm::vec3 uv_layer, glm::vec4 colour) {
    const auto at = [&](float x, float y) {
        return Point{corner + glm::vec2(x, y), uv_layer + glm::vec3(x, y, 0.0F), colour};
    };
    quad({at(0.0F, 0.0F), at(size.x, 0.0F), at(size.x, size.y), at(0.0F, size.y)});
}

void Canvas::rectangle(glm::vec2 corner, glm::vec2 size, glm::vec4 colour) {
    patch(glm::round(corner), glm::round(size), {0.0F, 0.0F, plain_layer}, colour);
}

void Canvas::picture(glm::vec2 low, glm::vec2 high, glm::vec2 first_texel, glm::vec2 end_texel) {
    const auto at = [&](bool right, bool down) {
        return Point{glm::mix(low, high, glm::bvec2(right, down)),
                     {glm::mix(first_texel, end_texel, glm::bvec2(right, down)), picture_layer},
                     glm::vec4(1.0F)};
    };
    quad({at(false, false), at(true, false), at(true, true), at(false, true)});
}

void Canvas::triangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec4 colour) {
    for (const glm::vec2 corner : {a, b, c}) points_.push_back({corner, {0.0F, 0.0F, plain_layer}, colour});
}

void Canvas::shaded_quad(const std::array<glm::vec2, 4>& corners, const std::array<glm::vec4, 4>& colours) {
    for (const int at : {0, 1, 2, 0, 2, 3}) points_.push_back({corners[at], {0.0F, 0.0F, plain_layer}, colours[at]});
}

float Canvas::width_of(std::string_view utf8, int pixels) {
    return static_cast<float>(shape(utf8, pixels)->width);
}

void Canvas::write(std::string_view utf8, glm::vec2 anchor, int pixels, float align, glm::vec4 colour) {
    constexpr float endless = std::numeric_limits<float>::infinity();
    const std::shared_ptr<const ShapedLine> line = shape(utf8, pixels);
    write_between(*line, anchor - glm::vec2(align * static_cast<float>(line->width), 0.0F), pixels, colour,
                  {-endless, endless});
}

void Canvas::write_between(const ShapedLine& line, glm::vec2 start, int pixels, glm::vec4 colour, glm::vec2 between) {
    for (const bool shadow : {true, false}) {
        if (shadow && colour.g < 0.3F) continue;
        const glm::vec2 pen = glm::round(start) + (shadow ? 1.0F : 0.0F);
        for (const ShapedLine::Glyph& shaped : line.glyphs) {
            const Font::Glyph glyph = font_.glyph(shaped, pixels);
            const glm::vec2 corner = pen + glm::vec2(shaped.position + glyph.offset);
            const glm::vec2 hidden(std::max(0.0F, between[0] - corner.x), 0.0F);
            const float width = std::min(static_cast<float>(glyph.size.x), between[1] - corner.x) - hidden.x;
            if (width <= 0.0F) continue;
            patch(corner + hidden, {width, glyph.size.y}, {glm::vec2(glyph.in_atlas) + hidden, glyph_layer},
                  shadow ? glm::vec4(0.0F, 0.0F, 0.0F, 0.8F * colour.a) : colour);
        }
    }
}

void Canvas::flush(glm::ivec2 size, const gl::Texture& block_textures) {
    glViewport(0, 0, size.x, size.y);
    glDisable(GL_DEPTH_TEST);
    draw(glm::ortho(0.0F, static_cast<float>(size.x), static_cast<float>(size.y), 0.0F), block_textures);
}

void Canvas::flush_in_scene(const glm::mat4& transform, const gl::Texture& block_textures) {
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    draw(transform, block_textures);
}

void Canvas::draw(const glm::mat4& transform, const gl::Texture& block_textures) {
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    program_.use();
    program_.set("u_transform", transform);
    program_.set("u_glyphs", gl::spare_unit);
    program_.set("u_picture", gl::picture_unit);
    gl::bind_texture(gl::spare_unit, GL_TEXTURE_2D, font_.atlas());
    gl::bind_texture(0, GL_TEXTURE_2D_ARRAY, block_textures);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    gl::upload(GL_ARRAY_BUFFER, points_, GL_STREAM_DRAW);
    gl::attribute(0, 2, GL_FLOAT, false, sizeof(Point), offsetof(Point, position));
    gl::attribute(1, 3, GL_FLOAT, false, sizeof(Point), offsetof(Point, uv_layer));
    gl::attribute(2, 4, GL_FLOAT, false, sizeof(Point), offsetof(Point, colour));
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(points_.size()));
    points_.clear();
}

}  // namespace unmoor
