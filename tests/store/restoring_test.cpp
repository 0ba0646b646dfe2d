#include <csignal>

#include "damaging.hpp"
#include "server/commands.hpp"
#include "store/backups.hpp"
#include "store/saved_file.hpp"
#include "store/upkeep.hpp"
#include "store/world_file.hpp"
#include "support/served.hpp"
#include "support/worlds.hpp"
#include "world/actors.hpp"
#include "world/dropped_items.hpp"
#include "world/edit.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"
#include "world/site.hpp"

namespace unmoor::test {
namespace {

/// Far from the spawn, a gold block and a chest of 9 diamonds. A ship of three bricks, with 5 coal in a chest at its
/// stern and 6 at its bow. Ann has 7 apples, 2 sticks lie about, and there is a sheep. All that is in one backup.
class Restoring : public testing::Test {
protected:
    static constexpr Cell gold{1000, 0, 0};
    static constexpr Cell chest{1001, 0, 0};
    static constexpr const char* far_section = "x = 31 AND y = 0 AND z = 0";
    static constexpr VolumeId ship{1};

    Restoring() {
        const auto world = open();
        fill(*world, CellBox::at(gold), "gold_block");
        stock(*world, VolumeId::world, chest, "diamond", 9);
        build(*world, {{10, 0, 0}, {29, 0, 0}}, "oak_planks");
        stock(*world, ship, {0, 1, 0}, "coal", 5);
        stock(*world, ship, {19, 1, 0}, "coal", 6);
        Actor& ann = *ok(enroll_player(*world, "ann"));
        place_actor(*world, ann, {ship, GridPos(5, 1, 0.5)});
        ann.record.inventory.add(content(), item("apple"), 7);
        drop_item(*world, {VolumeId::world, GridPos(5, 0, 5)}, {item("stick"), 2}, {}, 0);
        ok(run_command({*world}, "spawn sheep 0 1 9"));
        back_up(*world, 1);
    }

    std::unique_ptr<World> open() const {
        auto world = ok(open_world_folder(folder, shared_content(), {"flat"}, {.unload = true}));
        load_stored_things(*world);
        return world;
    }
    fs::path backup(int day) const { return folder / "backups" / text("backup-2026-01-{:02}-000000", day); }
    void back_up(World& world, int day) const {
        ok(save_now(world));
        ok(back_up_world(folder, backup(day)));
    }
    static ItemId item(const char* name) { return *content().find_item(name); }
    static void stock(World& world, VolumeId volume, Cell cell, const char* name, u8 count) {
        ok(fill_cells(world, volume, CellBox::at(cell), block("chest")));
        Site site(world, volume, cell);
        BlockData data = site.data();
        data.slots[3] = {item(name), count};
        site.store(data);
    }
    static std::string name_at(World& world, Cell cell, VolumeId volume = VolumeId::world) {
        return content()[ok(readable(world, volume, CellBox::at(cell)))->block(cell)].type->name;
    }
    static int stocked(World& world, Cell cell, VolumeId volume = VolumeId::world) {
        EXPECT_EQ(name_at(world, cell, volume), "chest");
        int count = 0;
        for (const ItemStack& stack : Site(world, volume, cell).data().slots) count += stack.count;
        return count;
    }
    static std::string say(World& world, const std::string& line) { return ok(run_command({world}, line)); }

    /// The first column of what a query gives in the file of that folder, row after row.
    static std::string selected(const fs::path& at, const std::string& sql) {
        std::string all;
        ok(ok(open_backup(at)).run(sql.c_str(), {}, [&](const Database::Row& row) -> Result<> {
            all += as_text(row.bytes(0));
            return {};
        }));
        return all;
    }
    /// Makes the world's file a copy of the backup's, with bits flipped so many bytes before the data of a row. Its key
    /// lies just before that, and before the key is the header that gives the type of each column.
    void flip_before(const std::string& row, size_t distance, u32 bits) const {
        std::string bytes = contents_of(backup(1) / "world.sqlite");
        const size_t at = bytes.find(selected(backup(1), "SELECT data FROM " + row).substr(0, 400));
        ASSERT_NE(at, std::string::npos);
        bytes[at - distance] = static_cast<char>(bytes[at - distance] ^ bits);
        for (const char* name : {"world.sqlite-wal", "world.sqlite-shm"}) fs::remove(folder / name);
        scratch.write(folder / "world.sqlite", bytes);
    }
    void expect_nothing_lost() const {
        const auto world = open();
        EXPECT_EQ(name_at(*world, gold), "gold_block");
        EXPECT_EQ(stocked(*world, chest), 9);
        ASSERT_TRUE(world->groups.contains(ship));
        EXPECT_EQ(stocked(*world, {0, 1, 0}, ship) + stocked(*world, {19, 1, 0}, ship), 11);
        EXPECT_EQ(world->players.at("ann").record.footing.frame, ship);
        EXPECT_EQ(world->entities.size(), 2U);
        EXPECT_EQ(say(*world, "setaside"), "No items are set aside");
    }

    Scratch scratch;
    fs::path folder = scratch / "100% ours?#";
};

}  // namespace

TEST_F(Restoring, ASectionComesBackFromTheNewestBackupThatHasItSound) {
    {
        const auto world = open();
        fill(*world, CellBox::at(gold + Int3(0, 1, 0)), "glass");
        back_up(*world, 2);
        fill(*world, CellBox::at(gold + Int3(0, 2, 0)), "bricks");
        back_up(*world, 3);
    }
    flip_bit(folder, "sections", far_section);
    flip_bit(backup(3), "sections", far_section);
    scratch.write(backup(4) / "world.sqlite", "ruined");
    // A newer one is of another world.
    ok(save_now(*ok(open_world_folder(backup(5), shared_content(), {"flat", 99}, {}))));
    const auto backups = files_under(folder / "backups");

    for (const bool is_first : {true, false}) {
        const auto world = open();
        EXPECT_EQ(name_at(*world, gold), "gold_block");
        EXPECT_EQ(name_at(*world, gold + Int3(0, 1, 0)), "glass");
        EXPECT_EQ(name_at(*world, gold + Int3(0, 2, 0)), "air");
        const std::vector<std::string> findings = world->storage->take_findings();
        ASSERT_EQ(findings.size(), is_first ? 1U : 0U);
        for (const std::string& finding : findings) {
            EXPECT_TRUE(mentions(finding, "section 31, 0, 0 is damaged, and is restored from backup-2026-01-02"));
        }
        ok(save_now(*world));
    }
    EXPECT_TRUE(files_under(folder / "backups") == backups);
}

TEST_F(Restoring, ARestoredChestIsEmptyUntilItsItemsAreGrantedAndThatHappensOnce) {
    flip_bit(folder, "sections", far_section);
    auto world = open();
    // It is met three times before it is saved.
    ok(world->storage->read_section(containing<Sections>(chest)));
    EXPECT_EQ(stocked(*world, chest), 0);
    ok(world->storage->read_section(containing<Sections>(chest)));
    const std::string listed = say(*world, "setaside");
    EXPECT_TRUE(mentions(listed, "1: the chest at 1001 0 0, as of backup-2026-01-01-000000: 9 diamond\n"));
    EXPECT_FALSE(mentions(listed, "2: "));

    // The server is killed before the grant is saved, so neither half of it counts.
    EXPECT_EQ(say(*world, "setaside grant 1"), "Granted 9 items");
    world.reset();
    world = open();
    EXPECT_EQ(stocked(*world, chest), 0);
    EXPECT_EQ(say(*world, "setaside grant all"), "Granted 9 items");
    EXPECT_TRUE(fails_with(run_command({*world}, "setaside grant 1"), "no items are set aside under the number 1"));
    world.reset();
    world = open();
    EXPECT_EQ(stocked(*world, chest), 9);
    EXPECT_EQ(say(*world, "setaside list"), "No items are set aside");
}

TEST_F(Restoring, WhatDoesNotFitStaysSetAsideAndOnlyAnOperatorGrantsOrDiscardsIt) {
    flip_bit(folder, "sections", far_section);
    const auto world = open();
    fill(*world, CellBox::at(chest), "air");
    Actor& ann = world->players.at("ann");
    EXPECT_TRUE(fails_with(run_command({*world, &ann, false}, "setaside grant 1 ann"), "may not use"));
    EXPECT_TRUE(fails_with(run_command({*world}, "setaside grant 1 bob"), "no player \"bob\""));
    EXPECT_TRUE(mentions(say(*world, "setaside grant 1"), "Granted 0 items; 9 stay"));
    ann.record.inventory.slots.fill({item("stick"), 1});
    ann.record.inventory.slots[20] = {item("diamond"), 60};
    EXPECT_TRUE(mentions(say(*world, "setaside grant 1 ann"), "Granted 4 items; 5 stay"));
    EXPECT_EQ(ann.record.inventory.count(item("diamond")), 64);
    EXPECT_EQ(say(*world, "setaside discard 1"), "Discarded 5 items");
    EXPECT_EQ(say(*world, "setaside"), "No items are set aside");
}

TEST_F(Restoring, APlayerComesBackWhereTheyWereWithTheirItemsSetAside) {
    flip_bit(folder, "players", "name = 'ann'");
    ok(save_now(*open()));
    const auto world = open();
    const ActorRecord& ann = world->players.at("ann").record;
    EXPECT_EQ(ann.footing.frame, ship);
    EXPECT_EQ(ann.inventory.count(item("apple")), 0);
    EXPECT_TRUE(mentions(say(*world, "setaside"), "1: ann's inventory, as of backup-2026-01-01-000000: 7 apple"));
    say(*world, "setaside grant 1");
    EXPECT_EQ(ann.inventory.count(item("apple")), 7);
}

TEST_F(Restoring, OnlyTheDamagedBrickOfAShipGoesBackInTime) {
    {
        const auto world = open();
        for (const int x : {1, 18}) ok(fill_cells(*world, ship, CellBox::at({x, 1, 0}), block("glass")));
        ok(save_now(*world));
    }
    flip_bit(folder, "bricks", "group_id = 1 AND slot = 0");
    ok(save_now(*open()));
    const auto world = open();
    EXPECT_EQ(world->groups.at(ship).grid.block_count(), 20 + 2 + 1);
    EXPECT_EQ(name_at(*world, {18, 1, 0}, ship), "glass");
    EXPECT_EQ(stocked(*world, {0, 1, 0}, ship), 0);
    EXPECT_EQ(stocked(*world, {19, 1, 0}, ship), 6);
    EXPECT_EQ(say(*world, "setaside grant all"), "Granted 5 items");
    EXPECT_EQ(stocked(*world, {0, 1, 0}, ship), 5);
}

TEST_F(Restoring, AShipWhoseOwnRecordIsDamagedKeepsItsBlocksCargoAndCrew) {
    flip_bit(folder, "groups", "id = 1");
    ok(save_now(*open()));
    const auto world = open();
    EXPECT_EQ(world->groups.at(ship).grid.block_count(), 22);
    EXPECT_TRUE(near(position_of(*world, world->players.at("ann")).xyz, {15, 1, 0.5}, 1e-9));
    EXPECT_EQ(stocked(*world, {0, 1, 0}, ship) + stocked(*world, {19, 1, 0}, ship), 11);
    EXPECT_EQ(say(*world, "setaside"), "No items are set aside");
}

TEST_F(Restoring, WithNoBackupAShipLosesOnlyTheDamagedBrickAndALostOneLeavesItsCargo) {
    fs::remove_all(folder / "backups");
    flip_bit(folder, "bricks", "group_id = 1 AND slot = 0");
    EXPECT_TRUE(mentions(ok(repair_world(folder, shared_content())).findings.at(0), "has lost 1 of its bricks"));
    EXPECT_EQ(open()->groups.at(ship).grid.block_count(), 22 - 8 - 1);
    flip_bit(folder, "groups", "id = 1");
    const auto world = open();
    EXPECT_TRUE(world->groups.empty());
    EXPECT_TRUE(mentions(say(*world, "setaside"), "of group 1, which is lost: 6 coal"));
}

TEST_F(Restoring, ACreatureComesBackAndADroppedItemIsSetAside) {
    for (const char* which : {"id = 1", "id = 2"}) flip_bit(folder, "entities", which);
    ok(save_now(*open()));
    const auto world = open();
    ASSERT_EQ(world->entities.size(), 1U);
    EXPECT_EQ(content()[world->entities.begin()->second.record.kind].name, "sheep");
    EXPECT_TRUE(mentions(say(*world, "setaside"), ": 2 stick"));
}

TEST_F(Restoring, WhatIsInMemoryIsSavedAgainAndNothingOfItIsSetAside) {
    auto world = open();
    fill(*world, CellBox::at(gold), "glass");
    ok(save_now(*world));
    flip_bit(folder, "sections", far_section);
    flip_bit(folder, "bricks", "group_id = 1 AND slot = 1");
    flip_bit(folder, "players", "name = 'ann'");
    flip_bit(folder, "names", "kind = 2 AND name = 'diamond'");
    // The map reads the file, also of what is loaded.
    EXPECT_FALSE(ok(world->storage->peek_section(containing<Sections>(gold))));
    const Checkup found = ok(verify_world(folder, world->content));
    EXPECT_EQ(found.keys.size(), 4U);
    EXPECT_TRUE(mend_from_memory(*world, found.keys).empty());
    EXPECT_EQ(say(*world, "setaside"), "No items are set aside");
    world.reset();
    EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
    world = open();
    EXPECT_EQ(name_at(*world, gold), "glass");
    EXPECT_EQ(stocked(*world, chest), 9);
}

TEST_F(Restoring, AServerFindsDamageFarFromEveryoneAndMendsItBeforeTheLastSoundBackupGoes) {
    flip_bit(folder, "sections", far_section);
    scratch.write(folder / "server.json", R"({"backup_minutes": 0.01, "backups_kept": 1})");
    {
        Served server(folder);
        ASSERT_TRUE(eventually([&] { return mentions(server.err(), "backed up"); }));
        EXPECT_TRUE(mentions(server.err(), "section 31, 0, 0 is damaged, and is restored from backup-2026-01-01"));
        EXPECT_TRUE(mentions(server.ask("setaside"), "9 diamond"));
    }
    const std::vector<fs::path> left = list_backups(folder);
    ASSERT_EQ(left.size(), 1U);
    EXPECT_NE(left[0], backup(1));
    EXPECT_EQ(name_at(*ok(open_world_folder(left[0], shared_content(), {}, {})), gold), "gold_block");
    EXPECT_EQ(name_at(*open(), gold), "gold_block");
}

TEST_F(Restoring, ANameOrAKeyThatIsDamagedIsFound) {
    const auto damaged = [&] { return ok(verify_world(folder, shared_content())).damaged; };
    const auto expect_mended = [&](const std::vector<std::string>& what) {
        EXPECT_EQ(damaged(), what);
        ok(repair_world(folder, shared_content()));
        EXPECT_TRUE(damaged().empty());
    };
    for (const char* column : {"name", "data"}) {
        flip_bit(folder, "names", "kind = 0 AND name = 'gold_block'", column);
        EXPECT_EQ(name_at(*open(), gold), "gold_block");
        expect_mended({"the name \"gold_block\""});
    }
    run_sql_in(folder, "UPDATE sections SET x = 95 WHERE x = 31 AND y = 0 AND z = 0");
    expect_mended({"section 95, 0, 0"});
    run_sql_in(folder, "UPDATE columns SET z = 64 WHERE x = 31 AND z = 0");
    expect_mended({"column 31, 64"});
    run_sql_in(folder, "UPDATE players SET name = 'anm'; UPDATE entities SET id = 9 WHERE id = 1");
    expect_mended({"entity 9", "player anm"});
    EXPECT_EQ(open()->players.at("ann").record.inventory.count(item("apple")), 7);
    run_sql_in(folder, "DELETE FROM bricks WHERE slot = 1");
    expect_mended({"group 1"});
    EXPECT_EQ(open()->groups.at(ship).grid.block_count(), 22);
    run_sql_in(folder, "PRAGMA user_version = 2");
    EXPECT_TRUE(fails_with(verify_world(folder, shared_content()), "unlike format 2"));
}

TEST_F(Restoring, RepairMendsAFlippedBitInAKeyWhetherItIsInTheTableOrInItsIndex) {
    const std::string sound = contents_of(backup(1) / "world.sqlite");
    int places = 0;
    // The compressed record may have the name in it too.
    for (size_t at = sound.find("ann"); at != std::string::npos; at = sound.find("ann", at + 1)) {
        std::string bytes = sound;
        bytes[at + 2] = 'o';
        scratch.write(folder / "world.sqlite", bytes);
        if (verify_world(folder, shared_content())) continue;
        ++places;
        ok(repair_world(folder, shared_content()));
        EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
        EXPECT_EQ(open()->players.at("ann").record.inventory.count(item("apple")), 7);
    }
    EXPECT_EQ(places, 2);
}

TEST_F(Restoring, RepairGivesASectionItsKeyBackAlsoIfThatHasBecomeAnothersOrHasNoChecksum) {
    {
        const auto world = open();
        fill(*world, CellBox::at(gold - Int3(32, 0, 0)), "glass");
        fs::remove_all(backup(1));
        back_up(*world, 1);
    }
    for (const bool has_checksum : {true, false}) {
        // The checksum of the key is the last 12 bytes, which a section of an older format lacks.
        if (!has_checksum) {
            run_sql_in(backup(1), "UPDATE sections SET data = substr(data, 1, length(data) - 12); VACUUM");
        }
        for (const u32 bit : {64U, 1U, 128U}) {
            flip_before(text("sections WHERE {}", far_section), 1, bit);
            EXPECT_EQ(ok(repair_world(folder, shared_content())).findings,
                      std::vector<std::string>{"the key of section 31, 0, 0 is damaged, and is put right"});
            expect_nothing_lost();
            EXPECT_EQ(name_at(*open(), gold - Int3(32, 0, 0)), "glass");
        }
    }
}

TEST_F(Restoring, AfterAnyFlipOfAKeyOrItsTypeARepairThatSucceedsHasEveryRecordInItsPlace) {
    const std::string keys =
        "SELECT quote(x) || quote(y) || quote(z) || ';' FROM sections UNION SELECT quote(x) || quote(z) || 'c' FROM "
        "columns "
        "UNION SELECT quote(group_id) || quote(slot) || 'b' FROM bricks UNION SELECT id || 'g' FROM groups ORDER BY 1";
    int repaired = 0;
    for (const auto& [row, length] :
         {std::pair(text("sections WHERE {}", far_section), 7), {"bricks WHERE slot = 2", 5}, {"groups", 5}}) {
        for (int distance = 1; distance <= length; ++distance) {
            for (const u32 bit : {1U, 4U, 8U}) {
                SCOPED_TRACE(text("{}: bit {}, {} bytes before", row, bit, distance));
                flip_before(row, distance, bit);
                if (!repair_world(folder, shared_content())) continue;
                ++repaired;
                EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
                EXPECT_EQ(selected(folder, keys), selected(backup(1), keys));
            }
        }
    }
    EXPECT_GE(repaired, 25);
}

TEST_F(Restoring, ARowThatSqliteCannotReadComesBackFromABackup) {
    // The type of x comes to say that it has three bytes, which the row has no room for.
    flip_before(text("sections WHERE {}", far_section), 7, 2);
    EXPECT_EQ(ok(repair_world(folder, shared_content())).findings.at(0), "section 31, 0, 0 cannot be read");
    EXPECT_EQ(name_at(*open(), gold), "gold_block");
}

TEST_F(Restoring, ARowThatOnlyTheIndexStillHasComesBackFromABackup) {
    // While the table is described as having no key, a row leaves it and stays in the index.
    const std::string schema = selected(folder, "SELECT quote(sql) FROM sqlite_schema WHERE name = 'bricks'");
    const std::string root =
        selected(folder, "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_bricks_1'");
    run_sql_in(folder,
               "PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE name = 'sqlite_autoindex_bricks_1';"
               "UPDATE sqlite_schema SET sql = 'CREATE TABLE bricks (group_id, slot, data)' WHERE name = 'bricks'");
    run_sql_in(folder,
               text("DELETE FROM bricks WHERE slot = 2; PRAGMA writable_schema = ON;"
                    "UPDATE sqlite_schema SET sql = {} WHERE name = 'bricks';"
                    "INSERT INTO sqlite_schema VALUES ('index', 'sqlite_autoindex_bricks_1', 'bricks', {}, NULL)",
                    schema, root));
    EXPECT_EQ(ok(repair_world(folder, shared_content())).findings.at(0), "a brick of group 1 cannot be read");
    EXPECT_EQ(open()->groups.at(ship).grid.block_count(), 22);
}

TEST_F(Restoring, ASoundRecordUnderAWrongKeyNeedsNoBackup) {
    run_sql_in(folder, "UPDATE sections SET y = '' WHERE x = 31 AND y = 0 AND z = 0");
    run_sql_in(folder, "UPDATE columns SET z = NULL WHERE x = 31 AND z = 0");
    fs::remove_all(folder / "backups");
    EXPECT_EQ(ok(verify_world(folder, shared_content())).damaged,
              (std::vector<std::string>{"section 31, 0, 0", "column 31, 0"}));
    ok(repair_world(folder, shared_content()));
    expect_nothing_lost();
    for (const char* change : {"UPDATE groups SET id = 3", "UPDATE bricks SET slot = 66 WHERE slot = 2",
                               "UPDATE bricks SET group_id = 5 WHERE slot = 2", "UPDATE entities SET id = id + 8"}) {
        SCOPED_TRACE(change);
        run_sql_in(folder, change);
        expect_nothing_lost();
        EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
    }
}

TEST_F(Restoring, AJointKeepsItsId) {
    fs::remove_all(folder);
    fs::copy(share_folder() / "tests" / "store" / "format-3", folder);
    const std::string joints = selected(folder, "SELECT id || ' ' FROM joints");
    ASSERT_NE(joints, "");
    run_sql_in(folder, "UPDATE joints SET id = id + 64");
    ok(save_now(*open()));
    EXPECT_EQ(selected(folder, "SELECT id || ' ' FROM joints"), joints);
    EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
}

TEST_F(Restoring, BricksWithoutAGroupAreReportedAndGetItBack) {
    run_sql_in(folder, "DELETE FROM groups");
    EXPECT_EQ(ok(verify_world(folder, shared_content())).damaged, std::vector<std::string>{"group 1"});
    ok(repair_world(folder, shared_content()));
    expect_nothing_lost();
}

TEST_F(Restoring, OnlyBricksThatThereWereCountAsLost) {
    fs::remove_all(folder / "backups");
    run_sql_in(folder, "UPDATE bricks SET slot = 66, data = x'00' WHERE slot = 2");
    EXPECT_TRUE(mentions(ok(repair_world(folder, shared_content())).findings.at(0), "has lost 1 of its bricks"));
}

TEST_F(Restoring, AServerPutsAKeyRightAndItsBackupsGoOn) {
    flip_before(text("sections WHERE {}", far_section), 1, 64);
    scratch.write(folder / "server.json", R"({"backup_minutes": 0.01})");
    {
        const Served server(folder);
        ASSERT_TRUE(eventually([&] { return mentions(server.err(), "backed up"); }));
        EXPECT_TRUE(mentions(server.err(), "the key of section 31, 0, 0 is damaged, and is put right"));
    }
    EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
    EXPECT_EQ(stocked(*open(), chest), 9);
}

TEST_F(Restoring, NothingComesBackFromABackupThatWasUndoneOrNamedByHand) {
    const auto play_until = [&](u64 tick) {
        auto world = open();
        world->record.tick = tick;
        ok(save_now(*world));
        return world;
    };
    {
        const auto world = play_until(100);
        fill(*world, CellBox::at(gold), "glass");
        back_up(*world, 2);
        ok(back_up_world(folder, folder / "backups" / "backup-before-update"));
    }
    fs::copy_file(backup(1) / "world.sqlite", folder / "world.sqlite", fs::copy_options::overwrite_existing);
    play_until(200);
    EXPECT_EQ(list_backups(folder), std::vector{backup(1)});
    EXPECT_TRUE(holds_world(folder / "backups" / "undone-2026-01-02-000000"));
    flip_bit(folder, "sections", far_section);
    EXPECT_EQ(name_at(*open(), gold), "gold_block");
    ok(Backups::erase_all(folder));
    EXPECT_FALSE(fs::exists(folder / "backups" / "undone-2026-01-02-000000"));
}

// Most of a file is SQLite's unused room, so a flip is either found or changes nothing that is read.
TEST_F(Restoring, NoFlippedBitOfTheFileChangesAWorldThatVerifyCallsSound) {
    const auto all_of = [](const fs::path& at) {
        std::string rows;
        Database database = ok(Database::open(at / "world.sqlite", false));
        ok(
            database.run("SELECT kind || ' ' || number || ' ' || name FROM names UNION ALL "
                         "SELECT x || ' ' || y || ' ' || z || ' ' || ticking FROM sections UNION ALL "
                         "SELECT x || ' ' || z FROM columns UNION ALL SELECT id FROM groups UNION ALL "
                         "SELECT group_id || ' ' || slot FROM bricks UNION ALL SELECT name FROM players UNION ALL "
                         "SELECT id FROM entities",
                         {}, [&](const Database::Row& row) -> Result<> {
                             rows += text("{}\n", as_text(row.bytes(0)));
                             return {};
                         }));
        return rows;
    };
    const std::string sound = contents_of(backup(1) / "world.sqlite");
    const std::string rows = all_of(backup(1));
    Random random(5);
    int found = 0;
    for (int round = 0; round < 300;) {
        std::string bytes = sound;
        const int at = random.between(0, static_cast<int>(bytes.size()) - 1);
        if (bytes[at] == 0) continue;
        ++round;
        bytes[at] = static_cast<char>(bytes[at] ^ (1 << random.between(0, 7)));
        const Scratch copy;
        copy.write("world.sqlite", bytes);
        const Result<Checkup> checked = verify_backup(copy.path(), shared_content());
        if (checked && checked->damaged.empty()) {
            EXPECT_EQ(all_of(copy.path()), rows) << "byte " << at;
        } else {
            ++found;
        }
    }
    EXPECT_GT(found, 200);
}

}  // namespace unmoor::test
