#pragma once

#include <map>
#include <memory>
#include <optional>

#include "base/fields.hpp"
#include "base/system.hpp"
#include "content/bitmap.hpp"
#include "content/block.hpp"
#include "content/creature.hpp"
#include "content/fluid.hpp"
#include "content/sprite.hpp"

namespace unmoor {

/// All that a cell holds.
struct CellValue {
    StateId state = StateId::air;
    Fluid fluid;

    bool operator==(const CellValue&) const = default;
};

/// A JSON document of definitions, as `docs/content.md` describes, or a file of media.
struct ContentFile {
    /// For error messages. Media are found by it, as in "MOD/sounds/hiss.ogg".
    std::string name;
    std::string data;
    /// True for a sound, a model or a translation.
    bool is_media = false;

    UNMOOR_FIELDS(name, data, is_media)
};

struct MediaIndex;

/// The role that `Content::sea` resolves.
inline constexpr std::string_view sea_role = "sea_fluid";

/// The registries of a world. Any thread may read them: all but the fluids are immutable once loaded.
class Content {
public:
    /// Later files may refer to earlier ones. The same files always give the same ids.
    static Result<std::shared_ptr<const Content>> load(std::vector<ContentFile> files);

    /// The documents of definitions.
    const std::vector<ContentFile>& files() const { return files_; }
    const std::vector<ContentFile>& media() const { return media_; }
    /// The sounds, pictures and models that those are known as. It is declared in `media_index.hpp`.
    const MediaIndex& media_index() const { return *media_index_; }
    /// The documents and the media, from which `load` makes the same content.
    std::vector<ContentFile> all_files() const;

    const BlockState& operator[](StateId id) const { return states_[raw(id)]; }
    const BlockType& operator[](BlockId id) const { return *blocks_[raw(id)]; }
    const FluidType& operator[](FluidId id) const { return (*fluids_)[id]; }
    const ItemType& operator[](ItemId id) const { return items_[raw(id)]; }
    const CreatureType& operator[](EntityKind kind) const { return creatures_[raw(kind)]; }
    Optics optics(StateId id) const { return optics_[raw(id)]; }
    /// The optics of a block and the fluid around it, taken together.
    [[gnu::always_inline]] Optics optics(CellValue cell) const {
        Optics both = optics(cell.state);
        if (!cell.fluid) return both;
        const Optics wet = (*this)[cell.fluid.id()].optics;
        both.opacity = std::max(both.opacity, wet.opacity);
        if (wet.emission.block() > both.emission.block()) both.emission = wet.emission;
        return both;
    }
    FluidTypes& fluids() const { return *fluids_; }
    FluidEffects& fluid_effects() const { return *fluid_effects_; }
    const FluidEffect& effect_of(const FluidType& fluid) const {
        const FluidEffect& effect = (*fluid_effects_)[fluid.effect];
        return effect.removed ? (*fluid_effects_)[FluidEffectId::none] : effect;
    }
    /// How a cell looks from far above, as 5-6-5 RGB.
    u16 colour(CellValue cell) const;

    size_t block_count() const { return blocks_.size(); }
    size_t state_count() const { return states_.size(); }
    size_t fluid_count() const { return fluids_->size(); }
    size_t item_count() const { return items_.size(); }
    size_t entity_kind_count() const { return creatures_.size(); }
    const std::vector<Recipe>& recipes() const { return recipes_; }
    const std::vector<Smelting>& smelting() const { return smelting_; }
    /// A recipe for each texture, such as "planks #b08850".
    const std::vector<std::string>& textures() const { return textures_; }
    /// Plain white, for particles that have a colour of their own.
    TextureId blank_texture() const { return blank_texture_; }
    /// The block that a flame is in the world; air if there is none.
    StateId fire() const { return fire_; }
    /// The sprites that texture recipes may name.
    const Sprites& sprites() const { return sprites_; }
    /// The bitmaps whose names may stand in place of a texture recipe.
    const Bitmaps& pictures() const { return pictures_; }
    /// For each tag, the names of the blocks and items that have it.
    const std::map<std::string, std::vector<std::string>, std::less<>>& tagged_names() const { return tagged_names_; }
    /// What a new player in creative mode has in the hotbar.
    const std::vector<ItemId>& starter_kit() const { return starter_kit_; }

    /// Empty for a behaviour that the content does not declare.
    std::string_view name_of(Behaviour behaviour) const;
    /// The description of the block, or the name of the fluid, item or creature, that fills a role. Empty if unset.
    std::string_view role(std::string_view role) const;
    /// The block that fills a role. Fails if the role is unset.
    Result<CellValue> role_block(std::string_view role) const;
    /// A full cell of the source that fills the role `sea_fluid`; dry if that is unset.
    Fluid sea() const { return {sea_, (*this)[sea_].max_level}; }

    std::optional<BlockId> find_block(std::string_view name) const;
    std::optional<FluidId> find_fluid(std::string_view name) const;
    std::optional<ItemId> find_item(std::string_view name) const;
    std::optional<EntityKind> find_entity_kind(std::string_view name) const;

    /// Reads "oak_stairs[facing=east]". A property left out has its default, and `waterlogged=true` adds `sea()`.
    Result<CellValue> parse(std::string_view description) const;
    /// The text that `parse` reads as this state, with every property.
    std::string describe(StateId id) const;

    /// Empty if the block has no such property.
    std::string_view property(StateId id, std::string_view name) const;
    /// The state with one property changed, if the block has that property and value.
    std::optional<StateId> with(StateId id, std::string_view name, std::string_view value) const;
    /// Returns a state of `block` that copies the properties which it shares with `id`.
    StateId as_block(StateId id, BlockId block) const;

    /// A full cell of a fluid; dry if there is no such fluid.
    Fluid full_fluid(std::string_view name) const;

private:
    friend class ContentLoader;
    template <class Id>
    using Index = std::map<std::string, Id, std::less<>>;

    std::vector<ContentFile> files_;
    std::vector<ContentFile> media_;
    std::map<std::string, Shape, std::less<>> shapes_;
    std::vector<std::unique_ptr<BlockType>> blocks_;
    std::vector<BlockState> states_;
    std::vector<Optics> optics_;
    std::unique_ptr<FluidTypes> fluids_ = std::make_unique<FluidTypes>();
    std::unique_ptr<FluidEffects> fluid_effects_ = std::make_unique<FluidEffects>();
    std::vector<ItemType> items_;
    std::vector<Recipe> recipes_;
    std::vector<Smelting> smelting_;
    std::vector<CreatureType> creatures_;
    std::vector<std::string> textures_;
    Sprites sprites_;
    Bitmaps pictures_;
    std::shared_ptr<MediaIndex> media_index_;
    std::vector<u16> texture_colours_;
    TextureId blank_texture_{};
    StateId fire_{};
    std::vector<ItemId> starter_kit_;
    Index<std::vector<std::string>> tagged_names_;
    std::map<Behaviour, std::string> behaviour_names_;
    Index<std::string> roles_;
    FluidId sea_{};
    Index<BlockId> block_ids_;
    Index<ItemId> item_ids_;
    Index<EntityKind> creature_ids_;
};

/// The `.json` files in a folder, in order of name.
Result<std::vector<ContentFile>> read_content_files(const fs::path& folder);

/// The base game's content, with `extra` files after it.
Result<std::shared_ptr<const Content>> load_base_content(const std::vector<ContentFile>& extra = {});

/// A block's name and the text of its properties.
struct BlockText {
    std::string_view name;
    std::vector<std::pair<std::string_view, std::string_view>> properties;
};

/// Takes "name[key=value,...]" apart. The result points into `description`.
Result<BlockText> split_block_text(std::string_view description);

}  // namespace unmoor
