#include "systems/places/places.hpp"

#include "game/open.hpp"
#include "game/tick.hpp"
#include "script/mod_loader.hpp"
#include "store/world_file.hpp"
#include "support/process.hpp"
#include "support/worlds.hpp"
#include "world/edit.hpp"
#include "world/hash.hpp"
#include "world/saving.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

/// A wall of 81 x 40 blocks, which crosses sections and columns, with a raft beside it. The hook adds a block of gold.
constexpr const char* wall_mod = R"(
    unmoor.register_structure("walls:wall", {
      where = {spacing = 256}, radius = 40, turn = false, clear_trees = false,
      build = function(site)
        site:fill({-40, 0, 0}, {40, 39, 0}, "BLOCK")
        site:group():fill({-1, 0, 3}, {1, 0, 5}, "oak_planks")
      end,
      on_generated = function(world, event)
        world.data.calls = (world.data.calls or 0) + 1
        world:set({event.origin[1], 39 + world.data.calls, event.origin[3]}, "gold_block")
      end,
    }))";
constexpr i64 wall_blocks = i64{81} * 40;

class PlacesInMods : public testing::Test {
protected:
    std::string mod(const std::string& name, const std::string& lua, const std::string& json = "{}") const {
        fs::create_directories(scratch / name / "content");
        scratch.write(fs::path(name) / "mod.json", text(R"({{"name": "{}"}})", name));
        scratch.write(fs::path(name) / "init.lua", lua);
        scratch.write(fs::path(name) / "content" / "changes.json", json);
        return (scratch / name).string();
    }
    std::string walls_of(const char* block) const { return mod("walls", replace_all(wall_mod, "BLOCK", block)); }

    /// Dropping the world without `save_now` is a crash.
    std::unique_ptr<World> open(const std::vector<std::string>& wanted, RunOptions options = {},
                                const char* folder = "world") const {
        const LoadedMods mods = load_mods(wanted, shared_content());
        EXPECT_EQ(mods.faults, std::vector<std::string>());
        options.mods = mods.mods;
        return ok(open_world_folder(scratch / folder, mods.content, {"flat", 5}, options));
    }

    static Cell wall_near(World& world, Cell near = {}) {
        return ok(locate_structure(world, "wall", near)).value_or(LocatedStructure()).origin;
    }
    static i64 count_at_wall(World& world, Cell origin, const char* block) {
        const CellBox box{origin - Int3(40, 0, 0), origin + Int3(40, 45, 0)};
        ok(load_terrain(world, box));
        i64 count = 0;
        for (const Cell cell : box) count += (*world.content)[world.terrain.block(cell)].type->name == block ? 1 : 0;
        return count;
    }
    static void run(World& world, int ticks) {
        for (; ticks > 0; --ticks) ok(tick_world(world));
    }

    Scratch scratch;
};

}  // namespace

TEST_F(PlacesInMods, TheExamplesWork) {
    Process scene({server_program(), "sim", (share_folder() / "tests" / "script" / "place_examples.lua").string(),
                   "--mod", "wrecks", "--mod", "tempered"});
    EXPECT_EQ(scene.wait(), 0) << scene.err();
}

TEST_F(PlacesInMods, NeitherOrderNorThreadsChangeASite) {
    std::set<u64> hashes;
    for (const int threads : {1, 4}) {
        const auto world = open({walls_of("bricks")}, {.threads = threads}, threads == 1 ? "one" : "four");
        const Cell wall = wall_near(*world);
        ok(load_terrain(*world, CellBox::at(wall + Int3(threads == 1 ? -40 : 40, 0, 0))));
        EXPECT_EQ(count_at_wall(*world, wall, "bricks"), wall_blocks);
        run(*world, 3);
        hashes.insert(hash_world(*world));
    }
    EXPECT_EQ(hashes.size(), 1U);
}

TEST_F(PlacesInMods, TheHookAndTheGroupComeOnceWhereverTheServerDies) {
    const std::string walls = walls_of("bricks");
    auto world = open({walls});
    const Cell wall = wall_near(*world);
    const auto reopen = [&](const std::vector<std::string>& wanted) {
        world.reset();
        world = open(wanted);
    };
    const auto expect_finished = [&](int times) {
        EXPECT_EQ(count_at_wall(*world, wall, "bricks"), wall_blocks);
        run(*world, 4);
        EXPECT_EQ(count_at_wall(*world, wall, "gold_block"), times);
        EXPECT_EQ(world->groups.size(), static_cast<size_t>(times));
    };
    expect_finished(1);

    // Nothing was saved. This time the land is, and the hook is not.
    reopen({walls});
    EXPECT_EQ(world->groups.size(), 0U);
    ok(load_terrain(*world, CellBox::at(wall)));
    ok(save_now(*world));
    expect_finished(1);

    reopen({});
    expect_finished(0);
    ok(save_now(*world));
    reopen({walls});
    expect_finished(1);
    ok(save_now(*world));
    reopen({walls});
    expect_finished(1);
}

TEST_F(PlacesInMods, AnOldWorldGetsNoneInLandThatItHasSeen) {
    const Cell wall = wall_near(*open({walls_of("bricks")}, {}, "other"));
    auto world = open({});
    // Only a section high over one end of it.
    ok(load_terrain(*world, CellBox::at(wall + Int3(40, 200, 0))));
    ok(save_now(*world));
    world.reset();
    world = open({walls_of("bricks")});
    const Cell next = wall_near(*world, wall);
    EXPECT_NE(next, wall);
    EXPECT_EQ(count_at_wall(*world, wall, "bricks"), 0);
    EXPECT_EQ(count_at_wall(*world, next, "bricks"), wall_blocks);
}

TEST_F(PlacesInMods, AGlimpseOfOneEndKeepsAllOfItWhateverBecomesOfTheMod) {
    auto world = open({walls_of("bricks")});
    const Cell wall = wall_near(*world);
    ok(load_terrain(*world, CellBox::at(wall + Int3(40, 200, 0))));
    ok(save_now(*world));
    for (const bool has_mod : {false, true}) {
        world.reset();
        world = has_mod ? open({walls_of("glass")}) : open({});
        EXPECT_EQ(wall_near(*world, wall), wall);
        EXPECT_EQ(count_at_wall(*world, wall, "bricks"), wall_blocks);
        EXPECT_TRUE(world->terrain.is_built(wall));
        EXPECT_EQ(world->columns.find(column_of(containing<Sections>(wall)))->height[Column::line_of(wall)], 40);
    }
}

TEST_F(PlacesInMods, ALiveServerNeverShowsAPartOfOne) {
    const auto world = open({walls_of("bricks")}, {.threads = 3, .lockstep = false});
    const Cell wall = wall_near(*world);
    const std::array ends{wall - Int3(40, 0, 0), wall + Int3(40, 39, 0)};
    ASSERT_TRUE(eventually([&] {
        for (const Cell end : ends) world->loader.request(containing<Sections>(end), 0);
        run(*world, 1);
        return world->terrain.loaded(CellBox::at(ends[0])) || world->terrain.loaded(CellBox::at(ends[1]));
    }));
    for (const Cell end : ends) EXPECT_EQ((*world->content)[world->terrain.block(end)].type->name, "bricks");
    run(*world, 4);
    EXPECT_EQ(count_at_wall(*world, wall, "bricks"), wall_blocks);
    EXPECT_EQ(count_at_wall(*world, wall, "gold_block"), 1);
}

TEST_F(PlacesInMods, CrowdedKindsNeverShareAColumn) {
    const auto world = open({mod("crowd", R"(
        for name, spacing in pairs{big = 160, small = 64, tiny = 64} do
          unmoor.register_structure("crowd:" .. name, {where = {spacing = spacing}, radius = spacing // 8, tags = {"any"},
                                                       clear_trees = false, build = function() end})
        end)")});
    std::map<Cell, std::string> sites;
    for (const Cell step : CellBox{{-12, 0, -12}, {12, 0, 12}}) {
        const auto found = ok(locate_structure(*world, "any", Cell{} + (step - Cell{}) * 20));
        if (found) sites[found->origin] = found->kind;
    }
    EXPECT_GT(sites.size(), 40U);
    std::set<ColumnPos> taken;
    for (const auto& [origin, kind] : sites) {
        const Int3 radius = Int3(1, 0, 1) * (kind == "crowd:big" ? 20 : 8);
        for (const ColumnPos column : containing<Sections>(CellBox{origin - radius, origin + radius})) {
            EXPECT_TRUE(taken.insert(column).second) << kind;
        }
    }
}

TEST_F(PlacesInMods, AModBuildsFromItsOwnFilesAndNoOthers) {
    const std::string yard = mod("yard", R"(
        unmoor.register_loot("yard:fuel", {always = {{item = "coal", count = 5}}})
        unmoor.register_structure("yard:shed", {file = "shed.schem", loot = "yard:fuel", where = {spacing = 128}})
        unmoor.register_structure("yard:barge", {file = "builds/shed.schem", group = true, where = {chance = 0}})
        unmoor.register_command("try", {run = function(world, _, words)
          return select(2, pcall(world.paste, world, words[1], {0, 90, 0})) or "pasted"
        end}))");
    fs::create_directories(scratch / "yard" / "builds");
    scratch.write("make.lua", R"(
        local world = unmoor.open{generator = "flat"}
        world:fill({0, 0, 0}, {4, 0, 2}, "bricks")
        world:set({2, 1, 1}, "chest")
        world:export("yard/builds/shed.schem", {0, 0, 0}, {4, 1, 2}))");
    scratch.write("use.lua", R"(
        local world = unmoor.open{generator = "flat"}
        local p = world:locate("shed", {0, 0, 0})
        assert(world:count({p[1] - 2, 0, p[3] - 2}, {p[1] + 2, 0, p[3] + 2}, "bricks") == 15)
        assert(world:inventory{p[1], 1, p[3]}:count("coal") == 5)
        world:place_structure("barge", {p[1], 0, p[3] + 10})
        world:step(3)
        assert(world:groups()[1]:block_count() == 16)
        for _, name in ipairs{"../../make.lua", "yard/builds/shed.schem", "other:shed.schem"} do
          assert(world:command("try " .. name):find("must be a file in"), name)
        end
        assert(world:command("try shed.schem") == "pasted" and world:get{2, 91, 1} == "chest"))");
    Process make({server_program(), "sim", "make.lua"}, {}, scratch.path());
    ASSERT_EQ(make.wait(), 0) << make.err();
    Process use({server_program(), "sim", "use.lua", "--mod", yard}, {}, scratch.path());
    EXPECT_EQ(use.wait(), 0) << use.err();

    scratch.write("yard/builds/shed.schem", "no build");
    const LoadedMods broken = load_mods(std::vector{yard}, shared_content());
    ASSERT_EQ(broken.faults.size(), 1U);
    EXPECT_TRUE(mentions(broken.faults[0], "yard:shed.schem")) << broken.faults[0];
}

TEST_F(PlacesInMods, ABuilderThatRunsAwayIsStoppedAndLeavesTheLandBare) {
    const auto world = open({mod("walls", R"(unmoor.register_structure("walls:wall", {build = function(site)
        site:set({0, 0, 0}, "bricks")
        while true do end
    end}))")});
    const Cell wall = wall_near(*world);
    EXPECT_EQ(count_at_wall(*world, wall, "bricks"), 0);
    EXPECT_NE(wall_near(*world, wall), wall);
}

TEST_F(PlacesInMods, OverridesComposeInLoadOrderAndReachClients) {
    const std::vector<std::string> mods{
        mod("a", R"(unmoor.override("blocks", "glass", {friction = 0.25}))",
            R"({"override": {"blocks": [{"name": "glass", "hardness": 2, "density": 700}]},
                "remove": {"recipes": ["bowl"]}})"),
        mod("b", R"(local hardness = unmoor.definition("blocks", "glass").hardness
                    unmoor.override("blocks", "glass", {hardness = hardness * 3, density = 800})
                    unmoor.remove("recipes", "bowl"))")};
    const LoadedMods loaded = load_mods(mods, shared_content());
    EXPECT_EQ(loaded.faults, std::vector<std::string>());
    // A client loads the files that it is sent.
    const std::shared_ptr<const Content> content = ok(Content::load(loaded.content->all_files()));
    const BlockType& glass = *(*content)[ok(content->parse("glass")).state].type;
    EXPECT_EQ(glass.digging.hardness, 6.0F);
    EXPECT_EQ(glass.density, 800.0F);
    EXPECT_EQ(glass.friction, 0.25F);
    EXPECT_EQ(content->recipes().size() + 1, shared_content()->recipes().size());

    const std::string squatter =
        mod("c", "", R"({"remove": {"blocks": ["tnt"]}, "blocks": [{"name": "bomb", "like": "stone"}]})");
    const LoadedMods refused = load_mods(std::vector{squatter}, shared_content());
    ASSERT_EQ(refused.faults.size(), 1U);
    EXPECT_TRUE(mentions(refused.faults[0], "needs a prefix")) << refused.faults[0];
}

TEST_F(PlacesInMods, ASavedWorldKeepsABlockThatIsRemovedUntilItIsBack) {
    auto world = open({});
    const Cell cell{1, 0, 1};
    ok(fill_cells(*world, VolumeId::world, CellBox::at(cell), ok(world->content->parse("chest[facing=east]"))));
    const ItemId book = world->content->find_item("book").value_or(ItemId::none);
    world->terrain.set_data(cell, {.slots = {{book, 3}}});
    ok(save_now(*world));
    world.reset();

    world = open({mod("less", R"(unmoor.remove("blocks", "chest") unmoor.remove("items", "book"))")});
    ok(fill_cells(*world, VolumeId::world, CellBox::at(cell + Int3(3, 0, 0)), ok(world->content->parse("bricks"))));
    EXPECT_TRUE(world->content->describe(world->terrain.block(cell)).starts_with("missing:"));
    run(*world, 2);
    ok(save_now(*world));
    world.reset();

    world = open({});
    ok(load_terrain(*world, CellBox::at(cell)));
    EXPECT_EQ(world->terrain.block(cell), ok(world->content->parse("chest[facing=east]")).state);
    ASSERT_TRUE(world->terrain.data(cell));
    EXPECT_EQ(world->terrain.data(cell)->slots.at(0), (ItemStack{book, 3}));
}

}  // namespace unmoor::test
