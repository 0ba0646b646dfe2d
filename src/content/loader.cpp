#include "content/content.hpp"
#include "content/json.hpp"
#include "content/shape_loader.hpp"
#include "content/texture_recipe.hpp"

namespace unmoor {
namespace {

constexpr size_t max_states = 65535;
constexpr size_t max_fluids = 256;
/// The number of array layers that OpenGL drivers offer in practice.
constexpr size_t max_textures = 2048;

Result<> within(std::string_view place, const Result<>& result) {
    if (result) return {};
    return fail("{}: {}", place, result.error().message);
}

bool is_name(std::string_view name) {
    return !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:") == std::string_view::npos;
}

std::string read_name(Members& members) {
    std::string name = members.string("name");
    if (!is_name(name)) members.reject("name", "may hold only a-z, 0-9, _ and :");
    return name;
}

Light read_light(Members& members) {
    const Json* value = members.any("light");
    if (!value) return {};
    const Json::Array channels = value->as<Json::Array>() ? *value->as<Json::Array>() : Json::Array(3, *value);
    std::vector<int> levels;
    for (const Json& channel : channels) {
        const auto* level = channel.as<double>();
        if (level && *level >= 0 && *level <= Light::max_level) levels.push_back(static_cast<int>(*level));
    }
    if (levels.size() == 3 && channels.size() == 3) return Light::of(0, levels[0], levels[1], levels[2]);
    members.reject("light", "must be a level from 0 to 15, or three: red, green and blue");
    return {};
}

/// A definition with each "{field}" in its texts replaced by that field of a family's member.
Json::Object filled_in(Json::Object definition, const Json::Object& member) {
    for (auto& [key, value] : definition) {
        for (const auto& [field, replacement] : member) {
            if (!value.as<std::string>()) break;
            const std::string placeholder = text("{{{}}}", field);
            if (*value.as<std::string>() == placeholder) {
                value = replacement;
            } else if (const auto* piece = replacement.as<std::string>()) {
                value = replace_all(*value.as<std::string>(), placeholder, *piece);
            }
        }
    }
    return definition;
}

struct Document {
    std::string name;
    Json root;
};

}  // namespace

/// Fills a `Content` from its files, one kind of definition at a time, so that files may come in any split.
class ContentLoader {
public:
    explicit ContentLoader(Content& content) : content_(content) {}

    Result<> load() {
        std::vector<Document> documents;
        for (const ContentFile& file : content_.files_) {
            auto root = Json::parse(file.json);
            if (!root) return within(file.name, root.error());
            documents.push_back({file.name, *std::move(root)});
        }
        add_nothings();
        for (const auto pass : {&ContentLoader::read_tables, &ContentLoader::read_things, &ContentLoader::read_kit}) {
            for (const Document& document : documents) {
                Members members(document.root);
                for (const char* key :
                     {"shapes", "materials", "families", "blocks", "fluids", "items", "starter_kit", "biomes", "trees",
                      "ores", "terrain"}) {
                    members.any(key);
                }
                UNMOOR_TRY(within(document.name, (this->*pass)(members)));
                UNMOOR_TRY(within(document.name, members.finish()));
            }
        }
        return {};
    }

private:
    /// Id 0 of each registry: air, no fluid and no item.
    void add_nothings() {
        Shape& shape = content_.shapes_["none"];
        shape = {.name = "none", .states = {Geometry{}}};
        const auto& air = content_.blocks_.emplace_back(
            std::make_unique<BlockType>(BlockType{.name = "air", .shape = &shape, .density = 0, .replaceable = true}));
        content_.states_.push_back({air.get(), shape.states.data()});
        content_.optics_.emplace_back();
        content_.block_ids_["air"] = BlockId::air;
        content_.fluids_.emplace_back();
        content_.items_.emplace_back();
    }

    Result<> read_tables(Members& members) {
        for (const auto& [name, definition] : members.object("shapes")) {
            auto shape = load_shape(name, definition);
            if (!shape) return within("shape " + name, shape.error());
            if (!content_.shapes_.emplace(name, *std::move(shape)).second) {
                return fail("shape {} is defined twice", name);
            }
        }
        for (const auto& [name, defaults] : members.object("materials")) {
            if (!defaults.as<Json::Object>()) return fail("material {} must be an object", name);
            materials_[name] = *defaults.as<Json::Object>();
        }
        for (const auto& [name, list] : members.object("families")) {
            if (!list.as<Json::Array>()) return fail("family {} must be a list", name);
            for (const Json& member : *list.as<Json::Array>()) {
                if (!member.as<Json::Object>()) return fail("the members of family {} must be objects", name);
                families_[name].push_back(*member.as<Json::Object>());
            }
        }
        return {};
    }

    Result<> read_things(Members& members) {
        for (const Json& entry : members.array("blocks")) {
            if (!entry.as<Json::Object>()) return fail("each of \"blocks\" must be an object");
            UNMOOR_TRY(add_block_or_family(*entry.as<Json::Object>()));
        }
        for (const Json& entry : members.array("fluids")) UNMOOR_TRY(within("a fluid", add_fluid(entry)));
        for (const Json& entry : members.array("items")) UNMOOR_TRY(within("an item", add_item(entry)));
        return {};
    }

    Result<> read_kit(Members& members) {
        for (const std::string& name : members.strings("starter_kit")) {
            const auto item = content_.find_item(name);
            if (!item) return fail("the starter kit holds \"{}\", which is no item", name);
            content_.starter_kit_.push_back(*item);
        }
        return {};
    }

    Result<> add_block_or_family(Json::Object definition) {
        const auto family = definition.extract("for");
        if (family.empty()) return add_named_block(definition);
        const auto* name = family.mapped().as<std::string>();
        if (!name || !families_.contains(*name)) return fail("there is no family {}", family.mapped().dump());
        for (const Json::Object& member : families_[*name]) UNMOOR_TRY(add_named_block(filled_in(definition, member)));
        return {};
    }

    Result<> add_named_block(const Json::Object& definition) {
        const auto name = definition.find("name");
        return within(name == definition.end() ? "a block" : "block " + name->second.dump(), add_block(definition));
    }

    /// Adds the keys that the definition lacks from the entry of `table` that its `key` names.
    static Result<> inherit(Json::Object& definition, const std::string& key,
                            const std::map<std::string, Json::Object>& table) {
        const auto named = definition.find(key);
        if (named == definition.end()) return {};
        const auto* name = named->second.as<std::string>();
        const auto parent = name ? table.find(*name) : table.end();
        if (parent == table.end()) return fail("\"{}\" is {}, which is not defined", key, named->second.dump());
        definition.insert(parent->second.begin(), parent->second.end());
        return {};
    }

    Result<> add_block(Json::Object definition) {
        UNMOOR_TRY(inherit(definition, "like", definitions_));
        UNMOOR_TRY(inherit(definition, "material", materials_));
        definition.erase("like");
        const Json whole = definition;
        Members members(whole);

        auto type = std::make_unique<BlockType>();
        type->name = read_name(members);
        type->material = members.string("material", "");
        type->density = static_cast<float>(members.number("density", type->density, 1, 100'000));
        type->hardness = static_cast<float>(members.number("hardness", type->hardness, -1, 10'000));
        type->needs_tool = members.flag("needs_tool");
        type->replaceable = members.flag("replaceable");
        type->full_bright = members.flag("full_bright");
        type->layer = static_cast<RenderLayer>(members.choice("layer", {"opaque", "cutout", "translucent"}));
        type->first_state = static_cast<StateId>(content_.states_.size());
        const auto shape = content_.shapes_.find(members.string("shape", "cube"));
        if (shape == content_.shapes_.end()) return fail("its shape is not defined");
        type->shape = &shape->second;
        type->behaviours = read_behaviours(members, type->shape->behaviours);
        if (content_.states_.size() + type->shape->states.size() > max_states) {
            return fail("there would be more than {} block states", max_states);
        }
        const auto id = static_cast<BlockId>(content_.blocks_.size());
        add_states(*type, id, members);
        UNMOOR_TRY(members.finish());

        if (!content_.block_ids_.emplace(type->name, id).second) return fail("is defined twice");
        type->item = static_cast<ItemId>(content_.items_.size());
        UNMOOR_TRY(register_item({type->name, ItemUse::place_block, id, content_.states_.back().textures[0]}));
        definitions_[type->name] = std::move(definition);
        content_.blocks_.push_back(std::move(type));
        return {};
    }

    void add_states(const BlockType& type, BlockId id, Members& members) {
        const TextureId side = read_texture(members, "texture", std::nullopt);
        const TextureId top = read_texture(members, "top", side);
        const TextureId bottom = read_texture(members, "bottom", top);
        const TextureId front = read_texture(members, "front", side);
        const Light emission = read_light(members);
        const int opacity = members.integer("opacity", -1, 0, Light::max_level);

        int index = 0;
        for (const Geometry& geometry : type.shape->states) {
            const std::string_view axis_name = type.shape->value(index, "axis");
            const std::string_view facing = type.shape->value(index++, "facing");
            const int axis = axis_name == "x" ? 0 : axis_name == "z" ? 2 : 1;
            BlockState state{&type, &geometry, id};
            for (const Face face : all_faces) {
                const TextureId end = is_positive(face) ? top : bottom;
                state.textures[raw(face)] = axis_of(face) == axis ? end : facing == name_of(face) ? front : side;
                // Upright, a texture runs along y on the walls and along z on the top and bottom.
                const int grain = axis_of(face) == 1 ? 2 : 1;
                if (axis_of(face) != axis && grain != axis) state.turned_faces |= 1U << raw(face);
            }
            const bool hides_all = geometry.model_is_cube && type.layer == RenderLayer::opaque;
            const int blocked = opacity >= 0 ? opacity : hides_all ? Light::max_level : 0;
            content_.states_.push_back(state);
            content_.optics_.push_back({emission, static_cast<u8>(blocked), hides_all});
        }
    }

    Result<> add_fluid(const Json& definition) {
        Members members(definition);
        FluidType type{read_name(members)};
        type.density = static_cast<float>(members.number("density", type.density, 1, 100'000));
        type.drag = static_cast<float>(members.number("drag", type.drag, 0, 100));
        type.max_level = static_cast<u8>(members.integer("max_level", type.max_level, 1, 15));
        type.source = members.flag("source");
        type.optics = {read_light(members), static_cast<u8>(members.integer("opacity", 1, 0, Light::max_level))};
        type.texture = read_texture(members, "texture", std::nullopt);
        UNMOOR_TRY(members.finish());
        if (content_.fluids_.size() == max_fluids) return fail("there would be more than {} fluids", max_fluids - 1);
        if (!content_.fluid_ids_.emplace(type.name, static_cast<FluidId>(content_.fluids_.size())).second) {
            return fail("{} is defined twice", type.name);
        }
        content_.fluids_.push_back(std::move(type));
        return {};
    }

    Result<> add_item(const Json& definition) {
        Members members(definition);
        ItemType type{read_name(members)};
        type.use = members.choice("use", {"none", "wand"}) == 1 ? ItemUse::wand : ItemUse::none;
        type.icon = read_texture(members, "texture", std::nullopt);
        type.max_stack = static_cast<u8>(members.integer("max_stack", type.max_stack, 1, 64));
        UNMOOR_TRY(members.finish());
        return register_item(std::move(type));
    }

    Result<> register_item(ItemType type) {
        if (content_.items_.size() > max_states) return fail("there would be more than {} items", max_states);
        if (!content_.item_ids_.emplace(type.name, static_cast<ItemId>(content_.items_.size())).second) {
            return fail("there is already an item {}", type.name);
        }
        content_.items_.push_back(std::move(type));
        return {};
    }

    TextureId read_texture(Members& members, std::string_view key, std::optional<TextureId> fallback) {
        if (fallback && !members.any(key)) return *fallback;
        const std::string recipe = members.string(key);
        const auto [known, added] = texture_ids_.emplace(recipe, static_cast<TextureId>(content_.textures_.size()));
        if (!added) return known->second;
        const auto parsed = TextureRecipe::parse(recipe);
        if (!parsed) members.reject(key, "is wrong: " + parsed.error().message);
        const glm::uvec3 rgb((parsed ? parsed->colours[0] : glm::vec3(0)) * glm::vec3(31, 63, 31) + 0.5F);
        content_.texture_colours_.push_back(static_cast<u16>(rgb.r << 11U | rgb.g << 5U | rgb.b));
        if (content_.textures_.size() == max_textures) {
            members.reject(key, text("is over the limit of {} textures", max_textures));
        }
        content_.textures_.push_back(recipe);
        return known->second;
    }

    Content& content_;
    std::map<std::string, Json::Object> materials_;
    std::map<std::string, Json::Object> definitions_;
    std::map<std::string, std::vector<Json::Object>> families_;
    std::map<std::string, TextureId> texture_ids_;
};

Result<std::shared_ptr<const Content>> Content::load(std::vector<ContentFile> files) {
    auto content = std::make_shared<Content>();
    content->files_ = std::move(files);
    UNMOOR_TRY(ContentLoader(*content).load());
    return std::shared_ptr<const Content>(std::move(content));
}

}  // namespace unmoor
