#pragma once

#include "voxel/grid.hpp"

namespace unmoor {

/// A place at which a block bears on another volume.
struct RestingPlace {
    VolumeId volume{};
    /// The block that bears it, in that volume's grid.
    Cell cell;
    WorldPos point;
};

/// Finds what the blocks of a group rest on, a brick at a time.
class Footings {
public:
    /// A block rests on what is this near (m) under it.
    static constexpr double resting_gap = 0.08;
    /// A wheel bears on what is this near (m) under its middle: the ride height, and the travel of its spring.
    static constexpr double wheel_reach = 2.05;

    /// `others` must outlive it. The group's wheels and bogies count if it `rolls`.
    Footings(const Grid& grid, std::span<const NamedVolume> others, bool rolls);

    /// Returns false if no block of that brick can rest on anything.
    bool begin(BrickPos pos);

    /// What a block of that brick rests on. `is_own(cell)` says whether the group has a block there.
    template <class IsOwn>
    std::optional<RestingPlace> place_under(Cell cell, const BlockState& block, IsOwn is_own) const {
        if (near_.empty()) return std::nullopt;
        const PartKind part = block.type->vehicle_part;
        if (rolls_ && (part == vehicle_part::wheel || part == PartKind("bogie"))) return under_wheel(cell);
        if (!block.collides()) return std::nullopt;
        for (const Face side : undersides_) {
            if (is_own(cell + offset_of(side))) continue;
            if (std::optional<RestingPlace> place = under_side(cell, block, side)) return place;
        }
        return std::nullopt;
    }

private:
    std::optional<RestingPlace> under_side(Cell cell, const BlockState& block, Face side) const;
    std::optional<RestingPlace> under_wheel(Cell cell) const;

    Pose pose_;
    std::span<const NamedVolume> others_;
    bool rolls_;
    std::vector<Face> undersides_;
    std::vector<NamedVolume> near_;
};

}  // namespace unmoor
