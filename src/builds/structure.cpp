#include "builds/formats.hpp"

namespace unmoor {

Result<Build> read_structure(const Nbt& root) {
    const auto size = root["size"].triple();
    if (!size) return fail("its size is not three whole numbers");
    const Nbt blocks = root["blocks"];
    if (blocks.type() != Nbt::Type::list) return fail("it has no list of blocks");

    // Several palettes are variants of one build. The first is taken.
    Nbt palette = root["palette"];
    UNMOOR_TRY(root["palettes"].for_each([&](std::string_view /*unnamed*/, const Nbt& variant) -> Result<> {
        if (!palette) palette = variant;
        return {};
    }));
    if (palette.type() != Nbt::Type::list) return fail("it has no palette");

    UNMOOR_LET(build, blank_build("structure", (*size)[0], (*size)[1], (*size)[2]));
    UNMOOR_TRY(palette.for_each([&](std::string_view /*unnamed*/, const Nbt& entry) -> Result<> {
        UNMOOR_LET(description, read_state(entry));
        UNMOOR_TRY(add_to_palette(build, std::move(description)));
        return {};
    }));
    MarkerEntries markers;
    UNMOOR_TRY(blocks.for_each([&](std::string_view /*unnamed*/, const Nbt& block) -> Result<> {
        const auto pos = block["pos"].triple();
        const auto state = block["state"].integer();
        if (!pos || !state) return fail("one of its blocks has no position or no state");
        const auto [x, y, z] = *pos;
        if (x < 0 || y < 0 || z < 0 || x >= build.size.x || y >= build.size.y || z >= build.size.z) {
            return fail("its block at {}, {}, {} lies outside its size", x, y, z);
        }
        if (*state < 0 || *state >= std::ssize(build.palette)) {
            return fail("its block at {}, {}, {} has the index {}, which is not in its palette", x, y, z, *state);
        }
        build.cells[build.index(Cell{} + Int3(x, y, z))] = static_cast<u16>(*state);
        return read_block_entity(block["nbt"], *pos, build, markers);
    }));
    build.old_names = root["DataVersion"].integer().value_or(first_flat_version) < first_flat_version;
    return std::move(build);
}

}  // namespace unmoor
