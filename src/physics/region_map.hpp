#pragma once

#include <map>
#include <set>

#include "physics/linkage.hpp"
#include "physics/region.hpp"

namespace unmoor::physics {

/// Decides which region each body is in, and builds the ground around it. Its one rule: bodies that hold the same
/// tile or are joined, and their tiles' ground, are in the same region. Merging, parting and rebasing all follow from
/// keeping it.
class RegionMap {
public:
    RegionMap(const Volume& ground, Linkage& linkage) : ground_(ground), linkage_(linkage) {}

    /// Makes sure that a body is in a region with the ground of `needed` built, as far as that is loaded. For a large
    /// body, only the ground near its blocks is built, by the next `refresh`.
    void settle(Body& body, const TileBox& needed);
    /// Brings all that a body shares tiles or joints with into one region.
    void gather(Body& body);
    /// Moves each region that could have more contacts than it keeps, with these bodies awake, into a roomier one.
    void make_room(std::span<Body* const> awake);
    /// Makes a region again with room for twice the contacts. False if it has as much as there can be.
    bool double_contacts(size_t region_index);
    /// Takes a body out of its region, if it is in one.
    void evict(Body& body);

    /// Marks the ground in a box to be built again.
    void invalidate(const CellBox& box);
    /// Marks the ground that was not loaded when it was wanted.
    void ground_arrived() { retry_missing_ = true; }
    /// Builds what was marked, and drops the regions that have emptied.
    void refresh();

    /// The settled bodies whose bounds touch `bounds`, some perhaps twice.
    std::vector<Body*> bodies_touching(const WorldBounds& bounds) const;
    const std::vector<std::unique_ptr<Region>>& regions() const { return regions_; }

private:
    struct Tile {
        std::vector<Body*> holders;
        std::array<Collider, 2> colliders;
        Region* region = nullptr;
        std::array<JPH::BodyID, 2> handles;
        /// Blocks of a holder have come near it. Until then its ground is not built.
        bool is_wanted = false;
    };
    /// The tiles within `margin` metres of a large body's first so many bricks, at that pose, are wanted.
    struct Cover {
        Pose pose;
        double margin = 0.0;
        size_t bricks = 0;
    };

    void build(TilePos pos, Tile& tile);
    void hold(Body& body, const TileBox& tiles);
    void find_region(Body& body);
    void cover(const Body& body);
    /// All that share tiles or joints with a body, directly or not. It does not go on through the tiles of `home`,
    /// nor once it has `enough`.
    std::vector<Body*> cluster_of(Body& body, const Region* home, size_t enough = SIZE_MAX) const;
    /// The fullest of the regions that a body is in or touches; null if there is none.
    Region* fullest_around(const Body& body) const;
    Region& region_near(WorldPos center);
    /// `home` may be replaced by a larger region.
    void move_to(Region* home, std::span<Body* const> movers);
    /// The region that has taken the place of this one, if it had no room for so many more bodies; or else itself.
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
