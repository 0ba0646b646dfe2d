#include "content/loader.hpp"

#include "content/categories.hpp"
#include "content/fluid_reader.hpp"
#include "content/loot.hpp"
#include "content/shape_loader.hpp"
#include "content/texture_recipe.hpp"

namespace unmoor {
namespace {

/// Read in passes of their own, or by the generator.
constexpr std::array other_keys{"vehicle_parts", "behaviours", "roles",  "starter_kit",
                                "terrain",       "override",   "remove", "categories"};

Result<> within(std::string_view place, const Result<>& result) {
    if (result) return {};
    return fail("{}: {}", place, result.error().message);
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
        for (const DefinitionList& list : definition_lists) members.any(list.key);
        for (const char* key : other_keys) members.any(key);
        UNMOOR_TRY(within(content_.files_[i].name, read_tables(members)));
        UNMOOR_TRY(within(content_.files_[i].name, members.finish()));
    }
    for (size_t i = 0; i < documents.size(); ++i) UNMOOR_TRY(book_.add_entries(content_.files_[i].name, documents[i]));
    for (const DefinitionBook::Entry& entry : book_.entries()) UNMOOR_TRY(within(entry.place, gather(entry)));
    UNMOOR_TRY(read_all("blocks", &ContentLoader::read_block));
    UNMOOR_TRY(read_all("fluid_effects", &ContentLoader::read_effect));
    UNMOOR_TRY(read_all("fluids", &ContentLoader::read_fluid));
    UNMOOR_TRY(read_all("items", &ContentLoader::read_item));
    UNMOOR_TRY(read_all("recipes", &ContentLoader::read_recipe));
    UNMOOR_TRY(read_all("smelting", &ContentLoader::read_smelting));
    UNMOOR_TRY(settle_recipes());
    UNMOOR_TRY(read_all("creatures", &ContentLoader::read_creature));
    UNMOOR_TRY(read_all("projectiles", &ContentLoader::read_projectile));
    UNMOOR_TRY(LootTables::read(book_, content_));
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
    content_.tagged_names_ = tags_;
    if (const auto categories = read_categories(content_); !categories) return categories.error();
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
    return book_.add_tables(document);
}

Result<> ContentLoader::gather(const DefinitionBook::Entry& written) {
    const std::string list(written.list->key);
    if (list == "loot") return {};
    Entry entry{written.place, written.name, written.definition()};
    if (list == "blocks" || list == "items") {
        // What is removed keeps its tags, so that a tag which nothing has any longer is no error.
        const Json tags =
            Json::Object{{"tags", entry.definition.contains("tags") ? entry.definition.at("tags") : Json::Array()}};
        Members members(tags);
        const bool is_replaced = written.is_removed && book_.find(list, entry.name);
        for (const std::string& tag : members.strings("tags")) {
            std::vector<std::string>& names = tags_[tag];
            if (!is_replaced) names.push_back(entry.name);
        }
        UNMOOR_TRY(members.fault());
    }
    if (written.is_removed || book_.is_impossible(written)) return {};
    if (written.list->has_names()) UNMOOR_TRY(declare(list, entry));
    entry.definition.erase("tags");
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
    return {};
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
