#include "render/tile_meshes.hpp"

#include "mesh/figures.hpp"
#include "model/deep_view.hpp"
#include "render/tile_pockets.hpp"

namespace unmoor {
namespace {

constexpr size_t max_running = 96;
constexpr double ticks_per_review = 5.0;
/// The world's tiles are drawn a region at a time. This is a region's size in sections: a `Vertex` reaches 128 blocks
/// from its middle.
constexpr Int3 region_size(4, 6, 4);
/// A tile that is further (m) than this when it is meshed keeps no shapes for occlusion culling.
constexpr int shape_distance = 192;
/// In a view that is longer (m) than `whole_view`, a tile beyond `cave_distance` keeps its dark pockets only once they
/// have been looked into.
constexpr int whole_view = 256;
constexpr int cave_distance = 96;
/// A tile beyond this distance (m) is meshed with flat shading and no plants.
constexpr int detail_distance = furthest_plants + Sections::side;

/// The section whose lowest corner is the middle of a section's region. The surface of most land lies in one layer of
/// regions.
SectionPos region_middle(SectionPos pos) {
    const Int3 offset(0, -lowest_shallow_section, 0);
    const Int3 within = ((pos - SectionPos{} + offset) % region_size + region_size) % region_size;
    return pos - within + region_size / 2;
}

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

TileMeshes::TileMeshes(Replica& replica, int workers)
    : replica_(replica), workers_(workers), regions_(sizeof(Vertex), [] { describe_block_vertices(sizeof(Vertex)); }) {
    replica.forget_changes();
}

void TileMeshes::update(WorldPos feet, int view_distance, bool finish) {
    const SectionPos center = containing<Sections>(cell_of(feet));
    if (center != center_ || view_distance != view_distance_) {
        stale_.merge(std::exchange(postponed_, {}));
        ++coverage_;
        for (const auto& [pos, tile] : world_) {
            if (tile.missing != 0 && is_in_view(pos - center, cave_distance)) want_whole(pos);
            if (tile.is_far && is_in_view(pos - center, detail_distance)) stale_.insert({VolumeId::world, pos});
        }
    }
    center_ = center;
    view_distance_ = view_distance;
    for (const ViewChange& change : replica_.take_changes()) mark(change);
    collect(false);
    if (!finish && std::abs(replica_.pose_tick() - reviewed_at_) >= ticks_per_review) review_light(feet, false);
    // Lamps are found by meshing, so their light reaches other volumes in a second round.
    for (int round = 0; round < (finish ? 2 : 1); ++round) {
        if (finish) review_light(feet, true);
        do {
            start(feet);
            collect(finish);
        } while (finish && !idle());
    }
}

void TileMeshes::want_whole(SectionPos pos) {
    if (!std::exchange(world_.at(pos).stays_whole, true)) stale_.insert({VolumeId::world, pos});
}

bool TileMeshes::is_near(SectionPos pos) const {
    return is_in_view(pos - center_, drawn_distance(center_.y, pos.y, view_distance_));
}

Light TileMeshes::light_on(VolumeId frame, WorldPos at) const {
    const Cell cell = cell_of(at);
    const Light own = replica_.world().light(cell);
    const auto around = world_.find(containing<Sections>(cell));
    const Light outside = around != world_.end() && around->second.light ? around->second.light->at(cell) : own;
    if (frame == VolumeId::world) return outside;

    const Volume& group = *replica_.find_volume(frame);
    const Light aboard = light_in(frame, cell_of(group.pose().to_grid(at)));
    // The world's own sky light, since the group's shade is already in that aboard.
    return light_aboard(aboard, (is_small(group) ? outside : aboard).with_sky(own.sky()));
}

Light TileMeshes::light_in(VolumeId group, Cell cell) const {
    const CellBox bounds = replica_.find_volume(group)->bounds();
    const auto tile = groups_.find(
        {group, containing<Sections>(bounds.min + glm::clamp(cell - bounds.min, Int3(0), bounds.size() - 1))});
    return tile == groups_.end() ? open_sky : tile->second.light->at(cell);
}

void TileMeshes::mark(const ViewChange& change) {
    if (change.volume == VolumeId::world) {
        lamps_.world_changed(change.box);
        for (const SectionPos pos : sections_touching(change.box.grown(1))) {
            if (replica_.world().find(pos)) {
                stale_.insert({change.volume, pos});
            } else {
                drop({change.volume, pos});
            }
        }
        return;
    }
    const Volume* group = replica_.find_volume(change.volume);
    const SectionBox tiles = group ? containing<Sections>(group->bounds()) : SectionBox();
    for (const SectionPos pos : tiles.joined(containing<Sections>(change.box))) {
        if (!tiles.contains(pos)) {
            drop({change.volume, pos});
        } else if (is_affected(cells_of(pos), change.box)) {
            stale_.insert({change.volume, pos});
        }
    }
}

void TileMeshes::review_light(WorldPos feet, bool finish) {
    reviewed_at_ = replica_.pose_tick();
    const auto relight = [&](const TileKey& key, bool by_sky) {
        const auto tile = key.volume == VolumeId::world ? world_.find(key.pos) : world_.end();
        const bool shows =
            tile != world_.end() && tile->second.mesh && (!by_sky || tile->second.sunlit != 0 || tile->second.light);
        const bool has_sea = tile != world_.end() && tile->second.sea;
        if (shows || has_sea || groups_.contains(key) || running_.contains(key)) stale_.insert(key);
    };
    for (CellBox box : shades_.update(replica_, feet, view_distance_, workers_, finish)) {
        box.min.y = world_limits.min.y;
        for (const SectionPos pos : sections_touching(box.grown(1))) relight({VolumeId::world, pos}, true);
    }
    for (const TileKey& key : lamps_.update(replica_, feet, view_distance_)) relight(key, false);
}

void TileMeshes::start(WorldPos feet) {
    if (running_.size() >= max_running) return;
    std::vector<std::pair<int, TileKey>> wanted;
    for (const TileKey& key : std::exchange(stale_, {})) {
        const Volume* volume = replica_.find_volume(key.volume);
        if (!volume) continue;
        if (key.volume == VolumeId::world) {
            if (!is_near(key.pos)) {
                postponed_.insert(key);
                continue;
            }
            // The arrival of the missing neighbour will mark it again.
            if (!volume->loaded(cells_of(key.pos).grown(1))) continue;
            if (is_faceless(replica_.world(), key.pos)) {
                running_.erase(key);
                keep(key, {.pockets = Pockets::uniform(volume->block(cells_of(key.pos).min) == StateId::air)});
                continue;
            }
        }
        wanted.emplace_back(static_cast<int>(bounds_of(cells_of(key.pos)).distance_to(volume->pose().to_grid(feet))),
                            key);
    }
    std::ranges::sort(wanted);
    for (const auto& [distance, key] : wanted) {
        if (running_.size() >= max_running || running_.contains(key)) {
            stale_.insert(key);
        } else {
            running_.emplace(
                key, Job<TileMesh>(workers_, distance, [request = request_for(key)] { return mesh_tile(request); }));
        }
    }
}

MeshRequest TileMeshes::request_for(const TileKey& key) const {
    const Volume& volume = *replica_.find_volume(key.volume);
    MeshRequest request{.box = cells_of(key.pos).grown(1)};
    if (key.volume == VolumeId::world) {
        request.shades = shades_.over(request.box);
        request.is_far = !is_in_view(key.pos - center_, detail_distance);
    } else {
        // A small group needs only a small copy. The lowest corner stays, since the mesh is placed by it.
        request.box.max = request.box.clipped(volume.bounds().grown(1)).max;
        request.traits = replica_.groups().at(key.volume).grid.traits();
    }
    request.emitters = lamps_.emitters_of(replica_, key, request.box);
    request.volume = volume.snapshot(request.box.grown(request.emitters.empty() ? 0 : lamp_reach));
    return request;
}

void TileMeshes::collect(bool wait) {
    for (auto job = running_.begin(); job != running_.end();) {
        if (wait || job->second.ready()) {
            keep(job->first, job->second.take());
            job = running_.erase(job);
        } else {
            ++job;
        }
    }
}

void TileMeshes::keep(const TileKey& key, TileMesh mesh) {
    const bool in_world = key.volume == VolumeId::world;
    if (in_world && !world_.contains(key.pos)) ++coverage_;
    Tile& tile = in_world ? world_[key.pos] : groups_[key];
    if (in_world) note_caster(key.pos, tile);
    // The old mesh keeps its store alive, and that from shrinking, until the new one is in it.
    const Tile old = std::exchange(tile, {.sunlit = mesh.sunlit,
                                          .low = mesh.low,
                                          .high = mesh.high,
                                          .pockets = std::move(mesh.pockets),
                                          .light = std::move(mesh.light)});
    tile.sea = std::move(mesh.sea);
    lamps_.set_lamps(key, std::move(mesh.lamps));
    batch_.erase(key);
    tile.stays_whole = old.stays_whole;
    if (in_world && !mesh.vertices.empty()) leave_out_caves(key.pos, tile, mesh);
    tile.is_far = mesh.is_far;
    if (tile.is_far) drop_far_detail(mesh, cells_of(key.pos).min.y);
    // The player may have come near while it was with a worker.
    if (tile.is_far && is_in_view(key.pos - center_, detail_distance)) stale_.insert(key);
    if (mesh.vertices.empty()) return;
    if (in_world) {
        tile.mesh = upload(key.pos, mesh, culls_occluded_ && is_in_view(key.pos - center_, shape_distance));
        note_caster(key.pos, tile);
    } else {
        tile.mesh = batch_.put(key, mesh, culls_occluded_);
        tile.batched =
            is_small(*replica_.find_volume(key.volume)) && tile.mesh->slot() && !tile.mesh->has_see_through();
    }
}

void TileMeshes::leave_out_caves(SectionPos pos, Tile& tile, TileMesh& mesh) const {
    const Section* section = replica_.world().find(pos);
    const bool is_dark = section && section->light.sky().uniform() && section->light.sky().get(0) == 0;
    if (is_dark && !has_sky_light(mesh)) tile.sunlit = 0;
    if (view_distance_ > whole_view && !tile.stays_whole && !is_in_view(pos - center_, cave_distance)) {
        tile.missing = keep_pockets(mesh, tile.sunlit);
    }
}

std::unique_ptr<GpuMesh> TileMeshes::upload(SectionPos pos, TileMesh& mesh, bool with_shapes) {
    const SectionPos middle = region_middle(pos);
    const GpuMesh::Home home{regions_.at(middle), (pos - middle) * Sections::side};
    const std::span<const Vertex> solids = solid_vertices(mesh);
    std::vector<Vertex> moved(solids.begin(), solids.end());
    for (Vertex& vertex : moved) {
        for (int axis = 0; axis < 3; ++axis) {
            vertex.position[axis] = static_cast<i16>(vertex.position[axis] + home.corner[axis] * Vertex::scale);
        }
    }
    return std::make_unique<GpuMesh>(mesh, home, std::as_bytes(std::span(moved)), with_shapes);
}

void TileMeshes::note_caster(SectionPos pos, const Tile& tile) {
    if (!tile.mesh || !tile.mesh->store() || tile.sunlit == 0) return;
    const WorldPos corner = in_world(corner_of(cells_of(pos).min));
    changed_casters_.push_back(WorldBounds{corner + Vec3(tile.low), corner + Vec3(tile.high)}.grown(1.0));
}

void TileMeshes::drop(const TileKey& key) {
    if (const auto gone = key.volume == VolumeId::world ? world_.find(key.pos) : world_.end(); gone != world_.end()) {
        note_caster(key.pos, gone->second);
        world_.erase(gone);
        ++coverage_;
    }
    groups_.erase(key);
    batch_.erase(key);
    lamps_.set_lamps(key, {});
    stale_.erase(key);
    postponed_.erase(key);
    running_.erase(key);
}

}  // namespace unmoor
