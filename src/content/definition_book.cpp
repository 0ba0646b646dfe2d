#include "content/definition_book.hpp"

namespace unmoor {
namespace {

/// What `like` does not pass on: these tie one block to its own items and relatives.
constexpr std::array own_keys{"drops", "becomes",   "item",  "icon",       "on_wall",
                              "tags",  "callbacks", "title", "description"};

Result<> book_fault_at(std::string_view place, const Result<>& result) {
    if (result) return {};
    return fail("{}: {}", place, result.error().message);
}

}  // namespace

bool is_content_name(std::string_view name) {
    return !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:") == std::string_view::npos;
}

Result<const DefinitionList*> find_definition_list(std::string_view key) {
    std::string all;
    for (const DefinitionList& list : definition_lists) {
        if (list.key == key) return &list;
        all += text("{}{}", all.empty() ? "" : ", ", list.key);
    }
    return fail("there is no list \"{}\": choose one of {}", key, all);
}

Json::Object DefinitionBook::Entry::definition() const {
    Json::Object fields = written;
    std::erase_if(fields, [](const auto& member) { return member.second.is_null(); });
    return fields;
}

Result<DefinitionBook> DefinitionBook::read(std::span<const ContentFile> files, Lists kept) {
    DefinitionBook book(kept);
    std::vector<Json> documents;
    documents.reserve(files.size());
    for (const ContentFile& file : files) {
        Result<Json> root = Json::parse(file.data);
        if (!root) return fail("{}: {}", file.name, root.error().message);
        Members members(documents.emplace_back(*std::move(root)));
        UNMOOR_TRY(book_fault_at(file.name, book.add_tables(members)));
    }
    for (size_t i = 0; i < files.size(); ++i) UNMOOR_TRY(book.add_entries(files[i].name, documents[i]));
    return book;
}

Result<> DefinitionBook::add_tables(Members& document) {
    for (const auto& [name, defaults] : document.object("materials")) {
        if (!defaults.as<Json::Object>()) return fail("material {} must be an object", name);
        const auto [known, added] = materials_.emplace(name, *defaults.as<Json::Object>());
        if (!added && Json(known->second).dump() != defaults.dump()) {
            return fail("material {0} is defined twice; a new one needs a name of its own, as in \"mod:{0}\"", name);
        }
    }
    return add_families(document.object("families"), families_);
}

Result<> DefinitionBook::add_entries(const std::string& file, const Json& document) {
    Members members(document);
    UNMOOR_TRY(book_fault_at(file + ": in \"remove\"", remove_all(members.object("remove"))));
    for (const DefinitionList& list : definition_lists) {
        if (keeps(list)) UNMOOR_TRY(define(file, list, members.array(list.key)));
    }
    UNMOOR_TRY(book_fault_at(file + ": in \"override\"", override_all(file, members.object("override"))));
    return book_fault_at(file, members.fault());
}

const DefinitionBook::Entry* DefinitionBook::find(std::string_view list, std::string_view name) const {
    const std::optional<size_t> position = position_of(list, name);
    if (position && !entries_[*position].is_removed) return &entries_[*position];
    const Entry* block = list == "items" ? find("blocks", name) : nullptr;
    if (!block) return nullptr;
    const auto item = block->written.find("item");
    return item == block->written.end() || item->second.is_null() ? block : nullptr;
}

bool DefinitionBook::keeps(const DefinitionList& list) const {
    return kept_ == Lists::all || list.is_terrain == (kept_ == Lists::terrain);
}

std::optional<size_t> DefinitionBook::position_of(std::string_view list, std::string_view name) const {
    const auto names = positions_.find(list);
    if (names == positions_.end()) return std::nullopt;
    const auto found = names->second.find(name);
    return found == names->second.end() ? std::nullopt : std::optional(found->second);
}

Result<Json::Object> DefinitionBook::material_of(const Json::Object& definition) const {
    const auto written = definition.find("material");
    if (written == definition.end()) return Json::Object();
    const auto* name = written->second.as<std::string>();
    const auto material = name ? materials_.find(*name) : materials_.end();
    if (material == materials_.end()) return fail("\"material\" is {}, which is not defined", written->second.dump());
    return material->second;
}

Result<> DefinitionBook::define(const std::string& file, const DefinitionList& list, const Json::Array& definitions) {
    int number = 0;
    for (const Json& written : definitions) {
        const std::string position = text("{}: entry {} of \"{}\"", file, ++number, list.key);
        const Result<Json::Array> made = expanded(written, families_);
        if (!made) return book_fault_at(position, made.error());
        for (const Json& each : *made) {
            Entry entry{&list, position, "", *each.as<Json::Object>()};
            const auto title = entry.written.find(entry.written.contains("makes") ? "makes" : "name");
            if (title != entry.written.end() && title->second.as<std::string>()) {
                entry.name = *title->second.as<std::string>();
                entry.place = text("{}: {} \"{}\"", file, list.noun, entry.name);
            }
            const std::string place = entry.place;
            UNMOOR_TRY(book_fault_at(place, define_one(std::move(entry))));
        }
    }
    return {};
}

Result<> DefinitionBook::define_one(Entry entry) {
    Json::Object& definition = entry.written;
    const std::string_view list = entry.list->key;
    if (entry.list->has_names()) {
        if (!definition.contains("name")) return fail("\"name\" is missing");
        if (!is_content_name(entry.name)) return fail("\"name\" may hold only a-z, 0-9, _ and :");
        if (const auto like = definition.extract("like")) {
            const auto* name = like.mapped().as<std::string>();
            const std::optional<size_t> parent = name ? position_of(list, *name) : std::nullopt;
            if (!parent) return fail("\"like\" is {}, which is not defined", like.mapped().dump());
            Json::Object inherited = entries_[*parent].written;
            for (const char* key : own_keys) inherited.erase(key);
            definition.merge(inherited);
        }
        UNMOOR_LET(material, material_of(definition));
        definition.merge(material);
        definition.erase("name");
        const std::optional<size_t> earlier = position_of(list, entry.name);
        if (earlier && !entries_[*earlier].is_removed) return fail("is defined twice");
        positions_[list][entry.name] = entries_.size();
    }
    index_tags(entry, true);
    entries_.push_back(std::move(entry));
    return {};
}

}  // namespace unmoor
