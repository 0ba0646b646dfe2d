#include "ui/icons.hpp"

#include "mesh/mesh.hpp"

namespace unmoor {
namespace {

std::vector<Canvas::Quad> flat_icon(TextureId texture) {
    const auto at = [&](float u, float v) {
        return Canvas::Point{glm::vec2(u, v) * 1.8F - 0.9F, {u, v, raw(texture)}, glm::vec4(1.0F)};
    };
    return {{at(0.0F, 0.0F), at(1.0F, 0.0F), at(1.0F, 1.0F), at(0.0F, 1.0F)}};
}

std::vector<Canvas::Quad> icon_of(const Content& content, ItemId item) {
    const ItemType& type = content[item];
    StateId state = content[type.block].first_state;
    if (type.icon) return flat_icon(*type.icon);
    if (content[state].geometry->cross) return flat_icon(content[state].textures[0]);
    // A lone post would not tell a fence from a pane.
    for (const char* side : {"east", "west"}) {
        if (const Property* arm = content[type.block].shape->property(side)) {
            state = *content.with(state, side, arm->values[1]);
        }
    }

    CellBlock cells(CellBox::at({}).grown(1), CellBlock::Layers::all);
    cells.states[cells.index({})] = state;
    // Seen from above, the south and the east. By `Face`; the others look away.
    constexpr std::array shades{0.0F, 0.66F, 0.0F, 1.0F, 0.0F, 0.84F};
    std::vector<std::pair<float, Canvas::Quad>> faces;
    for (const std::vector<Vertex>& vertices : mesh_cells(content, cells).passes) {
        for (size_t first = 0; first < vertices.size(); first += 4) {
            const float shade = shades[vertices[first].normal];
            if (shade == 0.0F) continue;
            auto& [nearness, quad] = faces.emplace_back();
            for (size_t i = 0; i < 4; ++i) {
                const Vertex& vertex = vertices[first + i];
                const glm::vec3 p =
                    glm::vec3(vertex.position[0], vertex.position[1], vertex.position[2]) / float{Vertex::scale} - 0.5F;
                nearness += p.x + p.y + p.z;
                quad[i] = {{(p.x - p.z) * 0.88F, (p.x + p.z) * 0.46F - p.y * 1.06F},
                           {glm::vec2(vertex.uv[0], vertex.uv[1]) / float{Vertex::scale}, raw(vertex.texture)},
                           {glm::vec3(shade), 1.0F}};
            }
        }
    }
    std::ranges::stable_sort(faces, {}, [](const auto& face) { return face.first; });
    std::vector<Canvas::Quad> quads;
    quads.reserve(faces.size());
    for (const auto& [nearness, quad] : faces) quads.push_back(quad);
    // A small block, such as a lantern or a button, is drawn larger, in the middle.
    glm::vec2 low(1.0F);
    glm::vec2 high(-1.0F);
    for (const Canvas::Quad& quad : quads) {
        for (const Canvas::Point& point : quad) {
            low = glm::min(low, point.position);
            high = glm::max(high, point.position);
        }
    }
    const float zoom = std::clamp(1.5F / std::max(high.x - low.x, high.y - low.y), 1.0F, 2.0F);
    for (Canvas::Quad& quad : quads) {
        for (Canvas::Point& point : quad) point.position = (point.position - (low + high) / 2.0F) * zoom;
    }
    return quads;
}

}  // namespace

void ItemIcons::draw(Canvas& canvas, const Content& content, ItemId item, glm::vec2 corner, float side) {
    const auto [icon, added] = icons_.try_emplace(item);
    if (added) icon->second = icon_of(content, item);
    for (Canvas::Quad quad : icon->second) {
        for (Canvas::Point& point : quad) point.position = corner + side * (0.5F + 0.4F * point.position);
        canvas.quad(quad);
    }
}

}  // namespace unmoor
