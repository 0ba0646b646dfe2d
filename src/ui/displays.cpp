#include "ui/displays.hpp"

#include "model/behaviours.hpp"

namespace unmoor {
namespace {

/// Pixels of the font: the size of the letters, and of a line.
constexpr int display_letters = 40;
constexpr float display_pitch = 46.0F;
/// The share of a block's front that is within the frame.
constexpr double display_glass = 0.8;

/// The front of a display, as the eye sees it.
struct DisplayGlass {
    /// Draws lines in the middle of a band. `middle` and `height` are shares of the glass, from its middle down.
    void write(std::span<const std::string> lines, double middle, double height, float align, glm::vec4 colour) const {
        float widest = 0.0F;
        for (const std::string& line : lines) widest = std::max(widest, canvas.width_of(line, display_letters));
        if (widest == 0.0F) return;
        const float tall = static_cast<float>(lines.size()) * display_pitch;
        glm::vec2 pen(widest * (align - 0.5F), 0.78F * display_pitch - tall / 2.0F);
        for (const std::string& line : lines) {
            canvas.write(line, pen, display_letters, align, colour);
            pen.y += display_pitch;
        }
        const double pixel = std::min(height * size.y / tall, size.x / widest);
        const glm::mat4 on_glass(glm::vec4(right * pixel, 0.0F), glm::vec4(down * pixel, 0.0F), glm::vec4(0.0F),
                                 glm::vec4(from_eye + down * (middle * size.y), 1.0F));
        canvas.flush_in_scene(renderer.view().view_projection * on_glass, renderer.textures());
    }

    Canvas& canvas;
    const Renderer& renderer;
    Vec3 from_eye;
    Vec3 right;
    Vec3 down;
    /// Metres.
    glm::dvec2 size;
};

}  // namespace

std::optional<DisplayFace> display_face_in(const BlockData& data) {
    const auto found = std::ranges::find(data.components, DisplayFace::component_name, &SavedComponent::name);
    if (found == data.components.end()) return std::nullopt;
    ByteReader in(found->bytes);
    DisplayFace face;
    read_tagged(in, face);
    if (!in.finished() || !face.is_plausible()) return std::nullopt;
    return face;
}

void draw_display(Canvas& canvas, const DisplayFace& face, const Volume& volume, Cell cell, const Pose& pose,
                  const Renderer& renderer) {
    const StateId state = volume.block(cell);
    const std::vector<BlockBox>& model = volume.content()[state].geometry->model;
    const Face facing = facing_of(volume.content(), state);
    if (model.empty() || axis_of(facing) == 1) return;
    const GridBounds board = std::ranges::max(model, {}, &BlockBox::volume).at(cell);
    const Vec3 out(offset_of(facing));
    const Vec3 right(offset_of(turned(facing, -1)));
    const Vec3 from_eye =
        pose.to_world(board.center() + out * (board.half_size()[axis_of(facing)] + 0.004)) - renderer.view().eye;
    if (glm::dot(from_eye, pose.rotation * out) >= 0.0) return;

    const glm::dvec2 size(std::abs(glm::dot(board.half_size(), right)), board.half_size().y);
    const DisplayGlass glass{canvas,
                             renderer,
                             from_eye,
                             pose.rotation * right,
                             pose.rotation * Vec3(0, -1, 0),
                             size * (2.0 * display_glass)};
    const glm::vec4 colour(glm::vec3((glm::uvec3(face.colour) >> glm::uvec3(16, 8, 0)) & 255U) / 255.0F, 1.0F);
    const glm::vec4 pale(0.82F, 0.86F, 0.9F, 1.0F);
    glass.write({&face.label, 1}, -0.39, 0.22, 0.5F, pale);
    glass.write({&face.number, 1}, 0.0, 0.52, 0.5F, colour);
    glass.write({&face.unit, 1}, 0.38, 0.22, 0.5F, pale);
    const double room = face.label.empty() ? 1.0 : 0.76;
    glass.write(face.lines, (1.0 - room) / 2.0, std::min(room, 0.3 * static_cast<double>(face.lines.size())), 0.0F,
                colour);
}

}  // namespace unmoor
