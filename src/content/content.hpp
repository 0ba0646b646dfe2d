#pragma once

#include <map>
#include <memory>
#include <optional>

#include "base/fields.hpp"
#include "base/system.hpp"
#include "content/light.hpp"
#include "content/shape.hpp"

namespace unmoor {

/// A block with a value for each of its properties. Valid only with the `Content` that made it; files hold names.
enum class StateId : u16 { air = 0 };
enum class BlockId : u16 { air = 0 };
enum class ItemId : u16 { none = 0 };
enum class FluidId : u8 { none = 0 };
/// An index into `Content::textures`.
enum class TextureId : u16 {};

/// The fluid in a cell. Having no fluid and having level 0 are the same thing.
class Fluid {
public:
    constexpr Fluid() = default;
    constexpr Fluid(FluidId id, int level)
        : id_((level & 15) == 0 ? FluidId::none : id), level_(id == FluidId::none ? 0 : level & 15) {}

    constexpr FluidId id() const { return id_; }
    constexpr int level() const { return level_; }
    constexpr explicit operator bool() const { return level_ != 0; }
    constexpr bool operator==(const Fluid&) const = default;

private:
    FluidId id_ = FluidId::none;
    u8 level_ = 0;
};

/// The height of a fluid's surface in its cell, from 0 to 1.
constexpr double surface_height(Fluid fluid, Fluid above) {
    return fluid && above ? 1.0 : std::min(1.0, fluid.level() / 9.0);
}

/// All that a cell holds.
struct CellValue {
    StateId state = StateId::air;
    Fluid fluid;

    bool operator==(const CellValue&) const = default;
};

enum class RenderLayer : u8 { opaque, cutout, translucent };

struct BlockType {
    std::string name;
    std::string material;
    const Shape* shape = nullptr;
    StateId first_state{};
    ItemId item{};
    /// kg/m³.
    float density = 1000.0F;
    /// 0 breaks at once, and below 0 never.
    float hardness = 1.0F;
    /// Without the right tool it is slow to dig and drops nothing.
    bool needs_tool = false;
    /// Placing a block here replaces this one.
    bool replaceable = false;
    bool full_bright = false;
    RenderLayer layer = RenderLayer::opaque;
    std::vector<Behaviour> behaviours;
};

struct BlockState {
    const BlockType* type = nullptr;
    const Geometry* geometry = nullptr;
    BlockId block{};
    /// By `Face`.
    std::array<TextureId, 6> textures{};
    /// A bit for each `Face` whose texture lies on its side.
    u8 turned_faces = 0;

    bool collides() const { return !geometry->collision.empty(); }
    double mass() const { return double{type->density} * geometry->volume; }
};

/// What the hot loops of lighting and meshing need of a state, in four bytes.
struct Optics {
    Light emission;
    /// Levels of light lost on entering the cell. At least one is lost anyway.
    u8 opacity = 0;
    /// A full cube that cannot be seen through.
    bool hides_all = false;
};

struct FluidType {
    std::string name;
    /// kg/m³.
    float density = 1000.0F;
    /// Drag on a block, in N per m/s for each kg of it.
    float drag = 0.5F;
    u8 max_level = 8;
    /// A source stays as it is; other fluid hangs on one.
    bool source = false;
    Optics optics;
    TextureId texture{};
};

enum class ItemUse : u8 { none, place_block, wand };

struct ItemType {
    std::string name;
    ItemUse use = ItemUse::none;
    BlockId block{};
    TextureId icon{};
    u8 max_stack = 64;
};

/// One JSON document of definitions, as `docs/content.md` describes.
struct ContentFile {
    /// For error messages.
    std::string name;
    std::string json;

    UNMOOR_FIELDS(name, json)
};

/// The registries of a world. Immutable once loaded, so any thread may read them.
class Content {
public:
    /// Later files may refer to earlier ones. The same files always give the same ids.
    static Result<std::shared_ptr<const Content>> load(std::vector<ContentFile> files);

    const std::vector<ContentFile>& files() const { return files_; }

    const BlockState& operator[](StateId id) const { return states_[raw(id)]; }
    const BlockType& operator[](BlockId id) const { return *blocks_[raw(id)]; }
    const FluidType& operator[](FluidId id) const { return fluids_[raw(id)]; }
    const ItemType& operator[](ItemId id) const { return items_[raw(id)]; }
    Optics optics(StateId id) const { return optics_[raw(id)]; }
    /// Those of a block and the fluid around it, taken together.
    Optics optics(CellValue cell) const {
        Optics both = optics(cell.state);
        if (!cell.fluid) return both;
        const Optics wet = (*this)[cell.fluid.id()].optics;
        both.opacity = std::max(both.opacity, wet.opacity);
        if (wet.emission.block() > both.emission.block()) both.emission = wet.emission;
        return both;
    }
    /// How a cell looks from far above, as 5-6-5 RGB.
    u16 colour(CellValue cell) const;

    size_t block_count() const { return blocks_.size(); }
    size_t state_count() const { return states_.size(); }
    size_t fluid_count() const { return fluids_.size(); }
    size_t item_count() const { return items_.size(); }
    /// A recipe for each texture, such as "planks #b08850".
    const std::vector<std::string>& textures() const { return textures_; }
    /// What a new player in creative mode has in the hotbar.
    const std::vector<ItemId>& starter_kit() const { return starter_kit_; }

    std::optional<BlockId> find_block(std::string_view name) const;
    std::optional<FluidId> find_fluid(std::string_view name) const;
    std::optional<ItemId> find_item(std::string_view name) const;

    /// Reads "oak_stairs[facing=east]". A property left out has its default, and `waterlogged=true` adds water.
    Result<CellValue> parse(std::string_view description) const;
    /// The text that `parse` reads as this state, with every property.
    std::string describe(StateId id) const;

    /// Empty if the block has no such property.
    std::string_view property(StateId id, std::string_view name) const;
    /// The state with one property changed, if the block has that property and value.
    std::optional<StateId> with(StateId id, std::string_view name, std::string_view value) const;

    /// A full cell of a fluid; dry if there is no such fluid.
    Fluid full_fluid(std::string_view name) const;

private:
    friend class ContentLoader;
    template <class Id>
    using Index = std::map<std::string, Id, std::less<>>;

    std::vector<ContentFile> files_;
    std::map<std::string, Shape, std::less<>> shapes_;
    std::vector<std::unique_ptr<BlockType>> blocks_;
    std::vector<BlockState> states_;
    std::vector<Optics> optics_;
    std::vector<FluidType> fluids_;
    std::vector<ItemType> items_;
    std::vector<std::string> textures_;
    std::vector<u16> texture_colours_;
    std::vector<ItemId> starter_kit_;
    Index<BlockId> block_ids_;
    Index<FluidId> fluid_ids_;
    Index<ItemId> item_ids_;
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
