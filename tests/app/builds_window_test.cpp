#include "builds/build.hpp"
#include "support/nbt_writer.hpp"
#include "support/screen.hpp"
#include "support/worlds.hpp"
#include "systems/menus/menus.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

class BuildsWindow : public WindowTest, public Screen {};

}  // namespace

TEST_F(BuildsWindow, ABuildIsPickedTurnedPlacedTakenBackAndSaved) {
    fs::create_directories(scratch / "unmoor" / "builds");
    scratch.write("unmoor/builds/a.schem", "not a build");
    scratch.write("unmoor/builds/Little Boat.schem", nbt::boat());
    start({"play", (scratch / "world").string(), "--generator", "flat"});
    play({"mousemove_relative -- 0 280", "key b", "type boat", "key Return"});
    until_shown("a ghost of Little Boat.schem");
    play({"click 3"});
    until_logged("placed Little Boat.schem");
    // Undone, and then from the pause menu: the second row, turned, as a group.
    play({"key ctrl+z", "key Escape"});
    click("Builds");
    play({"type little"});
    click("files");
    until_shown("a ghost of Little Boat.schem");
    play({"key r", "click 1"});
    until_logged("placed Little Boat.schem", 2);
    play({"key b"});
    click("A name to save as");
    play({"type ../copy"});
    click("Save the machine");
    until_logged("Saved");
    EXPECT_EQ(ok(read_build_file(scratch / "unmoor" / "builds" / "_._copy.schem")).size, Int3(5, 6, 11));

    const auto world = quit_and_open(scratch / "world");
    ASSERT_EQ(world->groups.size(), 1U);
    const CellBox around{{-20, 0, -20}, {20, 10, 20}};
    ok(load_terrain(*world, around));
    EXPECT_EQ(std::ranges::count(world->terrain.copy(around, CellBlock::Layers::blocks).states, StateId::air),
              around.count());
}

}  // namespace unmoor::test
