#include "render/sail_figures.hpp"

#include <numbers>

#include "client/shown.hpp"

namespace unmoor {
namespace {

/// Within these distances (m) a block of cloth has four quads, and one. Further off a strip has `far_canvas_rows`.
constexpr double fine_canvas_range = 40.0;
constexpr double coarse_canvas_range = 80.0;
constexpr int far_canvas_rows = 3;
/// The time constants (s) with which sails are set or furled, and with which they fill.
constexpr double setting_seconds = 0.6;
constexpr double filling_seconds = 0.35;
/// The wind (m/s) that fills a sail wholly.
constexpr double filling_wind = 7.0;
constexpr double ripples_per_second = 1.3;

CanvasPose wanted_canvas_pose(const CanvasSheet& sheet, const SailView& view, Vec3 flow) {
    const SailFill fill = sail_fill(view, flow);
    const double strength = glm::smoothstep(0.0, filling_wind, glm::length(flow));
    const double pressed = std::clamp(glm::dot(fill.toward, sheet.normal) * (view.ahead ? 1.3 : 0.8), -1.0, 1.0);
    return {.spread = std::min(1.0F, static_cast<float>(view.spread) / SailView::full),
            .belly = static_cast<float>(pressed * strength),
            .flutter = static_cast<float>(strength * (1.0 - 0.8 * std::abs(pressed)))};
}

/// Sails hang as they were built for a player who holds or aims at a sail block, or there would be nothing to build on.
bool works_on_sails(const Client& client, VolumeId group) {
    if (client.seating()) return false;
    const Content& content = client.replica()->content();
    const BlockType& held = content[content[client.inventory().held().item].block];
    if (client.frame() == group && is_canvas(content[held.first_state])) return true;
    const Grid& grid = client.replica()->groups().at(group).grid;
    if (grid.world_bounds().distance_to(client.walker().feet) > 2.0 * player_rules.reach) return false;
    const std::optional<RayHit> hit = client.target();
    return hit && hit->volume == group && is_canvas(content[grid.block(hit->cell)]) &&
           (is_canvas(content[held.first_state]) || client.hand().dig_progress() > 0.0);
}

/// Makes the triangles of one sheet, as it is seen from the eye.
class CanvasMesher {
public:
    CanvasMesher(const CanvasSheet& sheet, const CanvasPose& pose, const Pose& frame, WorldPos eye)
        : sheet_(sheet),
          pose_(pose),
          axes_(glm::mat3_cast(frame.rotation) * Mat3(sheet.across, sheet.down, sheet.normal)),
          origin_(frame.to_world(sheet.origin) - eye),
          distance_(glm::length(frame.to_world(sheet.middle()) - eye) - sheet.width / 2.0) {}

    /// `light_at` gives the light at a point of the grid.
    template <class LightAt>
    void add_strip(std::vector<FigureVertex>& triangles, const CanvasSheet::Strip& strip, LightAt light_at) {
        const int columns = distance_ < fine_canvas_range ? 2 : 1;
        const int length = strip.end - strip.first;
        const int rows = distance_ < coarse_canvas_range ? columns * length : std::min(length, far_canvas_rows);
        const auto light_along = [&](double down) {
            return levels_of(light_at(sheet_.origin + sheet_.across * (strip.across + 0.5) + sheet_.down * down));
        };
        const glm::vec4 upper = light_along(strip.first + 0.5);
        const glm::vec4 lower = distance_ < coarse_canvas_range ? light_along(strip.end - 0.5) : upper;
        points_.clear();
        for (int row = 0; row <= rows; ++row) {
            const float along = static_cast<float>(row) / static_cast<float>(rows);
            for (int column = 0; column <= columns; ++column) {
                const glm::vec2 at(strip.across + static_cast<double>(column) / columns,
                                   static_cast<float>(strip.first) + along * static_cast<float>(length));
                points_.push_back(vertex_at(at, strip.texture, glm::mix(upper, lower, along)));
            }
        }
        for (int quad = 0; quad < rows * columns; ++quad) {
            const int first = quad + quad / columns;
            const int below = first + columns + 1;
            for (const int corner : {first, first + 1, below + 1, first, below + 1, below}) {
                triangles.push_back(points_[corner]);
            }
            for (const int corner : {first, below + 1, first + 1, first, below, below + 1}) {
                triangles.emplace_back(points_[corner]).normal *= -1.0F;
            }
        }
    }

private:
    FigureVertex vertex_at(glm::vec2 at, TextureId texture, glm::vec4 light) const {
        constexpr float step = 0.05F;
        const glm::vec3 point = canvas_point(sheet_, pose_, at);
        glm::vec3 normal(0, 0, 1);
        if (distance_ < coarse_canvas_range) {
            // The slopes are taken toward the middle, since the cloth ends at its edges.
            const glm::vec2 span = sheet_.spans[static_cast<size_t>(at.x)];
            const glm::vec2 steps(at.x < 0.5F ? step : -step, at.y < (span.x + span.y) / 2.0F ? step : -step);
            const glm::vec3 area = glm::cross((canvas_point(sheet_, pose_, {at.x + steps.x, at.y}) - point) / steps.x,
                                              (canvas_point(sheet_, pose_, {at.x, at.y + steps.y}) - point) / steps.y);
            if (glm::length(area) > 1e-4F) normal = glm::normalize(area);
        }
        return {origin_ + axes_ * point, {at, raw(texture)}, axes_ * normal * thin_normal, light, glm::vec3(1.0F)};
    }

    const CanvasSheet& sheet_;
    const CanvasPose& pose_;
    glm::mat3 axes_;
    glm::vec3 origin_;
    double distance_;
    std::vector<FigureVertex> points_;
};

}  // namespace

void SailFigures::add_figures(const Client& client, const TileMeshes& tiles, WorldPos eye, double alpha,
                              Figures& figures) {
    const Replica& replica = *client.replica();
    const double seconds = (replica.pose_tick() + alpha) * tick_seconds;
    const double passed = std::abs(seconds - std::exchange(seconds_, seconds));
    std::erase_if(rigs_, [&](const auto& entry) { return !replica.groups().contains(entry.first); });

    std::vector<FigureVertex> triangles;
    for (const auto& entry : replica.groups()) {
        const VolumeId id = entry.first;
        const GroupCopy& group = entry.second;
        Rig& rig = rigs_[id];
        if (std::exchange(rig.revision, group.revision) != group.revision) rig.sheets = find_canvas_sheets(group.grid);
        if (rig.sheets.empty()) continue;

        const Pose frame = group.pose_at(alpha);
        const Vec3 flow = glm::conjugate(frame.rotation) * (Vec3(client.cues().wind()) - velocity_of(group));
        auto view = shown_component<SailView>(replica, {id});
        if (view.spread == 0 && works_on_sails(client, id)) view = {};
        // The sheets of a group that has just come into view, or has lost one, take their poses at once.
        const bool is_new = rig.poses.size() != rig.sheets.size();
        const auto ease = [&](float& value, float goal, double time) {
            value = std::lerp(goal, value, is_new ? 0.0F : static_cast<float>(std::exp(-passed / time)));
        };
        rig.poses.resize(rig.sheets.size());
        for (size_t index = 0; index < rig.sheets.size(); ++index) {
            const CanvasSheet& sheet = rig.sheets[index];
            const CanvasPose wanted = wanted_canvas_pose(sheet, view, flow);
            CanvasPose& pose = rig.poses[index];
            ease(pose.spread, wanted.spread, setting_seconds);
            ease(pose.belly, wanted.belly, filling_seconds);
            ease(pose.flutter, wanted.flutter, filling_seconds);
            const double turns = seconds * ripples_per_second + 0.37 * static_cast<double>(index + raw(id) % 64);
            pose.phase = static_cast<float>(glm::fract(turns) * 2.0 * std::numbers::pi);

            CanvasMesher mesher(sheet, pose, frame, eye);
            for (const CanvasSheet::Strip& strip : sheet.strips) {
                mesher.add_strip(triangles, strip,
                                 [&](GridPos at) { return tiles.light_on(id, group.grid.pose().to_world(at)); });
            }
        }
    }
    figures.add_placed(triangles);
}

}  // namespace unmoor
