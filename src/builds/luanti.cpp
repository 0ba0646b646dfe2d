#include <unordered_map>

#include "builds/formats.hpp"
#include "builds/gzip.hpp"

namespace unmoor {
namespace {

unsigned read_short(ByteReader& in) {
    const unsigned high = in.get<u8>();
    return high << 8U | in.get<u8>();
}

}  // namespace

Result<Build> read_luanti(ByteSpan bytes) {
    ByteReader in(bytes.subspan(4));
    const unsigned version = read_short(in);
    if (in.ok() && (version < 1 || version > 4)) {
        return fail("it is a Luanti schematic of version {}, and only 1 to 4 are known", version);
    }
    Int3 size(0);
    for (int axis = 0; axis < 3; ++axis) size[axis] = static_cast<int>(read_short(in));
    // The probability of each slice. A build is wanted whole, so they are passed over.
    if (version >= 3) in.take(size.y);
    std::vector<std::string_view> names(read_short(in));
    for (std::string_view& name : names) name = as_text(in.take(read_short(in)));
    if (!in.ok()) return fail("it is a Luanti schematic that is cut off");
    UNMOOR_TRY(check_build_size(size.x, size.y, size.z));
    const size_t count = static_cast<size_t>(size.x) * size.y * size.z;
    UNMOOR_LET(nodes, unpack_zlib(in.take(in.remaining()), 4 * count));
    UNMOOR_LET(build, blank_build("mts", size.x, size.y, size.z));

    std::unordered_map<u32, u16> entries;
    for (const Cell cell : build.box()) {
        const size_t at = (static_cast<size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
        const u32 id = u32{nodes[2 * at]} << 8U | nodes[2 * at + 1];
        if (id >= names.size()) return fail("a cell has the index {}, which is not in its palette", id);
        const bool never = version > 1 && (nodes[2 * count + at] & (version == 4 ? 0x7fU : 0xffU)) == 0;
        const u32 param2 = nodes[3 * count + at];
        const auto [entry, is_new] = entries.try_emplace(id << 9U | param2 << 1U | (never ? 1U : 0U), Build::unlisted);
        if (is_new && names[id] != "ignore") {
            UNMOOR_LET(added,
                       add_to_palette(build, text("{}[param2={}{}]", names[id], param2, never ? ",placed=false" : "")));
            entry->second = added;
        }
        build.cells[build.index(cell)] = entry->second;
    }
    return std::move(build);
}

}  // namespace unmoor
