#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "base/user_files.hpp"
#include "builds/build.hpp"
#include "store/upkeep.hpp"
#include "store/world_file.hpp"
#include "support/served.hpp"
#include "support/worlds.hpp"
#include "world/edit.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

class LiveFile : public testing::Test {
protected:
    static std::unique_ptr<World> open(const fs::path& at) {
        return ok(open_world_folder(at, shared_content(), {"flat"}, {}));
    }

    /// Whether another process finds that the world is in use. SQLite holds byte 0x40000002 of the file, and byte 128
    /// of the log's index, for as long as it is connected, and deletes the log if nobody else does.
    bool looks_in_use() const {
        const std::string index = file.string() + "-shm";
        const auto is_locked = [](const char* path, off_t byte) {
            struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
            return fcntl(::open(path, O_RDWR), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
        };
        const pid_t child = fork();
        if (child == 0) _exit(is_locked(file.c_str(), 0x40000002) && is_locked(index.c_str(), 128) ? 0 : 1);
        int status = -1;
        waitpid(child, &status, 0);
        return status == 0;
    }

    /// The block that a world would have there after a kill at this moment.
    StateId after_a_kill(const fs::path& live, Cell cell) const {
        const Scratch copy;
        EXPECT_EQ(Process({"cp", "-r", live.string(), (copy / "w").string()}).wait(), 0);
        return ok(readable(*open(copy / "w"), VolumeId::world, CellBox::at(cell)))->block(cell);
    }

    Scratch scratch;
    fs::path folder = scratch / "world";
    fs::path file = folder / "world.sqlite";
};

}  // namespace

TEST_F(LiveFile, CopyingCheckingAndOpeningItAgainLeaveItLocked) {
    auto world = open(folder);
    EXPECT_TRUE(looks_in_use());
    ok(save_now(*world));
    ok(back_up_world(folder, scratch / "copy"));
    EXPECT_TRUE(looks_in_use());
    ok(verify_world(folder, shared_content()));
    EXPECT_TRUE(looks_in_use());
    EXPECT_FALSE(open_world_folder(folder, shared_content(), {}, {}));
    EXPECT_TRUE(looks_in_use());
    world.reset();
    EXPECT_FALSE(looks_in_use());
}

TEST_F(LiveFile, ItIsNotReadOrWrittenAsAnotherKindOfFileUnderAnyName) {
    auto world = open(folder);
    fs::create_symlink(file, scratch / "ship.schem");
    fs::create_hard_link(file, scratch / "boat.schem");
    for (const fs::path& path : {file, folder / "world.sqlite-wal", folder / "world.sqlite-shm", scratch / "ship.schem",
                                 scratch / "boat.schem"}) {
        EXPECT_TRUE(fails_with(read_build_file(path), "belongs to a world that is open"));
        EXPECT_TRUE(fails_with(replace_file(path, "an export"), "belongs to a world that is open"));
    }
    fs::create_symlink(file, folder / "players.json");
    EXPECT_TRUE(fails_with(back_up_world(folder, scratch / "copy"), "belongs to a world that is open"));
    EXPECT_TRUE(looks_in_use());
    world.reset();
    EXPECT_TRUE(read_file(file, 1U << 30U));
}

TEST_F(LiveFile, AServerKeepsItLockedThroughItsOwnBackups) {
    scratch.write(folder / "server.json", R"({"backup_minutes": 0.01})");
    Served server(folder);
    ASSERT_TRUE(eventually([&] { return mentions(server.err(), "backed up"); }));
    EXPECT_TRUE(looks_in_use());
    server.ask("spawn gold_block 2 5 1 5");
    EXPECT_EQ(server.ask("save"), "Saved");
    server.stop(SIGKILL);
    EXPECT_EQ(open(folder)->groups.size(), 1U);
}

TEST_F(LiveFile, SavesAreKeptAfterItsLogIsDeleted) {
    const auto world = open(folder);
    fill(*world, CellBox::at({100, 2, 3}), "glass");
    ok(save_now(*world));
    fs::remove(folder / "world.sqlite-wal");
    fs::remove(folder / "world.sqlite-shm");
    fill(*world, CellBox::at({1, 2, 3}), "bricks");
    ok(save_now(*world));
    EXPECT_TRUE(looks_in_use());
    EXPECT_EQ(after_a_kill(folder, {100, 2, 3}), block("glass").state);
    EXPECT_EQ(after_a_kill(folder, {1, 2, 3}), block("bricks").state);
}

TEST_F(LiveFile, ASaveFollowsAMovedFolderAndFailsWhileTheFileIsGone) {
    const auto world = ok(open_world_folder(folder, shared_content(), {"flat"}, {.lockstep = false}));
    fs::rename(file, scratch / "elsewhere");
    fill(*world, CellBox::at({1, 2, 3}), "bricks");
    EXPECT_TRUE(fails_with(save_now(*world), "deleted or replaced while in use"));
    fs::rename(scratch / "elsewhere", file);
    fs::rename(folder, scratch / "moved");
    ok(save_now(*world));
    EXPECT_EQ(after_a_kill(scratch / "moved", {1, 2, 3}), block("bricks").state);
}

TEST_F(LiveFile, ASceneMayDeleteItsOwnWorldBeforeItEnds) {
    scratch.write("scene.lua", R"(
        local world = unmoor.open{generator = "flat", path = arg[1]}
        assert(os.remove(arg[1] .. "/world.sqlite"))
        world:step(30))");
    Process scene({server_program(), "sim", (scratch / "scene.lua").string(), "--", folder.string()});
    EXPECT_EQ(scene.wait(), 0) << scene.err();
}

}  // namespace unmoor::test
