#pragma once

#include "content/charge.hpp"
#include "content/item.hpp"
#include "content/light.hpp"
#include "content/shape.hpp"
#include "content/thrust.hpp"
#include "content/vehicle_part.hpp"

namespace unmoor {

enum class RenderLayer : u8 { opaque, cutout, translucent };

/// What turns one block into another. The properties that both have are kept.
enum class Change : u8 {
    axe,
    hoe,
    shovel,
    wax,
    /// Time: copper oxidises, and grass creeps over soil.
    age,
    /// Being covered, trampled or left dry.
    revert,
};
constexpr std::array<std::string_view, 6> change_names{"axe", "hoe", "shovel", "wax", "age", "revert"};

struct Digging {
    /// 0 breaks at once, and below 0 never.
    float hardness = 1.0F;
    Tool tool = Tool::none;
    /// Without the tool, of at least this tier, it is slow to dig and drops nothing.
    Tier min = Tier::none;
    /// A better tool than this is no faster.
    Tier best = Tier::gold;
};

struct BlockType {
    std::string name;
    /// What players read, in English.
    std::string title;
    std::string description;
    std::string material;
    const Shape* shape = nullptr;
    StateId first_state{};
    /// The item that stands for it; none for a block such as fire.
    ItemId item{};
    /// kg/m³.
    float density = 1000.0F;
    float friction = 0.6F;
    /// Against blasts.
    float resistance = 1.0F;
    Digging digging;
    /// How readily fire catches beside it, and burns it away.
    u8 ignite_odds = 0;
    u8 burn_odds = 0;
    /// A fire on top of it never goes out.
    bool burns_forever = false;
    /// Fire and blasts light its fuse.
    std::optional<Charge> charge;
    /// What a cannon fires, and what with.
    std::vector<BlockId> shot;
    ItemId powder{};
    /// Placing a block here replaces this one.
    bool replaceable = false;
    bool climbable = false;
    /// The share of their speed that those in its cell keep.
    float pace = 1.0F;

    bool full_bright = false;
    /// Its faces are seen from inside too.
    bool double_sided = false;
    RenderLayer layer = RenderLayer::opaque;

    /// Its shape's, then its own.
    std::vector<Behaviour> behaviours;
    std::vector<Drop> drops;
    /// By `Change`; air where there is none.
    std::array<BlockId, change_names.size()> becomes{};
    /// What is placed instead against a wall; air if it is the same.
    BlockId on_wall{};
    /// If not empty, it stands on these and nothing else.
    std::vector<BlockId> soil;
    /// It stands on the surface of a fluid, as a lily pad does.
    bool floats = false;
    /// The kind of tree that a sapling grows into.
    std::string tree;
    /// How many stacks it stores.
    int slots = 0;
    PartKind vehicle_part;
    float strength = 0.0F;
    std::optional<Thrust> thrust;
    BehaviourFigures figures;

    bool flammable() const { return burn_odds > 0; }
    bool has(Behaviour behaviour) const { return std::ranges::find(behaviours, behaviour) != behaviours.end(); }
};

struct BlockState {
    const BlockType* type = nullptr;
    const Geometry* geometry = nullptr;
    BlockId block{};
    /// By `Face`.
    std::array<TextureId, 6> textures{};
    /// A bit for each `Face` whose texture lies on its side.
    u8 turned_faces = 0;
    /// Health points that touching it takes, and whether that is by heat.
    u8 damage = 0;
    bool hot = false;
    /// A bit for each `Face` whose texture runs the other way, once it is turned.
    u8 flipped_faces = 0;
    /// By `Shape::part_textures`.
    std::array<TextureId, max_part_textures> part_textures{};
    /// Four bits each of red, green and blue, which a cube is drawn in instead of its textures.
    std::optional<u16> tint;

    bool collides() const { return !geometry->collision.empty(); }
    double mass() const { return double{type->density} * geometry->volume; }
};

}  // namespace unmoor
