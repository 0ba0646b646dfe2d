#include <tuple>

#include "base/unicode.hpp"
#include "builds/formats.hpp"
#include "builds/translate.hpp"
#include "content/json.hpp"

// Items, sign text and the final states of markers, in each of the forms that they have had.

namespace unmoor {
namespace {

constexpr size_t max_kept_items = 256;
constexpr size_t max_kept_lines = 4;
constexpr size_t max_line_bytes = 1024;
constexpr size_t max_device_bytes = 32'768;
constexpr size_t max_track_bytes = 1024;

/// NBT writes a character beyond the first plane as two halves of three bytes each.
std::string as_utf8(std::string_view written) {
    std::string plain;
    for (size_t at = 0; at < written.size(); ++at) {
        const auto byte = [&](size_t ahead) { return unsigned{static_cast<u8>(written[at + ahead])}; };
        if (at + 6 > written.size() || byte(0) != 0xed || byte(1) >> 4U != 0xa || byte(3) != 0xed) {
            plain += written[at];
            continue;
        }
        const char32_t code =
            0x10000 + ((byte(1) & 15U) << 16U | (byte(2) & 63U) << 10U | (byte(4) & 15U) << 6U | (byte(5) & 63U));
        plain += encode_utf8({&code, 1});
        at += 5;
    }
    return plain;
}

std::string words_in(const Json& component) {
    if (const auto* plain = component.as<std::string>()) return *plain;
    std::string words;
    if (const auto* list = component.as<Json::Array>()) {
        for (const Json& each : *list) words += words_in(each);
    } else if (const auto* members = component.as<Json::Object>()) {
        for (const char* key : {"text", "extra"}) {
            if (const auto found = members->find(key); found != members->end()) words += words_in(found->second);
        }
    }
    return words;
}

/// A line is plain text, JSON, or the same tree in NBT.
std::string words_in(const Nbt& component, bool may_be_json) {
    if (component.type() == Nbt::Type::string) {
        std::string words = as_utf8(component.string());
        if (!may_be_json || words.empty()) return words;
        if (words == "null") return {};
        const Result<Json> json = std::string_view("{[\"").find(words[0]) != std::string_view::npos
                                      ? Json::parse(words)
                                      : Result<Json>(Error());
        return json ? words_in(*json) : words;
    }
    std::string words;
    std::string extra;
    std::ignore = component.for_each([&](std::string_view key, const Nbt& each) -> Result<> {
        std::string& part = key == "extra" ? extra : words;
        if ((key.empty() || key == "text" || key == "extra") && part.size() < max_line_bytes) {
            part += words_in(each, false);
        }
        return {};
    });
    return words + extra;
}

/// Returns a line of a sign without its colour codes.
std::string line_of(const Nbt& component) {
    constexpr std::string_view code = "§";
    std::string line = words_in(component, true).substr(0, max_line_bytes);
    for (size_t at = line.find(code); at != std::string::npos; at = line.find(code)) line.erase(at, code.size() + 1);
    return line;
}

/// The front of a sign, or its back if that is blank.
std::vector<std::string> read_lines(const Nbt& entity) {
    std::vector<std::string> lines;
    const auto is_blank = [&] {
        while (!lines.empty() && lines.back().empty()) lines.pop_back();
        return lines.empty();
    };
    for (const char* side : {"front_text", "back_text"}) {
        std::ignore = entity[side]["messages"].for_each([&](std::string_view /*unnamed*/, const Nbt& line) -> Result<> {
            if (lines.size() < max_kept_lines) lines.push_back(line_of(line));
            return {};
        });
        if (!is_blank()) return lines;
    }
    for (const char* key : {"Text1", "Text2", "Text3", "Text4"}) lines.push_back(line_of(entity[key]));
    return is_blank() ? std::vector<std::string>() : lines;
}

BuildItem read_item(const Nbt& item) {
    const auto first_of = [](std::initializer_list<Nbt> places, i64 fallback) {
        const Nbt* found = std::ranges::find_if(places, [](const Nbt& place) { return place.integer().has_value(); });
        return static_cast<int>(std::clamp<i64>(found == places.end() ? fallback : *found->integer(), -1, 0xffff));
    };
    const Nbt id = item["id"];
    return {first_of({item["Slot"]}, -1), id.integer() ? text("{}", *id.integer()) : std::string(id.string()),
            first_of({item["count"], item["Count"]}, 1),
            first_of({item["components"]["minecraft:damage"], item["tag"]["Damage"], item["Damage"]}, 0)};
}

Result<> read_final_state(std::string_view state, Build& build, u16& entry, MarkerEntries& markers) {
    // The block entity of the state may follow it.
    state = state.substr(0, state.find('{'));
    const std::string_view name = source_name(state);
    const std::string_view properties = state.substr(name.size());
    const std::string description = text("{}[final_state={}{}", source_name(build.palette[entry]), name,
                                         properties.size() > 2 ? text(",{}", properties.substr(1)) : "]");
    if (!markers.contains(description)) {
        UNMOOR_LET(added, add_to_palette(build, description));
        markers[description] = added;
    }
    entry = markers[description];
    return {};
}

}  // namespace

Result<> read_block_entity(const Nbt& entity, const std::array<i64, 3>& at, Build& build, MarkerEntries& markers) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!entity || at[axis] < 0 || at[axis] >= build.size[axis]) return {};
    }
    const Cell cell = Cell{} + Int3(at[0], at[1], at[2]);
    if (u16& entry = build.cells[build.index(cell)];
        entry != Build::unlisted && is_jigsaw_name(source_name(build.palette[entry]))) {
        const std::string_view state = entity["final_state"].string();
        return state.empty() ? Result<>() : read_final_state(state, build, entry, markers);
    }
    BuildBlockEntity keeper{cell, {}, read_lines(entity)};
    UNMOOR_TRY(entity["Items"].for_each([&](std::string_view /*unnamed*/, const Nbt& written) -> Result<> {
        if (keeper.items.size() == max_kept_items) return {};
        BuildItem item = read_item(written);
        if (item.count > 0 && !item.name.empty()) keeper.items.push_back(std::move(item));
        return {};
    }));
    const ByteSpan device = entity["unmoor:device"].bytes();
    if (device.size() > max_device_bytes) return fail("one of its devices has more than {} bytes", max_device_bytes);
    keeper.device.assign(device.begin(), device.end());
    if (const ByteSpan track = entity["unmoor:track"].bytes(); track.size() <= max_track_bytes) {
        keeper.track.assign(track.begin(), track.end());
    }
    if (keeper.items.empty() && keeper.lines.empty() && keeper.device.empty() && keeper.track.empty()) return {};
    if (build.block_entities.size() == build_limits.max_block_entities) {
        return fail("more than {} of its blocks hold items or words", build_limits.max_block_entities);
    }
    build.block_entities.push_back(std::move(keeper));
    return {};
}

Result<> read_block_entities(const Nbt& entities, Build& build, Int3 origin) {
    MarkerEntries markers;
    return entities.for_each([&](std::string_view /*unnamed*/, const Nbt& entity) -> Result<> {
        const auto along = [&](const char* axis) { return entity[axis].integer().value_or(INT32_MIN); };
        std::array<i64, 3> at = entity["Pos"].triple().value_or(std::array{along("x"), along("y"), along("z")});
        for (int axis = 0; axis < 3; ++axis) at[axis] = std::clamp<i64>(at[axis], INT32_MIN, INT32_MAX) + origin[axis];
        return read_block_entity(entity["Data"].type() == Nbt::Type::compound ? entity["Data"] : entity, at, build,
                                 markers);
    });
}

}  // namespace unmoor
