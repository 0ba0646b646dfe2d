#include "base/user_files.hpp"
#include "damaging.hpp"
#include "store/schema.hpp"
#include "store/upkeep.hpp"
#include "store/world_file.hpp"
#include "support/worlds.hpp"
#include "world/hash.hpp"
#include "world/saving.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

/// Its tests run on each folder `format-N` beside this file. What is in each is checked by the tests of `Store`.
class KeptWorlds : public testing::Test {
protected:
    /// Calls `check` with a fresh copy of each, and its format.
    static void for_each_format(const std::function<void(const fs::path&, int)>& check) {
        int seen = 0;
        for (const fs::path& kept : entries_of(share_folder() / "tests" / "store")) {
            const std::string name = kept.filename().string();
            if (!name.starts_with("format-")) continue;
            SCOPED_TRACE(name);
            const Scratch copy;
            fs::copy(kept, copy.path());
            check(copy.path(), std::stoi(name.substr(7)));
            ++seen;
        }
        EXPECT_EQ(seen, static_cast<int>(world_format_version));
    }
    static std::unique_ptr<World> open(const fs::path& folder) {
        auto world = ok(open_world_folder(folder, shared_content(), {}, {}));
        ok(load_terrain(*world, {{-32, -32, -32}, {31, 31, 31}}));
        return world;
    }
    static int version_of(const fs::path& folder) { return contents_of(folder / "world.sqlite").at(63); }
};

}  // namespace

TEST_F(KeptWorlds, EachIsSoundAndIsLeftAsItIsUntilItsFirstSave) {
    for_each_format([](const fs::path& folder, int format) {
        const auto before = files_under(folder);
        EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
        EXPECT_TRUE(open(folder)->storage->take_findings().empty());
        EXPECT_EQ(version_of(folder), format);
        EXPECT_TRUE(files_under(folder) == before);
    });
}

TEST_F(KeptWorlds, EachBecomesTheCurrentFormatWithNothingChanged) {
    for_each_format([](const fs::path& folder, int /*format*/) {
        auto world = open(folder);
        fill(*world, CellBox::at({-5, 9, -5}), "pink_wool");
        ok(save_now(*world));
        const u64 hash = hash_world(*world);
        world.reset();
        EXPECT_EQ(version_of(folder), static_cast<int>(world_format_version));
        EXPECT_TRUE(ok(verify_world(folder, shared_content())).damaged.empty());
        EXPECT_EQ(hash_world(*open(folder)), hash);

        // The names that it had before are checked from now on.
        run_sql_in(folder, "UPDATE names SET name = 'sponge' WHERE kind = 0 AND number = 1");
        EXPECT_EQ(ok(verify_world(folder, shared_content())).damaged.size(), 1U);
        EXPECT_EQ(hash_world(*open(folder)), hash);
    });
}

TEST_F(KeptWorlds, AFlippedBitInANameIsFoundEvenWithoutAChecksum) {
    for_each_format([](const fs::path& folder, int /*format*/) {
        const u64 hash = hash_world(*open(folder));
        flip_bit(folder, "names", "kind = 0 AND name = 'air'", "name");
        EXPECT_EQ(ok(verify_world(folder, shared_content())).damaged, std::vector<std::string>{"the name \"air\""});
        EXPECT_EQ(hash_world(*open(folder)), hash);
    });
}

TEST_F(KeptWorlds, ABackupOfEachRestoresTheWorldAfterItsMigration) {
    for_each_format([](const fs::path& folder, int /*format*/) {
        ok(back_up_world(folder, folder / "backups" / "backup-2026-01-01-000000"));
        auto world = open(folder);
        const i64 blocks = world->groups.at(VolumeId{1}).grid.block_count();
        ok(save_now(*world));
        world.reset();
        flip_bit(folder, "bricks", "group_id = 1 AND slot = 0");
        EXPECT_EQ(open(folder)->groups.at(VolumeId{1}).grid.block_count(), blocks);
    });
}

}  // namespace unmoor::test
