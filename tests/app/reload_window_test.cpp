#include "support/screen.hpp"
#include "support/zip_writer.hpp"

namespace unmoor::test {
namespace {

class ReloadWindow : public WindowTest, public Screen {
protected:
    /// A mod that builds a wall of one colour around each player who joins.
    static std::string walling_mod(const std::string& colour) {
        return text(R"(
            unmoor.register_block("wall:paint", {{like = "stone", texture = "plain {}"}})
            unmoor.on("player_joined", function(world, event)
              if world.data.is_built then return end
              world.data.is_built = true
              local x, y, z = table.unpack(event.player:position())
              world:fill({{x - 2, y, z - 2}}, {{x + 2, y + 3, z + 2}}, "wall:paint")
              world:fill({{x - 1, y, z - 1}}, {{x + 1, y + 3, z + 1}}, "air")
            end))",
                    colour);
    }

    /// Whether one channel, given by its shift, outweighs the others beside the crosshair.
    bool shows_mostly(u32 shift) const {
        const u32 pixel = pixel_at(700, 330);
        const u32 all = (pixel & 0xffU) + ((pixel >> 8U) & 0xffU) + (pixel >> 16U);
        return 3 * ((pixel >> shift) & 0xffU) > 2 * all;
    }
};

}  // namespace

TEST_F(ReloadWindow, AChangedTextureShowsAndTheCommandIsRemembered) {
    fs::create_directories(scratch / "unmoor" / "mods");
    scratch.write("unmoor/mods/wall.zip",
                  zip_of({{"mod.json", R"({"name": "wall"})"}, {"init.lua", walling_mod("#ff0000")}}));
    start({"play", (scratch / "world").string(), "--generator", "flat", "--mod", "wall"});
    EXPECT_TRUE(eventually([&] { return shows_mostly(16); }));

    scratch.write("unmoor/mods/wall/init.lua", walling_mod("#00ff00"));
    say("/reload");
    EXPECT_TRUE(eventually([&] { return shows_mostly(8); }));

    scratch.write("unmoor/mods/wall/init.lua", walling_mod("#0000ff"));
    play({"key Return", "key Up", "key Return"});
    until_logged("Reloaded wall", 2);
    EXPECT_TRUE(eventually([&] { return shows_mostly(0); }));
}

}  // namespace unmoor::test
