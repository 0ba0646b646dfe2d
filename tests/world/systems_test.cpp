// Systems plug into the core from outside it, and can be left out.
#include "game/systems.hpp"

#include "base/user_files.hpp"
#include "game/open.hpp"
#include "store/world_file.hpp"
#include "support/party.hpp"
#include "support/worlds.hpp"
#include "systems/actions/hands.hpp"
#include "systems/fire/burning.hpp"
#include "systems/machines/link_tool.hpp"
#include "systems/menus/menus.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/cut_off.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/hash.hpp"
#include "world/moor.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"
#include "world/site.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

/// A whole system: a seal on the world, a group, an actor or a block. A sealed block cannot be changed, and the world's
/// seal counts the ticks.
struct Seal {
    static constexpr std::string_view component_name = "test:seal";
    static constexpr bool is_shown = true;

    u32 strength = 0;

    UNMOOR_TAGGED(1, strength)
};

void install_seals(Registry& registry) {
    registry.add_component<Seal>();
    registry.every_tick(Phase::begin, "count_seal", [](World& world) { ++world.get<Seal>().strength; });
    registry.listen<AccessQuery>([](const World& world, AccessQuery& query) {
        const Volume* volume = world.find_volume(query.volume);
        for (const Cell cell : volume ? volume->cells_with_data(query.box) : std::vector<Cell>()) {
            if (component_of<Seal>(*volume, cell).strength > 5) query.answer = fail("that is sealed");
        }
    });
}

RunOptions with_system(System system) {
    std::vector<System> systems = base_systems();
    systems.push_back(system);
    return {.systems = systems};
}

RunOptions without_systems(std::initializer_list<std::string_view> names) {
    std::vector<System> systems = base_systems();
    std::erase_if(systems, [&](const System& each) { return std::ranges::count(names, each.name) > 0; });
    EXPECT_EQ(systems.size() + names.size(), base_systems().size());
    return {.systems = systems};
}

std::unique_ptr<World> open_flat(const Scratch& folder, const RunOptions& options) {
    auto world = ok(open_world_folder(folder / "world", shared_content(), {.generator = "flat"}, options));
    ok(load_terrain(*world, {{-32, -32, -32}, {31, 31, 31}}));
    return world;
}

}  // namespace

TEST(Systems, ANewOneTicksAndItsComponentsAreSavedHashedAndKeptWhileItIsAbsent) {
    const Scratch folder;
    const RunOptions sealed = with_system({"seals", install_seals});
    auto world = open_flat(folder, sealed);
    const VolumeId raft = build(*world, {{0, 0, 0}, {1, 0, 1}}, "oak_planks").record.id;
    fill(*world, CellBox::at({9, 0, 0}), "stone");
    const ActorId sheep = spawn_entity(*world, *content().find_entity_kind("sheep"), {{}, {5.5, 0, 5.5}}).record.id;
    ok(enroll_player(*world, "ann"));
    step(*world, 100);
    const u64 before = hash_world(*world);
    world->groups.at(raft).get<Seal>().strength = 2;
    EXPECT_NE(hash_world(*world), before);
    world->entities.at(sheep).get<Seal>().strength = 3;
    world->players.at("ann").get<Seal>().strength = 4;
    Site(*world, VolumeId::world, {9, 0, 0}).put(Seal{5});
    while (!world->commit->ready()) std::this_thread::yield();
    // Nothing is marked, and nothing asks for a save: the usual one of each second finds it all.
    step(*world, 20);
    while (!world->commit->ready()) std::this_thread::yield();
    world.reset();

    world = open_flat(folder, {});
    ok(fill_cells(*world, raft, CellBox::at({0, 1, 0}), block("glass")));
    fill(*world, CellBox::at({10, 0, 0}), "glass");
    world->players.at("ann").record.look.yaw = 1.0;
    step(*world, 40);
    ok(save_now(*world));
    world.reset();

    world = open_flat(folder, sealed);
    EXPECT_EQ(world->get<Seal>().strength, 120U);
    EXPECT_EQ(world->groups.at(raft).get<Seal>().strength, 2U);
    EXPECT_EQ(world->entities.at(sheep).get<Seal>().strength, 3U);
    EXPECT_EQ(world->players.at("ann").get<Seal>().strength, 4U);
    EXPECT_EQ(Site(*world, VolumeId::world, {9, 0, 0}).get<Seal>().strength, 5U);
}

TEST(Systems, ANewOneRefusesEveryKindOfEditAshoreAndAboard) {
    const auto world = make_world("flat", with_system({"seals", install_seals}));
    fill(*world, {{0, 0, 0}, {2, 0, 0}}, "oak_planks");
    const VolumeId raft = build(*world, {{10, 0, 0}, {12, 0, 0}}, "oak_planks").record.id;
    for (const VolumeId volume : {VolumeId::world, raft}) {
        Site site(*world, volume, {1, 0, 0});
        site.put(Seal{9});
        EXPECT_TRUE(fails_with(fill_cells(*world, volume, {{0, 0, 0}, {2, 0, 0}}, {}), "sealed"));
        EXPECT_TRUE(fails_with(apply_edits(*world, volume, {{site.cell, block("glass")}}, {}), "sealed"));
        EXPECT_TRUE(fails_with(destroy_block(site), "sealed"));
        shatter(*world, volume, std::array{site.cell}, {.reason = Reason::impact});
        EXPECT_FALSE(ignite(site));
        EXPECT_EQ(site.type().name, "oak_planks");
        EXPECT_TRUE(world->entities.empty());
        ok(apply_edits(*world, volume, {{{0, 0, 0}, block("glass")}}, {}));
    }
    EXPECT_TRUE(fails_with(assemble(*world, CellBox{{0, 0, 0}, {2, 0, 0}}, {}), "sealed"));
}

TEST(Systems, ABlocksComponentFollowsItThroughAssemblingSplittingAndMooring) {
    const auto world = make_world("flat", with_system({"seals", install_seals}));
    fill(*world, {{0, 0, 0}, {8, 0, 0}}, "oak_planks");
    Site(*world, VolumeId::world, {8, 0, 0}).put(Seal{4});
    const VolumeId beam = ok(assemble(*world, CellBox{{0, 0, 0}, {8, 0, 0}}, {}));
    ok(fill_cells(*world, beam, CellBox::at({6, 0, 0}), {}));
    const VolumeId piece = world->groups.rbegin()->first;
    ASSERT_NE(piece, beam);
    EXPECT_EQ(Site(*world, piece, {8, 0, 0}).get<Seal>().strength, 4U);
    ok(moor(*world, piece));
    EXPECT_EQ(Site(*world, VolumeId::world, {8, 0, 0}).get<Seal>().strength, 4U);
    fill(*world, CellBox::at({8, 0, 0}), "stone");
    EXPECT_EQ(Site(*world, VolumeId::world, {8, 0, 0}).get<Seal>().strength, 0U);
}

TEST(Systems, AComponentThatIsShownReachesClients) {
    Party party(make_world("flat", with_system({"seals", install_seals})));
    World& world = party.world;
    const VolumeId raft = build(world, {{3, 0, 0}, {4, 0, 1}}, "oak_planks").record.id;
    fill(world, CellBox::at({0, 0, 5}), "stone");
    const Replica& replica = *party.join("ann").client.replica();
    world.groups.at(raft).get<Seal>().strength = 2;
    Site(world, VolumeId::world, {0, 0, 5}).put(Seal{3});
    party.run(8);
    EXPECT_EQ(replica.components().at({raft}), (std::vector<SavedComponent>{{"test:seal", {1, 4, 2, 0, 0, 0}}}));
    EXPECT_EQ(component_of<Seal>(replica.world(), {0, 0, 5}).strength, 3U);
    EXPECT_GT(replica.components().at({}).size(), 1U) << "the world's own, besides the players' outfits";
    world.groups.at(raft).get<Seal>().strength = 0;
    party.run(8);
    EXPECT_FALSE(replica.components().contains({raft}));
}

TEST(Systems, AWorldRunsWithoutFireWeatherAndVehiclesAndLosesNoneOfTheirData) {
    const Scratch folder;
    auto world = open_flat(folder, {});
    const VolumeId cart = build(*world, {{0, 0, 0}, {3, 0, 1}}, "oak_planks").record.id;
    ok(fill_cells(*world, cart, CellBox::at({0, 1, 0}), block("helm")));
    fill(*world, CellBox::at({9, 0, 9}), "oak_planks");
    step(*world, 5);
    ASSERT_TRUE(ignite({*world, cart, {3, 0, 1}}));
    ASSERT_TRUE(ignite({*world, VolumeId::world, {9, 0, 9}}));
    const u64 due = world->groups.at(cart).grid.flames.at({3, 1, 1}).due;
    world->groups.at(cart).get<Steering>() = {.ahead = Face::east, .gear = 2};
    set_weather(*world, Weather::storm, 777);
    world->record.rules.set(rule::weather_cycle, 0);
    ok(save_now(*world));
    world.reset();

    world = open_flat(folder, without_systems({"fire", "weather", "vehicles"}));
    EXPECT_EQ(weather_of(*world), Weather::clear);
    EXPECT_FALSE(world->groups.at(cart).find<Craft>());
    EXPECT_FALSE(ignite({*world, cart, {1, 0, 1}}));
    // Each record that holds some of their data is changed, and so written again.
    ok(fill_cells(*world, cart, CellBox::at({1, 1, 0}), block("glass")));
    fill(*world, CellBox::at({12, 0, 9}), "glass");
    step(*world, 600);
    EXPECT_EQ(world->groups.at(cart).grid.block_count(), 10);
    ok(save_now(*world));
    world.reset();

    world = open_flat(folder, {});
    const Group& group = world->groups.at(cart);
    EXPECT_EQ(weather_of(*world), Weather::storm);
    EXPECT_EQ(world->get<WeatherState>().ticks_left, 777U);
    EXPECT_EQ(world->record.rules[rule::weather_cycle], 0);
    EXPECT_EQ(group.get<Steering>().ahead, Face::east);
    EXPECT_EQ(group.get<Steering>().gear, 2);
    EXPECT_EQ(group.grid.flames.at({3, 1, 1}).due, due);
    EXPECT_TRUE(world->terrain.flame({9, 1, 9}));
    // The flame takes up its turns again.
    step(*world, 1);
    EXPECT_TRUE(!group.grid.flames.contains({3, 1, 1}) || group.grid.flames.at({3, 1, 1}).due > due);
}

TEST(Systems, TheCoreRunsWithNoSystemAtAll) {
    const auto world = make_world("flat", {.systems = std::vector<System>()});
    const VolumeId beam = build(*world, {{0, 5, 0}, {8, 5, 0}}, "oak_planks").record.id;
    ok(fill_cells(*world, beam, CellBox::at({6, 0, 0}), {}));
    step(*world, 200);
    ASSERT_EQ(world->groups.size(), 2U);
    EXPECT_TRUE(world->groups.at(beam).record.asleep);
    EXPECT_TRUE(near(world->groups.at(beam).center().xyz, {3.0, 0.5, 0.5}, 0.1));
}

TEST(Systems, ANewOneAddsABehaviourAScreenAVehiclePartAndALinkMode) {
    std::vector<ContentFile> files = ok(read_content_files(data_folder() / "content"));
    files.push_back({"kite.json", R"({"behaviours": {"test:dial": {}}, "vehicle_parts": ["test:kite"], "blocks": [
        {"name": "test:kite", "material": "wood", "texture": "planks #5c3c22",
         "behaviours": ["test:dial"], "vehicle_part": "test:kite", "strength": 50000}]})"});
    const auto install = [](Registry& registry) {
        registry.behaviours[Behaviour("test:dial")] = {.use = open_menu, .screen = MenuKind("test:dial")};
        registry.get<ScreenRegistry>().all[MenuKind("test:dial")] =
            unmoor::Screen(Form(), [](const World&, const Actor&, Form& form) { form.title = "aloft"; });
        registry.get<PartRules>().all.push_back(
            {PartKind("test:kite"), [](World&, Handling& handling, Steering&, Craft& craft) {
                 handling.load.force.y += craft.sum(PartKind("test:kite")).total;
             }});
        registry.get<LinkModes>().all.push_back({"leash", "Leash: a long rope", physics::JointKind::rope});
    };
    const auto defined = ok(Content::load(std::move(files)));
    Party party(ok(open_world(defined, nullptr, {.generator = "flat"}, with_system({"kites", install}))));
    World& world = party.world;
    Party::Guest& ann = party.join_after("op", "ann");
    EXPECT_TRUE(mentions(party.say(ann, "/link leash"), "a long rope"));
    party.say(ann, "/link off");

    const Cell cell = cell_of(position_of(world, party.player("ann"))) + Int3(2, 0, 0);
    ok(fill_cells(world, VolumeId::world, CellBox::at(cell), ok(defined->parse("test:kite"))));
    ok(click_block(world, party.player("ann"), VolumeId::world, {cell, Face::up}, false));
    party.run(2);
    EXPECT_EQ(ann.client.form().form().title, "aloft");

    const VolumeId kite = ok(assemble(world, CellBox::at(cell), {}));
    party.run(10);
    EXPECT_GT(world.groups.at(kite).center().xyz.y, 3.0);
}

}  // namespace unmoor::test
