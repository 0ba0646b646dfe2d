#include "store/upkeep.hpp"
#include "damaging.hpp"
#include "store/database.hpp"
#include "store/world_file.hpp"
#include "support/basics.hpp"
#include "support/party.hpp"
#include "world/actors.hpp"
#include "world/dropped_items.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

/// Bricks at the origin and 100 blocks east, two rafts with a player on the second, and an apple.
class Upkeep : public testing::Test {
protected:
    Upkeep() {
        const auto world = open(folder);
        for (const int x : {0, 100}) fill(*world, CellBox::at({x, 0, 0}), "bricks");
        build(*world, {{10, 0, 0}, {12, 0, 2}}, "oak_planks");
        const Group& second = build(*world, {{20, 0, 0}, {22, 0, 2}}, "oak_planks");
        place_actor(*world, *ok(enroll_player(*world, "ann")), {second.record.id, GridPos(1, 1, 1)});
        drop_item(*world, {VolumeId::world, GridPos(5, 0, 5)}, {*content().find_item("apple"), 1}, {}, 0);
        ok(save_now(*world));
    }
    static std::unique_ptr<World> open(const fs::path& at) {
        return ok(open_world_folder(at, shared_content(), {"flat"}, {}));
    }
    static bool has_bricks(World& world, int x) {
        return ok(readable(world, VolumeId::world, CellBox::at({x, 0, 0})))->block({x, 0, 0}) == block("bricks").state;
    }
    std::string set_aside() const {
        std::string all;
        ok(ok(Database::open(folder / "world.sqlite", false))
               .run("SELECT DISTINCT what FROM set_aside ORDER BY what", {}, [&](const Database::Row& row) -> Result<> {
                   all += text("{};", as_text(row.bytes(0)));
                   return {};
               }));
        return all;
    }

    Scratch scratch;
    fs::path folder = scratch / "it's \"ours\"";
};

}  // namespace

TEST_F(Upkeep, ADamagedGroupOrSectionIsSetAsideAndNamedAndTheWorldOpens) {
    flip_bit(folder, "bricks", "group_id = 2");
    flip_bit(folder, "sections", "x = 0 AND y = 0 AND z = 0");
    {
        Party party(open(folder));
        World& world = party.world;
        EXPECT_FALSE(has_bricks(world, 0));
        EXPECT_TRUE(has_bricks(world, 100));
        EXPECT_EQ(world.groups.size(), 1U);
        EXPECT_EQ(position_of(world, party.player("ann")), WorldPos(21, 1, 1));
        const std::string told = party.say(party.join_after("op", "bob"), "hello");
        EXPECT_TRUE(mentions(told, "group 2 is damaged, and is set aside"));
        EXPECT_TRUE(mentions(told, "section 0, 0, 0 is damaged, and is set aside"));
        ok(party.server.shut_down());
    }
    EXPECT_EQ(set_aside(), "group 2;section 0, 0, 0;");
    EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
}

TEST_F(Upkeep, VerifyNamesEveryKindOfDamageAndRepairKeepsTheRest) {
    EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
    flip_bit(folder, "groups", "id = 1");
    flip_bit(folder, "entities", "id = 1");
    flip_bit(folder, "players", "name = 'ann'");
    flip_bit(folder, "sections", "x = 0 AND y = 0 AND z = 0");
    flip_bit(folder, "columns", "x = 3 AND z = 0");
    const std::string before = contents_of(folder / "world.sqlite");
    const std::vector<std::string> damaged{"group 1", "entity 1", "player ann", "section 0, 0, 0", "column 3, 0"};
    EXPECT_EQ(ok(verify_world(folder, shared_content())).damaged, damaged);
    EXPECT_TRUE(contents_of(folder / "world.sqlite") == before);
    EXPECT_EQ(ok(repair_world(folder, shared_content())).damaged, damaged);
    EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
    EXPECT_EQ(set_aside(), "column 3, 0;entity 1;group 1;player ann;section 0, 0, 0;");
    const auto world = open(folder);
    EXPECT_TRUE(has_bricks(*world, 100));
    EXPECT_EQ(world->groups.at(VolumeId{2}).grid.block_count(), 9);
}

TEST_F(Upkeep, AWorldInUseIsCheckedAndCopiedButNotRepaired) {
    flip_bit(folder, "entities", "id = 1");
    const auto world = open(folder);
    EXPECT_TRUE(fails_with(repair_world(folder, shared_content()), "already open"));
    fill(*world, CellBox::at({1, 0, 0}), "bricks");
    ok(save_now(*world));
    fill(*world, CellBox::at({2, 0, 0}), "bricks");
    scratch.write(folder / "players.json", "{}");
    ok(back_up_world(folder, scratch / "copy/"));
    EXPECT_TRUE(fails_with(back_up_world(folder, scratch / "copy"), "is there already"));
    EXPECT_EQ(contents_of(scratch / "copy" / "players.json"), "{}");
    const auto copy = open(scratch / "copy");
    EXPECT_TRUE(has_bricks(*copy, 1));
    EXPECT_FALSE(has_bricks(*copy, 2));
    EXPECT_EQ(copy->groups.size(), 2U);
}

TEST_F(Upkeep, WhileTheDiskIsFullPlayersAreToldAndPlayOnAndNothingIsLost) {
    {
        Party party(open(folder));
        Party::Guest& bob = party.join("bob");
        ok(save_now(party.world));
        fill(party.world, CellBox::at({1, 0, 3}), "bricks");
        {
            const FullDisk full;
            EXPECT_TRUE(fails_with(party.console("save"), "could not be saved"));
            EXPECT_FALSE(back_up_world(folder, scratch / "copy"));
            party.run(2);
        }
        EXPECT_TRUE(mentions(Party::heard(bob), "could not be saved"));
        EXPECT_FALSE(fs::exists(scratch / "copy"));
        ok(party.console("save"));
    }
    const auto world = open(folder);
    EXPECT_TRUE(has_bricks(*world, 0));
    EXPECT_EQ(world->terrain.block({1, 0, 3}), block("bricks").state);
}

}  // namespace unmoor::test
