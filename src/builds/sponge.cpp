#include <unordered_map>

#include "builds/formats.hpp"

namespace unmoor {
namespace {

Result<i64> read_side(const Nbt& schematic, std::string_view name) {
    const Nbt side = schematic[name];
    if (!side.integer()) return fail("it has no {}", name);
    // Sides are unsigned, though NBT's numbers are not.
    return side.type() == Nbt::Type::int16 ? *side.integer() & 0xffff : *side.integer();
}

/// Version 1 has no data version. A flattened palette gives every property, so its grass block is told by name.
bool looks_old(const std::vector<std::string>& palette) {
    constexpr std::array old_only{"stonebrick",        "log",  "leaves", "planks", "wool", "nether_brick",
                                  "double_stone_slab", "fence"};
    return std::ranges::any_of(palette, [&](std::string_view entry) {
        if (entry.starts_with("minecraft:")) entry.remove_prefix(10);
        return entry.starts_with("grass[") ||
               std::ranges::find(old_only, entry.substr(0, entry.find('['))) != old_only.end();
    });
}

}  // namespace

Result<Build> read_sponge(const Nbt& schematic) {
    const i64 version = schematic["Version"].integer().value_or(1);
    if (version < 1 || version > 3) {
        return fail("it is a Sponge schematic of version {}, and only 1 to 3 are known", version);
    }
    UNMOOR_LET(width, read_side(schematic, "Width"));
    UNMOOR_LET(height, read_side(schematic, "Height"));
    UNMOOR_LET(length, read_side(schematic, "Length"));
    const Nbt blocks = schematic["Blocks"] ? schematic["Blocks"] : schematic;
    const Nbt data = blocks["Data"] ? blocks["Data"] : blocks["BlockData"];
    const Nbt palette = blocks["Palette"];
    if (data.type() != Nbt::Type::bytes) return fail("it has no block data");
    if (palette.type() != Nbt::Type::compound) return fail("it has no palette");
    UNMOOR_LET(build, blank_build("sponge", width, height, length));

    // The file's indices may have gaps, and its own count of them is not needed.
    std::unordered_map<i64, u16> entries;
    UNMOOR_TRY(palette.for_each([&](std::string_view name, const Nbt& index) -> Result<> {
        if (!index.integer()) return fail("its palette gives {} no index", name);
        if (build.palette.size() == Build::unlisted) {
            return fail("its palette has more than {} entries", Build::unlisted);
        }
        if (!entries.emplace(*index.integer(), static_cast<u16>(build.palette.size())).second) {
            return fail("its palette uses the index {} twice", *index.integer());
        }
        build.palette.emplace_back(name);
        return {};
    }));

    ByteReader in(data.bytes());
    auto entry = entries.end();
    for (u16& cell : build.cells) {
        const auto index = static_cast<i64>(in.get_varint());
        if (!in.ok()) {
            return fail("its block data ends after {} of {} cells", &cell - build.cells.data(), build.cells.size());
        }
        if (entry == entries.end() || entry->first != index) entry = entries.find(index);
        if (entry == entries.end()) return fail("a cell has the index {}, which is not in its palette", index);
        cell = entry->second;
    }
    const std::optional<i64> data_version = schematic["DataVersion"].integer();
    build.old_names = data_version.value_or(0) < first_flat_version && looks_old(build.palette);
    return std::move(build);
}

}  // namespace unmoor
