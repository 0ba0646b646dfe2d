#include <unistd.h>

#include <csignal>

#include "damaging.hpp"
#include "script/server_files.hpp"
#include "store/backups.hpp"
#include "store/saved_file.hpp"
#include "store/world_file.hpp"
#include "support/served.hpp"
#include "support/worlds.hpp"
#include "world/edit.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

/// A world with bricks at the origin.
class BackingUp : public testing::Test {
protected:
    /// 2026-01-01 00:00 UTC.
    static constexpr std::time_t start = 1'767'225'600;
    static constexpr u64 megabyte = u64{1} << 20U;

    BackingUp() {
        const auto world = open(folder);
        fill(*world, CellBox::at({}), "bricks");
        ok(save_now(*world));
    }
    static std::unique_ptr<World> open(const fs::path& at) {
        return ok(open_world_folder(at, shared_content(), {"flat"}, {}));
    }
    static std::string name_at(const fs::path& at, Cell cell) {
        const auto world = open(at);
        return content()[ok(readable(*world, VolumeId::world, CellBox::at(cell)))->block(cell)].type->name;
    }
    static Result<fs::path> make(const Backups& backups, int hour) {
        BackupFaults faults;
        return backups.make(start + std::time_t{3600} * hour, faults);
    }
    /// On a disk of 100 MB, of which a tenth is kept for the world, and which holds `others` and the backups.
    Backups on_small_disk(int kept) {
        return {folder, shared_content(), kept, check_server_file, [this](const fs::path& /*folder*/) {
                    u64 used = others;
                    for (const fs::path& each : list_backups(folder)) used += fs::file_size(each / "world.sqlite");
                    return fs::space_info{100 * megabyte, 0, 100 * megabyte - std::min(used, 100 * megabyte)};
                }};
    }
    /// Copies the folder as a kill would leave it, with glass at the origin in the log alone.
    fs::path crashed(const fs::path& of) const {
        const auto world = open(of);
        fill(*world, CellBox::at({}), "glass");
        fill(*world, {{100, 0, 0}, {400, 0, 0}}, "stone");
        ok(save_now(*world));
        fs::remove_all(scratch / "crashed");
        EXPECT_EQ(Process({"cp", "-r", of.string(), (scratch / "crashed").string()}).wait(), 0);
        return scratch / "crashed";
    }
    static void copy_over(const fs::path& from, const fs::path& to) {
        fs::copy_file(from / "world.sqlite", to / "world.sqlite", fs::copy_options::overwrite_existing);
    }
    void expect_log_refused(const fs::path& at) const {
        const auto before = files_under(at);
        EXPECT_TRUE(fails_with(open_world_folder(at, shared_content(), {}, {}),
                               "world.sqlite-wal beside it is the log of another file"));
        EXPECT_TRUE(fails_with(verify_world(at, shared_content()), "the log of another file"));
        EXPECT_TRUE(fails_with(back_up_world(at, scratch / "never"), "the log of another file"));
        EXPECT_TRUE(files_under(at) == before);
    }

    Scratch scratch;
    fs::path folder = scratch / "world";
    u64 others = 0;
};

/// For as long as it lives, this process cannot write in that folder. Permissions do not bind the superuser, who
/// becomes nobody meanwhile.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(fs::path folder) : folder_(std::move(folder)) {
        using enum fs::perms;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
            fs::permissions(entry, owner_read | group_read | others_read);
        }
        fs::permissions(folder_, all & ~(owner_write | group_write | others_write));
        fs::permissions(folder_.parent_path(), all);
        EXPECT_EQ(seteuid(getuid() == 0 ? 65'534 : getuid()), 0);
    }
    ~ReadOnlyFolder() {
        EXPECT_EQ(seteuid(getuid()), 0);
        std::error_code ignored;
        fs::permissions(folder_, fs::perms::owner_all, ignored);
    }
    ReadOnlyFolder(const ReadOnlyFolder&) = delete;
    ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;

private:
    fs::path folder_;
};

}  // namespace

TEST_F(BackingUp, AFewAreTheNewestAndNothingElseIsTouched) {
    for (const char* name : {"backup-2001-01-01-000000", "backup-2002-01-01-000000", "before the war",
                             "backup-2003-01-01-000000.unfinished", "backup-before-update",
                             "backup-2026-01-01-000000 copy", "backup-2026-1-1-000000"}) {
        fs::create_directories(folder / "backups" / name);
    }
    const fs::path made = ok(make({folder, shared_content(), 2, check_server_file}, 0));
    std::set<fs::path> left;
    for (const auto& entry : fs::directory_iterator(folder / "backups")) left.insert(entry.path().filename());
    EXPECT_EQ(left,
              (std::set<fs::path>{"backup-2002-01-01-000000", "before the war", "backup-2026-01-01-000000",
                                  "backup-before-update", "backup-2026-01-01-000000 copy", "backup-2026-1-1-000000"}));
    EXPECT_EQ(list_backups(folder), (std::vector{made, folder / "backups" / "backup-2002-01-01-000000"}));
    EXPECT_EQ(name_at(made, {}), "bricks");
    ok(Backups::erase_all(folder));
    EXPECT_EQ(files_under(folder / "backups").size(), 4U);
}

TEST_F(BackingUp, TheyThinOutWithAge) {
    const Backups backups(folder, shared_content(), 12, check_server_file);
    constexpr int hours = 120;
    std::map<fs::path, int> ages;
    for (int hour = 1; hour <= hours; ++hour) ages[ok(make(backups, hour))] = hours - hour;
    std::vector<int> left;
    for (const fs::path& each : list_backups(folder)) left.push_back(ages.at(each));
    ASSERT_EQ(left.size(), 12U);
    EXPECT_EQ(std::vector(left.begin(), left.begin() + 4), (std::vector{0, 1, 2, 3}));
    EXPECT_EQ(left.back(), hours - 1);
    for (size_t index = 4; index < left.size(); ++index) EXPECT_LE(left[index], 3 * left[index - 1]);

    // After a year, the oldest goes first.
    const fs::path oldest = list_backups(folder).back();
    ok(make(backups, 24 * 365));
    EXPECT_FALSE(fs::exists(oldest));
}

TEST_F(BackingUp, ACopyThatIsNotSoundIsNotKeptAndTakesNoOthersPlace) {
    const Backups backups(folder, shared_content(), 1, check_server_file);
    const fs::path sound = ok(make(backups, 1));
    flip_bit(folder, "sections", "x = 0 AND y = 0 AND z = 0");
    EXPECT_TRUE(fails_with(make(backups, 2), "section 0, 0, 0 is damaged"));
    EXPECT_EQ(files_under(folder / "backups").size(), 2U);
    EXPECT_EQ(list_backups(folder), std::vector{sound});

    Process by_hand({server_program(), "backup", folder.string(), (scratch / "copy").string()});
    EXPECT_EQ(by_hand.wait(), 1);
    EXPECT_TRUE(mentions(by_hand.out(), "section 0, 0, 0 is damaged"));
    EXPECT_TRUE(holds_world(scratch / "copy"));
}

TEST_F(BackingUp, TheyLeaveTheWorldItsRoomButTheLastSoundOneStays) {
    const Backups backups = on_small_disk(24);
    const u64 size = fs::file_size(ok(make(backups, 0)) / "world.sqlite");
    others = 90 * megabyte - 4 * size - size / 2;
    for (int hour = 1; hour < 8; ++hour) ok(make(backups, hour));
    const std::vector<fs::path> four = list_backups(folder);
    ASSERT_EQ(four.size(), 4U);

    // Something else takes the room of another, and deleting the rest would not make up for that.
    others = 90 * megabyte - size;
    EXPECT_TRUE(fails_with(make(backups, 8), "10 MB are kept for the world itself"));
    backups.free_room_for_world();
    EXPECT_EQ(list_backups(folder), four);

    flip_bit(four[0], "sections", "x = 0 AND y = 0 AND z = 0");
    others = 100 * megabyte;
    fs::rename(folder / "world.sqlite", scratch / "away");
    backups.free_room_for_world();
    EXPECT_EQ(list_backups(folder), four);
    fs::rename(scratch / "away", folder / "world.sqlite");
    backups.free_room_for_world();
    EXPECT_EQ(list_backups(folder), std::vector{four[1]});
}

TEST_F(BackingUp, TheyGoByTheTimeServedHoweverOftenTheServerIsRestarted) {
    const auto serve_for = [&](int ticks) {
        const auto world = open(folder);
        world->record.tick += ticks;
        ok(save_now(*world));
    };
    constexpr int hour = 3600 * ticks_per_second;
    serve_for(hour - 10);
    {
        const Served server(folder);
        ASSERT_TRUE(eventually([&] { return mentions(server.err(), "backed up"); }));
    }
    // The next is due an hour's ticks after that one, however old its files are.
    const u64 tick = Backups(folder, shared_content(), 24, check_server_file).newest_tick(open(folder)->record);
    EXPECT_NEAR(static_cast<double>(tick), hour, 200);
    fs::last_write_time(list_backups(folder).at(0) / "world.sqlite",
                        fs::file_time_type::clock::now() - std::chrono::hours(99));
    {
        const Served server(folder);
        Visitor ann(server, scratch / "ann", "ann");
        for (int left = 25; left > 0; --left) ok(ann.tick());
    }
    EXPECT_EQ(list_backups(folder).size(), 1U);
    serve_for(hour);
    const Served server(folder);
    EXPECT_TRUE(eventually([&] { return list_backups(folder).size() == 2; }));
}

TEST_F(BackingUp, OneOnReadOnlyMediaIsVerifiedAndRestoredAsIsACrashedWorld) {
    scratch.write(folder / "players.json", "{}");
    ok(back_up_world(folder, scratch / "disc"));
    const fs::path killed = crashed(folder);
    fs::copy(killed, scratch / "no index");
    fs::remove(scratch / "no index" / "world.sqlite-shm");
    for (const auto& [from, name] :
         {std::pair(scratch / "disc", "bricks"), {killed, "glass"}, {scratch / "no index", "glass"}}) {
        const auto before = files_under(from);
        const fs::path to = from.string() + " restored";
        {
            const ReadOnlyFolder read_only(from);
            EXPECT_TRUE(ok(verify_world(from, shared_content())).damaged.empty());
            EXPECT_TRUE(fails_with(open_world_folder(from, shared_content(), {}, {}), "is read-only"));
            ok(back_up_world(from, to));
            EXPECT_EQ(name_at(to, {}), name);
        }
        EXPECT_NE(fs::status(to / "players.json").permissions() & fs::perms::owner_write, fs::perms::none);
        EXPECT_TRUE(files_under(from) == before);
    }
}

TEST_F(BackingUp, ALogOfAnotherFileIsNamedAndNothingIsWritten) {
    // A backup of the very state that the log starts from, a plain copy of an earlier one, and a fork of that.
    fs::copy(folder, scratch / "earlier");
    fs::copy(folder, scratch / "fork");
    ok(save_now(*open(scratch / "fork")));
    ok(save_now(*open(folder)));
    ok(back_up_world(folder, scratch / "backup"));
    const fs::path killed = crashed(folder);
    fs::copy(killed, scratch / "own");
    for (const fs::path& from :
         {share_folder() / "tests" / "store" / "format-3", scratch / "earlier", scratch / "fork", scratch / "backup"}) {
        SCOPED_TRACE(from.string());
        copy_over(from, killed);
        expect_log_refused(killed);
    }
    fs::remove(killed / "world.sqlite-wal");
    EXPECT_EQ(name_at(killed, {}), "bricks");
    EXPECT_EQ(name_at(scratch / "own", {}), "glass");

    // The crash came after the log had been written into the file.
    fs::remove_all(scratch / "own");
    fs::copy(crashed(folder), scratch / "own");
    copy_over(folder, scratch / "own");
    EXPECT_EQ(name_at(scratch / "own", {}), "glass");
}

TEST_F(BackingUp, ALogOfAnOlderFormatIsToldByWhatItWouldDo) {
    fs::copy(share_folder() / "tests" / "store" / "format-3", scratch / "old");
    ok(back_up_world(scratch / "old", scratch / "backup"));
    {
        Database database = ok(Database::open(scratch / "old" / "world.sqlite", false));
        ok(database.run_script("INSERT INTO set_aside VALUES ('much', 0, zeroblob(50000))"));
        EXPECT_EQ(Process({"cp", "-r", (scratch / "old").string(), (scratch / "killed").string()}).wait(), 0);
    }
    fs::copy(scratch / "killed", scratch / "own");
    EXPECT_TRUE(ok(verify_world(scratch / "own", shared_content())).damaged.empty());
    copy_over(scratch / "backup", scratch / "killed");
    expect_log_refused(scratch / "killed");

    // The log holds the migration itself.
    EXPECT_EQ(name_at(crashed(scratch / "old"), {}), "glass");
}

TEST_F(BackingUp, AServerMakesNoNewWorldWhereOneHasBeen) {
    Served(folder).ask("stop");
    fs::remove(folder / "world.sqlite");
    const auto before = files_under(folder);
    Process server({server_program(), "serve", folder.string(), "--port", "0"});
    EXPECT_EQ(server.wait(), 1);
    EXPECT_TRUE(mentions(server.err(), "its world.sqlite is missing"));
    EXPECT_TRUE(files_under(folder) == before);
}

TEST_F(BackingUp, ADamagedFileOfTheServerIsNamedAndTakenFromTheNewestBackupThatHasItSound) {
    Served(folder).ask("stop");
    scratch.write(folder / "players.json", R"({"ann": {"allowed": true}})");
    const Backups backups(folder, shared_content(), 1, check_server_file);
    int hour = 0;
    for (const std::string_view name : server_file_names) {
        SCOPED_TRACE(name);
        const bool is_there = fs::exists(folder / name);
        const std::string sound = is_there ? contents_of(folder / name) : "";
        ok(make(backups, ++hour));
        scratch.write(folder / name, "{\"a");
        BackupFaults faults;
        const fs::path made = ok(backups.make(start + std::time_t{3600} * ++hour, faults));
        ASSERT_EQ(faults.files.size(), 1U);
        EXPECT_TRUE(mentions(faults.files[0], (folder / name).string()));
        EXPECT_TRUE(mentions(faults.files[0], is_there ? "as it was in backup-2026" : "no backup has it sound"));
        EXPECT_EQ(list_backups(folder), std::vector{made});
        EXPECT_EQ(contents_of(made / name), is_there ? sound : "{\"a");
        fs::remove(folder / name);
        if (is_there) scratch.write(folder / name, sound);
    }
}

TEST_F(BackingUp, AFileThatIsDamagedAsAWholeIsNamedWithAdviceThatCanHelp) {
    run_sql_in(folder, "DROP INDEX ticking_sections");
    EXPECT_TRUE(fails_with(make({folder, shared_content(), 1, check_server_file}, 0),
                           (folder / "world.sqlite").string() + ": the file is damaged as a whole"));
    EXPECT_TRUE(fails_with(verify_world(folder, shared_content()), "try `verify --repair`"));
    const Result<Checkup> repaired = repair_world(folder, shared_content());
    ASSERT_TRUE(fails_with(repaired, "restore a backup"));
    EXPECT_FALSE(mentions(repaired.error().message, "--repair"));
}

TEST_F(BackingUp, VerifyReadsTheServersFilesToo) {
    Served(folder).ask("stop");
    for (const std::string_view name : server_file_names) {
        const fs::path copy = scratch / name;
        ok(back_up_world(folder, copy));
        scratch.write(copy / name, "{\"a");
        Process verify({server_program(), "verify", copy.string()});
        EXPECT_EQ(verify.wait(), 1);
        EXPECT_TRUE(mentions(verify.out() + verify.err(), (copy / name).string()));
    }
}

}  // namespace unmoor::test
