#include "content/loader.hpp"

#include "content/fluid_reader.hpp"
#include "content/shape_loader.hpp"
#include "content/texture_recipe.hpp"

namespace unmoor {
namespace {

/// The lists of definitions that a file may have, with what one of each is called.
constexpr std::array<std::pair<const char*, const char*>, 8> lists{{
    {"blocks", "block"},
    {"fluids", "fluid"},
    {"fluid_effects", "fluid effect"},
    {"items", "item"},
    {"recipes", "recipe for"},
    {"smelting", "smelting of"},
    {"creatures", "creature"},
    {"projectiles", "projectile"},
}};
/// Read in passes of their own, or by the generator.
constexpr std::array other_keys{"vehicle_parts", "behaviours", "roles", "starter_kit",
                                "biomes",        "trees",      "ores",  "terrain"};
/// What `like` does not pass on: these tie one block to its own items and relatives.
constexpr std::array own_keys{"drops", "becomes", "item", "icon", "on_wall", "tags", "callbacks"};

Result<> within(std::string_view place, const Result<>& result) {
    if (result) return {};
    return fail("{}: {}", place, result.error().message);
}

/// The entry of `table` that a definition's `key` names; empty if it has no such key.
template <class Table>
Result<Json::Object> parent_of(const Json::Object& definition, const std::string& key, const Table& table) {
    const auto named = definition.find(key);
    if (named == definition.end()) return Json::Object();
    const auto* name = named->second.as<std::string>();
    const auto parent = name ? table.find(*name) : table.end();
    if (parent == table.end()) return fail("\"{}\" is {}, which is not defined", key, named->second.dump());
    return parent->second;
}

/// Gives a name the next id of its registry. Id 0 is taken.
template <class Id, class Type>
Result<> enrol(const std::string& name, std::map<std::string, Id, std::less<>>& ids, std::vector<Type>& types) {
    constexpr size_t most = std::numeric_limits<decltype(raw(Id{}))>::max();
    if (types.size() > most) return fail("there would be more than {} of its kind", most);
    if (!ids.emplace(name, static_cast<Id>(types.size())).second) return fail("is defined twice");
    types.emplace_back();
    return {};
}

template <class Id, class Type>
Result<> enrol(const std::string& name, LiveTable<Id, Type>& table) {
    if (table.size() == table.capacity) return fail("there would be more than {} of its kind", table.size() - 1);
    if (table.find(name)) return fail("is defined twice");
    table.put(static_cast<Id>(table.size()), Type{name});
    return {};
}

}  // namespace

bool is_content_name(std::string_view name) {
    return !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:") == std::string_view::npos;
}

Result<> ContentLoader::load() {
    std::vector<Json> documents;
    add_nothings();
    index_sounds();
    for (const ContentFile& file : content_.files_) {
        auto root = Json::parse(file.data);
        if (!root) return within(file.name, root.error());
        documents.push_back(*std::move(root));
    }
    UNMOOR_TRY(read_documents(documents, &ContentLoader::declare_vehicle_parts));
    UNMOOR_TRY(read_documents(documents, &ContentLoader::declare_behaviours));
    for (size_t i = 0; i < documents.size(); ++i) {
        Members members(documents[i]);
        for (const auto& [list, noun] : lists) members.array(list);
        for (const char* key : other_keys) members.any(key);
        UNMOOR_TRY(within(content_.files_[i].name, read_tables(members)));
        UNMOOR_TRY(within(content_.files_[i].name, members.finish()));
    }
    for (size_t i = 0; i < documents.size(); ++i) {
        Members members(documents[i]);
        for (const auto& [list, noun] : lists) UNMOOR_TRY(gather(content_.files_[i].name, list, members.array(list)));
    }
    UNMOOR_TRY(read_all("blocks", &ContentLoader::read_block));
    UNMOOR_TRY(read_all("fluid_effects", &ContentLoader::read_effect));
    UNMOOR_TRY(read_all("fluids", &ContentLoader::read_fluid));
    UNMOOR_TRY(read_all("items", &ContentLoader::read_item));
    UNMOOR_TRY(read_all("recipes", &ContentLoader::read_recipe));
    UNMOOR_TRY(read_all("smelting", &ContentLoader::read_smelting));
    UNMOOR_TRY(settle_recipes());
    UNMOOR_TRY(read_all("creatures", &ContentLoader::read_creature));
    UNMOOR_TRY(read_all("projectiles", &ContentLoader::read_projectile));
    const Json blank = Json::Object{{"texture", "plain #ffffff"}};
    Members blank_members(blank);
    content_.blank_texture_ = need_texture(blank_members, "texture");
    UNMOOR_TRY(blank_members.fault());
    index_pictures();
    for (size_t i = 0; i < documents.size(); ++i) {
        Members members(documents[i]);
        const Ingredient kit = read_ingredient(members.any("starter_kit"), members, "starter_kit");
        UNMOOR_TRY(within(content_.files_[i].name, members.fault()));
        content_.starter_kit_.insert(content_.starter_kit_.end(), kit.begin(), kit.end());
    }
    UNMOOR_TRY(read_documents(documents, &ContentLoader::declare_roles));
    return read_documents(documents, &ContentLoader::set_roles);
}

Result<> ContentLoader::read_documents(const std::vector<Json>& documents, Result<> (ContentLoader::*read)(Members&)) {
    for (size_t i = 0; i < documents.size(); ++i) {
        Members members(documents[i]);
        UNMOOR_TRY(within(content_.files_[i].name, (this->*read)(members)));
    }
    return {};
}

/// Id 0 of each registry: air, no fluid, no item, and the dropped item. Lit TNT follows that.
void ContentLoader::add_nothings() {
    Shape& shape = content_.shapes_["none"];
    shape = {.name = "none", .states = {Geometry{}}};
    const auto& air = content_.blocks_.emplace_back(
        std::make_unique<BlockType>(BlockType{.name = "air", .shape = &shape, .density = 0, .replaceable = true}));
    content_.states_.push_back({air.get(), shape.states.data()});
    content_.optics_.emplace_back();
    content_.block_ids_["air"] = BlockId::air;

    content_.items_.emplace_back();
    content_.creatures_.push_back(
        {.name = "item", .role = EntityRole::item, .width = 0.25, .height = 0.25, .health = 5.0});
    content_.creature_ids_["item"] = EntityKind::item;
    content_.creatures_.push_back({.name = "tnt", .role = EntityRole::tnt, .width = 0.96, .height = 0.96});
    content_.creature_ids_["tnt"] = EntityKind::tnt;
}

Result<> ContentLoader::read_tables(Members& document) {
    for (const auto& [name, definition] : document.object("shapes")) {
        auto shape = load_shape(name, definition, content_);
        if (!shape) return within("shape " + name, shape.error());
        if (!content_.shapes_.emplace(name, *std::move(shape)).second) return fail("shape {} is defined twice", name);
    }
    for (const auto& [name, rows] : document.object("sprites")) {
        const auto sprite = Sprite::read(rows);
        if (!sprite) return within("sprite " + name, sprite.error());
        if (pattern_named(name) || !content_.sprites_.emplace(name, *sprite).second) {
            return fail("sprite {} has the name of a pattern or of another sprite", name);
        }
    }
    for (const auto& [name, digits] : document.object("pictures")) {
        auto picture = Bitmap::from_text(digits);
        if (!picture) return within("picture " + name, picture.error());
        if (!content_.pictures_.emplace(name, *std::move(picture)).second) {
            return fail("picture {} is defined twice", name);
        }
    }
    for (const auto& [name, fault] : document.object("picture_faults")) {
        if (!fault.as<std::string>()) return fail("the fault of picture {} must be text", name);
        picture_faults_[name] = *fault.as<std::string>();
    }
    for (const auto& [name, defaults] : document.object("materials")) {
        if (!defaults.as<Json::Object>()) return fail("material {} must be an object", name);
        const auto [known, added] = materials_.emplace(name, *defaults.as<Json::Object>());
        if (!added && Json(known->second).dump() != defaults.dump()) {
            return fail("material {0} is defined twice; a new one needs a name of its own, as in \"mod:{0}\"", name);
        }
    }
    return add_families(document.object("families"), families_);
}

Result<> ContentLoader::gather(const std::string& file, const std::string& list, const Json::Array& definitions) {
    const char* noun = std::ranges::find(lists, list, [](const auto& each) { return each.first; })->second;
    int number = 0;
    for (const Json& written : definitions) {
        const std::string position = text("{}: entry {} of \"{}\"", file, ++number, list);
        const Result<Json::Array> definitions_made = expanded(written, families_);
        if (!definitions_made) return within(position, definitions_made.error());
        for (const Json& each : *definitions_made) {
            Entry entry{position, "", *each.as<Json::Object>()};
            const auto title = entry.definition.find(entry.definition.contains("makes") ? "makes" : "name");
            if (title != entry.definition.end() && title->second.as<std::string>()) {
                entry.name = *title->second.as<std::string>();
                entry.place = text("{}: {} \"{}\"", file, noun, entry.name);
            }
            const std::string place = entry.place;
            UNMOOR_TRY(within(place, gather_one(list, std::move(entry))));
        }
    }
    return {};
}

Result<> ContentLoader::gather_one(const std::string& list, Entry entry) {
    Json::Object& definition = entry.definition;
    if (list != "recipes" && list != "smelting") {
        if (!definition.contains("name")) return fail("\"name\" is missing");
        if (!is_content_name(entry.name)) return fail("\"name\" may hold only a-z, 0-9, _ and :");
        UNMOOR_LET(like, parent_of(definition, "like", named_[list]));
        for (const char* key : own_keys) like.erase(key);
        definition.merge(like);
        UNMOOR_LET(material, parent_of(definition, "material", materials_));
        definition.merge(material);
        definition.erase("like");
        definition.erase("name");
        named_[list][entry.name] = definition;
    }
    // A null takes back what was inherited.
    std::erase_if(definition, [](const auto& member) { return member.second.is_null(); });
    if (named_.contains(list)) UNMOOR_TRY(declare(list, entry));
    definition.erase("tags");
    entries_[list].push_back(std::move(entry));
    return {};
}

Result<> ContentLoader::declare(const std::string& list, const Entry& entry) {
    if (list == "fluids") return enrol(entry.name, content_.fluids());
    if (list == "fluid_effects") return enrol(entry.name, content_.fluid_effects());
    if (list == "creatures" || list == "projectiles") {
        return enrol(entry.name, content_.creature_ids_, content_.creatures_);
    }
    if (list == "blocks") UNMOOR_TRY(enrol(entry.name, content_.block_ids_, content_.blocks_));
    if (list == "items" || !entry.definition.contains("item")) {
        UNMOOR_TRY(enrol(entry.name, content_.item_ids_, content_.items_));
    }
    const Json whole = entry.definition;
    Members members(whole);
    for (const std::string& tag : members.strings("tags")) tags_[tag].push_back(entry.name);
    return members.fault();
}

Result<> ContentLoader::read_all(const std::string& list, void (ContentLoader::*read)(const Entry&, Members&)) {
    for (const Entry& entry : entries_[list]) {
        const Json whole = entry.definition;
        Members members(whole);
        (this->*read)(entry, members);
        UNMOOR_TRY(within(entry.place, members.finish()));
    }
    return {};
}

void ContentLoader::read_fluid(const Entry& entry, Members& members) {
    const FluidNames names{content_, [&](std::string_view name) { return content_.find_fluid(name); },
                           [&](std::string_view name) { return content_.fluid_effects().find(name); },
                           [&](Members& owner, std::string_view key) { return need_texture(owner, key); }};
    FluidType type = read_fluid_type(entry.name, members, names);
    type.built_in = true;
    content_.fluids().put(*content_.find_fluid(entry.name), std::move(type));
}

void ContentLoader::read_effect(const Entry& entry, Members& members) {
    content_.fluid_effects().put(*content_.fluid_effects().find(entry.name), read_fluid_effect(entry.name, members));
}

Result<std::shared_ptr<const Content>> Content::load(std::vector<ContentFile> files) {
    auto content = std::make_shared<Content>();
    for (ContentFile& file : files) (file.is_media ? content->media_ : content->files_).push_back(std::move(file));
    UNMOOR_TRY(ContentLoader(*content).load());
    return std::shared_ptr<const Content>(std::move(content));
}

}  // namespace unmoor
