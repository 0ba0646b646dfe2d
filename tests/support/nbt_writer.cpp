#include "support/nbt_writer.hpp"

#include <libdeflate.h>

namespace unmoor::test::nbt {
namespace {

std::string big_endian(size_t value, int size) {
    std::string out;
    for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) out += static_cast<char>(value >> shift);
    return out;
}

}  // namespace

Tag int16(int value) {
    return {2, big_endian(value, 2)};
}

Tag int32(int value) {
    return {3, big_endian(value, 4)};
}

Tag string(const std::string& value) {
    return {8, big_endian(value.size(), 2) + value};
}

Tag bytes(const std::string& value) {
    return {7, big_endian(value.size(), 4) + value};
}

Tag list(const std::vector<Tag>& items) {
    Tag tag{9, (items.empty() ? '\0' : items[0].type) + big_endian(items.size(), 4)};
    for (const Tag& item : items) tag.payload += item.payload;
    return tag;
}

Tag triple(int x, int y, int z) {
    return list({int32(x), int32(y), int32(z)});
}

Tag compound(const Fields& fields) {
    Tag tag{10, ""};
    for (const auto& [name, value] : fields) tag.payload += value.type + string(name).payload + value.payload;
    tag.payload += '\0';
    return tag;
}

std::string file(const Tag& root) {
    return root.type + string("").payload + root.payload;
}

std::string gzip(const std::string& plain) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
    std::string packed(libdeflate_gzip_compress_bound(compressor, plain.size()), '\0');
    packed.resize(libdeflate_gzip_compress(compressor, plain.data(), plain.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    return packed;
}

Tag sponge(int x, int y, int z, const Fields& palette, const std::string& cells) {
    return compound({{"Version", int32(2)},
                     {"DataVersion", int32(3000)},
                     {"Width", int16(x)},
                     {"Height", int16(y)},
                     {"Length", int16(z)},
                     {"Palette", compound(palette)},
                     {"BlockData", bytes(cells)}});
}

std::string boat() {
    std::string cells;
    for (int y = 0; y < 6; ++y) {
        for (int z = 0; z < 5; ++z) {
            for (int x = 0; x < 11; ++x) {
                const bool rim = x == 0 || x == 10 || z == 0 || z == 4;
                cells += y < 2 || (y < 4 && rim) || (x == 3 && z == 1) ? '\1' : '\0';
            }
        }
    }
    return gzip(file(sponge(11, 6, 5, {{"minecraft:air", int32(0)}, {"minecraft:oak_planks", int32(1)}}, cells)));
}

}  // namespace unmoor::test::nbt
