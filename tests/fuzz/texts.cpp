#include "content/json.hpp"
#include "fuzz/targets.hpp"
#include "fuzz/yard.hpp"
#include "net/address.hpp"
#include "sandbox/pattern_cost.hpp"
#include "script/mod_folder.hpp"
#include "server/player_list.hpp"
#include "server/server_settings.hpp"
#include "systems/places/site_rules.hpp"
#include "terrain/generator.hpp"
#include "ui/settings.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

const fs::path& folder_with(const char* file, std::string_view contents) {
    static const Scratch folder;
    folder.write(file, contents);
    return folder.path();
}

/// What has been read must be written and read again without a fault or a change.
bool settings_survive(std::string_view json) {
    const auto is_key = [](const std::string& name) { return !name.empty() && name.size() < 12; };
    Settings first;
    Settings second;
    const auto faults = parse_settings(json, is_key, first);
    UNMOOR_ASSERT(parse_settings(write_settings(first), is_key, second));
    UNMOOR_ASSERT(first.view_distance() == second.view_distance() && first.fov == second.fov);
    return faults && faults->empty();
}

bool site_rules_serve(std::string_view json) {
    static const auto generator = ok(Generator::create("terrain", 1, content()));
    const Result<Json> where = Json::parse(json);
    const Result<SiteRules> rules = where ? read_site_rules(*where, 12, std::nullopt) : where.error();
    if (rules) find_site_place(*generator, *rules, {-1, 0, 2}, 1, [] { return Cell(); });
    return !!rules;
}

struct TextParser {
    const char* sample;
    bool (*accepts)(std::string_view);
};

constexpr TextParser text_parsers[]{
    {"\xef\xbb\xbf{\"fov\": 80, // wide\n\"vsync\": false, \"key_jump\": \"Tab\", \"x\": [1, {\"y\": null}]}",
     settings_survive},
    {R"({"bind": "::1", "port": 1, "password": "é", "allow_list": true, "backup_minutes": 1.5, "player_limit": 2})",
     [](std::string_view json) { return !!ServerSettings::read(folder_with(ServerSettings::file_name, json)); }},
    {R"({"web": true, "web_address": "https://a.example/", "web_proxy": "::1", "web_certificate": "a", "web_key": "b"})",
     [](std::string_view json) { return !!ServerSettings::read(folder_with(ServerSettings::file_name, json)); }},
    {R"({"ann": {"key": "00", "operator": true, "allowed": true}, "bob": {"ban": "why"}})",
     [](std::string_view json) { return !!PlayerList::read(folder_with(PlayerList::file_name, json)); }},
    {R"({"name": "a", "version": "1", "depends": ["b"], "after": ["c"], "description": "d", "authors": ["e"]})",
     [](std::string_view json) { return !!read_mod_folder(folder_with("mod.json", json)); }},
    {R"({"mods": ["crate", "../b"]})",
     [](std::string_view json) { return !!read_mod_choice(folder_with("mods.json", json)); }},
    {R"({"on": "shore", "biomes": ["beach"], "depth": [1, 9], "height": 2, "slope": 3, "spacing": 200, "tries": 2})",
     site_rules_serve},
    {"[::1]:27460", [](std::string_view written) { return !!net::Address::parse(written); }},
    {"oak_stairs[facing=east,waterlogged=true]", [](std::string_view name) { return !!content().parse(name); }},
    {"^(%a+)%s*[^%]a-z]-%b()%f[%w]%1.?$",
     [](std::string_view pattern) { return lua::cost_of({"ab (c)ab ab", pattern, 0, true}, 10'000) <= 10'000; }},
};

std::vector<Bytes> text_seeds() {
    std::vector<Bytes> seeds;
    for (const TextParser& parser : text_parsers) seeds.push_back(tagged(seeds.size(), bytes_of(parser.sample)));
    return seeds;
}

bool parse_text(ByteSpan input) {
    return !input.empty() && text_parsers[input[0] % std::size(text_parsers)].accepts(as_text(input.subspan(1)));
}

std::vector<Bytes> content_seeds() {
    std::vector<Bytes> seeds;
    for (const char* mod : {"crate", "mirewood"}) {
        const ModFiles files = ok(read_mod_files(ok(read_mod_folder(data_folder() / "mods" / mod))));
        // That block is defined by the mod's Lua.
        for (const ContentFile& file : files.content) {
            seeds.push_back(bytes_of(replace_all(file.data, "mirewood:sapling", "oak_sapling")));
        }
    }
    seeds.push_back(bytes_of(R"({"blocks": [{"for": "woods", "name": "m:{wood}", "like": "furnace", "light": [1, 2, 3],
        "variants": [{"when": {"lit": "true"}, "texture": "grain #102030 + splat #ffffff"}], "tags": ["t"],
        "drops": [{"item": "coal", "count": 1, "up_to": 3, "chance": 0.5}]}],
        "recipes": [{"makes": "coal", "rows": ["X ", " X"], "key": {"X": "#t"}}]})"));
    seeds.push_back(bytes_of(R"({"pictures": {"m:a.png": "2:ff0000ff0000ffff"},
        "items": [{"name": "m:i", "texture": "m:a.png 2.5fps blend"}]})"));
    seeds.push_back(bytes_of(
        R"({"items": [{"name": "m:i", "like": "iron_axe"}], "creatures": [{"name": "m:c", "like": "sheep"}]})"));
    seeds.push_back(bytes_of(R"({"remove": {"blocks": ["oak_log"], "items": ["coal"], "recipes": [{"takes": "stick"}]},
        "override": {"blocks": [{"name": "#sand", "material": "glass", "tags": null}], "ores": [{"name": "iron"}]},
        "loot": [{"name": "m:a", "rolls": [1, 3], "entries": ["coal", {"item": "bow", "wear": [0, 1], "weight": 2}]},
                 {"name": "m:b", "always": [{"loot": "m:a", "count": 2, "chance": 0.5}]}]})"));
    return seeds;
}

bool load_content(ByteSpan input) {
    // Loading takes far longer than finding that a text is no JSON.
    if (!Json::parse(as_text(input))) return false;
    const auto loaded = load_base_content({{"mod.json", std::string(as_text(input))}});
    return loaded && Generator::create("terrain", 1, **loaded);
}

std::vector<Bytes> command_seeds() {
    std::vector<Bytes> seeds;
    for (const char* line : {"help spawn",
                             "spawn stone 2 ~ ~3 ~ float ghost",
                             "physicify 0 -1 3",
                             "assemble -3 0 2 -2 0 2 trim",
                             "moor 1",
                             "drag on",
                             "vehicle crane 6 1 6 east",
                             "link hinge",
                             "rope 0 5 0 3 5 0",
                             "bridge 0 5 3 6 5 3",
                             "explode 3 1 1 1",
                             "blast fiery 2 5 0 5",
                             "weather storm 20",
                             "lightning 4 0 4",
                             "fluid lava_source 8 5 0 5 6 0 6",
                             "gravity 3.5",
                             "clear all",
                             "stats",
                             "locate wreck 0 0 0",
                             "structure wreck east 4 0 4",
                             "list 1",
                             "teleport 1",
                             "rule max_creatures 5",
                             "time 13.5",
                             "give stone 65",
                             "claim 8",
                             "share bob",
                             "pause",
                             "resume"}) {
        seeds.push_back(bytes_of(line));
    }
    return seeds;
}

/// There is no server to command, which would have files to write.
bool obey(ByteSpan input) {
    Server& yard = shared_yard();
    World& world = yard.world();
    const Caller caller{world, input.size() % 4 == 3 ? nullptr : world.find_player("ann")};
    complete_command(caller, as_text(input));
    if (!run_command(caller, as_text(input))) return false;
    ok(yard.tick());
    return true;
}

}  // namespace

FuzzTarget settings_target() {
    return {"settings", text_seeds, parse_text};
}

FuzzTarget content_target() {
    return {"content", content_seeds, load_content};
}

FuzzTarget commands_target() {
    return {"commands", command_seeds, obey};
}

}  // namespace unmoor::test
