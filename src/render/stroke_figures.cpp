#include "render/stroke_figures.hpp"

#include <ranges>

#include "client/shown.hpp"
#include "model/stroke_marks.hpp"

namespace unmoor {

void add_stroke_figures(const Client& client, const TileMeshes& tiles, WorldPos eye, double alpha, Figures& figures) {
    // A sliding block is a little larger than the one that it slides into, so that their faces do not flicker.
    constexpr float size = 1.004F;
    const Replica& replica = *client.replica();
    const auto marks = own_component<StrokeMarks>(client);
    for (const StrokeMark& mark : marks.blocks | std::views::take(StrokeMarks::most)) {
        if (!replica.find_volume(mark.volume) || raw(mark.state) >= replica.content().state_count() ||
            raw(mark.way) >= all_faces.size()) {
            continue;
        }
        const double age = static_cast<double>(replica.server_tick()) - static_cast<double>(mark.tick) + alpha;
        const double share = std::clamp(age / static_cast<double>(stroke_ticks), 0.0, 1.0);
        const Pose pose = replica.pose_at(mark.volume, alpha);
        const WorldPos at = pose.to_world(center_of(mark.from) + Vec3(offset_of(mark.way)) * share);
        const glm::mat4 place =
            glm::translate(glm::mat4(1.0F), glm::vec3(at - eye)) * glm::mat4_cast(glm::quat(pose.rotation));
        // Its own cell is dark by now, so it takes the brightest light around.
        Light light;
        for (const Face face : all_faces) {
            const Light beside = tiles.light_on(mark.volume, at + pose.rotation * Vec3(offset_of(face)));
            if (beside.sky() + beside.block() > light.sky() + light.block()) light = beside;
        }
        figures.add_block(mark.state, {glm::scale(place, glm::vec3(size)), light});
    }
}

}  // namespace unmoor
