#include "fuzz/targets.hpp"
#include "script/mod_zip.hpp"
#include "support/zip_writer.hpp"

namespace unmoor::test {
namespace {

std::vector<Bytes> mod_zip_seeds() {
    const std::string manifest = R"({"name": "a", "depends": ["b"]})";
    return {bytes_of(zip_of({{"mod.json", manifest}, {"init.lua", "print(1)"}})),
            bytes_of(zip_of({{"a-main/", "", 040755}, {"a-main/./mod.json", manifest}, {"__MACOSX/._a", "x"}})),
            bytes_of(zip_of({{R"(p\a\mod.json)", manifest, 0}, {R"(p\b\mod.json)", R"({"name": "b"})", 0}}))};
}

/// No path of a zip that is accepted may leave the folder that it is unpacked in.
bool read_zip_of_mods(ByteSpan input) {
    const Result<std::vector<PackedMod>> mods = read_mod_zip(input);
    if (!mods) return false;
    for (const PackedMod& mod : *mods) {
        for (const auto& [path, contents] : mod.files) {
            const std::string unpacked = (fs::path("/mods") / mod.manifest.name / path).lexically_normal().string();
            UNMOOR_ASSERT(unpacked == text("/mods/{}/{}", mod.manifest.name, path));
        }
    }
    return true;
}

}  // namespace

FuzzTarget mod_zips_target() {
    return {"mod_zips", mod_zip_seeds, read_zip_of_mods};
}

}  // namespace unmoor::test
