#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace unmoor {

/// The table in `data/import/numbers.json`, which maps the numeric ids and old names of blocks and items to today's
/// names.
class OldNumbers {
public:
    static Result<OldNumbers> load();

    /// Returns a description such as "oak_stairs[facing=east,half=top]" for a block's number and data value.
    std::optional<std::string> block(int number, int data) const;
    /// Returns the number of the block with that old name.
    std::optional<int> block_named(std::string_view old_name) const;
    /// Returns today's name for an item that is given by its number or its old name.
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
