#pragma once

#include <string>
#include <vector>

// Writes build files for tests, straight from the formats' descriptions.
namespace unmoor::test::nbt {

struct Tag {
    char type;
    std::string payload;
};
using Fields = std::vector<std::pair<std::string, Tag>>;

Tag int16(int value);
Tag int32(int value);
Tag string(const std::string& value);
Tag bytes(const std::string& value);
Tag list(const std::vector<Tag>& items);
Tag triple(int x, int y, int z);
Tag compound(const Fields& fields);

std::string file(const Tag& root);
std::string gzip(const std::string& plain);

/// A version 2 Sponge schematic. `cells` are varints.
Tag sponge(int x, int y, int z, const Fields& palette, const std::string& cells);

/// An open boat of planks with a mast, 11 x 6 x 5, as a Sponge file.
std::string boat();

}  // namespace unmoor::test::nbt
