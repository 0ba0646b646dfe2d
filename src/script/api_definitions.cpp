#include "script/api_places.hpp"

// Reading, overriding and removing content.
namespace unmoor::lua {
namespace {

void give_definition_value(Call& call, const Json& value) {
    if (const auto* flag = value.as<bool>()) {
        call.give(*flag);
    } else if (const auto* words = value.as<std::string>()) {
        call.give(*words);
    } else if (const auto* number = value.as<double>()) {
        const bool is_whole = *number == std::trunc(*number) && std::abs(*number) < 0x1p53;
        is_whole ? call.give(static_cast<i64>(*number)) : call.give(*number);
    } else if (const auto* items = value.as<Json::Array>()) {
        call.give_table();
        for (const Json& item : *items) {
            give_definition_value(call, item);
            call.append();
        }
    } else if (const auto* fields = value.as<Json::Object>()) {
        call.give_table();
        for (const auto& [key, field] : *fields) {
            give_definition_value(call, field);
            call.set_field(key);
        }
    } else {
        call.give_nil();
    }
}

int give_definition(Call& call, const DefinitionBook::Entry& entry) {
    Json::Object fields = entry.definition();
    if (entry.list->has_names()) fields["name"] = entry.name;
    give_definition_value(call, fields);
    return 1;
}

const DefinitionList& definition_list_of(const Call& call) {
    return *must(find_definition_list(call.arg(1, "list").string()));
}

/// What a recipe makes, or a table of `makes` and `takes`.
Json::Object recipe_filter_of(const Value& which) {
    if (which.is_string()) return {{"makes", which.string()}};
    if (!which.is_table()) which.reject("the name of an item, or a table of makes and takes");
    Json::Object filter;
    which.options({"makes", "takes"}).for_each_field([&](const std::string& key, const Value& value) {
        filter[key] = value.string();
    });
    return filter;
}

int read_definition(Call& call) {
    const DefinitionList& list = definition_list_of(call);
    if (!list.has_names()) throw ScriptError("recipes have no names: use unmoor.definitions");
    const DefinitionBook::Entry* entry = definitions_of(scene_of(call)).find(list.key, call.arg(2, "name").string());
    return entry ? give_definition(call, *entry) : call.give_nil();
}

int read_definitions(Call& call) {
    const DefinitionList& list = definition_list_of(call);
    const Value which = call.arg(2, "which");
    const DefinitionBook& book = definitions_of(scene_of(call));
    std::vector<size_t> chosen;
    if (!which.given()) {
        chosen.reserve(book.entries().size());
        for (size_t position = 0; position < book.entries().size(); ++position) {
            const DefinitionBook::Entry& entry = book.entries()[position];
            if (entry.list == &list || book.find(list.key, entry.name) == &entry) chosen.push_back(position);
        }
    } else if (list.has_names()) {
        if (auto found = book.named(list, which.string())) chosen = *std::move(found);
    } else {
        const Json written = recipe_filter_of(which);
        Members filter(written);
        if (auto found = book.recipes_like(list, filter)) chosen = *std::move(found);
    }
    call.give_table();
    for (const size_t position : chosen) {
        const DefinitionBook::Entry& entry = book.entries()[position];
        if (entry.is_removed || book.is_impossible(entry)) continue;
        give_definition(call, entry);
        call.append();
    }
    return 1;
}

int override_definition(Call& call) {
    check_no_world(call);
    const DefinitionList& list = definition_list_of(call);
    const Value which = call.arg(2, "which");
    const Value fields = call.arg(3, "fields");
    const Value unset = call.arg(4, "unset");
    Json::Object extra = list.has_names() ? Json::Object() : recipe_filter_of(which);
    if (unset.given()) unset.for_each_item([&](const Value& key) { extra[key.string()] = Json(); });
    add_entry(call, list.key, list.has_names() ? which.string() : "", fields, std::move(extra), true);
    // A name that stands for nothing is the fault of this line, and not of the mod as a whole.
    definitions_of(scene_of(call));
    return 0;
}

int remove_structure_kind(Call& call) {
    PlaceScripts& places = places_of(scene_of(call));
    const Value which = call.arg(2, "which");
    const std::string name = which.string();
    if (std::erase_if(places.structures, [&](const StructureKind& kind) { return kind.name == name; }) > 0) {
        places.removed_structures.insert(name);
    }
    if (!places.removed_structures.contains(name)) which.reject("the name of a structure, with its prefix");
    return 0;
}

int remove_definition(Call& call) {
    check_no_world(call);
    if (call.arg(1, "list").string() == "structures") return remove_structure_kind(call);
    const DefinitionList& list = definition_list_of(call);
    const Value which = call.arg(2, "which");
    const Json what = list.has_names() ? Json(which.string()) : Json(recipe_filter_of(which));
    add_content(call, Json::Object{{"remove", Json::Object{{std::string(list.key), Json::Array(1, what)}}}});
    definitions_of(scene_of(call));
    return 0;
}

}  // namespace

const DefinitionBook& definitions_of(SceneState& scene) {
    PlaceScripts& places = places_of(scene);
    // It is put back only when it is whole.
    std::optional<DefinitionBook> book = std::exchange(places.book, std::nullopt);
    for (size_t next = places.book_files; book && next < scene.extra_content.size(); ++next) {
        const ContentFile& file = scene.extra_content[next];
        if (file.is_media) continue;
        const Result<Json> document = Json::parse(file.data);
        const auto* keys = document ? document->as<Json::Object>() : nullptr;
        // A family or a material also bears on the files before it.
        if (!keys || keys->contains("families") || keys->contains("materials")) {
            book.reset();
        } else {
            must(book->add_entries(file.name, *document));
        }
    }
    if (!book) {
        std::vector<ContentFile> files = must(read_content_files(data_folder() / "content"));
        std::ranges::copy_if(scene.extra_content, std::back_inserter(files),
                             [](const ContentFile& file) { return !file.is_media; });
        book = must(DefinitionBook::read(files, DefinitionBook::Lists::all));
    }
    places.book_files = scene.extra_content.size();
    return places.book.emplace(*std::move(book));
}

std::span<const Function> definition_functions() {
    static constexpr Function functions[]{
        {"definition", read_definition},
        {"definitions", read_definitions},
        {"override", override_definition},
        {"remove", remove_definition},
    };
    return functions;
}

}  // namespace unmoor::lua
