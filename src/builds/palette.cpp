#include "builds/formats.hpp"

// What the readers of named blocks share.

namespace unmoor {

Result<Int3> read_sides(const Nbt& schematic) {
    std::array<i64, 3> sides{};
    size_t axis = 0;
    for (const char* name : {"Width", "Height", "Length"}) {
        const Nbt side = schematic[name];
        if (!side.integer()) return fail("it has no {}", name);
        // Sides are unsigned, though NBT's numbers are not.
        sides[axis++] = side.type() == Nbt::Type::int16 ? *side.integer() & 0xffff : *side.integer();
    }
    UNMOOR_TRY(check_build_size(sides[0], sides[1], sides[2]));
    return Int3(sides[0], sides[1], sides[2]);
}

Result<u16> add_to_palette(Build& build, std::string description) {
    if (build.palette.size() == Build::unlisted) return fail("its palette has more than {} entries", Build::unlisted);
    if (description.size() > max_description_bytes) {
        return fail("an entry of its palette is over the limit of {} bytes", max_description_bytes);
    }
    build.palette.push_back(std::move(description));
    return static_cast<u16>(build.palette.size() - 1);
}

Result<std::string> read_state(const Nbt& entry) {
    std::string description(entry["Name"].string());
    if (description.empty()) return fail("an entry of its palette has no name");
    char separator = '[';
    UNMOOR_TRY(entry["Properties"].for_each([&](std::string_view key, const Nbt& value) -> Result<> {
        description += text("{}{}={}", std::exchange(separator, ','), key, value.string());
        return {};
    }));
    if (separator == ',') description += ']';
    return description;
}

bool looks_old(const std::vector<std::string>& palette) {
    constexpr std::array old_only{"stonebrick",        "log",  "leaves", "planks", "wool", "nether_brick",
                                  "double_stone_slab", "fence"};
    return std::ranges::any_of(palette, [&](std::string_view entry) {
        if (entry.starts_with("minecraft:")) entry.remove_prefix(10);
        return entry.starts_with("grass[") ||
               std::ranges::find(old_only, entry.substr(0, entry.find('['))) != old_only.end();
    });
}

}  // namespace unmoor
