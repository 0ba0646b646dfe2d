#pragma once

#include "ui/font.hpp"

namespace unmoor {

/// Gathers flat shapes and text, and draws them over the frame in one call. Positions are pixels from the top left.
class Canvas {
public:
    struct Point {
        glm::vec2 position;
        /// A place in one layer of the block textures.
        glm::vec3 uv_layer;
        glm::vec4 colour;
    };
    using Quad = std::array<Point, 4>;

    static Result<Canvas> create();

    void quad(const Quad& corners);
    void rectangle(glm::vec2 corner, glm::vec2 size, glm::vec4 colour);
    /// Draws texels of the texture that is bound to `gl::picture_unit` at the time of `flush`.
    void picture(glm::vec2 low, glm::vec2 high, glm::vec2 first_texel, glm::vec2 end_texel);
    void triangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, glm::vec4 colour);
    /// A quad with a colour for each corner.
    void shaded_quad(const std::array<glm::vec2, 4>& corners, const std::array<glm::vec4, 4>& colours);
    /// Draws one line of text, with a shadow unless it is dark. `anchor` is on the baseline. `align` is 0 to put the
    /// left end there, and 1 for the right.
    void write(std::string_view utf8, glm::vec2 anchor, int pixels, float align = 0.0F,
               glm::vec4 colour = glm::vec4(1.0F));
    float width_of(std::string_view utf8, int pixels);
    std::shared_ptr<const ShapedLine> shape(std::string_view utf8, int pixels) { return font_.shape(utf8, pixels); }
    /// Draws the part of a line that lies between two values of x. `start` is the left end of its baseline.
    void write_between(const ShapedLine& line, glm::vec2 start, int pixels, glm::vec4 colour, glm::vec2 between);

    /// Draws all that was gathered, and forgets it.
    void flush(glm::ivec2 size, const gl::Texture& block_textures);
    /// Like `flush`, but into the 3D scene, behind whatever is nearer. `transform` takes a position to clip space.
    void flush_in_scene(const glm::mat4& transform, const gl::Texture& block_textures);
    void discard() { points_.clear(); }
    /// The corners of the triangles that have been gathered.
    std::vector<Point>& points() { return points_; }

private:
    Canvas(gl::Program program, Font font) : program_(std::move(program)), font_(std::move(font)) {}
    void patch(glm::vec2 corner, glm::vec2 size, glm::vec3 uv_layer, glm::vec4 colour);
    void draw(const glm::mat4& transform, const gl::Texture& block_textures);

    gl::Program program_;
    Font font_;
    gl::VertexArray vertex_array_;
    gl::Buffer buffer_;
    std::vector<Point> points_;
};

}  // namespace unmoor
