#pragma once

#include "world/world.hpp"

// What players have chosen to assemble. `BuildSearch` goes by it.
namespace unmoor {

/// A component of a block. Chalked blocks are joined only to chalked ones, and the rest only to the rest.
struct Chalked {
    static constexpr std::string_view component_name = "chalked";

    bool is_set = false;

    UNMOOR_TAGGED(1, is_set)
};

/// `data` is a block's, and may be null.
inline bool is_chalked(const BlockData* data) {
    return data && std::ranges::count(data->components, Chalked::component_name, &SavedComponent::name) > 0;
}

/// A component of the world. A search that begins in one of these boxes stays in it.
struct ChalkBoxes {
    static constexpr std::string_view component_name = "chalk_boxes";

    struct Entry {
        /// The player who drew it.
        std::string owner;
        CellBox box;

        UNMOOR_FIELDS(owner, box)
    };

    /// The oldest first.
    std::vector<Entry> all;

    bool is_plausible() const {
        return std::ranges::all_of(
            all, [](const Entry& entry) { return !entry.box.empty() && world_limits.contains(entry.box); });
    }
    UNMOOR_TAGGED(1, all)
};

/// The smallest that holds the cell. It is empty if none does.
inline CellBox chalk_box_at(const World& world, Cell cell) {
    CellBox smallest;
    for (const ChalkBoxes::Entry& entry : world.get<ChalkBoxes>().all) {
        if (entry.box.contains(cell) && (smallest.empty() || entry.box.count() <= smallest.count())) {
            smallest = entry.box;
        }
    }
    return smallest;
}

}  // namespace unmoor
