#include "builds/formats.hpp"
#include "builds/numbers.hpp"

namespace unmoor {
namespace {

constexpr int mcedit_ids = 4096;

/// The names that the file itself gives to its numbers.
Result<std::map<int, std::string>> read_mapping(const Nbt& schematic) {
    std::map<int, std::string> names;
    UNMOOR_TRY(schematic["SchematicaMapping"].for_each([&](std::string_view name, const Nbt& number) -> Result<> {
        if (const i64 id = number.integer().value_or(-1); id >= 0 && id < mcedit_ids) {
            names[static_cast<int>(id)] = name;
        }
        return {};
    }));
    return names;
}

std::string describe_number(int id, int data, const std::map<int, std::string>& mapping, const OldNumbers& numbers) {
    constexpr std::string_view prefix = "minecraft:";
    if (const auto named = mapping.find(id); named != mapping.end()) {
        const std::string_view name = named->second;
        const std::optional<int> usual = numbers.block_named(name.substr(name.starts_with(prefix) ? prefix.size() : 0));
        if (!usual) return named->second;
        id = *usual;
    }
    const std::optional<std::string> known = numbers.block(id, data);
    return known ? text("{}{}", prefix, *known) : text("legacy:{}", id);
}

/// The bits of each id above its lowest eight. Writers disagree on how to pack them.
class HighBits {
public:
    explicit HighBits(const Nbt& schematic)
        : nibbles_(schematic["AddBlocks"].bytes()), bytes_(schematic["Add"].bytes()) {
        // Schematica and MCEdit, which these members give away, put the even cell in the high nibble.
        for (const char* key : {"SchematicaMapping", "Icon", "Biomes", "TileTicks", "BlockIDs"}) {
            if (schematic[key]) high_cell_ = 0;
        }
        if (schematic["WEOriginX"] || schematic["WEOffsetX"]) high_cell_ = 1;
    }

    int operator[](size_t cell) const {
        if (cell / 2 < nibbles_.size()) return nibbles_[cell / 2] >> (cell % 2 == high_cell_ ? 4 : 0) & 15;
        return cell < bytes_.size() ? bytes_[cell] & 15 : 0;
    }

private:
    ByteSpan nibbles_;
    /// The first versions of Schematica gave each cell a byte.
    ByteSpan bytes_;
    /// Which cell of each pair has the high nibble. In WorldEdit's files it is the odd one.
    size_t high_cell_ = 1;
};

}  // namespace

Result<Build> read_mcedit(const Nbt& schematic) {
    UNMOOR_LET(size, read_sides(schematic));
    const ByteSpan low = schematic["Blocks"].bytes();
    const ByteSpan data = schematic["Data"].bytes();
    const HighBits high(schematic);
    const size_t count = static_cast<size_t>(size.x) * size.y * size.z;
    if (low.size() < count) return fail("its block data ends after {} of {} cells", low.size(), count);
    if (data.size() < count) return fail("its data values end after {} of {} cells", data.size(), count);
    UNMOOR_LET(numbers, OldNumbers::load());
    UNMOOR_LET(mapping, read_mapping(schematic));
    UNMOOR_LET(build, blank_build("mcedit", size.x, size.y, size.z));

    std::vector<u16> entries(size_t{mcedit_ids} * 16, Build::unlisted);
    for (size_t at = 0; at < count; ++at) {
        const int id = low[at] | high[at] << 8;
        u16& entry = entries[id * 16 + (data[at] & 15)];
        if (entry == Build::unlisted) {
            UNMOOR_LET(added, add_to_palette(build, describe_number(id, data[at] & 15, mapping, numbers)));
            entry = added;
        }
        build.cells[at] = entry;
    }
    UNMOOR_TRY(read_block_entities(schematic["TileEntities"], build));
    return std::move(build);
}

}  // namespace unmoor
