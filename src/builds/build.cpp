#include "builds/build.hpp"

#include "builds/formats.hpp"
#include "builds/gzip.hpp"

namespace unmoor {
namespace {

Result<Build> read_unpacked(ByteSpan bytes) {
    if (bytes.empty()) return fail("it is empty");
    if (as_text(bytes).starts_with("MTSM")) return read_luanti(bytes);
    if (as_text(bytes).starts_with("VOX ")) return read_vox(bytes);
    if (bytes[0] != raw(Nbt::Type::compound)) {
        return fail(
            "it is not a Sponge schematic, an MCEdit or Litematica one, a structure, a Luanti schematic or a "
            "MagicaVoxel model");
    }

    UNMOOR_LET(root, Nbt::parse(bytes, build_limits.max_depth));
    const Nbt nested = root["Schematic"];
    const Nbt schematic = nested ? nested : root;
    if (root["Regions"]) return read_litematic(root);
    if (schematic["Blocks"].type() == Nbt::Type::bytes) return read_mcedit(schematic);
    if (schematic["Width"]) return read_sponge(schematic);
    if (root["size"]) return read_structure(root);
    return fail("it is NBT, but not a schematic or a structure");
}

}  // namespace

Result<> check_build_size(i64 x, i64 y, i64 z) {
    if (x <= 0 || y <= 0 || z <= 0) return fail("its size, {} x {} x {}, holds no cell", x, y, z);
    const i64 limit = build_limits.max_cells;
    if (x > limit || y > limit || z > limit || x * y > limit || x * y * z > limit) {
        return fail("its size, {} x {} x {}, is over the limit of {} million cells", x, y, z, limit / 1'000'000);
    }
    return {};
}

Result<Build> blank_build(std::string format, i64 x, i64 y, i64 z) {
    UNMOOR_TRY(check_build_size(x, y, z));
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
