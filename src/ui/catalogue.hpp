#pragma once

#include "content/categories.hpp"
#include "ui/layout.hpp"

namespace unmoor {

/// Creative mode's list of every item, by category, with a search through all of them.
class Catalogue {
public:
    /// `take` is given the item that is chosen: by a click, or by Enter the one that fits the search best.
    layout::Element build(const Content& content, Layout& state, const std::function<void(ItemId)>& take,
                          const KeyLabels& keys);
    /// Whether the player has typed in the search, or clicked it.
    bool is_searching() const { return is_searching_; }

private:
    layout::Element category_buttons();

    /// The first has every item.
    std::vector<Category> categories_;
    size_t chosen_ = 0;
    std::string search_;
    bool is_searching_ = false;
    /// The search that `matches_` was found for.
    std::optional<std::string> matched_;
    std::vector<ItemId> matches_;
};

}  // namespace unmoor
