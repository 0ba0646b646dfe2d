#include <bit>
#include <map>

#include "builds/formats.hpp"
#include "builds/translate.hpp"

namespace unmoor {
namespace {

struct Region {
    Nbt nbt;
    CellBox box;
};

Result<CellBox> region_box(const Nbt& region) {
    CellBox box;
    for (int axis = 0; axis < 3; ++axis) {
        const char* key = std::array{"x", "y", "z"}[axis];
        const std::optional<i64> position = region["Position"][key].integer();
        const std::optional<i64> size = region["Size"][key].integer();
        if (!position || !size || *size == 0) return fail("it has no position or no size");
        constexpr i64 furthest = 500'000'000;
        if (std::min(*position, *size) < -furthest || std::max(*position, *size) > furthest) {
            return fail("it is over the limit of {} million cells", build_limits.max_cells / 1'000'000);
        }
        box.min[axis] = static_cast<i32>(*size < 0 ? *position + *size + 1 : *position);
        box.max[axis] = static_cast<i32>(box.min[axis] + std::abs(*size) - 1);
    }
    UNMOOR_TRY(check_build_size(box.size().x, box.size().y, box.size().z));
    return box;
}

/// For each entry of a region's palette, its index in the build's.
Result<std::vector<u16>> merge_palette(const Nbt& palette, Build& build, std::map<std::string, u16>& known) {
    std::vector<u16> entries;
    UNMOOR_TRY(palette.for_each([&](std::string_view /*unnamed*/, const Nbt& entry) -> Result<> {
        if (entries.size() == Build::unlisted) return fail("its palette has more than {} entries", Build::unlisted);
        UNMOOR_LET(description, read_state(entry));
        if (!known.contains(description)) {
            UNMOOR_LET(added, add_to_palette(build, description));
            known[description] = added;
        }
        entries.push_back(known[description]);
        return {};
    }));
    if (entries.empty()) return fail("it has no palette");
    return entries;
}

/// `region.box` is in the build's cells. Where regions overlap, air never replaces a block.
Result<> read_region(const Region& region, Build& build, std::map<std::string, u16>& known) {
    UNMOOR_LET(entries, merge_palette(region.nbt["BlockStatePalette"], build, known));
    std::vector<bool> is_air(entries.size());
    for (size_t index = 0; index < entries.size(); ++index) {
        is_air[index] = is_air_name(source_name(build.palette[entries[index]]));
    }
    const size_t bits = std::max<size_t>(2, std::bit_width(entries.size() - 1));
    const ByteSpan longs = region.nbt["BlockStates"].int64s();
    if (const auto given = static_cast<i64>(longs.size() * 8 / bits); given < region.box.count()) {
        return fail("its block data ends after {} of {} cells", given, region.box.count());
    }
    // The bits run from the low end of each long, whose bytes are stored from the high end.
    size_t next_byte = 0;
    u32 held = 0;
    size_t held_bits = 0;
    for (const Cell cell : region.box) {
        for (; held_bits < bits; held_bits += 8) held |= u32{longs[next_byte++ ^ 7U]} << held_bits;
        const u32 index = held & ((1U << bits) - 1);
        held >>= bits;
        held_bits -= bits;
        if (index >= entries.size()) return fail("a cell has the index {}, which is not in its palette", index);
        u16& entry = build.cells[build.index(cell)];
        if (entry == Build::unlisted || !is_air[index]) entry = entries[index];
    }
    return read_block_entities(region.nbt["TileEntities"], build, region.box.min - Cell{});
}

}  // namespace

Result<Build> read_litematic(const Nbt& root) {
    const i64 version = root["Version"].integer().value_or(0);
    if (version < 4 || version > 7) {
        return fail("it is a Litematica schematic of version {}, and only 4 to 7 are known", version);
    }
    std::vector<std::pair<std::string, Region>> regions;
    CellBox all;
    i64 cells = 0;
    UNMOOR_TRY(root["Regions"].for_each([&](std::string_view name, const Nbt& region) -> Result<> {
        const Result<CellBox> box = region_box(region);
        if (!box) return fail("region \"{}\": {}", printable(name), box.error().message);
        if (regions.size() == Build::unlisted) return fail("it has more than {} regions", Build::unlisted);
        regions.emplace_back(printable(name), Region{region, *box});
        all = all.joined(*box);
        // Regions may overlap, and each is read whole.
        cells += box->count();
        if (cells > 2 * build_limits.max_cells) {
            return fail("its regions together are over the limit of {} million cells",
                        build_limits.max_cells / 500'000);
        }
        return {};
    }));
    if (regions.empty()) return fail("it has no region");
    UNMOOR_LET(build, blank_build("litematic", all.size().x, all.size().y, all.size().z));
    std::map<std::string, u16> known;
    for (auto& [name, region] : regions) {
        region.box = {Cell{} + (region.box.min - all.min), Cell{} + (region.box.max - all.min)};
        if (const Result<> read = read_region(region, build, known); !read) {
            return fail("region \"{}\": {}", name, read.error().message);
        }
    }
    const i64 data_version = root["MinecraftDataVersion"].integer().value_or(0);
    build.old_names = data_version > 0 ? data_version < first_flat_version : version == 4 || looks_old(build.palette);
    return std::move(build);
}

}  // namespace unmoor
