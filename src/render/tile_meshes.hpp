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

/// A tile that has been meshed, or that plainly needs no mesh.
struct Tile {
    /// Null if the tile has no quads, or they are in the `GroupBatch`.
    std::unique_ptr<GpuMesh> mesh;
    bool batched = false;
    /// The rest are as in `TileMesh`.
    Pockets::Set sunlit = 0;
    glm::vec3 low{0.0F};
    glm::vec3 high{0.0F};
    std::shared_ptr<const Pockets> pockets;
    std::unique_ptr<const LightField> light;
};

/// Keeps a mesh on the GPU for each tile in view, and remakes it on a worker when its cells or its light change.
class TileMeshes {
public:
    using WorldTiles = std::unordered_map<SectionPos, Tile, GridPointHash>;

    TileMeshes(Replica& replica, int workers) : replica_(replica), workers_(workers) {}

    /// Starts jobs for the tiles that have changed, nearest first, and uploads the finished ones. With `finish`, it
    /// returns only when all that can be meshed is.
    void update(WorldPos feet, int view_distance, bool finish);

    const WorldTiles& world() const { return world_; }
    const std::map<TileKey, Tile>& groups() const { return groups_; }
    GroupBatch& batch() { return batch_; }
    /// The lamps of each tile that has any.
    const std::map<TileKey, std::vector<Lamp>>& lamps() const { return lamps_.lamps(); }
    /// Whether a section is within the view distance.
    bool is_near(SectionPos pos) const;
    /// A counter that changes whenever a near tile of the world comes or goes.
    u64 coverage() const { return coverage_; }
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

    Replica& replica_;
    JobPool workers_;
    WorldTiles world_;
    std::map<TileKey, Tile> groups_;
    GroupBatch batch_;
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
