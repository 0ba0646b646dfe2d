#include "render/wear_layer.hpp"

#include <epoxy/gl.h>

#include "base/random.hpp"
#include "render/cracks.hpp"

namespace unmoor {
namespace {

/// Wear is drawn within `wear_range` metres, and from `least_seen_wear` on.
constexpr double wear_range = 48.0;
constexpr float least_seen_wear = 0.1F;

/// Texels. The pattern repeats after two blocks.
constexpr int fissure_side = 32;

/// A layer for each stage. Each has two more fissures than the one before, and all are darker.
std::vector<std::array<u8, 4>> paint_fissures() {
    constexpr int layer_size = fissure_side * fissure_side;
    std::vector<std::array<u8, 4>> texels(size_t{crack_stages} * layer_size, {8, 8, 8, 0});
    Random random(1);
    for (int fissure = 0; fissure < 2 * crack_stages; ++fissure) {
        glm::vec2 at{random.within(0, fissure_side), random.within(0, fissure_side)};
        const float heading = random.within(0.0F, 6.28F);
        for (int left = random.between(12, 20); left > 0; --left) {
            const float angle = heading + random.within(-1.0F, 1.0F);
            at += glm::vec2(std::cos(angle), std::sin(angle));
            const glm::ivec2 texel(glm::mod(glm::floor(at), float{fissure_side}));
            for (int stage = fissure / 2; stage < crack_stages; ++stage) {
                texels[stage * layer_size + texel.y * fissure_side + texel.x][3] = static_cast<u8>(80 + 12 * stage);
            }
        }
    }
    return texels;
}

void add_cracks(std::vector<FigureVertex>& vertices, const Volume& volume, const Pose& pose, Cell cell, int stage,
                WorldPos eye) {
    const Geometry& geometry = *volume.content()[volume.block(cell)].geometry;
    const GridPos viewer = pose.to_grid(eye);
    // Enough to keep it off its face at that distance.
    const double clearance = 0.002 + 0.0002 * glm::length(viewer - center_of(cell));
    for (const Face face : all_faces) {
        const int axis = axis_of(face);
        const bool is_hidden = volume.content().optics(volume.block(cell + offset_of(face))).hides_all;
        if (is_hidden && geometry.model_is_cube) continue;
        const int u = (axis + (is_positive(face) ? 1 : 2)) % 3;
        const int v = 3 - axis - u;
        // Each face has another part of the pattern.
        const u64 key = keyed(raw(face), index_in<Sections>(cell));
        const glm::vec2 flip((key & 1U) != 0 ? -0.5F : 0.5F, (key & 2U) != 0 ? -0.5F : 0.5F);
        const glm::vec2 shift = glm::vec2(key >> 8U & 31U, key >> 16U & 31U) / float{fissure_side};
        for (const BlockBox& box : geometry.model.empty() ? geometry.picking : geometry.model) {
            const GridBounds bounds = box.at(cell);
            GridPos corner = bounds.min;
            corner.xyz[axis] = is_positive(face) ? bounds.max.xyz[axis] + clearance : bounds.min.xyz[axis] - clearance;
            if ((viewer.xyz[axis] > corner.xyz[axis]) != is_positive(face)) continue;
            const glm::vec3 size = box.max - box.min;
            const Mat3 axes = glm::mat3_cast(pose.rotation);
            add_sheet(vertices,
                      {pose.to_world(corner) - eye,
                       {glm::vec2(box.min[u], box.min[v]) * flip + shift, stage},
                       {0, 1, 0},
                       full_brightness,
                       glm::vec3(1.0F)},
                      axes[u] * double{size[u]}, axes[v] * double{size[v]}, glm::vec2(size[u], size[v]) * flip);
        }
    }
}

}  // namespace

WearLayer::WearLayer() {
    const std::vector<std::array<u8, 4>> texels = paint_fissures();
    glBindTexture(GL_TEXTURE_2D_ARRAY, stages_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, fissure_side, fissure_side, crack_stages, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels.data());
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void WearLayer::draw(const Replica& replica, WorldPos eye, double alpha) {
    std::vector<NamedVolume> volumes = replica.groups_in(WorldBounds{eye, eye}.grown(wear_range));
    volumes.push_back({VolumeId::world, &replica.world()});
    std::vector<FigureVertex> vertices;
    for (const auto& [id, volume] : volumes) {
        const Pose pose = replica.pose_at(id, alpha);
        const GridPos near = pose.to_grid(eye);
        for (const Cell cell : volume->cells_with_data(cells_of(GridBounds{near, near}.grown(wear_range)))) {
            const float wear = volume->data(cell)->wear;
            if (wear >= least_seen_wear) add_cracks(vertices, *volume, pose, cell, crack_stage(wear), eye);
        }
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, stages_);
    buffer_.draw(vertices);
}

}  // namespace unmoor
