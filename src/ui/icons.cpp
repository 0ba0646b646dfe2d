#include "ui/icons.hpp"

#include "mesh/mesh.hpp"

namespace unmoor {
namespace {

std::vector<Canvas::Quad> flat_icon(TextureId texture) {
    const auto at = [&](float u, float v) {
        return Canvas::Point{glm::vec2(u, v) * 2.0F - 1.0F, {u, v, raw(texture)}, glm::vec4(1.0F)};
    };
    return {{at(0.0F, 0.0F), at(1.0F, 0.0F), at(1.0F, 1.0F), at(0.0F, 1.0F)}};
}

/// The state that shows a block best from the south-east.
StateId posed(const Content& content, BlockId block) {
    StateId state = content[block].first_state;
    const Shape& shape = *content[block].shape;
    // A lone post would not tell a fence from a pane.
    for (const char* side : {"east", "west"}) {
        if (const Property* arm = shape.property(side)) state = *content.with(state, side, arm->values[1]);
    }
    if (const Property* facing = shape.property("facing"); facing && facing->placement == PlacementRule::toward) {
        state = content.with(state, "facing", "south").value_or(state);
    }
    return content.with(state, "face", "floor").value_or(state);
}

struct IconFace {
    Canvas::Quad quad{};
    glm::vec3 low{1e9F};
    glm::vec3 high{-1e9F};

    /// Whether `other` covers some of this face. The eye looks along (-1, -1, -1).
    bool is_behind(const IconFace& other) const {
        for (int a = 0; a < 3; ++a) {
            const int b = (a + 1) % 3;
            const bool apart =
                high[a] - low[b] <= other.low[a] - other.high[b] || other.high[a] - other.low[b] <= low[a] - high[b];
            if (apart) return false;
        }
        return glm::any(glm::lessThanEqual(high, other.low));
    }
};

std::vector<IconFace> faces_of(const Content& content, StateId state) {
    CellBlock cells(CellBox::at({}).grown(1), CellBlock::Layers::all);
    cells.states[cells.index({})] = state;
    // By `Vertex::normal`. Those with none look away.
    constexpr std::array shades{0.0F, 0.66F, 0.0F, 1.0F, 0.0F, 0.84F, 1.0F};
    std::vector<IconFace> faces;
    for (const std::vector<Vertex>& vertices : mesh_cells(content, cells).passes) {
        for (size_t first = 0; first < vertices.size(); first += 4) {
            const float shade = shades[vertices[first].normal];
            if (shade == 0.0F) continue;
            IconFace& face = faces.emplace_back();
            for (size_t i = 0; i < 4; ++i) {
                const Vertex& vertex = vertices[first + i];
                const glm::vec3 p =
                    glm::vec3(vertex.position[0], vertex.position[1], vertex.position[2]) / float{Vertex::scale} - 0.5F;
                face.low = glm::min(face.low, p);
                face.high = glm::max(face.high, p);
                face.quad[i] = {{(p.x - p.z) * 0.88F, (p.x + p.z) * 0.46F - p.y * 1.06F},
                                {glm::vec2(vertex.uv[0], vertex.uv[1]) / float{Vertex::scale}, raw(vertex.texture)},
                                {glm::vec3(shade), 1.0F}};
            }
        }
    }
    return faces;
}

/// Sorts faces, since the canvas has no depth buffer. Each round takes the face that covers the fewest of those that
/// are left.
std::vector<Canvas::Quad> back_to_front(std::vector<IconFace> faces) {
    std::vector<size_t> covered(faces.size());
    for (size_t face = 0; face < faces.size(); ++face) {
        for (size_t other = 0; other < faces.size(); ++other) {
            covered[face] += other != face && faces[other].is_behind(faces[face]) ? 1 : 0;
        }
    }
    std::vector<Canvas::Quad> quads;
    while (!faces.empty()) {
        const auto next = std::ranges::min_element(covered) - covered.begin();
        const IconFace taken = faces[next];
        quads.push_back(taken.quad);
        faces.erase(faces.begin() + next);
        covered.erase(covered.begin() + next);
        for (size_t face = 0; face < faces.size(); ++face) covered[face] -= taken.is_behind(faces[face]) ? 1 : 0;
    }
    return quads;
}

std::vector<Canvas::Quad> icon_of(const Content& content, ItemId item) {
    const ItemType& type = content[item];
    if (type.icon) return flat_icon(*type.icon);
    const StateId state = posed(content, type.block);
    if (content[state].geometry->cross) return flat_icon(content[state].textures[0]);
    std::vector<IconFace> faces = faces_of(content, state);
    // The boxes of a mod's model may cut through one another, and then only their depth can order them.
    const std::vector<ModelQuad>& parts = content[state].geometry->quads;
    const bool is_model = !parts.empty() && parts.front().own_texture.has_value();
    if (is_model) {
        std::ranges::stable_sort(faces, {},
                                 [](const IconFace& face) { return glm::dot(face.low + face.high, glm::vec3(1.0F)); });
    }
    std::vector<Canvas::Quad> quads = back_to_front(std::move(faces));
    // A small block, such as a lantern or a button, is drawn larger, in the middle.
    glm::vec2 low(1.0F);
    glm::vec2 high(-1.0F);
    for (const Canvas::Quad& quad : quads) {
        for (const Canvas::Point& point : quad) {
            low = glm::min(low, point.position);
            high = glm::max(high, point.position);
        }
    }
    const float extent = std::max(high.x - low.x, high.y - low.y);
    // A model that reaches out of its cell is drawn smaller.
    const float zoom = is_model && extent > 2.3F ? 2.3F / extent : std::clamp(1.5F / extent, 1.0F, 2.0F);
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
