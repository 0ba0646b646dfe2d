#include "script/api.hpp"

// Content that a scene defines.
namespace unmoor::lua {
namespace {

constexpr int max_nesting = 16;

}  // namespace

Json json_of(const Value& value, int depth) {
    if (value.is_string()) return value.string();
    if (value.is_boolean()) return value.boolean();
    if (!value.is_table()) return value.number();
    if (depth == max_nesting) throw ScriptError(text("a definition may nest at most {} tables deep", max_nesting));
    Json::Array items;
    value.for_each_item([&](const Value& item) { items.push_back(json_of(item, depth + 1)); });
    if (!items.empty()) return items;
    Json::Object fields;
    value.for_each_field([&](const std::string& key, const Value& field) { fields[key] = json_of(field, depth + 1); });
    return fields.empty() && depth > 0 ? Json(items) : Json(fields);
}

const Content& content_of(SceneState& scene) {
    if (!scene.content) scene.content = must(load_base_content());
    return *scene.content;
}

void add_content(SceneState& scene, const Json& document) {
    std::vector<ContentFile> files = scene.extra_content;
    files.push_back({"its definition", document.dump()});
    scene.content = must(load_base_content(files));
    scene.extra_content = std::move(files);
}

}  // namespace unmoor::lua
