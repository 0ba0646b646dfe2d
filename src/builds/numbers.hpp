#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace unmoor {

/// The table of `data/import/numbers.json`: what stood for blocks and items before they had today's names.
class OldNumbers {
public:
    static Result<OldNumbers> load();

    /// As in "oak_stairs[facing=east,half=top]", for a block's number and its data value.
    std::optional<std::string> block(int number, int data) const;
    /// The number of the block that had a name at the time.
    std::optional<int> block_named(std::string_view old_name) const;
    /// The later name of an item that is given by its number or its name at the time.
    std::optional<std::string> item(std::string_view old_name, int variety) const;

private:
    struct Entry {
        std::string old_name;
        std::vector<std::string> names;
        std::vector<std::string> properties;
    };
    std::map<int, Entry> entries_;
};

}  // namespace unmoor
