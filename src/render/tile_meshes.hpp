#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "base/jobs.hpp"
#include "client/replica.hpp"
#include "render/group_batch.hpp"
#include "render/lamp_links.hpp"
#include "render/resting_shades.hpp"

namespace unmoor {

/// Plants thin away by this distance (m). One is three pixels high there, in a picture of 1,080.
constexpr int furthest_plants = 240;

/// A tile that has been meshed, or that plainly needs no mesh.
struct Tile {
    /// Null if the tile has no quads.
    std::unique_ptr<GpuMesh> mesh;
    /// Whether it is always drawn whole, and with the `GroupBatch`.
    bool batched = false;
    /// The pockets whose quads were left out to save memory, and whether `want_whole` has put an end to that.
    Pockets::Set missing = 0;
    bool stays_whole = false;
    /// It was meshed from afar, with flat shading, and without plants or a deep sea bed.
    bool is_far = false;
    /// The rest are as in `TileMesh`.
    Pockets::Set sunlit = 0;
    glm::vec3 low{0.0F};
    glm::vec3 high{0.0F};
    std::shared_ptr<const Pockets> pockets;
    std::unique_ptr<const LightField> light;
    std::shared_ptr<const SeaTile> sea;
};

/// Keeps a mesh on the GPU for each tile in view, and remakes it on a worker when its cells or its light change.
class TileMeshes {
public:
    using WorldTiles = std::unordered_map<SectionPos, Tile, GridPointHash>;

    TileMeshes(Replica& replica, int workers);

    /// Starts jobs for the tiles that have changed, nearest first, and uploads the finished ones. With `finish`, it
    /// returns only when all that can be meshed is.
    void update(WorldPos feet, int view_distance, bool finish);

    /// Has a tile of the world meshed again with its `Tile::missing` pockets.
    void want_whole(SectionPos pos);

    const WorldTiles& world() const { return world_; }
    const std::map<TileKey, Tile>& groups() const { return groups_; }
    GroupBatch& batch() { return batch_; }
    /// The lamps of each tile that has any.
    const std::map<TileKey, std::vector<Lamp>>& lamps() const { return lamps_.lamps(); }
    /// Whether a section is within the view distance.
    bool is_near(SectionPos pos) const;
    /// A counter that changes whenever a near tile of the world comes or goes.
    u64 coverage() const { return coverage_; }
    /// Covers each tile of the world whose shadow may have changed since the list was last forgotten.
    std::span<const WorldBounds> changed_casters() const { return changed_casters_; }
    void forget_changed_casters() { changed_casters_.clear(); }
    SectionPos center() const { return center_; }
    /// Whether nothing in view is waiting for a worker.
    bool idle() const { return stale_.empty() && running_.empty(); }
    size_t waiting() const { return stale_.size() + running_.size(); }

    /// Returns the light at `at` for something that stands on the volume `frame`, which must be known. It is the light
    /// that the blocks there were meshed in.
    Light light_on(VolumeId frame, WorldPos at) const;
    /// Returns the light in a cell of a group, which must be known, before the world's sky light caps it.
    Light light_in(VolumeId group, Cell cell) const;

private:
    void mark(const ViewChange& change);
    /// Marks the tiles whose shade or foreign lamps have changed. It runs every five ticks.
    void review_light(WorldPos feet, bool finish);
    void start(WorldPos feet);
    MeshRequest request_for(const TileKey& key) const;
    void collect(bool wait);
    void keep(const TileKey& key, TileMesh mesh);
    void drop(const TileKey& key);
    /// Keeps a tile that no daylight reaches out of the shadows, and drops the dark pockets of a far one.
    void leave_out_caves(SectionPos pos, Tile& tile, TileMesh& mesh) const;
    /// Puts a tile of the world into the store of its region.
    std::unique_ptr<GpuMesh> upload(SectionPos pos, TileMesh& mesh, bool with_shapes);
    void note_caster(SectionPos pos, const Tile& tile);

    Replica& replica_;
    JobPool workers_;
    WorldTiles world_;
    std::map<TileKey, Tile> groups_;
    GroupBatch batch_;
    /// By the section in their middle.
    RegionStores<SectionPos> regions_;
    std::vector<WorldBounds> changed_casters_;
    bool culls_occluded_ = gl::is_software_renderer();
    RestingShades shades_;
    LampLinks lamps_;
    std::set<TileKey> stale_;
    /// Tiles that are stale but out of view.
    std::set<TileKey> postponed_;
    std::map<TileKey, Job<TileMesh>> running_;
    SectionPos center_;
    int view_distance_ = 0;
    u64 coverage_ = 0;
    /// The pose tick of the last `review_light`.
    double reviewed_at_ = 0.0;
};

}  // namespace unmoor
