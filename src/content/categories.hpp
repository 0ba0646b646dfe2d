#pragma once

#include "content/content.hpp"

namespace unmoor {

/// A part of the creative catalogue.
struct Category {
    std::string name;
    /// What players read, in English.
    std::string title;
    /// None if the content has no item by the name that it gives.
    ItemId icon{};
    std::vector<ItemId> items;
};

/// The `categories` of the content's files, in order. An item is in at most one: see `docs/content.md`.
Result<std::vector<Category>> read_categories(const Content& content);

}  // namespace unmoor
