#include "physics/region_map.hpp"
#include <bit>

namespace unmoor::physics {
namespace {

/// A body this far (m) from its region's origin moves its cluster to a new origin. A cluster of `least_crowd` bodies or
/// more may stay within `Region::reach` instead.
constexpr double leave_distance = 768.0;
constexpr size_t least_crowd = 64;
/// An awake body in a deep heap has about five contacts.
constexpr u32 contacts_per_body = 8;
/// A cluster joins a region whose origin is this near.
constexpr double join_distance = 512.0;
/// Origins lie on a lattice, so that the ground's coordinates are exact.
constexpr double origin_pitch = 64.0;
/// A body that holds more than `max_small_tiles` tiles is large, and only the tiles near its bricks are built. It may
/// move `cover_slack` metres before those are chosen again.
constexpr i64 max_small_tiles = 128;
constexpr double cover_slack = 3.0;

/// An upper bound on how far any point of the body has moved since it was at the pose `before`.
double drift_of(const Body& body, const Pose& before) {
    const Quat turn = body.pose.rotation * glm::conjugate(before.rotation);
    return glm::length(body.center() - before.to_world(body.def.mass.center)) +
           2.0 * glm::length(Vec3(turn.x, turn.y, turn.z)) * body.radius();
}

}  // namespace

void RegionMap::settle(Body& body, const TileBox& needed) {
    if (!body.region || !body.tiles.contains(needed)) {
        hold(body, needed);
        find_region(body);
    }
    if (body.tiles.count() > max_small_tiles) cover(body);
}

void RegionMap::cover(const Body& body) {
    const Grid& grid = *body.def.grid;
    const Velocity& velocity = body.def.velocity;
    const double reach =
        1.0 + (body.chassis ? wheel_rules.longest + wheel_rules.sag : 0.0) +
        (2.0 * glm::length(velocity.linear) + glm::length(velocity.spin) * body.radius()) * tick_seconds;
    Cover& cover = covers_[body.id];
    if (cover.bricks == grid.brick_count() && drift_of(body, cover.pose) + reach <= cover.margin) return;
    cover = {body.pose, reach + cover_slack, grid.brick_count()};

    const Int3 size = body.tiles.size();
    std::vector<bool> seen(body.tiles.count());
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const WorldBounds near = body.pose.to_world(bounds_of(cells_of(grid.brick(slot).pos))).grown(cover.margin);
        for (const TilePos pos : containing<Tiles>(cells_of(near)).clipped(body.tiles)) {
            const Int3 at = pos - body.tiles.min;
            auto is_seen = seen[(static_cast<size_t>(at.y) * size.z + at.z) * size.x + at.x];
            if (!is_seen && !std::exchange(tiles_.at(pos).is_wanted, true)) invalid_.insert(pos);
            is_seen = true;
        }
    }
}

void RegionMap::find_region(Body& body) {
    Region* home = body.region;
    bool at_odds = false;
    for (const TilePos pos : body.tiles) {
        Region* other = tiles_.at(pos).region;
        if (!home) home = other;
        at_odds |= other && other != home;
    }
    if (!home || at_odds || glm::length(body.center() - home->origin()) > leave_distance) return gather(body);
    move_to(home, std::array{&body});
}

void RegionMap::gather(Body& body) {
    const auto furthest = [](std::span<Body* const> bodies, const Region& region) {
        double most = 0.0;
        for (const Body* each : bodies) most = std::max(most, glm::length(each->center() - region.origin()));
        return most;
    };
    // A few bodies that meet a large region join it, without walking that region's whole cluster.
    if (Region* crowd = fullest_around(body)) {
        const std::vector<Body*> few = cluster_of(body, crowd);
        const double distance = furthest(few, *crowd);
        if (distance <= leave_distance ||
            (distance <= crowd->reach && cluster_of(body, nullptr, least_crowd).size() >= least_crowd)) {
            return move_to(crowd, few);
        }
    }
    const std::vector<Body*> movers = cluster_of(body, nullptr);
    WorldBounds extent{body.center(), body.center()};
    for (const Body* each : movers) {
        extent = {WorldPos(glm::min(extent.min.xyz, each->center().xyz)),
                  WorldPos(glm::max(extent.max.xyz, each->center().xyz))};
    }
    Region& home = region_near(extent.center());
    // No origin is near all of a cluster that stretches for kilometres. It may grow by half before a new one is sought.
    if (movers.size() >= least_crowd) home.reach = 1.5 * furthest(movers, home);
    move_to(&home, movers);
}

Region* RegionMap::fullest_around(const Body& body) const {
    Region* fullest = body.region;
    const auto consider = [&](Region* other) {
        if (other && (!fullest || other->body_count() > fullest->body_count())) fullest = other;
    };
    for (const TilePos pos : body.tiles) consider(tiles_.at(pos).region);
    for (const BodyJoint* joint : body.joints) {
        if (const Body* other = joint->other_than(&body)) consider(other->region);
    }
    return fullest;
}

void RegionMap::make_room(std::span<Body* const> awake) {
    for (std::unique_ptr<Region>& region : regions_) {
        Capacity capacity = region->capacity();
        if (awake.size() * contacts_per_body <= capacity.contacts) continue;
        const u64 wanted = contacts_per_body * std::ranges::count(awake, region.get(), &Body::region);
        capacity.contacts = std::clamp<u64>(std::bit_ceil(wanted), capacity.contacts, max_capacity.contacts);
        if (capacity != region->capacity()) resize(region, capacity);
    }
}

bool RegionMap::double_contacts(size_t region_index) {
    std::unique_ptr<Region>& region = regions_[region_index];
    const Capacity capacity = region->capacity();
    if (capacity.contacts == max_capacity.contacts) return false;
    resize(region, {capacity.bodies, 2 * capacity.contacts});
    return true;
}

Region* RegionMap::with_room(Region* region, size_t bodies) {
    const Capacity capacity = region->capacity();
    const u64 needed = region->body_count() + bodies;
    if (needed <= capacity.bodies) return region;
    UNMOOR_ASSERT(needed <= max_capacity.bodies);
    std::unique_ptr<Region>& slot = *std::ranges::find(regions_, region, &std::unique_ptr<Region>::get);
    resize(slot, {std::min(2 * std::bit_ceil(static_cast<u32>(needed)), max_capacity.bodies), capacity.contacts});
    return slot.get();
}

void RegionMap::resize(std::unique_ptr<Region>& region, Capacity capacity) {
    auto roomier = std::make_unique<Region>(ground_, region->origin(), capacity);
    roomier->reach = region->reach;
    for (auto& [pos, tile] : tiles_) {
        if (tile.region == region.get()) put(pos, tile, roomier.get());
        for (Body* body : tile.holders) {
            if (body->region == region.get()) move_body(*body, roomier.get());
        }
    }
    region = std::move(roomier);
}

void RegionMap::move_to(Region* home, std::span<Body* const> movers) {
    for (Body* each : movers) {
        for (const TilePos pos : each->tiles) {
            Tile& tile = tiles_.at(pos);
            if (tile.region == home) continue;
            home = with_room(home, tile.colliders.size());
            put(pos, tile, home);
        }
        if (each->region == home) continue;
        home = with_room(home, 1);
        move_body(*each, home);
    }
}

void RegionMap::move_body(Body& body, Region* home) {
    if (body.chassis || !body.joints.empty()) linkage_.unbind(body);
    if (body.region) body.region->extract(body);
    home->insert(body);
}

void RegionMap::evict(Body& body) {
    if (body.region) body.region->extract(body);
    hold(body, {});
}

void RegionMap::build(TilePos pos, Tile& tile) {
    if (ground_.loaded(cells_of(pos))) {
        tile.colliders = ground_colliders(ground_, cells_of(pos));
        missing_.erase(pos);
    } else {
        missing_.insert(pos);
    }
}

void RegionMap::hold(Body& body, const TileBox& tiles) {
    const bool is_small = tiles.count() <= max_small_tiles;
    const bool was_small = body.tiles.count() <= max_small_tiles;
    if (!was_small) covers_.erase(body.id);
    for (const TilePos pos : tiles) {
        const bool is_held = body.tiles.contains(pos);
        if (is_held && (was_small || !is_small)) continue;
        const auto [entry, added] = tiles_.try_emplace(pos);
        Tile& tile = entry->second;
        if (!is_held) tile.holders.push_back(&body);
        if (!is_small || std::exchange(tile.is_wanted, true)) continue;
        // A tile that is in a region already gets its ground there in the next `refresh`.
        if (added) {
            build(pos, tile);
        } else {
            invalid_.insert(pos);
        }
    }
    for (const TilePos pos : body.tiles) {
        if (tiles.contains(pos)) continue;
        Tile& tile = tiles_.at(pos);
        std::erase(tile.holders, &body);
        if (!tile.holders.empty()) continue;
        put(pos, tile, nullptr);
        tiles_.erase(pos);
        missing_.erase(pos);
    }
    body.tiles = tiles;
}

std::vector<Body*> RegionMap::cluster_of(Body& body, const Region* home, size_t enough) const {
    std::vector<Body*> cluster{&body};
    std::set<BodyId> members{body.id};
    std::set<TilePos> visited;
    size_t next = 0;
    while (next < cluster.size() && cluster.size() < enough) {
        const Body* each = cluster[next++];
        for (const BodyJoint* joint : each->joints) {
            if (Body* other = joint->other_than(each); other && members.insert(other->id).second) {
                cluster.push_back(other);
            }
        }
        for (const TilePos pos : each->tiles) {
            const Tile& tile = tiles_.at(pos);
            if ((home && tile.region == home) || !visited.insert(pos).second) continue;
            for (Body* other : tile.holders) {
                if (members.insert(other->id).second) cluster.push_back(other);
            }
        }
    }
    return cluster;
}

Region& RegionMap::region_near(WorldPos center) {
    for (const auto& region : regions_) {
        if (glm::length(center - region->origin()) <= join_distance) return *region;
    }
    return *regions_.emplace_back(
        std::make_unique<Region>(ground_, WorldPos(glm::round(center.xyz / origin_pitch) * origin_pitch)));
}

void RegionMap::put(TilePos pos, Tile& tile, Region* region) {
    for (size_t i = 0; i < tile.colliders.size(); ++i) {
        if (tile.region) tile.region->destroy(std::exchange(tile.handles[i], JPH::BodyID()));
        if (region && tile.colliders[i].shape != nullptr) {
            tile.handles[i] = region->insert_ground(tile.colliders[i], cells_of(pos).min);
        }
    }
    tile.region = region;
}

void RegionMap::invalidate(const CellBox& box) {
    for (const TilePos pos : held_tiles_in(containing<Tiles>(box))) invalid_.insert(pos);
}

void RegionMap::refresh() {
    if (std::exchange(retry_missing_, false)) {
        for (const TilePos pos : missing_) {
            if (ground_.loaded(cells_of(pos))) invalid_.insert(pos);
        }
    }
    for (const TilePos pos : std::exchange(invalid_, {})) {
        const auto found = tiles_.find(pos);
        if (found == tiles_.end() || !found->second.is_wanted) continue;
        Tile& tile = found->second;
        Region* home = with_room(tile.region, tile.colliders.size());
        build(pos, tile);
        put(pos, tile, home);
    }
    std::erase_if(regions_, [](const auto& region) { return region->body_count() == 0; });
}

std::vector<Body*> RegionMap::bodies_touching(const WorldBounds& bounds) const {
    std::vector<Body*> found;
    for (const TilePos pos : held_tiles_in(containing<Tiles>(cells_of(bounds)))) {
        for (Body* body : tiles_.at(pos).holders) {
            if ((found.empty() || found.back() != body) && body->bounds().overlaps(bounds)) found.push_back(body);
        }
    }
    return found;
}

std::vector<TilePos> RegionMap::held_tiles_in(const TileBox& range) const {
    std::vector<TilePos> found;
    if (range.count() > std::ssize(tiles_)) {
        for (const auto& [pos, tile] : tiles_) {
            if (range.contains(pos)) found.push_back(pos);
        }
        return found;
    }
    for (const TilePos pos : range) {
        if (tiles_.contains(pos)) found.push_back(pos);
    }
    return found;
}

}  // namespace unmoor::physics
