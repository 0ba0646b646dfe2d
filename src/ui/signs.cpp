#include "ui/signs.hpp"

#include "model/behaviours.hpp"
#include "ui/displays.hpp"

namespace unmoor {

namespace {

/// Metres.
constexpr double reading_distance = 20.0;
constexpr double naming_distance = 48.0;
/// Pixels of the font, and the most of a board's height that one of them may take.
constexpr int letters = 28;
constexpr float line_height = 32.0F;
constexpr float largest_pixel = 1.0F / (line_height * 3.2F);

void draw_sign(Canvas& canvas, const Volume& volume, Cell cell, const Pose& pose, const Renderer& renderer) {
    const StateId state = volume.block(cell);
    const std::vector<BlockBox>& model = volume.content()[state].geometry->model;
    if (model.empty()) return;
    const GridBounds board = std::ranges::max(model, {}, &BlockBox::volume).at(cell);
    const Face facing = facing_of(volume.content(), state);
    const Vec3 out(offset_of(facing));
    const Vec3 right(offset_of(turned(facing, -1)));
    const WorldPos middle = pose.to_world(board.center() + out * (board.half_size()[axis_of(facing)] + 0.004));
    if (glm::dot(renderer.view().eye - middle, pose.rotation * out) <= 0.0) return;

    const std::vector<std::string_view> lines = split(volume.data(cell)->text, '\n');
    const auto count = static_cast<float>(lines.size());
    float widest = 1.0F;
    for (size_t i = 0; i < lines.size(); ++i) {
        widest = std::max(widest, canvas.width_of(lines[i], letters));
        canvas.write(lines[i], {0.0F, (static_cast<float>(i) - count / 2.0F + 0.78F) * line_height}, letters, 0.5F,
                     {0.1F, 0.06F, 0.03F, 1.0F});
    }
    const double width = 2.0 * std::abs(glm::dot(board.half_size(), right));
    const double height = 2.0 * board.half_size().y;
    const double pixel =
        std::min({height * largest_pixel, 0.78 * height / (count * line_height), 0.84 * width / widest});
    const glm::mat4 on_board(glm::vec4(pose.rotation * right * pixel, 0.0F),
                             glm::vec4(pose.rotation * Vec3(0, -pixel, 0), 0.0F), glm::vec4(0.0F),
                             glm::vec4(middle - renderer.view().eye, 1.0F));
    canvas.flush_in_scene(renderer.view().view_projection * on_board, renderer.textures());
}

}  // namespace

void draw_names(Canvas& canvas, const Replica& replica, const Renderer& renderer) {
    const SceneView& scene = renderer.view();
    for (const auto& [id, remote_player] : replica.remote_players()) {
        const EntityView view = blend(remote_player.body.earlier, remote_player.body.now, scene.alpha);
        const Vec3 over = replica.pose_at(view.footing.frame, scene.alpha).to_world(view.footing.feet) - scene.eye +
                          Vec3(0, player_rules.height + 0.25, 0);
        const double distance = std::hypot(over.x, over.z);
        if (view.dead || distance < player_rules.width || glm::length(over) > naming_distance) continue;
        const float width = canvas.width_of(remote_player.name, letters) + 12.0F;
        canvas.rectangle({-width / 2.0F, -0.85F * line_height}, {width, 1.15F * line_height},
                         {0.03F, 0.04F, 0.06F, 0.5F});
        const glm::uvec3 channels = (glm::uvec3(remote_player.colour) >> glm::uvec3(16, 8, 0)) & 255U;
        canvas.write(remote_player.name, {}, letters, 0.5F, glm::vec4(glm::vec3(channels) / 255.0F, 1.0F));
        // From afar it grows, so that it can still be read.
        const double pixel = std::max(0.007, 0.0009 * distance);
        const glm::mat4 facing(glm::vec4(Vec3(-over.z, 0, over.x) * (pixel / distance), 0.0F),
                               glm::vec4(0, -pixel, 0, 0), glm::vec4(0.0F), glm::vec4(over, 1.0F));
        canvas.flush_in_scene(scene.view_projection * facing, renderer.textures());
    }
}

void draw_signs(Canvas& canvas, const Replica& replica, const Renderer& renderer) {
    const auto draw_on = [&](VolumeId id, const Volume& volume) {
        const GridPos eye = volume.pose().to_grid(renderer.view().eye);
        for (const Cell cell : volume.cells_with_data(cells_of(GridBounds{eye, eye}.grown(reading_distance)))) {
            if (!volume.data(cell)->text.empty()) {
                draw_sign(canvas, volume, cell, replica.pose_at(id, renderer.view().alpha), renderer);
            } else if (const std::optional<DisplayFace> face = display_face_in(*volume.data(cell))) {
                draw_display(canvas, *face, volume, cell, replica.pose_at(id, renderer.view().alpha), renderer);
            }
        }
    };
    draw_on(VolumeId::world, replica.world());
    for (const auto& [id, group] : replica.groups()) draw_on(id, group.grid);
}

}  // namespace unmoor
