#pragma once

#include "base/tagged.hpp"

namespace unmoor {

/// A component of a player who holds a stress gauge: the strains in the build that they look at.
struct StressView {
    static constexpr std::string_view component_name = "stress_view";
    static constexpr bool is_shown = true;
    /// It has the blocks within `reach` cells of `origin`, and of those the nearest `max_blocks`.
    static constexpr int reach = 32;
    static constexpr size_t max_blocks = 4096;

    struct Block {
        Cell cell;
        /// A bit for each `Face` that is in the open.
        u8 faces = 0;
        /// Its load, in hundredths of what it bears.
        u8 percent = 0;
    };

    VolumeId volume{};
    Cell origin;
    /// Five bytes a block, since a server compares a shown component with the last in every tick.
    Bytes packed;

    /// The block must be within `reach`.
    void add(const Block& block) {
        const Int3 offset = block.cell - origin + reach;
        for (const int value : {offset.x, offset.y, offset.z, int{block.faces}, int{block.percent}}) {
            packed.push_back(static_cast<Bytes::value_type>(value));
        }
    }
    size_t size() const { return packed.size() / 5; }
    Block operator[](size_t index) const {
        const auto field = [&](size_t which) { return static_cast<u8>(packed[index * 5 + which]); };
        return {origin + (Int3(field(0), field(1), field(2)) - reach), field(3), field(4)};
    }

    bool is_plausible() const { return size() <= max_blocks && world_limits.grown(reach).contains(origin); }

    UNMOOR_TAGGED(1, volume, 2, origin, 3, packed)
};

}  // namespace unmoor
