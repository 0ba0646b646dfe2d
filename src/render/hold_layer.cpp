#include "render/hold_layer.hpp"

#include <set>

#include "mesh/cross_sections.hpp"
#include "mesh/fluid_faces.hpp"
#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// A lid is a depth-only surface that masks the sea out of a compartment. It is this much (m) wider than its box and
/// nearer to the eye than the sea, so that no speck of sea gets by.
constexpr double lid_margin = 0.02;
constexpr double lid_lift = 0.01;

/// Lifts a pool's surface (m), since a pool that is no more than a film would lie in its floor.
constexpr double pool_lift = 0.004;

/// The cell of a compartment that is nearest to the middle of its pool's surface.
Cell cell_over(const std::vector<CellBox>& boxes, const Pool& pool) {
    const GridPos over = pool.surface + Vec3(0.0, 0.3, 0.0);
    const GridBounds box = bounds_of(
        *std::ranges::min_element(boxes, {}, [&](const CellBox& each) { return bounds_of(each).distance_to(over); }));
    return cell_of(GridPos(glm::clamp(over.xyz, box.min.xyz + 0.5, box.max.xyz - 0.5)));
}

/// The heights of the world's level surfaces under the middle and the corners of a box. The sea's is not one.
std::set<double> seas_in(const WorldVolume& world, const WorldBounds& box) {
    std::set<double> heights;
    for (const glm::dvec2 part : {glm::dvec2(0.5), {0.1, 0.1}, {0.1, 0.9}, {0.9, 0.1}, {0.9, 0.9}}) {
        Cell cell = cell_of(box.min + (box.max - box.min) * Vec3(part.x, 1.0, part.y));
        while (cell.y + 1 > box.min.xyz.y && !world.fluid(cell)) --cell.y;
        if (cell.y == sea_top_cell && world.fluid(cell).id() == sea_fluid_of(world.content())) continue;
        if (world.fluid(cell) && !world.fluid(cell + Int3(0, 1, 0))) {
            heights.insert(cell.y + std::floor(surface_height(world.fluid(cell), {}) * Vertex::scale) / Vertex::scale);
        }
    }
    return heights;
}

}  // namespace

struct HoldLayer::Scene {
    const Replica& replica;
    const TileMeshes& tiles;
    WorldPos eye;
    double alpha;
    std::map<FluidId, std::vector<FigureVertex>> pools;
    std::vector<glm::vec3> lids;
};

void HoldLayer::draw(const Replica& replica, const TileMeshes& tiles, const gl::Program& program, WorldPos eye,
                     double alpha, double sight) {
    std::erase_if(kept_, [&](const auto& entry) { return !replica.groups().contains(entry.first); });
    dry_boxes_.clear();
    Scene scene{replica, tiles, eye, alpha};
    for (const auto& [id, group] : replica.groups()) {
        if (group.grid.hold.shape && group.grid.world_bounds().distance_to(eye) < sight) add_group(scene, id, group);
    }
    for (const auto& [fluid, vertices] : scene.pools) {
        program.set("u_flags", int{fluid_flags(replica.content()[fluid])});
        buffer_.draw(vertices);
    }

    // A lid is only depth. The sea lies just behind it wherever it is inside the hull.
    std::vector<FigureVertex> lids(scene.lids.size(), FigureVertex{});
    for (size_t i = 0; i < lids.size(); ++i) lids[i].position = scene.lids[i];
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1.0F, -2.0F);
    glStencilMask(0);
    buffer_.draw(lids);
    glStencilMask(~0U);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void HoldLayer::add_group(Scene& scene, VolumeId id, const GroupCopy& group) {
    const Hold& hold = group.grid.hold;
    Kept& kept = kept_[id];
    if (kept.shape != hold.shape) {
        kept = {hold.shape, compartment_boxes(*hold.shape)};
    }
    const Pose pose = group.pose_at(scene.alpha);
    const std::set<double> seas = seas_in(scene.replica.world(), group.grid.world_bounds());
    const WorldBounds hull = group.grid.world_bounds();
    const bool meets_waves = hull.min.xyz.y < max_wave_height && hull.max.xyz.y > -max_wave_height;
    const Mat3 axes = glm::mat3_cast(pose.rotation);
    for (size_t index = 0; index < hold.pools.size(); ++index) {
        const Pool& pool = hold.pools[index];
        if (pool.awash) continue;
        const double level = pose.to_world(pool.surface).xyz.y + pool_lift;
        std::vector<glm::vec3> surface;
        for (const CellBox& box : kept.boxes[index]) {
            if (pool) add_cross_section(surface, bounds_of(box), pose, level, scene.eye);
            if (meets_waves) {
                const GridBounds dry = bounds_of(box).grown(lid_margin);
                const Vec3 size = dry.max - dry.min;
                dry_boxes_.push_back(
                    {pose.to_world(dry.min) - scene.eye, axes[0] * size.x, axes[1] * size.y, axes[2] * size.z});
            }
            for (const double sea : seas) {
                add_cross_section(scene.lids, bounds_of(box).grown(lid_margin), pose,
                                  sea + (scene.eye.xyz.y > sea ? lid_lift : -lid_lift), scene.eye);
            }
        }
        if (surface.empty()) continue;
        // The world's sky light is that over the hull, since the world may have sea where the pool is.
        const Light sky = scene.replica.world().light(cell_of(hull.center() + Vec3(0, hull.half_size().y, 0)));
        const glm::vec4 levels = levels_of(
            light_aboard(scene.tiles.light_in(id, cell_over(kept.boxes[index], pool)), Light().with_sky(sky.sky())));
        const glm::vec3 layer(0.0F, 0.0F, raw(scene.replica.content()[pool.fluid].texture));
        for (const glm::vec3 corner : surface) {
            scene.pools[pool.fluid].push_back({corner, layer, {0, 1, 0}, levels, glm::vec3(1.0F)});
        }
    }
}

}  // namespace unmoor
