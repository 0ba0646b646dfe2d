#pragma once

#include "client/replica.hpp"
#include "mesh/tile.hpp"

namespace unmoor {

/// Knows which tiles are reached by the lamps of other volumes, and when that has changed enough to mesh them again.
class LampLinks {
public:
    /// As its latest mesh found them. None forgets the tile.
    void set_lamps(const TileKey& tile, std::vector<Lamp> lamps);
    void world_changed(const CellBox& box);
    /// Returns the tiles whose guests have changed. Groups further from the eye than `range` take no part.
    std::vector<TileKey> update(const Replica& replica, WorldPos eye, double range);
    /// For meshing that box of a tile.
    std::vector<Guest> guests_of(const Replica& replica, const TileKey& tile, const CellBox& box) const;

private:
    /// Where a guest lay in a host, when that last made a difference.
    struct Pair {
        Pose pose;
        /// Of the guest.
        u64 revision = 0;
        /// Where a change to the world, as the guest, would matter.
        CellBox watched;
    };
    struct Link {
        VolumeId guest{};
        Pose pose;
        u64 revision = 0;
        std::vector<Lamp> lamps;

        bool operator==(const Link&) const = default;
    };
    using Pairs = std::map<std::pair<VolumeId, VolumeId>, Pair>;
    using Links = std::map<TileKey, std::vector<Link>>;

    /// The lamps of a volume within a box of its grid.
    std::vector<Lamp> lamps_in(VolumeId volume, const CellBox& box) const;
    void link(const Replica& replica, NamedVolume guest, NamedVolume host, WorldPos eye, const Pairs& earlier);

    std::map<TileKey, std::vector<Lamp>> lamps_;
    /// By guest and host.
    Pairs pairs_;
    Links links_;
};

}  // namespace unmoor
