#include <numbers>

#include "client/gun_arcs.hpp"
#include "client/shown.hpp"
#include "render/gl_api.hpp"
#include "render/outlines.hpp"

// The arcs of guns, and the marks where they end.
namespace unmoor {
namespace {

constexpr glm::vec4 ready_arc_colour{1.0F, 0.62F, 0.1F, 0.9F};
constexpr glm::vec4 idle_arc_colour{0.3F, 0.32F, 0.36F, 0.55F};
constexpr glm::vec4 struck_group_colour{1.0F, 0.1F, 0.1F, 0.95F};

/// A band that faces the eye, and is a few pixels wide from any distance.
void add_arc_band(std::vector<GridPos>& triangles, WorldPos from, WorldPos to, WorldPos eye) {
    const Vec3 across = glm::cross(to - from, eye - from);
    if (glm::length(across) < 1e-9) return;
    const auto corner = [&](WorldPos at, double side) {
        return GridPos(at.xyz + glm::normalize(across) * (side * 0.002 * std::max(3.0, glm::length(at - eye))));
    };
    triangles.insert(triangles.end(), {corner(from, 1), corner(to, 1), corner(to, -1), corner(from, 1), corner(to, -1),
                                       corner(from, -1)});
}

/// A ring that faces the eye.
void add_arc_ring(std::vector<GridPos>& triangles, WorldPos at, WorldPos eye) {
    constexpr int pieces = 16;
    const Look view = Look::along(at - eye + Vec3(1e-6));
    const Vec3 radius =
        Look{view.yaw + std::numbers::pi / 2.0}.direction() * (0.016 * std::max(10.0, glm::length(at - eye)));
    const auto node = [&](int index) {
        return at + glm::angleAxis(2.0 * std::numbers::pi * index / pieces, view.direction()) * radius;
    };
    for (int index = 0; index < pieces; ++index) add_arc_band(triangles, node(index), node(index + 1), eye);
}

}  // namespace

void Outlines::draw_gun_arcs(const Client& client, double alpha, WorldPos eye) {
    const Replica& replica = *client.replica();
    for (const auto& [sight, flight] : gun_arcs(client)) {
        // The arc is that of the latest tick, and the gun is drawn on its way there.
        const GridPos gun = trunnion_of(sight.gun.cell);
        const Vec3 lag = replica.pose_at(sight.gun.volume, alpha).to_world(gun) -
                         replica.pose_at(sight.gun.volume, 1.0).to_world(gun);
        const glm::vec4 colour = sight.is_ready ? ready_arc_colour : idle_arc_colour;
        std::vector<GridPos> line;
        for (size_t index = 1; index < flight.points.size(); ++index) {
            add_arc_band(line, flight.points[index - 1] + lag, flight.points[index] + lag, eye);
        }
        fill(line, Pose(), eye, colour);
        if (!flight.hit && !flight.ends_in_fluid) continue;
        // On a group the ring is at the place that will be struck, which may not have come to the arc's end yet.
        const bool is_on_group = flight.hit && flight.hit->volume != VolumeId::world;
        std::vector<GridPos> ring;
        add_arc_ring(ring,
                     is_on_group ? replica.pose_at(flight.hit->volume, alpha).to_world(flight.hit->point)
                                 : flight.points.back() + lag,
                     eye);
        glDisable(GL_DEPTH_TEST);
        fill(ring, Pose(), eye, is_on_group && sight.is_ready ? struck_group_colour : colour);
        glEnable(GL_DEPTH_TEST);
    }
}

}  // namespace unmoor
