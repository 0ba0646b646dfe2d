#include "render/texture_pack.hpp"

#include <set>

#include "content/media_index.hpp"
#include "painter/painter.hpp"

namespace unmoor {
namespace {

class TextureNamer {
public:
    explicit TextureNamer(const Content& content) : content_(content), names_(content.textures().size()) {}

    std::vector<std::vector<std::string>> run() {
        // Whole blocks come first, so that planks are not named after a door.
        for (const bool cubes : {true, false}) {
            for (size_t index = 1; index < content_.state_count(); ++index) {
                const auto state = static_cast<StateId>(index);
                if (content_[state].geometry->model_is_cube == cubes) name_state(state);
            }
        }
        for (size_t index = 1; index < content_.item_count(); ++index) {
            const ItemType& item = content_[static_cast<ItemId>(index)];
            if (item.icon) add(*item.icon, item.name + (item.block == BlockId::air ? "" : "_item"));
        }
        for (size_t index = 1; index < content_.fluid_count(); ++index) {
            const FluidType& fluid = content_[static_cast<FluidId>(index)];
            add(fluid.texture, fluid.name);
            add(fluid.flowing_texture, fluid.name + "_flowing");
        }
        for (size_t index = 0; index < content_.entity_kind_count(); ++index) {
            const CreatureType& creature = content_[static_cast<EntityKind>(index)];
            for (const BodyPart& part : creature.parts) add(part.texture, creature.name + "_skin");
        }
        return std::move(names_);
    }

private:
    void name_state(StateId id) {
        const BlockState& state = content_[id];
        const auto& faces = state.textures;
        // The side is the one that most faces have.
        const TextureId side =
            std::ranges::max(faces, {}, [&](TextureId texture) { return std::ranges::count(faces, texture); });
        const auto name = [&](TextureId texture, std::string_view role) {
            if (named_.emplace(state.block, texture).second) {
                add(texture, state.type->name + std::string(role) + differences(id));
            }
        };
        name(side, "");
        name(faces[raw(Face::up)], "_top");
        name(faces[raw(Face::down)], "_bottom");
        for (const TextureId texture : faces) name(texture, "_front");
        const std::vector<std::string>& parts = state.type->shape->part_textures;
        for (size_t index = 0; index < parts.size(); ++index) name(state.part_textures[index], "_" + parts[index]);
    }

    /// From the block's first state: "_lit" for `lit=true`, and "_age_3" for `age=3`.
    std::string differences(StateId id) const {
        const std::string description = content_.describe(id);
        const Result<BlockText> parts = split_block_text(description);
        std::string suffix;
        for (const auto& [key, value] : parts->properties) {
            if (value == content_.property(content_[id].type->first_state, key)) continue;
            suffix += value == "true" ? text("_{}", key) : text("_{}_{}", key, value);
        }
        return suffix;
    }

    void add(TextureId texture, const std::string& wanted) {
        const std::string stem = replace_all(wanted, ":", ".");
        std::string name = stem;
        for (int copy = 2; taken_.try_emplace(name, texture).first->second != texture; ++copy) {
            name = text("{}_{}", stem, copy);
        }
        if (std::ranges::count(names_[raw(texture)], name) == 0) names_[raw(texture)].push_back(name);
    }

    const Content& content_;
    std::vector<std::vector<std::string>> names_;
    std::map<std::string, TextureId> taken_;
    std::set<std::pair<BlockId, TextureId>> named_;
};

}  // namespace

std::vector<std::vector<std::string>> texture_names(const Content& content) {
    return TextureNamer(content).run();
}

Image painted_image(const Content& content, TextureId texture) {
    const auto& bitmaps = content.media_index().bitmaps;
    if (const auto given = bitmaps.find(texture); given != bitmaps.end()) {
        Image image{given->second->side};
        const size_t first_frame = static_cast<size_t>(image.side) * image.side;
        for (const auto& [red, green, blue, alpha] : std::span(given->second->pixels).first(first_frame)) {
            image.pixels.emplace_back(red, green, blue, alpha);
        }
        return image;
    }
    const TexturePixels pixels = paint(*TextureRecipe::parse(content.textures()[raw(texture)], content.sprites()));
    return {texture_side, {pixels.begin(), pixels.end()}};
}

}  // namespace unmoor
