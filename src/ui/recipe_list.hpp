#pragma once

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// Every recipe, with those that can be made now first. A click lays one out in the grid.
class RecipeList {
public:
    static constexpr float width = 6 * style::slot_pitch + 2 * style::margin;

    void show(Gui& gui, Client& client, const Rect& panel);
    bool takes_typing() const { return focused_; }

private:
    /// In the order of listing.
    enum class Readiness : u8 { ready, needs_table, begun, lacking };
    struct Entry {
        Readiness readiness;
        u32 recipe;
    };

    void sort(const Content& content, const Inventory& inventory, int side);

    std::string search_;
    bool focused_ = false;
    int first_row_ = 0;
    std::vector<Entry> entries_;
    /// The inventory that `entries_` was sorted for.
    std::optional<Inventory> sorted_for_;
};

}  // namespace unmoor
