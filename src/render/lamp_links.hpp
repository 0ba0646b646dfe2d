#pragma once

#include "client/replica.hpp"
#include "mesh/tile.hpp"

namespace unmoor {

/// Tracks which tiles are reached by the lamps of other volumes, and when that has changed enough to mesh them again.
/// See `mesh/foreign_light.hpp`.
class LampLinks {
public:
    /// Records the lamps that a tile's latest mesh found. An empty list forgets the tile.
    void set_lamps(const TileKey& tile, std::vector<Lamp> lamps);
    const std::map<TileKey, std::vector<Lamp>>& lamps() const { return lamps_; }
    void world_changed(const CellBox& box);
    /// Returns the tiles whose emitters have changed. Groups further from the eye than `range` are ignored.
    std::vector<TileKey> update(const Replica& replica, WorldPos eye, double range);
    /// Returns snapshots of the emitters that are needed to mesh `box` of a tile.
    std::vector<Emitter> emitters_of(const Replica& replica, const TileKey& tile, const CellBox& box) const;

private:
    /// The pose of an emitter within a receiver, as of its last move that was large enough to matter.
    struct Pair {
        Pose pose;
        /// Changes whenever the emitter's cells do.
        u64 revision = 0;
        /// If the emitter is the world, the box in which a change to it matters.
        CellBox watched;
    };
    struct Link {
        VolumeId emitter{};
        Pose pose;
        u64 revision = 0;
        std::vector<Lamp> lamps;

        bool operator==(const Link&) const = default;
    };
    using Pairs = std::map<std::pair<VolumeId, VolumeId>, Pair>;
    using Links = std::map<TileKey, std::vector<Link>>;

    /// Returns the lamps of a volume within a box of its grid.
    std::vector<Lamp> lamps_in(VolumeId volume, const CellBox& box) const;
    void link(const Replica& replica, NamedVolume emitter, NamedVolume receiver, WorldPos eye, const Pairs& earlier);

    std::map<TileKey, std::vector<Lamp>> lamps_;
    /// Keyed by emitter and receiver.
    Pairs pairs_;
    Links links_;
};

}  // namespace unmoor
