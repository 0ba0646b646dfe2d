#include "builds/build.hpp"

#include "builds/formats.hpp"
#include "builds/gzip.hpp"

namespace unmoor {
namespace {

Result<Build> read_unpacked(ByteSpan bytes) {
    if (bytes.empty()) return fail("it is empty");
    if (as_text(bytes).starts_with("MTSM")) return fail("it is a Luanti schematic, which this version cannot read");
    if (as_text(bytes).starts_with("VOX ")) return fail("it is a MagicaVoxel model, which this version cannot read");
    if (bytes[0] != raw(Nbt::Type::compound)) {
        return fail("it is not a Sponge schematic (.schem) or a structure (.nbt)");
    }

    UNMOOR_LET(root, Nbt::parse(bytes, build_limits.max_depth));
    const Nbt schematic = root["Schematic"] ? root["Schematic"] : root;
    if (root["Regions"]) return fail("it is a Litematica schematic, which this version cannot read");
    if (schematic["Blocks"].type() == Nbt::Type::bytes) {
        return fail("it is an MCEdit schematic, which this version cannot read");
    }
    if (schematic["Width"]) return read_sponge(schematic);
    if (root["size"]) return read_structure(root);
    return fail("it is NBT, but not a Sponge schematic or a structure");
}

}  // namespace

Result<Build> blank_build(std::string format, i64 x, i64 y, i64 z) {
    if (x <= 0 || y <= 0 || z <= 0) return fail("its size, {} x {} x {}, holds no cell", x, y, z);
    const i64 limit = build_limits.max_cells;
    if (x > limit || y > limit || z > limit || x * y > limit || x * y * z > limit) {
        return fail("its size, {} x {} x {}, is over the limit of {} million cells", x, y, z, limit / 1'000'000);
    }
    Build build{std::move(format), Int3(x, y, z)};
    build.cells.assign(x * y * z, Build::unlisted);
    return build;
}

Result<Build> read_build(ByteSpan bytes) {
    if (!is_gzip(bytes)) return read_unpacked(bytes);
    UNMOOR_LET(unpacked, gunzip(bytes, build_limits.max_bytes));
    return read_unpacked(unpacked);
}

Result<Build> read_build_file(const fs::path& path) {
    UNMOOR_LET(bytes, read_file(path, build_limits.max_bytes));
    auto build = read_build(bytes);
    if (!build) return fail("{}: {}", path.string(), build.error().message);
    return build;
}

}  // namespace unmoor
