#include "model/open_slots.hpp"

#include "model/base_forms.hpp"
#include "model/crafting.hpp"
#include "model/shortfall.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

class SlotGestures : public testing::Test {
protected:
    using enum SlotGesture::Kind;
    using enum SlotArea;

    static ItemStack some(int count, std::string_view name) {
        return {content().find_item(name).value_or(ItemId::none), static_cast<u8>(count)};
    }
    void apply(SlotGesture::Kind kind, std::vector<SlotRef> slots = {}) {
        OpenSlots{content(), layout, inventory, held}.apply({kind, std::move(slots)});
    }
    std::map<ItemId, int> totals() {
        std::map<ItemId, int> sums;
        const auto add = [&](const ItemStack& stack) {
            EXPECT_LE(stack.count, content()[stack.item].max_stack);
            if (stack) sums[stack.item] += stack.count;
        };
        inventory.for_each_stack(add);
        std::ranges::for_each(held, add);
        return sums;
    }

    MenuLayout layout = layout_of(furnace_form());
    Inventory inventory;
    /// A furnace's three slots, and one that its screen does not show.
    std::array<ItemStack, 4> held{};
};

}  // namespace

TEST_F(SlotGestures, ASwapNeedsBothStacksToFit) {
    inventory.slots[0] = some(5, "dirt");
    inventory.slots[1] = some(2, "oak_planks");
    held = {ItemStack(), some(9, "coal"), some(3, "iron_ingot")};
    apply(swap, {{block, 1}, {carried, 0}});
    apply(swap, {{block, 2}, {carried, 0}});
    apply(swap, {{armour, 0}, {carried, 0}});
    EXPECT_EQ(inventory.slots[0], some(5, "dirt"));
    apply(swap, {{block, 1}, {carried, 1}});
    apply(swap, {{block, 2}, {carried, 2}});
    EXPECT_EQ(held, (std::array{ItemStack(), some(2, "oak_planks"), ItemStack(), ItemStack()}));
    EXPECT_EQ(std::pair(inventory.slots[1], inventory.slots[2]), std::pair(some(9, "coal"), some(3, "iron_ingot")));
}

TEST_F(SlotGestures, ASpreadSharesAmongTheSlotsThatTakeTheItem) {
    inventory.cursor = some(20, "coal");
    inventory.slots[1] = some(62, "coal");
    inventory.slots[2] = some(1, "dirt");
    apply(spread_evenly, {{carried, 0}, {carried, 0}, {carried, 1}, {carried, 2}, {block, 1}, {block, 2}, {block, 3}});
    EXPECT_EQ(std::tuple(inventory.slots[0].count, inventory.slots[1].count, held[1].count, inventory.cursor.count),
              std::tuple(6, 64, 6, 6));
    inventory.cursor.count = 2;
    apply(spread_singly, {{carried, 5}, {carried, 0}, {carried, 6}});
    EXPECT_EQ(std::tuple(inventory.slots[5].count, inventory.slots[0].count, inventory.slots[6].count),
              std::tuple(1, 7, 0));
    EXPECT_EQ(inventory.cursor, ItemStack());
}

TEST_F(SlotGestures, GatheringTakesSmallStacksFirstAndNoneThatIsHidden) {
    inventory.cursor = some(4, "coal");
    inventory.slots[0] = some(64, "coal");
    inventory.slots[30] = some(10, "coal");
    held = {ItemStack(), some(20, "coal"), ItemStack(), some(7, "coal")};
    apply(gather);
    EXPECT_EQ(std::tuple(inventory.cursor.count, inventory.slots[0].count, inventory.slots[30].count, held[1].count,
                         held[3].count),
              std::tuple(64, 34, 0, 0, 7));
}

TEST_F(SlotGestures, NoRunOfThemMakesOrLosesAnItemOrPassesAFilter) {
    const std::array names{"coal", "raw_iron", "iron_helmet", "dirt"};
    Random random(1);
    const auto any_slot = [&] {
        return SlotRef{static_cast<SlotArea>(random.between(0, 6)),
                       static_cast<u8>(random.between(0, random.chance(0.6) ? 4 : 40))};
    };
    for (int run = 0; run < 40; ++run) {
        inventory = {};
        held = {};
        for (ItemStack& slot : std::span(inventory.slots).first(20)) {
            slot = some(1, names[random.between(0, 3)]);
            slot.count = static_cast<u8>(random.between(1, content()[slot.item].max_stack));
        }
        const auto before = totals();
        for (int move = 0; move < 200; ++move) {
            const SlotRef clicked = any_slot();
            if (clicked.area < result) Menu(content(), layout, inventory, held).click({clicked.area, clicked.index});
            std::vector<SlotRef> slots(random.chance(0.5) ? 2 : random.between(0, 9));
            std::ranges::generate(slots, any_slot);
            apply(static_cast<SlotGesture::Kind>(random.between(0, 3)), slots);
            ASSERT_EQ(totals(), before);
            ASSERT_TRUE(!held[0] || held[0].item == some(1, "raw_iron").item);
            ASSERT_TRUE(!held[1] || held[1].item == some(1, "coal").item);
            ASSERT_FALSE(held[2] || held[3]);
        }
    }
}

TEST_F(SlotGestures, WhatARecipeLacksIsCounted) {
    const Recipe& axe = *std::ranges::find(content().recipes(), some(1, "iron_axe"), &Recipe::makes);
    inventory.slots[3] = some(1, "iron_ingot");
    inventory.grid[0] = some(2, "stick");
    const std::vector<Shortfall> lacking = shortfalls_of(axe, inventory);
    ASSERT_EQ(lacking.size(), 1U);
    EXPECT_EQ(std::pair(lacking[0].ingredient, lacking[0].count), std::pair(Ingredient{some(1, "iron_ingot").item}, 2));
    inventory.slots[4] = some(5, "oak_planks");
    for (const Recipe& recipe : content().recipes()) {
        EXPECT_EQ(shortfalls_of(recipe, inventory).empty(), lay_out(recipe, inventory, Recipe::max_side).has_value());
    }
}

}  // namespace unmoor::test
