#pragma once

#include <map>
#include <set>

#include "physics/linkage.hpp"
#include "physics/region.hpp"

namespace unmoor::physics {

/// Decides which region each body is in, and builds the ground around it. It keeps one invariant: bodies that hold the
/// same tile or share a joint are in the same region, and so is the ground of their tiles. Merging, splitting and
/// rebasing regions all follow from that.
class RegionMap {
public:
    RegionMap(const Volume& ground, Linkage& linkage) : ground_(ground), linkage_(linkage) {}

    /// Makes sure that a body is in a region with the ground of `needed` built, as far as that is loaded. For a large
    /// body, only the ground near its blocks is built, by the next `refresh`.
    void settle(Body& body, const TileBox& needed);
    /// Moves a body, and all that share tiles or joints with it, into one region.
    void gather(Body& body);
    /// Replaces each region whose awake bodies could overflow its contact pool with a larger one.
    void make_room(std::span<Body* const> awake);
    /// Replaces a region with one that has room for twice the contacts. Returns false if it is at `max_capacity`.
    bool double_contacts(size_t region_index);
    /// Takes a body out of its region, if it is in one.
    void evict(Body& body);

    /// Marks the ground in a box to be built again.
    void invalidate(const CellBox& box);
    /// Makes the next `refresh` retry the tiles that were not loaded when they were needed.
    void ground_arrived() { retry_missing_ = true; }
    /// Builds what was marked, and drops the regions that have emptied.
    void refresh();

    /// Returns the settled bodies whose bounds touch `bounds`. A body may be listed twice.
    std::vector<Body*> bodies_touching(const WorldBounds& bounds) const;
    const std::vector<std::unique_ptr<Region>>& regions() const { return regions_; }

private:
    struct Tile {
        std::vector<Body*> holders;
        std::array<Collider, 2> colliders;
        Region* region = nullptr;
        std::array<JPH::BodyID, 2> handles;
        /// True once blocks of a holder have come near the tile. Until then its ground is not built.
        bool is_wanted = false;
    };
    /// Records which tiles have been requested for a large body: those within `margin` metres of its first `bricks`
    /// bricks, with the body at `pose`.
    struct Cover {
        Pose pose;
        double margin = 0.0;
        size_t bricks = 0;
    };

    void build(TilePos pos, Tile& tile);
    void hold(Body& body, const TileBox& tiles);
    void find_region(Body& body);
    void cover(const Body& body);
    /// Returns all bodies that share tiles or joints with `body`, directly or not. The search does not pass through the
    /// tiles of `home`, and stops once it has found `enough`.
    std::vector<Body*> cluster_of(Body& body, const Region* home, size_t enough = SIZE_MAX) const;
    /// Of the regions that a body is in or touches, returns the one with the most bodies, or null if there is none.
    Region* fullest_around(const Body& body) const;
    Region& region_near(WorldPos center);
    /// Moves bodies and their tiles into `home`, which may be replaced by a larger region on the way.
    void move_to(Region* home, std::span<Body* const> movers);
    /// Returns `region` if it has room for `bodies` more, and otherwise a larger region that has replaced it.
    Region* with_room(Region* region, size_t bodies);
    /// Moves all that is in a region into a new one, which takes its place.
    void resize(std::unique_ptr<Region>& region, Capacity capacity);
    void move_body(Body& body, Region* home);
    static void put(TilePos pos, Tile& tile, Region* region);
    std::vector<TilePos> held_tiles_in(const TileBox& range) const;

    const Volume& ground_;
    Linkage& linkage_;
    std::vector<std::unique_ptr<Region>> regions_;
    std::map<TilePos, Tile> tiles_;
    std::map<BodyId, Cover> covers_;
    std::set<TilePos> invalid_;
    std::set<TilePos> missing_;
    bool retry_missing_ = false;
};

}  // namespace unmoor::physics
