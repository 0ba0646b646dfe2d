#include "script/api_places.hpp"
#include "script/happening.hpp"
#include "script/mod_folder.hpp"

// Content that a script defines.
namespace unmoor::lua {
namespace {

constexpr int max_nesting = 16;

/// `room` is in bytes. A table may hold another many times over, so its own size says nothing.
Json json_within(const Value& value, int depth, i64& room) {
    room -= 32 + (value.is_string() ? std::ssize(value.string()) : 0);
    if (room < 0) throw ScriptError(text("a definition may be at most {} MB", max_mod_bytes >> 20U));
    if (value.is_string()) return value.string();
    if (value.is_boolean()) return value.boolean();
    if (!value.is_table()) return value.number();
    if (depth == max_nesting) throw ScriptError(text("a definition may nest at most {} tables deep", max_nesting));
    Json::Array items;
    value.for_each_item([&](const Value& item) { items.push_back(json_within(item, depth + 1, room)); });
    if (!items.empty()) return items;
    Json::Object fields;
    value.for_each_field([&](const std::string& key, const Value& field) {
        room -= std::ssize(key);
        if (depth > 0 && field.is_function()) throw ScriptError(text("there is no callback \"{}\" here", key));
        if (!field.is_function()) fields[key] = json_within(field, depth + 1, room);
    });
    return fields.empty() && depth > 0 ? Json(items) : Json(fields);
}

Json::Object fields_of(const Value& definition) {
    const Json json = json_of(definition);
    if (!json.as<Json::Object>()) definition.reject("a table of fields");
    return *json.as<Json::Object>();
}

struct OwnCallback {
    std::string_view key;
    Happening::What what;
    /// What the content must say for it to be called; null for nothing.
    const char* needs;
};

/// Adds an entry to one of the lists of a content file, or to its overrides. Its functions must be among `known`.
void write_entry(Call& call, const std::string& list, const std::string& name, const Value& definition,
                 Json::Object entry, bool is_override, std::span<const OwnCallback> known) {
    SceneState& scene = scene_of(call);
    if (!name.empty()) entry["name"] = name;
    entry.merge(fields_of(definition));
    std::vector<std::pair<Happening::What, Callback>> callbacks;
    Json::Array behaviours;
    definition.for_each_field([&](const std::string& key, const Value& value) {
        if (!value.is_function() || keep_thrust_callback(scene, list, name, key, value)) return;
        const auto found = std::ranges::find(known, key, &OwnCallback::key);
        if (found == known.end()) throw ScriptError(text("there is no callback \"{}\"", key));
        callbacks.emplace_back(found->what, scene.lua.keep(value));
        if (found->what == Happening::What::item_used) entry["use"] = "scripted";
        if (found->what == Happening::What::item_swung) entry["scripted_attack"] = true;
    });
    for (const OwnCallback& each : known) {
        if (each.needs && definition[std::string(each.key).c_str()].is_function()) behaviours.emplace_back(each.needs);
    }
    if (!behaviours.empty()) entry["callbacks"] = behaviours;
    if (!callbacks.empty() && name.starts_with('#')) {
        throw ScriptError("callbacks go with one name, and not with a tag");
    }
    const Json::Object lists{{list, Json::Array{Json(entry)}}};
    add_content(call, is_override ? Json::Object{{"override", lists}} : lists);
    for (const auto& [what, callback] : callbacks) scene.dispatcher.own_callbacks[{what, name}] = callback;
}

int register_entry(Call& call, const char* list) {
    add_entry(call, list, name_to_register(call), call.arg(2, "definition"), {}, false);
    return 0;
}

std::span<const OwnCallback> block_callbacks() {
    using enum Happening::What;
    static constexpr OwnCallback known[]{
        {"on_use", block_used, "scripted_use"},
        {"on_place", block_placed, nullptr},
        {"on_break", block_broken, nullptr},
        {"on_load", block_loaded, nullptr},
        {"on_change", block_changed, "scripted_change"},
        {"on_tick", scheduled_tick, "scripted_change"},
        {"on_random_tick", random_tick, "scripted_growth"},
    };
    return known;
}

std::span<const OwnCallback> item_callbacks() {
    static constexpr OwnCallback known[]{{"on_use", Happening::What::item_used, nullptr},
                                         {"on_attack", Happening::What::item_swung, nullptr}};
    return known;
}

/// With no list, the argument is a whole content file.
int register_nameless(Call& call, const char* list) {
    check_no_world(call);
    const Value definition = call.arg(1, "definition");
    const Json::Object fields = fields_of(definition);
    definition.for_each_field([](const std::string& key, const Value& value) {
        if (value.is_function()) throw ScriptError(text("there is no callback \"{}\" here", key));
    });
    add_content(call, list ? Json::Object{{list, Json::Array{Json(fields)}}} : fields);
    return 0;
}

}  // namespace

void add_entry(Call& call, std::string_view list, const std::string& name, const Value& definition, Json::Object extra,
               bool is_override) {
    const std::span<const OwnCallback> known = list == "blocks"  ? block_callbacks()
                                               : list == "items" ? item_callbacks()
                                                                 : std::span<const OwnCallback>();
    write_entry(call, std::string(list), name, definition, std::move(extra), is_override, known);
}

Json json_of(const Value& value) {
    auto room = static_cast<i64>(max_mod_bytes);
    return json_within(value, 0, room);
}

const Content& content_of(SceneState& scene) {
    if (!scene.content) scene.content = must(load_base_content(scene.extra_content));
    return *scene.content;
}

void add_content(const Call& call, const Json& document) {
    SceneState& scene = scene_of(call);
    if (scene.loading) {
        ContentFile file{place_of(call.state()), document.dump()};
        admit_registration(call, file.data.size());
        scene.extra_content.push_back(std::move(file));
        scene.content.reset();
        return;
    }
    std::vector<ContentFile> files = scene.extra_content;
    files.push_back({"its definition", document.dump()});
    scene.content = must(load_base_content(files));
    scene.extra_content = std::move(files);
}

std::span<const Function> registering_functions() {
    static constexpr Function functions[]{
        {"register_block", [](Call& call) { return register_entry(call, "blocks"); }},
        {"register_item", [](Call& call) { return register_entry(call, "items"); }},
        {"register_fluid", [](Call& call) { return register_entry(call, "fluids"); }},
        {"register_creature", [](Call& call) { return register_entry(call, "creatures"); }},
        {"register_projectile", [](Call& call) { return register_entry(call, "projectiles"); }},
        {"register_ore", [](Call& call) { return register_entry(call, "ores"); }},
        {"register_biome", [](Call& call) { return register_entry(call, "biomes"); }},
        {"register_tree", [](Call& call) { return register_entry(call, "trees"); }},
        {"register_recipe", [](Call& call) { return register_nameless(call, "recipes"); }},
        {"register_smelting", [](Call& call) { return register_nameless(call, "smelting"); }},
        {"register_content", [](Call& call) { return register_nameless(call, nullptr); }},
        {"register_group_kind", register_group_kind},
    };
    return functions;
}

}  // namespace unmoor::lua
