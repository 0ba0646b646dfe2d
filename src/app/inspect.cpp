#include "app/inspect.hpp"

#include <cstdio>

#include "app/serving.hpp"
#include "builds/translate.hpp"
#include "content/json.hpp"

namespace unmoor {
namespace {

struct Description {
    i64 blocks = 0;
    std::map<std::string, i64> names;
    std::map<std::string, std::string> stand_ins;
    std::vector<std::string> probed;
};

/// What its format calls a cell that is left alone.
std::string_view unlisted_name(const Build& build) {
    return build.format == "vox" ? "0" : build.format == "mts" ? "ignore" : "minecraft:structure_void";
}

Result<Description> describe(const Build& build, const InspectCommand& command) {
    UNMOOR_LET(content, load_game_content());
    UNMOOR_LET(tables, ImportNames::load());
    Description description{.stand_ins = tables.translate(build, *content).stand_ins};

    std::vector<i64> counts(size_t{Build::unlisted} + 1);
    for (const u16 entry : build.cells) ++counts[entry];
    for (size_t entry = 0; entry < build.palette.size(); ++entry) {
        const std::string_view name = source_name(build.palette[entry]);
        if (counts[entry] == 0 || is_air_name(name) || name == unlisted_name(build)) continue;
        description.names[std::string(name)] += counts[entry];
        description.blocks += counts[entry];
    }
    for (const Cell cell : command.probes) {
        if (!build.box().contains(cell)) {
            return fail("{},{},{} is outside {}, which is {} x {} x {}", cell.x, cell.y, cell.z, command.file.string(),
                        build.size.x, build.size.y, build.size.z);
        }
        const u16 entry = build.cells[build.index(cell)];
        description.probed.emplace_back(entry == Build::unlisted ? unlisted_name(build)
                                                                 : source_name(build.palette[entry]));
    }
    return description;
}

std::string as_json(const Build& build, const Description& description) {
    const auto number = [](i64 value) { return Json(static_cast<double>(value)); };
    Json::Object names;
    for (const auto& [name, count] : description.names) names[name] = number(count);
    const Json::Object whole{
        {"format", build.format},
        {"size", Json::Array{number(build.size.x), number(build.size.y), number(build.size.z)}},
        {"blocks", number(description.blocks)},
        {"names", names},
        {"stand_ins", Json::Object(description.stand_ins.begin(), description.stand_ins.end())},
        {"at", Json::Array(description.probed.begin(), description.probed.end())},
    };
    return Json(whole).dump() + '\n';
}

std::string as_table(const Build& build, const Description& description, const InspectCommand& command) {
    std::string table = text("format: {}\nsize:   {} x {} x {}\nblocks: {}\n", build.format, build.size.x, build.size.y,
                             build.size.z, description.blocks);
    if (!build.parts.empty()) table += text("parts:  {}\njoints: {}\n", build.parts.size(), build.joints.size());
    std::vector<std::pair<std::string, i64>> names(description.names.begin(), description.names.end());
    std::ranges::stable_sort(names, std::greater(), [](const auto& entry) { return entry.second; });
    for (const auto& [name, count] : names) {
        const auto stand_in = description.stand_ins.find(name);
        table += text("{:>9}  {}{}\n", count, printable(name),
                      stand_in == description.stand_ins.end() ? "" : "  (stand-in: " + stand_in->second + ")");
    }
    for (size_t i = 0; i < command.probes.size(); ++i) {
        const Cell cell = command.probes[i];
        table += text("at {},{},{}: {}\n", cell.x, cell.y, cell.z, printable(description.probed[i]));
    }
    return table;
}

}  // namespace

Result<> inspect(const InspectCommand& command) {
    UNMOOR_LET(build, read_build_file(command.file));
    UNMOOR_LET(description, describe(build, command));
    const std::string output = command.json ? as_json(build, description) : as_table(build, description, command);
    if (std::fputs(output.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        return fail("standard output cannot be written");
    }
    return {};
}

}  // namespace unmoor
