#include "render/wear_layer.hpp"

#include "base/random.hpp"
#include "render/cracks.hpp"
#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// Wear is drawn within `wear_range` metres, and from `least_seen_wear` on.
constexpr double wear_range = 48.0;
constexpr float least_seen_wear = 0.1F;

/// The pattern is fixed to the grid, so that a crack runs on from block to block. It repeats after this many blocks.
constexpr int fissure_blocks = 4;
constexpr int fissure_side = 16 * fissure_blocks;

/// The surface is thought of as broken into shards: the cells around points that are scattered over a grid.
struct Shard {
    u64 key = 0;
    /// That of the shard beyond the nearest edge, and the texels to that edge.
    u64 neighbour = 0;
    float margin = 0.0F;
};

/// `across` shards span the pattern.
Shard shard_at(glm::ivec2 texel, int across) {
    const float pitch = float{fissure_side} / static_cast<float>(across);
    const glm::vec2 at = (glm::vec2(texel) + 0.5F) / pitch;
    std::array<std::tuple<float, u64, float, float>, 9> near{};
    for (int index = 0; index < 9; ++index) {
        const glm::ivec2 square = glm::ivec2(glm::floor(at)) + glm::ivec2(index % 3 - 1, index / 3 - 1);
        const u64 key = keyed(across, Cell{(square.x + across) % across, (square.y + across) % across, 0});
        Random random(key);
        const glm::vec2 off = glm::vec2(square) + glm::vec2{random.within(0.1F, 0.9F), random.within(0.1F, 0.9F)} - at;
        near[index] = {glm::dot(off, off), key, off.x, off.y};
    }
    std::ranges::partial_sort(near, near.begin() + 2);
    const auto& [first, key, x, y] = near[0];
    const auto& [second, neighbour, other_x, other_y] = near[1];
    return {key, neighbour, pitch * (second - first) / (2.0F * std::hypot(other_x - x, other_y - y))};
}

/// A layer for each stage, in which opacity is darkness. With wear the surface blackens, it splits along more of the
/// edges of large shards, and more small shards fall out and leave pits.
std::vector<std::array<u8, 4>> paint_fissures() {
    constexpr int layer_size = fissure_side * fissure_side;
    std::vector<std::array<u8, 4>> texels(size_t{crack_stages} * layer_size, {16, 12, 10, 0});
    const auto draw = [](u64 key) { return Random(key).within(0.0F, 1.0F); };
    for (int texel = 0; texel < layer_size; ++texel) {
        const glm::ivec2 at(texel % fissure_side, texel / fissure_side);
        const Shard slab = shard_at(at, 5);
        // Small shards fall out along the cracks first.
        const auto pit_wear = [&](int rise) {
            const glm::ivec2 place(at.x, (at.y + rise + fissure_side) % fissure_side);
            return 0.12F + 1.1F * draw(shard_at(place, 15).key) + 0.1F * shard_at(place, 5).margin;
        };
        const float pit = pit_wear(0);
        const float pit_over = pit_wear(1);
        const float split = 0.5F * draw(slab.key ^ slab.neighbour) + 0.05F;
        for (int stage = 0; stage < crack_stages; ++stage) {
            // Lone cracks would look drawn on, so even slight wear joins them up.
            const float wear = std::pow((static_cast<float>(stage) + 0.5F) / crack_stages, 0.6F);
            float dark = wear * (0.2F + 0.25F * draw(slab.key) + 0.1F * draw(texel));
            if (wear > split) dark += 0.18F * std::max(0.0F, 1.0F - slab.margin / 2.5F);
            // A pit is darkest under its upper edge, and its lower edge is a fresh break that no soot lies on.
            if (wear > pit) {
                dark = wear > pit_over ? dark + 0.3F : 0.82F;
            } else if (wear > pit_over) {
                dark = 0.0F;
            }
            if (wear > split && slab.margin < 0.5F + 0.4F * (wear - split)) dark = 0.25F + 0.7F * wear;
            texels[stage * layer_size + texel][3] = static_cast<u8>(255.0F * std::min(dark, 0.92F));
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
        // The pattern's y is the grid's on every wall.
        const bool is_turned = u == 1;
        const auto in_pattern = [&](glm::vec3 point) {
            return (is_turned ? glm::vec2(point[v], point[u]) : glm::vec2(point[u], point[v])) / float{fissure_blocks};
        };
        const glm::vec3 within(cell.x & (fissure_blocks - 1), cell.y & (fissure_blocks - 1),
                               cell.z & (fissure_blocks - 1));
        for (const BlockBox& box : geometry.model.empty() ? geometry.picking : geometry.model) {
            const GridBounds bounds = box.at(cell);
            GridPos corner = bounds.min;
            corner.xyz[axis] = is_positive(face) ? bounds.max.xyz[axis] + clearance : bounds.min.xyz[axis] - clearance;
            if ((viewer.xyz[axis] > corner.xyz[axis]) != is_positive(face)) continue;
            const glm::vec3 size = box.max - box.min;
            const Mat3 axes = glm::mat3_cast(pose.rotation);
            const size_t first = vertices.size();
            add_sheet(vertices,
                      {pose.to_world(corner) - eye, {0, 0, stage}, {0, 1, 0}, full_brightness, glm::vec3(1.0F)},
                      axes[u] * double{size[u]}, axes[v] * double{size[v]});
            for (FigureVertex& vertex : std::span(vertices).subspan(first)) {
                glm::vec3 point = within + box.min;
                point[u] += size[u] * vertex.uv_layer.x;
                point[v] += size[v] * vertex.uv_layer.y;
                vertex.uv_layer = {in_pattern(point), stage};
            }
        }
    }
}

}  // namespace

WearLayer::WearLayer() {
    static const std::vector<std::array<u8, 4>> texels = paint_fissures();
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
