#include "ui/gui.hpp"

// Keeping what is drawn within a rectangle. The canvas draws everything in one call, so triangles are cut to fit.
namespace unmoor {
namespace {

using ClippedPolygon = std::vector<Canvas::Point>;

/// Keeps the part of a polygon on one side of a line: above `limit` on that axis if `side` is 1, and below if it is -1.
ClippedPolygon cut_polygon(const ClippedPolygon& polygon, int axis, float side, float limit) {
    ClippedPolygon kept;
    for (size_t index = 0; index < polygon.size(); ++index) {
        const Canvas::Point& from = polygon[index];
        const Canvas::Point& to = polygon[(index + 1) % polygon.size()];
        const float here = side * (from.position[axis] - limit);
        const float there = side * (to.position[axis] - limit);
        if (here >= 0.0F) kept.push_back(from);
        if ((here >= 0.0F) == (there >= 0.0F)) continue;
        const float share = here / (here - there);
        kept.push_back({glm::mix(from.position, to.position, share),
                        from.uv_layer + (to.uv_layer - from.uv_layer) * share,
                        glm::mix(from.colour, to.colour, share)});
    }
    return kept;
}

}  // namespace

void Gui::clip(const Rect& window, const std::function<void()>& draw) {
    std::vector<Canvas::Point>& points = canvas_.points();
    const size_t first = points.size();
    const std::optional<Rect> outer = std::exchange(window_, window);
    draw();
    window_ = outer;
    if (points.size() <= first) return;

    const glm::vec2 low = to_pixels(window.corner);
    const glm::vec2 high = to_pixels(window.corner + window.size);
    const auto is_inside = [&](const Canvas::Point& point) {
        return glm::clamp(point.position, low, high) == point.position;
    };
    const std::vector<Canvas::Point> drawn(points.begin() + static_cast<std::ptrdiff_t>(first), points.end());
    points.resize(first);
    for (auto triangle = drawn.begin(); drawn.end() - triangle >= 3; triangle += 3) {
        if (std::all_of(triangle, triangle + 3, is_inside)) {
            points.insert(points.end(), triangle, triangle + 3);
            continue;
        }
        ClippedPolygon polygon(triangle, triangle + 3);
        for (const int axis : {0, 1}) {
            polygon = cut_polygon(cut_polygon(polygon, axis, 1.0F, low[axis]), axis, -1.0F, high[axis]);
        }
        for (size_t index = 2; index < polygon.size(); ++index) {
            points.insert(points.end(), {polygon[0], polygon[index - 1], polygon[index]});
        }
    }
}

}  // namespace unmoor
