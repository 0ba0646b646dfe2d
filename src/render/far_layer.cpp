#include "render/far_layer.hpp"

#include "mesh/far_land.hpp"
#include "model/view.hpp"
#include "render/gl_api.hpp"

namespace unmoor {
namespace {

constexpr int finest_level = 1;
constexpr int coarsest_level = 7;
/// A region is the square of a chart of this level. A `FarVertex` reaches across it.
constexpr int far_region_level = 8;
/// A chart is replaced by finer ones within this many times its own side.
constexpr double splitting_distance = 1.6;
constexpr int meshes_per_frame = 6;
/// In sections, around the player's.
constexpr int coverage_reach = max_view_distance / Sections::side + 2;

/// The horizontal distance from the eye to a chart.
double distance_to(ChartKey key, WorldPos eye) {
    return in_world(bounds_of(key.cells())).distance_to({eye.xyz.x, 0.0, eye.xyz.z});
}

/// The horizontal distance from the eye to a chart's furthest corner.
double reach_of(ChartKey key, WorldPos eye) {
    const Vec3 away = glm::abs(in_world(bounds_of(key.cells())).center() - eye) + key.side() / 2.0;
    return std::hypot(away.x, away.z);
}

ChartKey far_region_of(ChartKey key) {
    return ChartKey::at(far_region_level, key.cells().min);
}

void describe_far_vertices() {
    gl::attribute(0, 4, GL_SHORT, false, sizeof(FarVertex), offsetof(FarVertex, position));
    gl::attribute(1, 4, GL_UNSIGNED_BYTE, true, sizeof(FarVertex), offsetof(FarVertex, colour));
}

}  // namespace

FarLayer::FarLayer(Charts& charts, const TileMeshes& tiles, QuadDrawer& drawer)
    : charts_(charts), tiles_(tiles), drawer_(drawer), regions_(sizeof(FarVertex), describe_far_vertices) {}

bool FarLayer::prepare(ChartKey key) {
    if (!key.is_in_world()) return true;
    const std::shared_ptr<const Chart> chart = charts_.want(key);
    if (!chart) return false;
    Patch& patch = patches_[key];
    patch.wanted_in = frame_;
    if (patch.chart == chart || meshes_left_-- <= 0) return patch.chart != nullptr;
    FarMesh mesh = mesh_chart(key, *chart);
    patch.chart = chart;
    patch.lowest = mesh.lowest;
    patch.highest = mesh.highest;
    const Int3 corner = key.cells().min - far_region_of(key).cells().min;
    for (FarVertex& vertex : mesh.vertices) {
        for (const int axis : {0, 2}) vertex.position[axis] = static_cast<i16>(vertex.position[axis] + corner[axis]);
    }
    patch.quads.reset();
    if (!mesh.vertices.empty()) {
        patch.quads.emplace(regions_.at(far_region_of(key)), std::as_bytes(std::span(mesh.vertices)));
    }
    return true;
}

std::vector<ChartKey> FarLayer::choose(WorldPos eye, double sight, bool finish) {
    ++frame_;
    meshes_left_ = finish ? std::numeric_limits<int>::max() : meshes_per_frame;
    const auto nearness = [&](ChartKey key) { return distance_to(key, eye); };
    const ChartKey first = ChartKey::at(coarsest_level, cell_of(eye - Vec3(far_view_distance)));
    const ChartKey last = ChartKey::at(coarsest_level, cell_of(eye + Vec3(far_view_distance)));
    std::vector<ChartKey> level;
    for (const Cell at : CellBox{{first.x, 0, first.z}, {last.x, 0, last.z}}) {
        level.push_back({coarsest_level, at.x, at.z});
    }
    std::ranges::stable_sort(level, {}, nearness);
    std::erase_if(level, [&](ChartKey key) { return nearness(key) > far_view_distance || !prepare(key); });

    std::vector<ChartKey> chosen;
    while (!level.empty()) {
        for (const ChartKey key : std::exchange(level, {})) {
            if (!key.is_in_world()) continue;
            int ready = 0;
            // Where real terrain covers a chart, finer ones would not be seen.
            const bool splits = key.level > finest_level && nearness(key) < splitting_distance * key.side() &&
                                reach_of(key, eye) > sight;
            for (int index = 0; splits && index < 4; ++index) {
                ready += prepare(key.child(index)) ? 1 : 0;
            }
            if (ready < 4) chosen.push_back(key);
            for (int index = 0; ready == 4 && index < 4; ++index) level.push_back(key.child(index));
        }
    }
    std::erase_if(patches_, [&](const auto& entry) { return entry.second.wanted_in != frame_; });
    std::ranges::stable_sort(chosen, {}, nearness);
    return chosen;
}

void FarLayer::send_coverage(const SceneView& view, const gl::Program& program) {
    constexpr int side = 2 * coverage_reach + 1;
    const SectionPos first = tiles_.center() - Int3(coverage_reach);
    glActiveTexture(GL_TEXTURE0 + gl::spare_unit);
    glBindTexture(GL_TEXTURE_3D, covered_);
    if (std::exchange(coverage_, tiles_.coverage()) != tiles_.coverage()) {
        std::vector<u8> covered(size_t{side} * side * side);
        for (const auto& [pos, tile] : tiles_.world()) {
            const Int3 at = pos - first;
            if (tiles_.is_near(pos)) covered[at.x + (at.y + at.z * side) * side] = 255;
        }
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, side, side, side, 0, GL_RED, GL_UNSIGNED_BYTE, covered.data());
        gl::set_filter(GL_TEXTURE_3D, GL_NEAREST);
    }
    glActiveTexture(GL_TEXTURE0);
    program.set("u_covered", gl::spare_unit);
    program.set("u_covered_box", glm::vec4(in_world(corner_of(cells_of(first).min)) - view.eye, side * Sections::side));
}

void FarLayer::draw(const SceneView& view, const gl::Program& program, bool finish) {
    const std::vector<ChartKey> chosen = choose(view.eye, view.sight, finish);
    view.begin(program);
    send_coverage(view, program);
    const Frustum frustum(view.view_projection);
    std::vector<std::pair<ChartKey, std::vector<const QuadStore::Lease*>>> calls;
    for (const ChartKey key : chosen) {
        const Patch& patch = patches_.at(key);
        const glm::vec3 corner = in_world(corner_of(key.cells().min)) - view.eye;
        const glm::vec3 half = glm::vec3(key.side(), patch.highest - patch.lowest, key.side()) / 2.0F;
        if (!patch.quads || distance_to(key, view.eye) > view.fog.y ||
            !frustum.meets(corner + half + glm::vec3(0, patch.lowest, 0), half)) {
            continue;
        }
        auto call = std::ranges::find(calls, far_region_of(key), [](const auto& each) { return each.first; });
        if (call == calls.end()) call = calls.insert(call, {far_region_of(key), {}});
        call->second.push_back(&*patch.quads);
    }
    for (const auto& [region, leases] : calls) {
        program.set("u_corner", glm::vec3(in_world(corner_of(region.cells().min)) - view.eye));
        for (const QuadStore::Lease* lease : leases) drawer_.add(lease->first(), lease->quads());
        leases.front()->store().bind();
        drawer_.flush();
    }
}

}  // namespace unmoor
