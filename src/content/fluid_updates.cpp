#include "content/fluid_updates.hpp"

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

    template <class Read>
    Result<> read_all(const Json::Array& definitions, Read read) {
        for (const Json& definition : definitions) {
            Members members(definition);
            const std::string name = members.string("name");
            read_.emplace(ids_.at(name), read(name, members));
            if (const Result<> read_well = members.finish(); !read_well) {
                return fail("{} \"{}\": {}", noun_, name, read_well.error().message);
            }
        }
        return {};
    }

    void commit() {
        for (auto& [id, type] : read_) table_.put(id, std::move(type));
    }

private:
    LiveTable<Id, Type>& table_;
    const char* noun_;
    std::map<std::string, Id, std::less<>> ids_;
    std::map<Id, Type> read_;
};

}  // namespace

Result<> define_fluids(const Content& content, const Json& document) {
    Members lists(document);
    const Json::Array& type_list = lists.array("fluids");
    const Json::Array& effect_list = lists.array("fluid_effects");
    UNMOOR_TRY(lists.finish());
    Batch types(content.fluids(), "fluid");
    Batch effects(content.fluid_effects(), "fluid effect");
    UNMOOR_TRY(types.declare(type_list));
    UNMOOR_TRY(effects.declare(effect_list));

    const FluidNames names{content, [&](std::string_view name) { return types.find(name); },
                           [&](std::string_view name) { return effects.find(name); },
                           [&](Members& members, std::string_view key) {
                               const auto found = std::ranges::find(content.textures(), members.string(key));
                               if (found == content.textures().end()) {
                                   members.reject(key, "is not one of the world's textures");
                               }
                               return static_cast<TextureId>(found - content.textures().begin());
                           }};
    UNMOOR_TRY(effects.read_all(effect_list, read_fluid_effect));
    UNMOOR_TRY(types.read_all(type_list, [&](const std::string& name, Members& members) {
        FluidType type = read_fluid_type(name, members, names);
        if (const std::optional<FluidId> known = content.fluids().find(name, true)) {
            const FluidType& old = content[*known];
            type.built_in = old.built_in;
            if (old.optics.emission != type.optics.emission) {
                members.reject("light", "cannot change while a world runs");
            }
            if (old.optics.opacity != type.optics.opacity) {
                members.reject("opacity", "cannot change while a world runs");
            }
        }
        return type;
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
