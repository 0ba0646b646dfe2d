#include "render/outlines.hpp"

#include <ranges>

#include "client/shown.hpp"
#include "model/chalk_marks.hpp"
#include "model/helm_marks.hpp"
#include "model/seat_reach.hpp"
#include "model/track_marks.hpp"
#include "model/wire_marks.hpp"
#include "render/cracks.hpp"
#include "render/gl_api.hpp"
#include "render/stress_overlay.hpp"

namespace unmoor {
namespace {

constexpr double line_thickness = 0.025;
/// Keeps an outline off the faces that it lies on.
constexpr double expand = 0.002;

/// The twelve edges of a box, each as a thin box.
std::vector<GridBounds> edges_of(const GridBounds& box, double thickness) {
    std::vector<GridBounds> edges;
    for (int edge = 0; edge < 12; ++edge) {
        GridBounds line = box;
        for (int i = 0; i < 2; ++i) {
            const int axis = (edge / 4 + 1 + i) % 3;
            line.min.xyz[axis] = line.max.xyz[axis] = (((edge >> i) & 1) != 0 ? box.max : box.min).xyz[axis];
        }
        edges.push_back(line.grown(thickness / 2.0));
    }
    return edges;
}

/// A band from an output to an input, which faces the eye and has an arrowhead near the input.
void add_wire_triangles(std::vector<GridPos>& triangles, WorldPos from, WorldPos to, WorldPos eye) {
    const Vec3 along = to - from;
    const Vec3 side = glm::cross(from - eye, along);
    if (glm::length(side) < 1e-6) return;
    const auto add = [&](double share, double widths) {
        const WorldPos at = from + along * share;
        // It keeps a width of a few pixels from afar.
        const double width = 0.003 * std::max(4.0, glm::length(at - eye));
        triangles.emplace_back(at.xyz + glm::normalize(side) * (width * widths));
    };
    const double metre = 1.0 / std::max(1.0, glm::length(along));
    const double neck = 1.0 - 0.5 * metre;
    for (const auto& [share, widths] : std::initializer_list<std::pair<double, double>>{
             {0, 1}, {1, 1}, {1, -1}, {0, 1}, {1, -1}, {0, -1}, {neck, 5}, {neck + 0.25 * metre, 0}, {neck, -5}}) {
        add(share, widths);
    }
}

}  // namespace

void Outlines::draw(const Client& client, double alpha, WorldPos eye, const glm::mat4& view_projection) {
    const Replica& replica = *client.replica();
    program_.use();
    program_.set("u_view_projection", view_projection);

    const StressOverlay stress = stress_overlay_of(replica, eye, alpha);
    for (const StressBand& band : stress.bands) {
        if (!band.triangles.empty()) fill(band.triangles, replica.pose_at(stress.volume, alpha), eye, band.colour);
    }

    if (const std::optional<RayHit> hit = client.target()) {
        const Pose pose = replica.pose_at(hit->volume, alpha);
        BlockBox around{glm::vec3(1.0F), glm::vec3(0.0F)};
        const auto& boxes = replica.content()[replica.find_volume(hit->volume)->block(hit->cell)].geometry->picking;
        for (const BlockBox& box : boxes) {
            around = {glm::min(around.min, box.min), glm::max(around.max, box.max)};
        }
        const GridBounds block = around.at(hit->cell).grown(expand);
        // Thinner close up, where the full thickness would be a bar across the view.
        fill(edges_of(block, line_thickness * std::clamp(hit->distance / 5.0, 0.2, 1.0)), pose, eye,
             {0.0F, 0.0F, 0.0F, 0.7F});
        if (const double progress = client.hand().dig_progress(); progress > 0.0) {
            const CrackMesh cracks = mesh_cracks(boxes, hit->cell, crack_stage(progress));
            fill(cracks.lips, pose, eye, {1.0F, 1.0F, 1.0F, 0.16F});
            fill(cracks.gaps, pose, eye, {0.02F, 0.02F, 0.02F, 0.72F});
        }
    }

    draw_helm_marks(client, alpha, eye);
    draw_wires(client, alpha, eye);
    draw_chalk(client, alpha, eye);
    draw_gun_arcs(client, alpha, eye);
    draw_seat_reach(client, alpha, eye);
    draw_track_marks(client, alpha, eye);
    if (!client.marked().empty()) {
        std::vector<GridBounds> marked;
        for (const CellBox& box : client.marked()) marked.push_back(bounds_of(box).grown(0.006));
        fill(marked, Pose(), eye, {0.3F, 0.85F, 1.0F, 0.3F});
    }
    if (const CellBox& ghost = client.placer().box(); !ghost.empty()) {
        const double away = glm::length(in_world(bounds_of(ghost).center()) - eye);
        fill(edges_of(bounds_of(ghost), line_thickness * std::max(1.0, away / 10.0)), Pose(), eye,
             {0.4F, 0.9F, 1.0F, 0.85F});
    }
    if (const CellBox& selection = client.hand().selection(); !selection.empty()) {
        const GridBounds box = bounds_of(selection).grown(0.01);
        fill(std::vector{box}, Pose(), eye, {0.3F, 0.85F, 1.0F, 0.22F});
        // Its edges show through whatever is in the way.
        glDisable(GL_DEPTH_TEST);
        fill(edges_of(box, 2.0 * line_thickness), Pose(), eye, {0.4F, 0.9F, 1.0F, 0.85F});
        glEnable(GL_DEPTH_TEST);
    }
}

void Outlines::draw_wires(const Client& client, double alpha, WorldPos eye) {
    const Replica& replica = *client.replica();
    const auto marks = own_component<WireMarks>(client);
    if (marks.wires.empty() && !marks.picked) return;
    const auto middle_of = [&](const MarkedBlock& block) {
        return replica.pose_at(block.volume, alpha).to_world(center_of(block.cell));
    };
    // By the sign of what they carry, from below 0.
    std::array<std::vector<GridPos>, 3> triangles;
    constexpr std::array<glm::vec4, 3> colours{
        {{0.3F, 0.65F, 1.0F, 0.95F}, {0.62F, 0.2F, 0.16F, 0.9F}, {1.0F, 0.85F, 0.25F, 0.95F}}};
    for (const WireMark& wire : marks.wires) {
        if (!replica.find_volume(wire.from.volume) || !replica.find_volume(wire.to.volume)) continue;
        add_wire_triangles(triangles[std::clamp(wire.sign + 1, 0, 2)], middle_of(wire.from), middle_of(wire.to), eye);
    }
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    for (size_t sign = 0; sign < colours.size(); ++sign) fill(triangles[sign], Pose(), eye, colours[sign]);
    glEnable(GL_CULL_FACE);
    if (marks.picked && replica.find_volume(marks.picked->volume)) {
        fill(edges_of(bounds_of(CellBox::at(marks.picked->cell)), line_thickness),
             replica.pose_at(marks.picked->volume, alpha), eye, colours[2]);
    }
    glEnable(GL_DEPTH_TEST);
}

void Outlines::draw_chalk(const Client& client, double alpha, WorldPos eye) {
    const Replica& replica = *client.replica();
    const auto marks = own_component<ChalkMarks>(client);
    std::map<VolumeId, std::vector<GridBounds>> blocks;
    for (const MarkedBlock& block : marks.blocks | std::views::take(ChalkMarks::most_blocks)) {
        if (replica.find_volume(block.volume)) {
            blocks[block.volume].push_back(bounds_of(CellBox::at(block.cell)).grown(0.012));
        }
    }
    for (const auto& [volume, boxes] : blocks) {
        fill(boxes, replica.pose_at(volume, alpha), eye, {1.0F, 0.2F, 0.15F, 0.45F});
    }
    glDisable(GL_DEPTH_TEST);
    for (const CellBox& box : marks.boxes | std::views::take(ChalkMarks::most_boxes)) {
        fill(edges_of(bounds_of(box).grown(0.01), 2.0 * line_thickness), Pose(), eye, {1.0F, 0.6F, 0.15F, 0.9F});
    }
    glEnable(GL_DEPTH_TEST);
}

void Outlines::draw_seat_reach(const Client& client, double alpha, WorldPos eye) {
    const std::optional<MarkedBlock> block = own_component<SeatReach>(client).block;
    if (!block || !client.replica()->find_volume(block->volume)) return;
    fill(edges_of(bounds_of(CellBox::at(block->cell)).grown(expand), line_thickness),
         client.replica()->pose_at(block->volume, alpha), eye, {1.0F, 1.0F, 1.0F, 0.85F});
}

void Outlines::draw_track_marks(const Client& client, double alpha, WorldPos eye) {
    const auto marks = own_component<TrackMarks>(client);
    if (marks.cells.empty() || !client.replica()->find_volume(marks.volume) || !is_tame(marks)) return;
    const Pose pose = client.replica()->pose_at(marks.volume, alpha);
    const glm::vec4 colour = marks.is_refused ? glm::vec4(1.0F, 0.3F, 0.25F, 0.7F) : glm::vec4(0.3F, 0.85F, 1.0F, 0.7F);
    std::vector<GridPos> triangles;
    for (size_t index = 1; index < marks.line.size(); ++index) {
        const GridPos from(marks.line[index - 1]);
        const Vec3 along = marks.line[index] - from.xyz;
        const Vec3 side = glm::cross(along, Vec3(0, 1, 0)) / std::max(1e-6, glm::length(along));
        // Two rails and a sleeper, each as its left, its right and its length, and seen from both sides.
        for (const Vec3 bar : {Vec3(-0.31, -0.19, 1.0), Vec3(0.19, 0.31, 1.0), Vec3(-0.45, 0.45, 0.3)}) {
            for (const int corner : {0, 1, 3, 0, 3, 2, 0, 3, 1, 0, 2, 3}) {
                triangles.push_back(from + side * bar[corner % 2] + along * (corner < 2 ? 0.0 : bar.z));
            }
        }
    }
    glDisable(GL_DEPTH_TEST);
    fill(triangles, pose, eye, colour);
    for (const Cell cell : marks.cells) {
        const GridPos corner = corner_of(cell);
        fill(edges_of({corner, corner + Vec3(1.0)}, 2.0 * line_thickness), pose, eye, colour);
    }
    glEnable(GL_DEPTH_TEST);
}

void Outlines::draw_helm_marks(const Client& client, double alpha, WorldPos eye) {
    const auto marks = own_component<HelmMarks>(client);
    if (marks.volume == VolumeId::world || !client.replica()->find_volume(marks.volume)) return;
    const Pose pose = client.replica()->pose_at(marks.volume, alpha);
    const auto draw_mark = [&](GridPos at, Vec3 direction, glm::vec4 colour) {
        // A mark is the same size on the screen from any distance, and has a line along its force.
        const double size = 0.012 * std::max(4.0, glm::length(pose.to_world(at) - eye));
        const GridBounds point{at, at};
        fill(std::vector{point.grown(size), point.swept(direction * (8.0 * size)).grown(size / 4.0)}, pose, eye,
             colour);
    };
    glDisable(GL_DEPTH_TEST);
    if (marks.thrust) draw_mark(*marks.thrust, marks.ahead, thrust_mark_colour);
    if (marks.lift) draw_mark(*marks.lift, {0, 1, 0}, lift_mark_colour);
    draw_mark(marks.mass, {0, -1, 0}, mass_mark_colour);
    glEnable(GL_DEPTH_TEST);
}

void Outlines::fill(const std::vector<GridBounds>& boxes, const Pose& pose, WorldPos eye, glm::vec4 colour) {
    std::vector<GridPos> triangles;
    for (const GridBounds& box : boxes) {
        for (const Face face : all_faces) {
            const int axis = axis_of(face);
            for (const int corner : is_positive(face) ? std::array{0, 1, 3, 0, 3, 2} : std::array{0, 3, 1, 0, 2, 3}) {
                GridPos p = is_positive(face) ? box.max : box.min;
                p.xyz[(axis + 1) % 3] = ((corner & 1) != 0 ? box.max : box.min).xyz[(axis + 1) % 3];
                p.xyz[(axis + 2) % 3] = ((corner & 2) != 0 ? box.max : box.min).xyz[(axis + 2) % 3];
                triangles.push_back(p);
            }
        }
    }
    fill(triangles, pose, eye, colour);
}

void Outlines::fill(const std::vector<GridPos>& triangles, const Pose& pose, WorldPos eye, glm::vec4 colour) {
    std::vector<glm::vec3> corners;
    corners.reserve(triangles.size());
    for (const GridPos corner : triangles) corners.emplace_back(pose.to_world(corner) - eye);
    program_.set("u_colour", colour);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    gl::upload(GL_ARRAY_BUFFER, corners, GL_STREAM_DRAW);
    gl::attribute(0, 3, GL_FLOAT, false, sizeof(glm::vec3), 0);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
}

}  // namespace unmoor
