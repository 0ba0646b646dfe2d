#include <unordered_map>

#include "builds/formats.hpp"
#include "builds/gzip.hpp"

namespace unmoor {

Result<Build> read_sponge_blocks(const Nbt& schematic, const Nbt& cells) {
    UNMOOR_LET(size, read_sides(schematic));
    const Nbt data = cells["Data"] ? cells["Data"] : cells["BlockData"];
    const Nbt palette = cells["Palette"];
    if (data.type() != Nbt::Type::bytes) return fail("it has no block data");
    if (palette.type() != Nbt::Type::compound) return fail("it has no palette");
    const i64 wanted = i64{size.x} * size.y * size.z;
    if (const i64 given = std::ranges::count_if(data.bytes(), [](u8 byte) { return byte < 0x80; }); given < wanted) {
        return fail("its block data ends after {} of {} cells", given, wanted);
    }
    UNMOOR_LET(build, blank_build("sponge", size.x, size.y, size.z));

    // The file's indices may have gaps, and its own count of them is not needed.
    std::unordered_map<i64, u16> entries;
    UNMOOR_TRY(palette.for_each([&](std::string_view name, const Nbt& index) -> Result<> {
        if (!index.integer()) return fail("its palette gives {} no index", printable(name));
        UNMOOR_LET(added, add_to_palette(build, std::string(name)));
        if (!entries.emplace(*index.integer(), added).second) {
            return fail("its palette uses the index {} twice", *index.integer());
        }
        return {};
    }));

    ByteReader in(data.bytes());
    auto entry = entries.end();
    for (u16& cell : build.cells) {
        const auto index = static_cast<i64>(in.get_varint());
        if (!in.ok()) return fail("its block data is damaged at cell {}", &cell - build.cells.data());
        if (entry == entries.end() || entry->first != index) entry = entries.find(index);
        if (entry == entries.end()) return fail("a cell has the index {}, which is not in its palette", index);
        cell = entry->second;
    }
    const Nbt blocks = schematic["Blocks"] ? schematic["Blocks"] : schematic;
    UNMOOR_TRY(read_block_entities(blocks["BlockEntities"] ? blocks["BlockEntities"] : blocks["TileEntities"], build));
    return std::move(build);
}

Result<Build> read_sponge(const Nbt& schematic) {
    const i64 version = schematic["Version"].integer().value_or(1);
    if (version < 1 || version > 3) {
        return fail("it is a Sponge schematic of version {}, and only 1 to 3 are known", version);
    }
    const Nbt blocks = schematic["Blocks"] ? schematic["Blocks"] : schematic;
    Nbt extras = schematic["Metadata"]["Unmoor"];
    if (const i64 ours = extras["Version"].integer().value_or(extras_version); ours != extras_version) {
        return fail("its extras are of version {}, and only {} is known", ours, extras_version);
    }
    // Another program may have changed the cells and kept the metadata.
    if (extras && extras["Checksum"].integer() != checksum_of(blocks["Data"].bytes())) extras = {};
    UNMOOR_LET(build, read_sponge_blocks(schematic, extras["Exact"] ? extras["Exact"] : blocks));
    const std::optional<i64> data_version = schematic["DataVersion"].integer();
    build.old_names = data_version.value_or(0) < first_flat_version && looks_old(build.palette);
    UNMOOR_TRY(read_machine(extras, build));
    return std::move(build);
}

}  // namespace unmoor
