#include <algorithm>
#include <cmath>
#include <fstream>

#include "engine/support.hpp"

namespace unmoor::engine::test {
namespace {

using What = GroupEvent::What;

/// Along x, from the origin of its grid.
Group bar(World& world, const std::string& kind, Vec3 at, int length = 1, const std::string& block = "stone") {
    std::vector<std::pair<Cell, std::string>> blocks;
    blocks.reserve(length);
    for (int x = 0; x < length; ++x) blocks.emplace_back(Cell{x, 0, 0}, block);
    return world.spawn(blocks, {.at = at}, {.kind = kind});
}

testing::AssertionResult is_refused(const std::vector<GroupKind>& kinds, std::string_view words) {
    return throws([&] { const World world({.generator = "void", .kinds = kinds}); }, words);
}

}  // namespace

using EngineKinds = EngineTest;

TEST_F(EngineKinds, EachKindBuildsOnTheAnswersOfTheLast) {
    GroupKind light{.name = "test:light", .extends = "build"};
    light.density = [](const Block& block, double usual) { return block.material == "stone" ? usual / 4 : usual; };
    GroupKind lighter{.name = "test:lighter", .extends = "test:light"};
    lighter.density = [](const Block& /*block*/, double usual) { return usual / 2; };
    lighter.cell_kind = [](const Block& block, CellKind usual) {
        return block.name == "dirt" ? CellKind::loose : usual;
    };
    World world({.generator = "ocean", .kinds = {light, lighter}});
    EXPECT_NEAR(bar(world, "test:light", {10, 0, 0}, 1, "oak_planks").mass(), 600.0, 1e-6);
    EXPECT_NEAR(bar(world, "test:light", {20, 0, 0}).mass(), 600.0, 1e-6);

    Group raft = bar(world, "test:lighter", {0, 0, 0});
    raft.fill({0, 0, 0}, {2, 0, 2}, "stone");
    raft.set({1, 1, 1}, "dirt");
    EXPECT_NEAR(raft.mass(), 9 * 300.0, 1e-6);
    world.step(400);
    EXPECT_NEAR(raft.to_world({1.5, 0, 1.5}).y, -1.0 / 9.0 - 0.3, 0.02);
}

TEST_F(EngineKinds, ItsOwnHooksWinOverTheFlagsOfAPhysicsBlock) {
    GroupKind lead{.name = "test:lead", .extends = "physics_block"};
    lead.buoyancy = [](const Block& /*block*/, double /*mass*/, double usual) { return usual / 10; };
    World world({.generator = "ocean", .kinds = {lead}});
    const Group cube = world.spawn({{{}, "stone"}}, {}, {.kind = "test:lead", .floats = true});
    world.step(100);
    EXPECT_LT(cube.center().y, -10.0);
}

TEST_F(EngineKinds, TheBodyFollowsItsSettings) {
    World world({.generator = "flat",
                 .kinds = {{.name = "test:rising", .linear_damping = 0.0, .gravity_factor = -0.5},
                           {.name = "test:slick", .friction = 0.0, .linear_damping = 0.0},
                           {.name = "test:plain"}}});
    const Group rising = bar(world, "test:rising", {0, 5, 0});
    Group slick = bar(world, "test:slick", {0, 0, 10});
    Group plain = bar(world, "test:plain", {0, 0, 20});
    slick.set_velocity({.linear = {2, 0, 0}});
    plain.set_velocity({.linear = {2, 0, 0}});
    world.step(20);
    EXPECT_NEAR(rising.velocity().linear.y, 9.81 / 2, 0.01);
    EXPECT_NEAR(slick.velocity().linear.x, 2.0, 0.05);
    EXPECT_NEAR(plain.velocity().linear.x, 0.0, 0.05);
}

TEST_F(EngineKinds, FireAndBlastsAskTheKind) {
    GroupKind inert{.name = "test:inert"};
    inert.flammable = [](const Block& /*block*/, bool /*usual*/) { return false; };
    GroupKind frail{.name = "test:frail"};
    frail.blast_breaks = [](const Block& /*block*/, double /*damage*/, double /*usual*/) { return 1.0; };
    World world({.generator = "void",
                 .kinds = {inert,
                           frail,
                           {.name = "test:damp", .burns = false},
                           {.name = "test:proof", .extends = "test:frail", .explosions_affect = false}}});
    EXPECT_TRUE(bar(world, "build", {100, 0, 0}, 1, "oak_planks").ignite({}));
    EXPECT_FALSE(bar(world, "test:inert", {110, 0, 0}, 1, "oak_planks").ignite({}));
    EXPECT_FALSE(bar(world, "test:damp", {120, 0, 0}, 1, "oak_planks").ignite({}));

    const Group broken = bar(world, "test:frail", {2, 0, 0}, 1, "iron_block");
    const Group whole = bar(world, "test:proof", {-2, 0, 0}, 1, "oak_planks");
    world.explode({0.5, 0.5, 0.5}, 4);
    EXPECT_FALSE(broken.alive());
    EXPECT_EQ(whole.velocity().linear.x, 0.0);
}

TEST_F(EngineKinds, ACutMakesAPieceOfTheKindThatIsAskedFor) {
    std::vector<GroupEvent> told;
    GroupKind parent{.name = "test:parent", .new_piece = "test:whole"};
    parent.on_event = [&](World& /*world*/, const GroupEvent& event) { told.push_back(event); };
    World world({.generator = "flat", .kinds = {parent, {.name = "test:whole", .splits = false}}});
    Group group = bar(world, "test:parent", {}, 8);
    group.set({4, 0, 0}, "air");
    world.step();
    const auto removed = std::ranges::find(told, What::cells_removed, &GroupEvent::what);
    const auto spawned = std::ranges::find(told, What::piece_spawned, &GroupEvent::what);
    ASSERT_TRUE(removed != told.end() && spawned != told.end());
    EXPECT_EQ(removed->cells, (std::vector<Cell>{{4, 0, 0}}));
    Group piece = spawned->other.value();
    EXPECT_EQ(piece.kind(), "test:whole");
    EXPECT_EQ(piece.block_count(), 3);
    piece.set({6, 0, 0}, "air");
    EXPECT_EQ(piece.block_count(), 2);
    EXPECT_EQ(world.groups().size(), 2U);
}

TEST_F(EngineKinds, WeakBondsBreakUnderLoad) {
    std::vector<GroupEvent> breaks;
    GroupKind weak{.name = "test:weak", .extends = "build"};
    weak.bond_strength = [](const Block& /*block*/, double usual) { return usual / 1000; };
    weak.on_event = [&](World& /*world*/, const GroupEvent& event) {
        if (event.what == What::bonds_broken) breaks.push_back(event);
    };
    World world({.generator = "flat", .threads = 2, .kinds = {weak}});
    // A gate of stone, which loses one of its posts. An arm of four is well within the strength of the usual stone.
    for (const auto& [z, kind] : {std::pair(0, "test:weak"), std::pair(20, "build")}) {
        world.fill({-3, 0, z - 2}, {0, 2, z + 2}, "stone");
        world.fill({1, 2, z}, {4, 2, z}, "stone");
        world.fill({4, 0, z}, {4, 1, z}, "stone");
        world.assemble({-3, 0, z - 2}, {4, 2, z + 2}, {.kind = kind});
    }
    world.step(100);
    const std::vector<Group> gates = world.groups();
    for (Group gate : gates) gate.fill({7, 0, 2}, {7, 1, 2}, "air");
    world.step(20);
    ASSERT_FALSE(breaks.empty());
    EXPECT_EQ(breaks[0].cause, GroupEvent::Cause::collapse);
    EXPECT_FALSE(breaks[0].bonds.empty());
    EXPECT_LT(gates[0].block_count(), 64);
    EXPECT_EQ(gates[1].block_count(), 64);
}

TEST_F(EngineKinds, AnEventHookHearsOfALandingAndMayChangeTheWorld) {
    std::vector<What> told;
    std::vector<std::string> timbres;
    Impact landing;
    GroupKind seed{.name = "test:seed", .linear_damping = 0.0};
    seed.thud = [&](const Block& /*block*/, const Impact& /*impact*/, const Thud& usual) {
        timbres.push_back(usual.timbre);
        return usual;
    };
    seed.on_event = [&](World& world, const GroupEvent& event) {
        if (event.what != What::pose && event.what != What::end_of_tick) told.push_back(event.what);
        if (event.impact) landing = *event.impact;
        if (event.what != What::settle) return;
        Group(event.group).remove();
        world.set({0, 0, 0}, "dirt");
    };
    World world({.generator = "flat", .kinds = {seed}});
    bar(world, "test:seed", {0, 2, 0}, 1, "oak_planks");
    world.step(150);
    EXPECT_EQ(told, (std::vector{What::joined, What::impact, What::settle, What::left}));
    EXPECT_NEAR(landing.speed, std::sqrt(2 * 9.81 * 2), 0.3);
    EXPECT_NEAR(landing.mass, 600.0, 0.1);
    EXPECT_EQ(timbres, (std::vector<std::string>{"wood", "stone"}));
    EXPECT_EQ(world.get({0, 0, 0}), "dirt");
}

TEST_F(EngineKinds, CrushingAsksTheKindWhichMayOnlyRead) {
    // A scene leaves a sheep in a pit.
    std::ofstream(scratch / "pit.lua") << R"(
        local world = unmoor.open{generator = "flat", path = arg[1]}
        world:fill({0, -2, 0}, {1, -1, 1}, "air")
        world:spawn("sheep", {1, -2, 1})
        world:close())";
    const std::string server = std::filesystem::read_symlink("/proc/self/exe").replace_filename("unmoor-server");
    const std::string folder = scratch.string();
    // NOLINTNEXTLINE(bugprone-command-processor): the paths are our own.
    ASSERT_EQ(std::system(("'" + server + "' sim '" + folder + "/pit.lua' -- '" + folder + "/world'").c_str()), 0);

    int asked = 0;
    int credited = 0;
    GroupKind press{.name = "test:press"};
    press.crush_damage = [&](const Group& group, double closing_speed, double usual) {
        ++asked;
        EXPECT_NEAR(group.mass(), 2400.0, 1e-6);
        EXPECT_NEAR(usual, std::min(20.0, 2 * (2 + 1.5 * (closing_speed - 4))), 1e-6);
        EXPECT_TRUE(throws([&] { Group(group).remove(); }, "may only read"));
        return usual;
    };
    press.crush_credit = [&](const Group& /*group*/, const std::string& usual) {
        ++credited;
        return usual;
    };
    World world({.folder = scratch / "world", .kinds = {press}});
    bar(world, "test:press", {0.5, 2, 0.5});
    world.step(25);
    EXPECT_GT(asked, 0);
    EXPECT_GT(credited, 0);
}

TEST_F(EngineKinds, AFailingHookReachesTheCallerAndTheWorldLivesOn) {
    GroupKind rash{.name = "test:rash"};
    rash.on_event = [](World& world, const GroupEvent& event) {
        if (event.what == What::end_of_tick && world.tick() == 3) throw std::out_of_range("mine");
        if (event.what == What::end_of_tick && world.tick() == 5) world.step();
        if (event.what == What::end_of_tick && world.tick() == 6) world.save();
    };
    World world({.generator = "flat", .kinds = {rash}});
    bar(world, "test:rash", {});
    EXPECT_THROW(world.step(10), std::out_of_range);
    EXPECT_EQ(world.tick(), 3U);
    EXPECT_TRUE(throws([&] { world.step(10); }, "cannot step"));
    EXPECT_TRUE(throws([&] { world.step(10); }, "cannot save"));
    world.step(10);
    EXPECT_EQ(world.tick(), 16U);
}

TEST_F(EngineKinds, BadKindsAreRefusedBeforeAFolderIsMade) {
    EXPECT_TRUE(is_refused({{.name = "crate"}}, "needs a prefix"));
    EXPECT_TRUE(is_refused({{.name = "a:b"}, {.name = "a:b"}}, "already"));
    EXPECT_TRUE(is_refused({{.name = "a:b", .extends = "a:c"}}, "no group kind \"a:c\""));
    EXPECT_TRUE(is_refused({{.name = "a:b", .new_piece = "a:c"}}, "for its pieces"));
    EXPECT_TRUE(is_refused({{.name = "a:b", .restitution = 2.0}}, "a:b: restitution must be from 0 to 1 (got 2)"));

    GroupKind odd{.name = "test:odd"};
    odd.density = [](const Block& block, double usual) { return block.name == "glass" ? std::nan("") : usual; };
    EXPECT_TRUE(throws([&] { const World world({.folder = scratch / "world", .kinds = {odd}}); }, "test:odd: density"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "world"));
}

}  // namespace unmoor::engine::test
