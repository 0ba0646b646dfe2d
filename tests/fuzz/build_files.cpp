#include "builds/gzip.hpp"
#include "fuzz/targets.hpp"
#include "fuzz/yard.hpp"
#include "game/systems.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/capture.hpp"
#include "systems/blueprints/placement.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

/// Unpacked, or nearly every change would only break the checksum.
std::vector<Bytes> build_seeds() {
    World& world = shared_yard().world();
    std::vector<Bytes> files{ok(export_capture(ok(capture_box(world, {{-9, -1, -9}, {4, 2, 3}})), content()))};
    std::error_code absent;
    std::set<fs::path> real;
    for (const fs::directory_entry& entry : fs::directory_iterator(shared("builds"), absent)) real.insert(entry.path());
    for (const fs::path& path : real) files.push_back(bytes_of(contents_of(path)));
    std::vector<Bytes> seeds{files.front()};
    for (const Bytes& file : files) {
        Bytes plain = is_gzip(file) ? ok(gunzip(file, build_limits.max_bytes)) : file;
        if (plain.size() <= 65'536 && read_build(plain)) seeds.push_back(std::move(plain));
    }
    return seeds;
}

bool place_build(ByteSpan input) {
    const Result<Build> read = read_build(input);
    if (!read || read->cells.size() > 20'000) return static_cast<bool>(read);
    const Result<Blueprint> blueprint = make_blueprint(*read, content(), base_registry());
    if (!blueprint) return false;
    const PasteOrder order{.corner = {20.0, 0.0, 0.0}, .turn = {1, true}, .as_group = input.size() % 2 == 0};
    Result<Placement> placement = plan_placement(*blueprint, order, content());
    if (!placement || read->parts.empty()) return true;
    World& world = shared_yard().world();
    if (const Result<Pasted> pasted = carry_out(world, *std::move(placement))) {
        step(world, 2);
        remove_pasted_groups(world, *pasted);
    }
    return true;
}

}  // namespace

FuzzTarget build_files_target() {
    return {"build_files", build_seeds, place_build};
}

}  // namespace unmoor::test
