#include "render/tile_meshes.hpp"

#include <epoxy/gl.h>

#include "model/view.hpp"

namespace unmoor {
namespace {

constexpr size_t max_running = 96;

/// Whether a section of the world plainly has no face to show. Most have none, and need no worker.
bool is_faceless(const WorldVolume& world, SectionPos pos) {
    const Section& section = *world.find(pos);
    if (!section.uniform()) return false;
    const CellValue value = section.value(0);
    if (value == CellValue()) return true;
    if (value.state != StateId::air && !world.content().optics(value).hides_all) return false;
    return std::ranges::all_of(all_faces, [&](Face face) {
        const Section* next = world.find(pos + offset_of(face));
        return next && next->uniform() && next->value(0) == value;
    });
}

/// Whether a change to a group's cells can show in a tile. Their shadows run the whole length of each axis.
bool is_affected(const CellBox& tile, const CellBox& changed) {
    const Int3 overlap = tile.clipped(changed.grown(Light::max_level + 1)).size();
    return int{overlap.x > 0} + int{overlap.y > 0} + int{overlap.z > 0} >= 2;
}

}  // namespace

void TileMeshes::update(Replica& replica, WorldPos eye, int view_distance, bool finish) {
    const SectionPos center = containing<Sections>(cell_of(eye));
    if (center != center_ || view_distance != view_distance_) stale_.merge(std::exchange(postponed_, {}));
    center_ = center;
    view_distance_ = view_distance;
    for (const ViewChange& change : replica.take_changes()) mark(replica, change);
    collect(false);
    do {
        start(replica, eye);
        collect(finish);
    } while (finish && !idle());
}

void TileMeshes::mark(const Replica& replica, const ViewChange& change) {
    if (change.volume == VolumeId::world) {
        for (const SectionPos pos : sections_touching(change.box.grown(1))) {
            if (replica.world().find(pos)) {
                stale_.insert({change.volume, pos});
            } else {
                drop({change.volume, pos});
            }
        }
        return;
    }
    const Volume* group = replica.find_volume(change.volume);
    const SectionBox tiles = group ? containing<Sections>(group->bounds()) : SectionBox();
    for (const SectionPos pos : tiles.joined(containing<Sections>(change.box))) {
        if (!tiles.contains(pos)) {
            drop({change.volume, pos});
        } else if (is_affected(cells_of(pos), change.box)) {
            stale_.insert({change.volume, pos});
        }
    }
}

void TileMeshes::start(const Replica& replica, WorldPos eye) {
    std::vector<std::pair<int, TileKey>> wanted;
    for (const TileKey& key : std::exchange(stale_, {})) {
        const Volume* volume = replica.find_volume(key.volume);
        if (!volume) continue;
        if (key.volume == VolumeId::world) {
            if (!is_in_view(key.pos - center_, view_distance_)) {
                postponed_.insert(key);
                continue;
            }
            // The arrival of the missing neighbour will mark it again.
            if (!volume->loaded(cells_of(key.pos).grown(1))) continue;
            if (is_faceless(replica.world(), key.pos)) {
                drop(key);
                continue;
            }
        }
        wanted.emplace_back(static_cast<int>(bounds_of(cells_of(key.pos)).distance_to(volume->pose().to_grid(eye))),
                            key);
    }
    std::ranges::sort(wanted);

    for (const auto& [distance, key] : wanted) {
        if (running_.size() >= max_running || running_.contains(key)) {
            stale_.insert(key);
            continue;
        }
        const Volume& volume = *replica.find_volume(key.volume);
        // A small group needs only a small copy. The lowest corner stays, since the mesh is placed by it.
        const CellBox padded = CellBox{cells_of(key.pos).min, cells_of(key.pos).clipped(volume.bounds()).max}.grown(1);
        std::optional<GroupTraits> traits;
        if (key.volume != VolumeId::world) traits = replica.groups().at(key.volume).grid.traits();
        running_.emplace(key, Job<Mesh>(workers_, distance, [cells = volume.snapshot(padded), padded, traits] {
                             if (traits) return mesh_group(*cells, padded, *traits);
                             return mesh_cells(cells->content(), cells->copy(padded, CellBlock::Layers::all));
                         }));
    }
}

void TileMeshes::collect(bool wait) {
    for (auto job = running_.begin(); job != running_.end();) {
        if (wait || job->second.ready()) {
            upload(job->first, job->second.take());
            job = running_.erase(job);
        } else {
            ++job;
        }
    }
}

void TileMeshes::upload(const TileKey& key, const Mesh& mesh) {
    std::vector<Vertex> vertices;
    std::array<int, pass_count + 1> first_quad{};
    for (int pass = 0; pass < pass_count; ++pass) {
        vertices.insert(vertices.end(), mesh.passes[pass].begin(), mesh.passes[pass].end());
        first_quad[pass + 1] = static_cast<int>(vertices.size() / 4);
    }
    if (vertices.empty()) {
        meshes_.erase(key);
        return;
    }

    GpuMesh& gpu = meshes_[key];
    gpu.first_quad = first_quad;
    Int3 low(INT16_MAX);
    Int3 high(INT16_MIN);
    for (const Vertex& vertex : vertices) {
        const Int3 p(vertex.position[0], vertex.position[1], vertex.position[2]);
        low = glm::min(low, p);
        high = glm::max(high, p);
    }
    const GridPos corner = corner_of(cells_of(key.pos).min);
    gpu.bounds = {corner + Vec3(low) / double{Vertex::scale}, corner + Vec3(high) / double{Vertex::scale}};

    glBindVertexArray(gpu.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu.vertices);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices) * GLsizeiptr{sizeof(Vertex)}, vertices.data(), GL_STATIC_DRAW);
    gl::attribute(0, 4, GL_SHORT, false, sizeof(Vertex), offsetof(Vertex, position));
    gl::attribute(1, 2, GL_SHORT, false, sizeof(Vertex), offsetof(Vertex, uv));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, true, sizeof(Vertex), offsetof(Vertex, light));
    gl::attribute(3, 4, GL_UNSIGNED_BYTE, false, sizeof(Vertex), offsetof(Vertex, normal));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    if (first_quad.back() > indexed_quads_) {
        indexed_quads_ = 2 * first_quad.back();
        std::vector<u32> indices(static_cast<size_t>(indexed_quads_) * 6);
        for (u32 i = 0; i < indices.size(); ++i) indices[i] = i / 6 * 4 + std::array{0, 1, 2, 0, 2, 3}[i % 6];
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(indices) * GLsizeiptr{sizeof(u32)}, indices.data(),
                     GL_STATIC_DRAW);
    }
}

void TileMeshes::drop(const TileKey& key) {
    meshes_.erase(key);
    stale_.erase(key);
    postponed_.erase(key);
    running_.erase(key);
}

}  // namespace unmoor
