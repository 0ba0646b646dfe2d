#include <set>

#include "support/basics.hpp"
#include "terrain/generator.hpp"

namespace unmoor::test {
namespace {

struct Sources {
    std::set<BlockId> blocks;
    std::set<ItemId> items;
    std::set<FluidId> fluids;
};

/// What the world offers by itself: the blocks of its terrain, what its creatures drop, and its fluids.
Sources natural_sources() {
    Sources sources;
    for (const BlockId block : ok(Generator::create("terrain", 1, content()))->natural_blocks()) {
        sources.blocks.insert(block);
    }
    for (size_t kind = 1; kind < content().entity_kind_count(); ++kind) {
        const CreatureType& creature = content()[static_cast<EntityKind>(kind)];
        for (const Drop& drop : creature.drops) {
            if (creature.spawn_weight > 0) sources.items.insert(drop.item);
        }
    }
    for (const char* fluid : {"water_source", "lava_source"}) {
        sources.fluids.insert(content().find_fluid(fluid).value());
    }
    return sources;
}

/// All that a player who starts with bare hands can come by, found by doing everything until nothing is new.
class Reach {
public:
    /// The items named in `forbidden` are never had.
    explicit Reach(const std::vector<std::string>& forbidden = {}) : has_(natural_sources()) {
        for (const std::string& name : forbidden) forbidden_.insert(content().find_item(name).value());
        for (size_t before = 0; before != has_.blocks.size() + has_.items.size();) {
            before = has_.blocks.size() + has_.items.size();
            for (const BlockId block : std::set(has_.blocks)) work_on(content()[block]);
            for (const ItemId item : std::set(has_.items)) use(content()[item]);
            craft();
            smelt();
            fill_buckets();
        }
    }

    bool has(ItemId item) const { return has_.items.contains(item); }
    bool has(std::string_view name) const { return has(content().find_item(name).value()); }

private:
    void gain(ItemId item) {
        if (item != ItemId::none && !forbidden_.contains(item)) has_.items.insert(item);
    }
    bool holds(const std::function<bool(const ItemType&)>& wanted) const {
        return std::ranges::any_of(has_.items, [&](ItemId item) { return wanted(content()[item]); });
    }
    bool holds(Tool tool) const {
        return holds([&](const ItemType& item) { return item.tool == tool; });
    }
    bool holds(const Ingredient& any) const {
        return any.empty() || std::ranges::any_of(any, [&](ItemId item) { return has(item); });
    }
    bool has_placed(Behaviour behaviour) const {
        return std::ranges::any_of(has_.blocks, [&](BlockId block) { return content()[block].has(behaviour); });
    }

    void dig(const BlockType& block, const ItemType& with) {
        const Digging& digging = block.digging;
        const Tier tier = with.tier == Tier::gold ? Tier::wood : with.tier;
        if (digging.hardness < 0 || (digging.min != Tier::none && (with.tool != digging.tool || tier < digging.min))) {
            return;
        }
        const Tool named = std::ranges::count(block.drops, with.tool, &Drop::tool) > 0 ? with.tool : Tool::none;
        for (const Drop& drop : block.drops) {
            if (drop.tool == named && drop.chance > 0 && drop.most > 0) gain(drop.item);
        }
    }

    void work_on(const BlockType& block) {
        dig(block, ItemType());
        for (const ItemId item : std::vector(has_.items.begin(), has_.items.end())) {
            if (content()[item].tool != Tool::none) dig(block, content()[item]);
        }
        const bool wax = holds([](const ItemType& item) { return item.use == ItemUse::wax; });
        // By `Change`.
        const std::array possible{holds(Tool::axe), holds(Tool::hoe), holds(Tool::shovel), wax, true, true};
        for (size_t change = 0; change < possible.size(); ++change) {
            if (possible[change] && block.becomes[change] != BlockId::air) has_.blocks.insert(block.becomes[change]);
        }
    }

    void use(const ItemType& item) {
        if (item.block == BlockId::air) return;
        const std::vector<BlockId>& soil = content()[item.block].soil;
        if (soil.empty() || std::ranges::any_of(soil, [&](BlockId block) { return has_.blocks.contains(block); })) {
            has_.blocks.insert(item.block);
        }
    }

    void craft() {
        const int side = has_placed(Behaviour("workbench")) ? 3 : 2;
        for (const Recipe& recipe : content().recipes()) {
            if (recipe.fits(side) &&
                std::ranges::all_of(recipe.from, [&](const Ingredient& any) { return holds(any); })) {
                gain(recipe.makes.item);
            }
        }
    }

    void smelt() {
        if (!has_placed(Behaviour("furnace")) || !holds([](const ItemType& item) { return item.fuel > 0; })) return;
        for (const Smelting& smelting : content().smelting()) {
            if (holds(smelting.from)) gain(smelting.makes.item);
        }
    }

    void fill_buckets() {
        for (size_t id = 1; id < content().item_count(); ++id) {
            const ItemType& full = content()[static_cast<ItemId>(id)];
            if (has_.fluids.contains(full.fluid) && has(full.remainder)) gain(static_cast<ItemId>(id));
        }
    }

    Sources has_;
    std::set<ItemId> forbidden_;
};

}  // namespace

TEST(Reach, EveryItemIsEitherWithinReachOrMarkedCreativeOnly) {
    const Reach reach;
    for (size_t id = 1; id < content().item_count(); ++id) {
        const ItemType& item = content()[static_cast<ItemId>(id)];
        EXPECT_NE(reach.has(static_cast<ItemId>(id)), item.creative_only) << item.name;
        if (item.creative_only) {
            // A hoe and a shovel make the second and the third where they lie, and the last is half of a block.
            const std::set<std::string> never_held{"bedrock", "farmland", "dirt_path", "fire", "piston_head"};
            EXPECT_TRUE(never_held.contains(item.name) || item.name.ends_with("_ore")) << item.name;
        }
    }
}

TEST(Reach, EachStepTowardDiamondToolsNeedsTheOneBefore) {
    EXPECT_TRUE(Reach().has("diamond_pickaxe"));
    const auto stops_between = [](const char* without, const char* still, const char* never) {
        const Reach reach({without});
        return reach.has(still) && !reach.has(never);
    };
    EXPECT_TRUE(stops_between("crafting_table", "stick", "wooden_pickaxe"));
    EXPECT_TRUE(stops_between("wooden_pickaxe", "wooden_axe", "cobblestone"));
    EXPECT_TRUE(stops_between("stone_pickaxe", "coal", "raw_iron"));
    EXPECT_TRUE(stops_between("furnace", "raw_iron", "iron_ingot"));
    EXPECT_TRUE(stops_between("iron_pickaxe", "iron_sword", "diamond"));
    EXPECT_TRUE(stops_between("diamond_pickaxe", "golden_pickaxe", "obsidian"));
}

}  // namespace unmoor::test
