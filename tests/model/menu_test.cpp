#include "model/menu.hpp"

#include "model/base_forms.hpp"
#include "model/crafting.hpp"
#include "model/stacks.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

ItemStack stack(std::string_view name, int count = 1) {
    return name.empty() ? ItemStack() : ItemStack{content().find_item(name).value(), static_cast<u8>(count)};
}

std::string made_of(const std::array<std::string_view, 9>& names) {
    CraftingGrid grid;
    std::ranges::transform(names, grid.begin(), [](std::string_view name) { return stack(name); });
    const Recipe* recipe = match_recipe(content(), grid);
    return recipe ? text("{} {}", recipe->makes.count, content()[recipe->makes.item].name) : "nothing";
}

using Totals = std::map<std::pair<ItemId, u16>, int>;

Totals totals_of(Inventory inventory, std::span<const ItemStack> block, std::span<const ItemStack> thrown) {
    Totals totals;
    const auto add = [&](const ItemStack& each) {
        EXPECT_LE(each.count, content()[each.item].max_stack);
        EXPECT_EQ(each.count == 0, each == ItemStack());
        if (each) totals[{each.item, each.wear}] += each.count;
    };
    inventory.for_each_stack(add);
    std::ranges::for_each(block, add);
    std::ranges::for_each(thrown, add);
    return totals;
}

}  // namespace

TEST(Crafting, PatternsMatchAnywhereAndMirroredAndLooseOnesInAnyOrder) {
    EXPECT_EQ(made_of({"", "", "", "", "", "oak_planks", "", "", "birch_planks"}), "4 stick");
    EXPECT_EQ(made_of({"cobblestone", "cobblestone", "", "cobblestone", "stick", "", "", "stick", ""}), "1 stone_axe");
    EXPECT_EQ(made_of({"", "cobblestone", "cobblestone", "", "stick", "cobblestone", "", "stick", ""}), "1 stone_axe");
    EXPECT_EQ(made_of({"", "stick", "", "cobblestone", "stick", "", "cobblestone", "cobblestone", ""}), "nothing");
    EXPECT_EQ(made_of({"flint", "", "", "", "", "", "", "", "iron_ingot"}), "1 flint_and_steel");
    EXPECT_EQ(made_of({"flint", "dirt", "", "", "", "", "", "", "iron_ingot"}), "nothing");
}

TEST(Crafting, EveryRecipeLaidOutMakesWhatItSays) {
    for (const Recipe& recipe : content().recipes()) {
        Inventory inventory;
        for (const Ingredient& choice : recipe.from) {
            if (!choice.empty()) inventory.add(content(), choice.back(), 1);
        }
        Menu menu(content(), layout_of(workbench_form()), inventory, {});
        menu.fill_grid(recipe, false);
        menu.click({SlotArea::result});
        EXPECT_EQ(inventory.cursor, recipe.makes) << content()[recipe.makes.item].name;
        EXPECT_EQ(inventory.grid, CraftingGrid());
    }
}

TEST(Crafting, ShiftMakesAsManyAsThereIsRoomFor) {
    Inventory inventory;
    inventory.slots.fill(stack("dirt", 64));
    inventory.slots[5] = stack("oak_planks", 50);
    inventory.grid[4] = stack("oak_log", 10);
    Menu menu(content(), layout_of(inventory_form()), inventory, {});
    menu.click({.area = SlotArea::result, .quick = true});
    EXPECT_EQ(inventory.slots[5], stack("oak_planks", 62));
    EXPECT_EQ(menu.crafted(), 12);
    menu.close();
    EXPECT_EQ(menu.thrown(), std::vector{stack("oak_log", 7)});
}

TEST(Menu, ClicksSplitMergeAndSwapAndSlotsTakeOnlyWhatFits) {
    Inventory inventory;
    inventory.slots[0] = stack("coal", 9);
    inventory.slots[1] = stack("raw_iron", 3);
    inventory.slots[2] = stack("iron_boots");
    std::array<ItemStack, 3> furnace{};
    Menu menu(content(), layout_of(furnace_form()), inventory, furnace);
    menu.click({.area = SlotArea::carried, .index = 0, .part = true});
    EXPECT_EQ(inventory.cursor, stack("coal", 5));
    menu.click({.area = SlotArea::block, .index = furnace_slot::output});
    menu.click({.area = SlotArea::armour, .index = 0});
    menu.click({.area = SlotArea::grid, .index = 0});
    menu.click({.area = SlotArea::block, .index = furnace_slot::fuel, .part = true});
    menu.click({.area = SlotArea::carried, .index = 1, .quick = true});
    menu.click({.area = SlotArea::carried, .index = 2});
    menu.click({.area = SlotArea::armour, .index = raw(ArmourSlot::feet)});
    EXPECT_EQ(furnace, (std::array{stack("raw_iron", 3), stack("coal"), ItemStack()}));
    EXPECT_EQ(inventory.slots[2], stack("coal", 4));
    EXPECT_EQ(inventory.armour[raw(ArmourSlot::feet)], stack("iron_boots"));
}

TEST(Menu, ALayoutOfOnesOwnRulesClicksAndQuickMovesAlike) {
    const MenuLayout odd_slots_take_fuel{
        .ranges = {{SlotArea::block, 0, 4, {{"#fuel"}}}},
        .block_filters = {{SlotArea::block, 0, 1, {.is_output = true}}, {SlotArea::block, 2, 1, {{"stick"}}}}};
    Inventory inventory;
    inventory.slots[0] = stack("coal", 10);
    inventory.slots[1] = stack("dirt", 5);
    std::array<ItemStack, 4> block{ItemStack(), ItemStack(), ItemStack(), stack("coal", 60)};
    Menu menu(content(), odd_slots_take_fuel, inventory, block);
    menu.click({.area = SlotArea::carried, .index = 1, .quick = true});
    menu.click({.area = SlotArea::carried, .index = 0, .quick = true});
    menu.click({.area = SlotArea::carried, .index = 1});
    menu.click({.area = SlotArea::block, .index = 0});
    EXPECT_EQ(block, (std::array{ItemStack(), stack("coal", 6), ItemStack(), stack("coal", 64)}));
    EXPECT_EQ(inventory.cursor, stack("dirt", 5));
}

TEST(Menu, NoRunOfMovesMakesOrLosesAnItem) {
    const std::array names{"oak_planks",  "stick",      "coal",        "raw_iron",
                           "iron_helmet", "wooden_axe", "cobblestone", "oak_log"};
    for (u64 seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const Form tray{
            .widgets = {{.type = WidgetType::slots, .area = SlotArea::grid, .count = 4, .filter = {{"#fuel"}}},
                        {.type = WidgetType::slots, .first = 1, .count = 2}}};
        const auto [form, slots] =
            std::array{std::pair(inventory_form(), 0), std::pair(workbench_form(), 0), std::pair(storage_form(), 27),
                       std::pair(furnace_form(), 3), std::pair(tray, 4)}[seed % 5];
        std::vector<ItemStack> block(slots);
        Inventory inventory;
        for (ItemStack& slot : inventory.slots) {
            if (!random.chance(seed % 3 == 0 ? 1.0 : 0.5)) continue;
            slot = stack(names[random.between(0, names.size() - 1)]);
            slot.count = static_cast<u8>(random.between(1, content()[slot.item].max_stack));
            if (content()[slot.item].durability > 0) slot.wear = static_cast<u16>(random.between(0, 20));
        }
        const Totals before = totals_of(inventory, block, {});
        Menu menu(content(), layout_of(form), inventory, block);
        for (int move = 0; move < 300; ++move) {
            const auto area = static_cast<SlotArea>(random.between(0, 5));
            if (area == SlotArea::result) {
                menu.fill_grid(content().recipes()[random.next() % content().recipes().size()], random.chance(0.5));
            } else {
                menu.click({area, static_cast<u8>(random.between(0, random.chance(0.5) ? 4 : 40)), random.chance(0.4),
                            random.chance(0.3)});
            }
        }
        menu.close();
        ASSERT_EQ(totals_of(inventory, block, menu.thrown()), before) << "seed " << seed;
    }
}

}  // namespace unmoor::test
