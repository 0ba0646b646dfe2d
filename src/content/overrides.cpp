#include "content/definition_book.hpp"

// The keys `override` and `remove` of a content file.
namespace unmoor {
namespace {

/// The texts of a member that is one text or a list of them.
std::vector<std::string> override_texts_in(const Json& value) {
    if (const auto* one = value.as<std::string>()) return {*one};
    std::vector<std::string> texts;
    if (const auto* list = value.as<Json::Array>()) {
        for (const Json& each : *list) {
            if (const auto* one = each.as<std::string>()) texts.push_back(*one);
        }
    }
    return texts;
}

bool entry_lists(const DefinitionBook::Entry& entry, std::string_view key, std::string_view wanted) {
    const auto found = entry.written.find(key);
    return found != entry.written.end() && std::ranges::count(override_texts_in(found->second), wanted) > 0;
}

/// The list that a key of `override` or `remove` names. Its value must be a list.
Result<const DefinitionList*> list_to_change(const std::string& key, const Json& changes) {
    if (!changes.as<Json::Array>()) return fail("\"{}\" must be a list", key);
    return find_definition_list(key);
}

/// The ingredients that a recipe or a smelting uses, as they are written.
std::vector<const Json*> written_ingredients(const DefinitionList& list, const Json::Object& definition) {
    const auto member = [&](std::string_view key) -> const Json* {
        const auto found = definition.find(key);
        return found == definition.end() || found->second.is_null() ? nullptr : &found->second;
    };
    const Json* rows = member("rows");
    const Json* source = member(rows ? "key" : "from");
    if (!source) return {};
    if (list.key == "smelting") return {source};
    std::vector<const Json*> ingredients;
    if (const auto* key = source->as<Json::Object>(); key && rows) {
        std::string letters;
        for (const std::string& row : override_texts_in(*rows)) letters += row;
        for (const auto& [letter, ingredient] : *key) {
            if (letter.size() == 1 && letters.find(letter) != std::string::npos) ingredients.push_back(&ingredient);
        }
    } else if (const auto* from = source->as<Json::Array>()) {
        ingredients.reserve(from->size());
        for (const Json& ingredient : *from) ingredients.push_back(&ingredient);
    }
    return ingredients;
}

}  // namespace

bool DefinitionBook::is_impossible(const Entry& entry) const {
    if (removed_names_.empty() || entry.list->has_names()) return false;
    const auto is_gone = [&](const std::string& name) { return was_removed(name) && !find("items", name); };
    const auto has_run_out = [&](const std::string& name) {
        if (!name.starts_with('#')) return is_gone(name);
        const auto tagged = tagged_.find(name.substr(1));
        return tagged != tagged_.end() && std::ranges::all_of(tagged->second, is_gone);
    };
    return is_gone(entry.name) ||
           std::ranges::any_of(written_ingredients(*entry.list, entry.written), [&](const Json* ingredient) {
               const std::vector<std::string> names = override_texts_in(*ingredient);
               return !names.empty() && std::ranges::all_of(names, has_run_out);
           });
}

void DefinitionBook::index_tags(const Entry& entry, bool is_added) {
    const auto tags = entry.written.find("tags");
    if (tags == entry.written.end()) return;
    for (const std::string& tag : override_texts_in(tags->second)) {
        if (is_added) {
            tagged_[tag].insert(entry.name);
        } else {
            tagged_[tag].erase(entry.name);
        }
    }
}

bool DefinitionBook::accepts(const Json& ingredient, const std::string& wanted) const {
    const Entry* item = find("items", wanted);
    return std::ranges::any_of(override_texts_in(ingredient), [&](const std::string& name) {
        return name == wanted || (item && name.starts_with('#') && entry_lists(*item, "tags", name.substr(1)));
    });
}

Result<std::vector<size_t>> DefinitionBook::recipes_like(const DefinitionList& list, Members& filter) const {
    const std::string makes = filter.string("makes", "");
    const std::string takes = filter.string("takes", "");
    UNMOOR_TRY(filter.fault());
    if (makes.empty() && takes.empty()) return fail(R"(a recipe is chosen by "makes", "takes" or both)");
    const auto is_taken = [&](const Json* ingredient) { return accepts(*ingredient, takes); };
    std::vector<size_t> found;
    for (size_t position = 0; position < entries_.size(); ++position) {
        const Entry& entry = entries_[position];
        if (entry.list != &list || (!makes.empty() && entry.name != makes)) continue;
        if (takes.empty() || std::ranges::any_of(written_ingredients(list, entry.written), is_taken)) {
            found.push_back(position);
        }
    }
    if (!found.empty() || was_removed(takes)) return found;
    return fail("nothing in \"{}\"{}{}{}", list.key, makes.empty() ? "" : text(" makes \"{}\"", makes),
                makes.empty() || takes.empty() ? "" : " and", takes.empty() ? "" : text(" takes \"{}\"", takes));
}

Result<std::vector<size_t>> DefinitionBook::named(const DefinitionList& list, const std::string& name) const {
    std::vector<size_t> found;
    if (name.starts_with('#')) {
        for (size_t position = 0; position < entries_.size(); ++position) {
            const Entry& entry = entries_[position];
            const bool is_listed = entry.list == &list || find(list.key, entry.name) == &entry;
            if (is_listed && entry_lists(entry, "tags", name.substr(1))) found.push_back(position);
        }
        if (found.empty()) return fail("no {} has the tag \"{}\"", list.noun, name);
        return found;
    }
    const Entry* live = find(list.key, name);
    if (const std::optional<size_t> position = position_of(live ? live->list->key : list.key, name)) {
        found.push_back(*position);
    }
    // A block's own item leaves no entry behind when it is removed.
    if (found.empty() && (list.key != "items" || !was_removed(name))) {
        return fail("there is no {} \"{}\"; a mod's own must load first", list.noun, name);
    }
    return found;
}

Result<> DefinitionBook::remove_all(const Json::Object& lists) {
    for (const auto& [key, names] : lists) {
        UNMOOR_LET(list, list_to_change(key, names));
        if (!list->is_removable) return fail("a {} can be overridden, but not removed", list->noun);
        for (const Json& what : *names.as<Json::Array>()) UNMOOR_TRY(remove_one(*list, what));
    }
    return {};
}

Result<> DefinitionBook::remove_one(const DefinitionList& list, const Json& what) {
    const auto* name = what.as<std::string>();
    if (!list.has_names()) {
        if (!keeps(list)) return {};
        const Json written = name ? Json(Json::Object{{"makes", what}}) : what;
        Members filter(written);
        UNMOOR_LET(recipes, recipes_like(list, filter));
        for (const size_t position : recipes) entries_[position].is_removed = true;
        return filter.finish();
    }
    if (!name || !is_content_name(*name)) return fail("\"{}\" must list names, and not {}", list.key, what.dump());
    if (keeps(list)) {
        UNMOOR_LET(positions, named(list, *name));
        for (const size_t position : positions) {
            Entry& entry = entries_[position];
            if (entry.list == &list) {
                entry.is_removed = true;
            } else {
                entry.written["item"] = "none";
            }
        }
    }
    removed_names_.insert(*name);
    return {};
}

Result<> DefinitionBook::override_all(const std::string& file, const Json::Object& lists) {
    for (const auto& [key, changes] : lists) {
        UNMOOR_LET(list, list_to_change(key, changes));
        if (!keeps(*list)) continue;
        for (const Json& written : *changes.as<Json::Array>()) {
            const Result<Json::Array> made = expanded(written, families_);
            if (!made) return fail("an entry of \"{}\": {}", key, made.error().message);
            for (const Json& fields : *made) UNMOOR_TRY(override_one(file, *list, *fields.as<Json::Object>()));
        }
    }
    return {};
}

Result<> DefinitionBook::override_one(const std::string& file, const DefinitionList& list, Json::Object fields) {
    const Json whole = fields;
    Members members(whole);
    const std::string name = list.has_names() ? members.string("name") : "";
    UNMOOR_TRY(members.fault());
    UNMOOR_LET(positions, list.has_names() ? named(list, name) : recipes_like(list, members));
    if (fields.contains("like")) return fail("\"like\" cannot be overridden: set the keys themselves");
    if (list.has_names()) {
        fields.erase("name");
    } else {
        fields.erase("makes");
        fields.erase("takes");
    }
    for (const size_t position : positions) {
        Entry& entry = entries_[position];
        entry.place = text("{}: override of {} \"{}\"", file, entry.list->noun, entry.name);
        index_tags(entry, false);
        UNMOOR_TRY(change(entry, fields));
        index_tags(entry, true);
    }
    return {};
}

Result<> DefinitionBook::change(Entry& entry, const Json::Object& fields) const {
    Json::Object& definition = entry.written;
    if (entry.list->has_names() && fields.contains("material")) {
        // What it had from its old material gives way to the new one.
        UNMOOR_LET(old_material, material_of(definition));
        UNMOOR_LET(new_material, material_of(fields));
        for (const auto& [key, value] : old_material) {
            const auto own = definition.find(key);
            if (own != definition.end() && own->second.dump() == value.dump()) definition.erase(own);
        }
        definition.merge(new_material);
    }
    for (const auto& [key, value] : fields) {
        Json& kept = definition[key];
        // Each script adds the callbacks that it needs, and takes away none of another's.
        if (key == "callbacks" && kept.as<Json::Array>() && value.as<Json::Array>()) {
            Json::Array both = *kept.as<Json::Array>();
            for (const std::string& callback : override_texts_in(value)) {
                if (!entry_lists(entry, key, callback)) both.emplace_back(callback);
            }
            kept = std::move(both);
        } else {
            kept = value;
        }
    }
    return {};
}

}  // namespace unmoor
