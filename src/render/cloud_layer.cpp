#include "render/cloud_layer.hpp"

#include "base/random.hpp"
#include "mesh/quads.hpp"
#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// Metres and seconds.
struct CloudRules {
    double base = 168.0;
    double depth = 6.0;
    double cell = 12.5;
    double drift = 0.8;
    /// In cells: the pattern repeats after `period`, and is drawn as far as `range`.
    int period = 256;
    int range = 60;
    /// The threshold in clear weather, and how much it drops for each step of gloom.
    int threshold = 158;
    int growth = 44;
};
constexpr CloudRules cloud_rules;

/// Smooth noise from 0 to 1, with `pitch` cells from one knot to the next.
float billow(int x, int z, int pitch) {
    const auto knot = [&](int east, int south) {
        const int knots = cloud_rules.period / pitch;
        return static_cast<float>(
            Random(keyed(pitch, Cell{(x / pitch + east) % knots, 0, (z / pitch + south) % knots})).unit());
    };
    const glm::vec2 part = glm::smoothstep(0.0F, 1.0F, glm::vec2(x % pitch, z % pitch) / static_cast<float>(pitch));
    return glm::mix(glm::mix(knot(0, 0), knot(1, 0), part.x), glm::mix(knot(0, 1), knot(1, 1), part.x), part.y);
}

void add_cloud_face(std::vector<std::array<i8, 4>>& vertices, Face face, Int3 low, Int3 high) {
    for (const Int3 corner : corners_of(face, low, high)) {
        vertices.push_back(
            {static_cast<i8>(corner.x), static_cast<i8>(corner.y), static_cast<i8>(corner.z), static_cast<i8>(face)});
    }
}

}  // namespace

CloudLayer::CloudLayer(QuadDrawer& drawer) : drawer_(drawer) {
    for (const Cell cell : CellBox{{}, {cloud_rules.period - 1, 0, cloud_rules.period - 1}}) {
        thickness_.push_back(
            static_cast<u8>(255.0F * (0.2F * billow(cell.x, cell.z, 16) + 0.55F * billow(cell.x, cell.z, 4) +
                                      0.25F * billow(cell.x, cell.z, 2))));
    }
}

void CloudLayer::build(Cell around, int threshold) {
    const int range = cloud_rules.range;
    const auto is_cloud = [&](Int3 at) {
        const int mask = cloud_rules.period - 1;
        return at.x * at.x + at.z * at.z < range * range &&
               thickness_[((around.x + at.x) & mask) + ((around.z + at.z) & mask) * cloud_rules.period] > threshold;
    };
    std::vector<std::array<i8, 4>> vertices;
    for (const Face face : all_faces) {
        const int axis = axis_of(face);
        const Int3 out = offset_of(face);
        if (axis == 1 && out.y != around.y) continue;
        const Int3 along = axis == 0 ? Int3(0, 0, 1) : Int3(1, 0, 0);
        const auto shows = [&](Int3 at) {
            return is_cloud(at) && (axis == 1 || (at[axis] * out[axis] < 0 && !is_cloud(at + out)));
        };
        for (const Cell cell : CellBox{{-range, 0, -range}, {range, 0, range}}) {
            const Int3 first = cell - Cell{};
            if (!shows(first) || shows(first - along)) continue;
            Int3 last = first;
            while (shows(last + along)) last += along;
            add_cloud_face(vertices, face, first, last + 1);
        }
    }
    quads_ = static_cast<int>(vertices.size() / 4);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    gl::upload(GL_ARRAY_BUFFER, vertices, GL_STATIC_DRAW);
    gl::attribute(0, 4, GL_BYTE, false, sizeof vertices[0], 0);
}

void CloudLayer::draw(const SceneView& view, const gl::Program& program, double seconds, float gloom) {
    const CloudRules& rules = cloud_rules;
    const Vec3 cell_size(rules.cell, rules.depth, rules.cell);
    const double span = rules.period * rules.cell;
    const Vec3 eye = Vec3(glm::mod(view.eye.xyz.x, span) - std::fmod(seconds * rules.drift, span),
                          view.eye.xyz.y - rules.base, glm::mod(view.eye.xyz.z, span)) /
                     cell_size;
    Cell around = cell_of(GridPos(eye));
    around.y = std::clamp(around.y, -1, 1);
    const std::pair wanted(around, rules.threshold - static_cast<int>(gloom * static_cast<float>(rules.growth)));
    glBindVertexArray(vertex_array_);
    if (std::exchange(built_, wanted) != wanted) build(wanted.first, wanted.second);

    view.begin(program);
    program.set("u_cell", glm::vec3(cell_size));
    program.set("u_corner", glm::vec3((Vec3(around.x, 0, around.z) - eye) * cell_size));
    program.set("u_range", static_cast<float>((rules.range - 2) * rules.cell));
    program.set("u_colour", glm::vec4(view.atmosphere.cloud, view.atmosphere.openness));
    drawer_.add(0, quads_);
    drawer_.flush();
}

}  // namespace unmoor
