#pragma once

#include <map>
#include <set>

#include "base/jobs.hpp"
#include "client/replica.hpp"
#include "mesh/mesh.hpp"
#include "render/gl.hpp"

namespace unmoor {

/// A cube of 32³ cells of any volume: the unit of meshing and drawing.
struct TileKey {
    VolumeId volume{};
    SectionPos pos;

    auto operator<=>(const TileKey&) const = default;
};

struct GpuMesh {
    gl::VertexArray vertex_array;
    gl::Buffer vertices;
    /// The first quad of each pass, and then the number of all.
    std::array<int, pass_count + 1> first_quad{};
    /// Around the vertices.
    GridBounds bounds;
};

/// Keeps a mesh on the GPU for each tile in view, and remakes it on a worker when its cells change.
class TileMeshes {
public:
    explicit TileMeshes(int workers) : workers_(workers) {}

    /// Starts on what has changed, nearest first, and takes in what is finished. With `finish`, returns only when
    /// all that can be meshed is.
    void update(Replica& replica, WorldPos eye, int view_distance, bool finish);

    const std::map<TileKey, GpuMesh>& meshes() const { return meshes_; }
    /// Whether nothing in view is waiting for a worker.
    bool idle() const { return stale_.empty() && running_.empty(); }

private:
    void mark(const Replica& replica, const ViewChange& change);
    void start(const Replica& replica, WorldPos eye);
    void collect(bool wait);
    void upload(const TileKey& key, const Mesh& mesh);
    void drop(const TileKey& key);

    JobPool workers_;
    /// Two triangles for each quad, shared by all meshes.
    gl::Buffer indices_;
    int indexed_quads_ = 0;
    std::map<TileKey, GpuMesh> meshes_;
    std::set<TileKey> stale_;
    /// Stale, and out of view.
    std::set<TileKey> postponed_;
    std::map<TileKey, Job<Mesh>> running_;
    SectionPos center_;
    int view_distance_ = 0;
};

}  // namespace unmoor
