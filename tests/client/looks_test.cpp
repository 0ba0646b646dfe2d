#include "client/rigs.hpp"
#include "client/shown.hpp"
#include "model/outfits.hpp"
#include "render/chase_camera.hpp"
#include "support/party.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/designs.hpp"
#include "systems/weather/weather.hpp"

namespace unmoor::test {
namespace {

/// A sheet of five blocks by four that faces north, with a spar along one side.
CanvasSheet sheet_with_spar(const CellBox& spar) {
    Grid grid(content());
    grid.fill({{0, 0, 0}, {4, 3, 0}}, block("sail"));
    grid.fill(spar, block("oak_log"));
    const std::vector<CanvasSheet> sheets = find_canvas_sheets(grid);
    EXPECT_EQ(sheets.size(), 1U);
    return sheets.at(0);
}

Vec3 grid_point_of(const CanvasSheet& sheet, const CanvasPose& pose, glm::vec2 at) {
    return sheet.origin.xyz + Mat3(sheet.across, sheet.down, sheet.normal) * Vec3(canvas_point(sheet, pose, at));
}

}  // namespace

TEST(Canvas, ASheetHangsInItsCellsAndBelliesAwayFromItsYard) {
    const CanvasSheet sheet = sheet_with_spar({{0, 4, 0}, {4, 4, 0}});
    EXPECT_EQ(sheet.middle().xyz, Vec3(2.5, 2, 0.5));
    EXPECT_LT(glm::distance(grid_point_of(sheet, {}, {2.5, 4}), Vec3(2.5, 0, 0.5)), 1e-4);
    const CanvasPose full{.belly = 1.0F, .flutter = 0.2F};
    EXPECT_LT(glm::distance(grid_point_of(sheet, full, {2.5, 0}), Vec3(2.5, 4, 0.5)), 1e-4);
    EXPECT_NEAR(grid_point_of(sheet, full, {2.5, 2}).z, 1.5, 0.3);
}

TEST(Canvas, ASheetIsFurledToItsYardItsBoomOrItsMast) {
    for (const CellBox spar : {CellBox{{0, 4, 0}, {4, 4, 0}}, {{0, -1, 0}, {4, -1, 0}}, {{5, 0, 0}, {5, 3, 0}}}) {
        const CanvasSheet sheet = sheet_with_spar(spar);
        for (int down = 0; down <= sheet.depth; ++down) {
            const WorldPos point(grid_point_of(sheet, {.spread = 0.0F}, glm::vec2(1, down)));
            EXPECT_LT(in_world(bounds_of(spar)).distance_to(point), 0.8);
        }
    }
}

TEST(Canvas, ATrimmedSailFlapsHeadToWindAndPullsAheadOtherwise) {
    const SailView northward{.ahead = Face::north};
    EXPECT_EQ(sail_fill(northward, {1, 0, 9}).share, 0.0);
    for (const Vec3 flow : {Vec3(9, 0, 0), Vec3(0, 0, -9), Vec3(7, 0, 7)}) {
        EXPECT_EQ(sail_fill(northward, flow).share, 1.0);
        EXPECT_LT(sail_fill(northward, flow).toward.z, -0.9);
    }
}

TEST(Looks, AClientKnowsTheWindAndSeesSailsFollowTheThrottle) {
    Party party("ocean");
    party.world.get<WeatherState>().held_wind = Vec3(6, 0, -3);
    const VolumeId ship = ok(spawn_design(party.world, "ship", {8, 0, 0}, Face::east));
    const Client& client = party.join("ann").client;
    party.run(10);
    EXPECT_EQ(client.cues().wind(), glm::vec3(6, 0, -3));
    EXPECT_EQ(shown_component<SailView>(*client.replica(), {ship}).spread, 0);
    set_helm(party.world, party.world.groups.at(ship), {.is_set = true, .controls = {.forward = 0.5F}});
    party.run(60);
    EXPECT_EQ(shown_component<SailView>(*client.replica(), {ship}).spread, 5);
}

TEST(Looks, OthersSeeTheSkinThatAPlayerChoosesAndTheirArmour) {
    Party party("flat");
    Party::Guest& ann = party.join("ann");
    const Replica& seen = *party.join("bob").client.replica();
    EXPECT_TRUE(mentions(party.say(ann, "/skin sheep"), "the skins are sailor, captain"));
    const ItemId helmet = content().find_item("iron_helmet").value();
    party.player("ann").record.inventory.armour[0] = {helmet, 1};
    for (const std::string name : {"diver", "captain"}) {
        party.say(ann, "/skin " + name);
        party.run(10);
        const std::vector<PlayerOutfit> all = shown_component<Outfits>(seen, {}).all;
        const auto outfit = std::ranges::find(all, seen.remote_players().begin()->first, &PlayerOutfit::player);
        ASSERT_NE(outfit, all.end());
        EXPECT_EQ(player_skins(content()).at(outfit->skin)->name, name);
        EXPECT_EQ(outfit->armour, (std::array{helmet, ItemId::none, ItemId::none, ItemId::none}));
    }
}

TEST(Looks, AFigureThatIsNoSkinIsWornByEveryone) {
    const auto modded = ok(load_base_content({{"m.json", R"({"roles": {"player_figure": "sheep"}})"}}));
    ASSERT_EQ(player_skins(*modded).size(), 1U);
    EXPECT_EQ(player_skins(*modded)[0]->name, "sheep");
}

TEST(Looks, TheChaseCameraSeesPastTheShipToTheWaterAhead) {
    Party party("ocean");
    const VolumeId id = ok(spawn_design(party.world, "ship", {40, 0, 0}, Face::north));
    const Client& client = party.join("ann").client;
    party.run(20);
    const GroupCopy& ship = client.replica()->groups().at(id);
    const WorldPos eye = chase_camera(client, ship, {}, 1.0).eye;
    const NamedVolume hull{id, &ship.grid};
    for (const double ahead : {20.0, 40.0, 60.0, 100.0, 500.0}) {
        const Vec3 way = WorldPos(ship.grid.world_bounds().center().xyz.x, 0, -ahead) - eye;
        EXPECT_FALSE(cast_ray({&hull, 1}, eye, glm::normalize(way), glm::length(way))) << ahead;
    }
}

}  // namespace unmoor::test
