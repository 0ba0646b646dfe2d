#pragma once

#include "client/client.hpp"
#include "ui/layout.hpp"

namespace unmoor {

/// Every recipe, with those that can be made now first. A click lays one out in the grid.
class RecipeList {
public:
    layout::Element build(const Gui& gui, Client& client, Layout& state);

private:
    /// In the order of listing.
    enum class Readiness : u8 { ready, needs_table, begun, lacking };
    struct Entry {
        Readiness readiness;
        u32 recipe;
    };

    void sort(const Content& content, const Inventory& inventory, int side);
    static void show_entry(Gui& gui, const Client& client, const Entry& entry, const Rect& rect);

    std::string search_;
    std::vector<Entry> entries_;
    /// The inventory that `entries_` was sorted for.
    std::optional<Inventory> sorted_for_;
};

}  // namespace unmoor
