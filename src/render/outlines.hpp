#pragma once

#include "client/client.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// Draws the frame around the block under the crosshair, its cracks, and the boxes of a ghost and of the wand.
class Outlines {
public:
    explicit Outlines(gl::Program program) : program_(std::move(program)) {}

    /// `view_projection` takes positions relative to `eye`.
    void draw(const Client& client, double alpha, WorldPos eye, const glm::mat4& view_projection);

private:
    void draw_wires(const Client& client, double alpha, WorldPos eye);
    void draw_chalk(const Client& client, double alpha, WorldPos eye);
    void draw_gun_arcs(const Client& client, double alpha, WorldPos eye);
    void draw_seat_reach(const Client& client, double alpha, WorldPos eye);
    void draw_track_marks(const Client& client, double alpha, WorldPos eye);
    void draw_helm_marks(const Client& client, double alpha, WorldPos eye);
    void fill(const std::vector<GridBounds>& boxes, const Pose& pose, WorldPos eye, glm::vec4 colour);
    void fill(const std::vector<GridPos>& triangles, const Pose& pose, WorldPos eye, glm::vec4 colour);

    gl::Program program_;
    gl::VertexArray vertex_array_;
    gl::Buffer vertices_;
};

}  // namespace unmoor
