#include "content/fluid_updates.hpp"

#include "content/fluid_inheritance.hpp"
#include "content/fluid_reader.hpp"
#include "content/loader.hpp"

namespace unmoor {
namespace {

/// The ids that one list of definitions will have, and its entries as they are read.
template <class Id, class Type>
class Batch {
public:
    Batch(LiveTable<Id, Type>& table, const char* noun) : table_(table), noun_(noun) {}

    Result<> declare(const Json::Array& definitions) {
        size_t next = table_.size();
        for (const Json& definition : definitions) {
            Members members(definition);
            const std::string name = members.string("name");
            UNMOOR_TRY(members.fault());
            if (!is_content_name(name)) return fail("\"name\" may hold only a-z, 0-9, _ and :");
            const std::optional<Id> known = table_.find(name, true);
            if (!known && next == table_.capacity) return fail("there would be more than {} of its kind", next - 1);
            if (!ids_.emplace(name, known ? *known : static_cast<Id>(next++)).second) {
                return fail("{} \"{}\" is defined twice", noun_, name);
            }
        }
        return {};
    }

    std::optional<Id> find(std::string_view name) const {
        const auto found = ids_.find(name);
        return found == ids_.end() ? table_.find(name) : found->second;
    }

    /// `read` is given the name, the members and the parent, which may be null. `check` may reject what has been made.
    template <class Read, class Check>
    Result<> read_all(const Json::Array& definitions, Read read, Check check) {
        for (const Json& definition : definitions) {
            const Json::Object& written = *definition.as<Json::Object>();
            Json::Object given = written;
            // A null takes back what would be inherited.
            std::erase_if(given, [](const auto& member) { return member.second.is_null(); });
            const Json own = std::move(given);
            Members members(own);
            const std::string name = members.string("name");
            const Type* parent = parent_in(members);
            Type type = read(name, members, parent);
            if (parent) inherit(type, ids_.at(name), *parent, written);
            check(type, members);
            if (const Result<> read_well = members.finish(); !read_well) {
                return fail("{} \"{}\": {}", noun_, name, read_well.error().message);
            }
            read_.emplace(ids_.at(name), std::move(type));
        }
        return {};
    }

    void commit() {
        for (auto& [id, type] : read_) table_.put(id, std::move(type));
    }

private:
    /// What `like` names: an earlier entry of the list, or else one of the table.
    const Type* parent_in(Members& members) const {
        if (!members.any("like")) return nullptr;
        const std::string name = members.string("like");
        if (const auto id = find(name); id && read_.contains(*id)) return &read_.at(*id);
        if (const auto id = table_.find(name)) return &table_[*id];
        members.reject("like", text("is \"{}\", which is not defined", name));
        return nullptr;
    }

    LiveTable<Id, Type>& table_;
    const char* noun_;
    std::map<std::string, Id, std::less<>> ids_;
    std::map<Id, Type> read_;
};

Result<Families> families_of(const Content& content) {
    Families families;
    for (const ContentFile& file : content.files()) {
        UNMOOR_LET(document, Json::parse(file.data));
        Members members(document);
        UNMOOR_TRY(add_families(members.object("families"), families));
    }
    return families;
}

/// The entries that a list stands for, once `for` and `each` are worked out.
Result<Json::Array> entries_in(const Json::Array& list, const Content& content) {
    const bool needs_families = std::ranges::any_of(
        list, [](const Json& entry) { return entry.as<Json::Object>() && entry.as<Json::Object>()->contains("for"); });
    UNMOOR_LET(families, needs_families ? families_of(content) : Families());
    Json::Array entries;
    for (const Json& written : list) {
        UNMOOR_LET(made, expanded(written, families));
        entries.insert(entries.end(), made.begin(), made.end());
    }
    return entries;
}

FluidType read_live_fluid(const std::string& name, Members& members, const FluidType* parent, FluidNames names) {
    const std::vector<std::string>& textures = names.content.textures();
    names.texture = [&](Members& owner, std::string_view key) {
        if (parent && !owner.any(key)) return parent->texture;
        const auto found = std::ranges::find(textures, owner.string(key));
        if (found == textures.end()) owner.reject(key, "is not one of the world's textures");
        return static_cast<TextureId>(found - textures.begin());
    };
    return read_fluid_type(name, members, names);
}

}  // namespace

Result<> define_fluids(const Content& content, const Json& document) {
    Members lists(document);
    UNMOOR_LET(type_list, entries_in(lists.array("fluids"), content));
    UNMOOR_LET(effect_list, entries_in(lists.array("fluid_effects"), content));
    UNMOOR_TRY(lists.finish());
    Batch types(content.fluids(), "fluid");
    Batch effects(content.fluid_effects(), "fluid effect");
    UNMOOR_TRY(types.declare(type_list));
    UNMOOR_TRY(effects.declare(effect_list));

    const FluidNames names{content, [&](std::string_view name) { return types.find(name); },
                           [&](std::string_view name) { return effects.find(name); }};
    const auto read_effect = [](const std::string& name, Members& members, const FluidEffect* /*parent*/) {
        return read_fluid_effect(name, members);
    };
    UNMOOR_TRY(effects.read_all(effect_list, read_effect, [](FluidEffect& /*effect*/, Members& /*members*/) {}));
    const auto read_type = [&](const std::string& name, Members& members, const FluidType* parent) {
        return read_live_fluid(name, members, parent, names);
    };
    UNMOOR_TRY(types.read_all(type_list, read_type, [&](FluidType& type, Members& members) {
        const std::optional<FluidId> known = content.fluids().find(type.name, true);
        if (!known) return;
        const FluidType& old = content[*known];
        type.built_in = old.built_in;
        if (old.optics.emission != type.optics.emission) members.reject("light", "cannot change while a world runs");
        if (old.optics.opacity != type.optics.opacity) members.reject("opacity", "cannot change while a world runs");
    }));
    effects.commit();
    types.commit();
    return {};
}

Result<> remove_fluid(const Content& content, std::string_view name) {
    const std::optional<FluidId> id = content.find_fluid(name);
    if (!id) return fail("there is no fluid \"{}\"", name);
    if (content[*id].built_in) return fail("{} was defined before the world was opened, and cannot be removed", name);
    content.fluids().remove(*id);
    return {};
}

Result<> remove_fluid_effect(const Content& content, std::string_view name) {
    const std::optional<FluidEffectId> id = content.fluid_effects().find(name);
    if (!id) return fail("there is no fluid effect \"{}\"", name);
    content.fluid_effects().remove(*id);
    return {};
}

}  // namespace unmoor
