#pragma once

#include "ui/layout.hpp"

namespace unmoor {

/// Creative mode's list of every item, with a search.
class Catalogue {
public:
    /// `take` is given the item that is chosen: by a click, or by Enter the one that fits the search best.
    layout::Element build(const Content& content, Layout& state, const std::function<void(ItemId)>& take);

private:
    std::string search_;
    /// The search that `matches_` was found for.
    std::optional<std::string> matched_;
    std::vector<ItemId> matches_;
};

}  // namespace unmoor
