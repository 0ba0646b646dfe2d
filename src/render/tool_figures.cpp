#include "render/tool_figures.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "content/belt.hpp"
#include "content/shape_parts.hpp"
#include "model/behaviours.hpp"

namespace unmoor {
namespace {

/// Metres. Further off, a bit is a few pixels wide, and a cleat less than one.
constexpr double rotor_range = 96.0;
constexpr double cleat_range = 32.0;
constexpr int cleats_per_belt = 2;
/// The height of a level belt's top over the middle of its cell.
constexpr double belt_top = -0.25;

/// About which axis of its shape, as that is written, a tool's rotor turns.
struct RotorAxis {
    Behaviour tool;
    Vec3 axis;
};
constexpr std::array<RotorAxis, 3> rotor_axes{
    {{Behaviour("drill"), {0, 1, 0}}, {Behaviour("saw"), {0, 0, 1}}, {Behaviour("harvester"), {-1, 0, 0}}}};

/// `place.model` leads from the middle of the tool's cell, in the axes of its grid.
void add_tool_rotor(const Content& content, StateId state, double seconds, const FigurePlace& place, Figures& figures) {
    const BlockType& type = *content[state].type;
    const auto rotor = std::ranges::find_if(rotor_axes, [&](const RotorAxis& each) { return type.has(each.tool); });
    if (rotor == rotor_axes.end() || content.property(state, "motion") != "running") return;
    const glm::mat3 facing(turn_of_state(*type.shape, raw(state) - raw(type.first_state)));
    const auto rate = type.figures.find("turns_per_second");
    const double turns = rate == type.figures.end() ? 0.0 : std::fmod(seconds * rate->second, 1.0);
    const glm::mat4 model =
        glm::rotate(place.model, static_cast<float>(turns * 2.0 * std::numbers::pi), facing * glm::vec3(rotor->axis));
    figures.add_block(changed(content, state, "motion", "rotor"), {model, place.light});
}

void add_belt_cleats(const Content& content, StateId state, double seconds, const FigurePlace& place,
                     Figures& figures) {
    const std::string_view course = content.property(state, "course");
    const Face facing = facing_of(content, state);
    const Vec3 ahead(offset_of(facing));
    const Vec3 side(offset_of(turned(facing, 1)));
    const double rise = course == "rising" ? 1.0 : course == "falling" ? -1.0 : 0.0;
    const double bend = course == "right" ? 1.0 : course == "left" ? -1.0 : 0.0;
    const StateId cleat = changed(content, changed(content, state, "course", "cleat"), "pace", "0");
    for (int index = 0; index < cleats_per_belt; ++index) {
        const double along = glm::fract(seconds * belt_speed(content, state) + index / double{cleats_per_belt});
        Vec3 at = ahead * (along - 0.5) + Vec3(0, belt_top + std::abs(rise) / 2.0 + rise * (along - 0.5), 0);
        Quat turn = glm::angleAxis(rise * std::numbers::pi / 4.0, side);
        if (bend != 0.0) {
            // It swings about the corner between the two ends.
            turn = glm::angleAxis(bend * (1.0 - along) * std::numbers::pi / 2.0, Vec3(0, 1, 0));
            at = (ahead + side * bend) / 2.0 - turn * side * (bend / 2.0) + Vec3(0, belt_top, 0);
        }
        figures.add_block(cleat,
                          {glm::translate(place.model, glm::vec3(at)) * glm::mat4_cast(glm::quat(turn)), place.light});
    }
}

}  // namespace

void add_tool_figures(const Replica& replica, const TileMeshes& tiles, WorldPos eye, double alpha, Figures& figures) {
    const Content& content = replica.content();
    const double seconds = (replica.pose_tick() + alpha) * tick_seconds;
    // The server shows some data on each block that runs, so that no other cell need be looked at.
    const auto add_volume = [&](VolumeId id, const Volume& volume) {
        const GridPos near = volume.pose().to_grid(eye);
        for (const Cell cell : volume.cells_with_data(cells_of(GridBounds{near, near}.grown(rotor_range)))) {
            const StateId state = volume.block(cell);
            const bool is_belt = content[state].type->has(behaviour::belt);
            if (is_belt ? glm::length(center_of(cell) - near) > cleat_range
                        : content.property(state, "motion").empty()) {
                continue;
            }
            const Pose pose = replica.pose_at(id, alpha);
            const WorldPos middle = pose.to_world(center_of(cell));
            const FigurePlace place{
                glm::translate(glm::mat4(1.0F), glm::vec3(middle - eye)) * glm::mat4_cast(glm::quat(pose.rotation)),
                tiles.light_on(id, middle)};
            (is_belt ? add_belt_cleats : add_tool_rotor)(content, state, seconds, place, figures);
        }
    };
    add_volume(VolumeId::world, replica.world());
    for (const auto& [id, group] : replica.groups()) {
        if (group.grid.world_bounds().distance_to(eye) < rotor_range) add_volume(id, group.grid);
    }
}

}  // namespace unmoor
