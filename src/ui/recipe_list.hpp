#pragma once

#include "client/client.hpp"
#include "ui/layout.hpp"

namespace unmoor {

/// Every recipe: first those that the HUD suggests, and then those that can be made now. A click lays one out in the
/// grid.
class RecipeList {
public:
    layout::Element build(const Gui& gui, Client& client, Layout& state);

private:
    /// In the order of listing.
    enum class Readiness : u8 { ready, needs_table, begun, lacking };
    struct Entry {
        /// Only the item's description has what is searched for.
        bool is_by_description;
        bool is_suggested;
        Readiness readiness;
        u32 recipe;
    };

    void sort(const Content& content, const Inventory& inventory, int side);
    static void show_entry(Gui& gui, const Client& client, const Entry& entry, const Rect& rect);

    std::string search_;
    std::vector<Entry> entries_;
    /// The inventory that `entries_` was sorted for.
    std::optional<Inventory> sorted_for_;
    /// The names of the items that were suggested then.
    std::vector<std::string> suggested_;
};

}  // namespace unmoor
