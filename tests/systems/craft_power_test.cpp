#include "systems/vehicles/craft_power.hpp"

#include "support/worlds.hpp"
#include "systems/menus/slots.hpp"
#include "systems/power/power.hpp"
#include "world/edit.hpp"

namespace unmoor::test {

TEST(CraftPower, APreviewSaysWhatIsMissing) {
    const std::unique_ptr<World> world = make_world("flat");
    std::vector<Cell> cells;
    const auto add = [&](std::string_view block) {
        const Cell cell{static_cast<int>(cells.size()), 0, 0};
        ok(readable(*world, VolumeId::world, CellBox::at(cell).grown(8)));
        Site(*world, VolumeId::world, cell).set(ok(world->content->parse(block)).state);
        cells.push_back(cell);
    };
    add("propeller");
    add("balloon");
    EXPECT_EQ(missing_power(*world, cells), "");
    world->record.rules.set(rule::fuel, 1);
    EXPECT_EQ(missing_power(*world, cells), "\nIt needs an engine to drive it\nIts balloons need a burner");
    add("burner");
    add("engine");
    Site engine(*world, VolumeId::world, cells.back());
    ok(add_to_block(engine, world->content->find_item("coal").value_or(ItemId::none), 1));
    EXPECT_EQ(missing_power(*world, cells), "\nIts burner has no fuel");
}

}  // namespace unmoor::test
