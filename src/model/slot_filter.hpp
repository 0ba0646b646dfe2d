#pragma once

#include "content/content.hpp"

namespace unmoor {

/// Which items may be put into a slot. Any may be taken out.
struct SlotFilter {
    /// Names of items, and tags such as "#fuel". An empty list accepts every item.
    std::vector<std::string> accepts;
    /// Nothing may be put in.
    bool is_output = false;

    bool lets_in(const Content& content, ItemId item) const;

    bool operator==(const SlotFilter&) const = default;
    UNMOOR_FIELDS(accepts, is_output)
};

/// Whether a filter could name that: an item, a tag of the content, or a tag that follows from what an item does.
bool is_filter_name(const Content& content, std::string_view name);

}  // namespace unmoor
