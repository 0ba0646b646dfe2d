#pragma once

#include "ui/gui.hpp"

namespace unmoor {

/// Creative mode's list of every item, with a search.
class Catalogue {
public:
    /// Returns the item that was chosen: by a click, or by Enter the one that fits the search best.
    std::optional<ItemId> show(Gui& gui, const Content& content);

private:
    std::string search_;
    int first_row_ = 0;
};

}  // namespace unmoor
