#include "base/user_files.hpp"
#include "client/ogg.hpp"
#include "game/open.hpp"
#include "net/identity.hpp"
#include "support/party.hpp"
#include "support/process.hpp"
#include "systems/cues/cues.hpp"

namespace unmoor::test {
namespace {

constexpr size_t large_sound_bytes = 1'500'000;

class FileTransfer : public testing::Test {
protected:
    static std::string noise() {
        std::string bytes(large_sound_bytes, ' ');
        Random random(3);
        for (char& byte : bytes) byte = static_cast<char>(random.next());
        return bytes;
    }

    /// Joins with the cache and leaves again. Returns the bytes that it took to have the content.
    size_t visit() {
        Party::Guest& ann = party.knock("ann", {});
        ann.client.file_cache.emplace(scratch / "cache");
        while (ann.fault.empty() && !ann.client.replica()) party.run(1);
        EXPECT_EQ(ann.fault, "");
        EXPECT_TRUE(ann.client.replica()->content().media().at(0).data == sound);
        const size_t bytes = ann.wire->bytes;
        party.leave(ann);
        return bytes;
    }

    Scratch scratch;
    std::string sound = noise();
    Party party{ok(open_world(ok(load_base_content({{"m/sounds/a.ogg", sound, true}, {"m/locale/de.po", "", true}})),
                              nullptr, {"void"}, {}))};
};

}  // namespace

TEST_F(FileTransfer, AClientIsSentOnlyWhatItsCacheLacksOrHasDamaged) {
    EXPECT_GT(visit(), large_sound_bytes);
    EXPECT_LT(visit(), 10'000U);
    const fs::path kept = fs::path("cache") / net::digest_of(sound);
    scratch.write(kept, "?" + sound.substr(1));
    EXPECT_NEAR(static_cast<double>(visit()), large_sound_bytes, 60'000);
    EXPECT_TRUE(contents_of(scratch / kept) == sound);
}

TEST_F(FileTransfer, AFullDiskOnlyKeepsFilesFromBeingCached) {
    const FullDisk full;
    EXPECT_GT(visit(), large_sound_bytes);
    EXPECT_TRUE(entries_of(scratch / "cache").empty());
}

TEST_F(FileTransfer, ASlowLineIsNotFloodedAndItsPlayerEntersOnlyAfterwards) {
    Party::Guest& ann = party.knock("ann", {});
    party.run(3);
    ann.wire->backlog = 100'000;
    party.run(2);
    const size_t before = ann.wire->bytes;
    party.run(20);
    EXPECT_EQ(ann.wire->bytes, before);
    ASSERT_TRUE(ann.client.download());
    EXPECT_LT(ann.client.download()->received(), ann.client.download()->wanted());
    EXPECT_FALSE(party.server.find_session("ann"));

    ok(party.console("ban ann"));
    ann.wire->backlog = 0;
    party.run(30);
    EXPECT_TRUE(mentions(ann.fault, "banned"));
}

TEST_F(FileTransfer, AWrongPasswordFromTheSameAddressDoesNotTurnAwayOneWhoHasBeenAdmitted) {
    party.server.admission.settings.password = "sesame";
    Party::Guest& ann = party.knock("ann", {.key = "shared", .password = "sesame"});
    party.run(3);
    ASSERT_TRUE(ann.client.download());
    const Party::Guest& bob = party.knock("bob", {.key = "shared", .password = "sesam"});
    party.run(30);
    EXPECT_TRUE(mentions(bob.fault, "the password is wrong"));
    EXPECT_EQ(ann.fault, "");
    EXPECT_TRUE(party.server.find_session("ann"));
}

TEST_F(FileTransfer, ALastingCueCostsNoTrafficWhileItIsUnchanged) {
    fill(party.world, CellBox::at({2, 0, 0}), "stone");
    Party::Guest& ann = party.join("ann");
    const Cue hum{.sound = SoundCue{"m:a", 1.0F, 1.0F, 1000.0F}};
    const auto traffic = [&](bool starts) {
        party.run(20);
        const size_t before = ann.wire->bytes;
        for (int tick = 0; tick < 20; ++tick) {
            for (const CuePlace::Kind kind : {CuePlace::Kind::block, CuePlace::Kind::point}) {
                if (starts) ok(start_cue(party.world, hum, {{kind, VolumeId::world, {2.5, 0.5, 0.5}}}));
            }
            party.run(1);
        }
        return ann.wire->bytes - before;
    };
    const size_t usual = traffic(false);
    EXPECT_GT(traffic(true), usual);
    EXPECT_EQ(traffic(true), usual);
    EXPECT_EQ(ann.client.cues().loops().size(), 2U);
}

TEST(FileDownloads, RefuseWhatIsOversizedOrNotAsListed) {
    const auto begin = [](const std::string& digest, u64 size) {
        return FileDownload::begin({{"m/a", digest, size}}, std::nullopt);
    };
    // The SHA-256 of "abc", from FIPS 180.
    const std::string digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    EXPECT_TRUE(fails_with(begin("../" + digest.substr(3), 3), "m/a has a malformed hash"));
    EXPECT_TRUE(fails_with(begin(digest, u64{1} << 40U), "m/a is over 64 MB"));
    EXPECT_TRUE(fails_with(ok(begin(digest, 3)).take({"abd"}), "m/a does not match"));
    EXPECT_TRUE(fails_with(ok(begin(digest, 3)).take({"abcd"}), "more of its files"));
    FileDownload download = ok(begin(digest, 3));
    ok(download.take({"a"}));
    ok(download.take({"bc"}));
    EXPECT_EQ(download.take_files().at(0).data, "abc");
}

TEST(FileCaches, DropWhatWasUsedLongestAgoAndNothingOfOthers) {
    const Scratch scratch;
    const FileCache cache(scratch.path(), 8192);
    scratch.write("notes", "mine");
    for (const std::string data : {"a", "b", "c"}) {
        cache.keep(net::digest_of(data), data);
        fs::last_write_time(scratch / net::digest_of(data),
                            fs::file_time_type::clock::now() - std::chrono::hours('z' - data[0]));
    }
    EXPECT_EQ(cache.find(net::digest_of("a"), 1), "a");
    cache.trim();
    EXPECT_TRUE(cache.find(net::digest_of("a"), 1));
    EXPECT_FALSE(cache.find(net::digest_of("b"), 1));
    EXPECT_TRUE(cache.find(net::digest_of("c"), 1));
    EXPECT_TRUE(fs::exists(scratch / "notes"));
}

TEST(OggFiles, AreDecodedToTheirTonesOrRefusedWithACause) {
    // Half a second at 8 kHz and half the full level: 440 Hz on the left, and 1,000 Hz on the right.
    const std::string file = contents_of(share_folder() / "tests/client/tones.ogg");
    const DecodedSound sound = ok(decode_ogg(file, true));
    EXPECT_EQ(sound.rate, 8000);
    ASSERT_EQ(sound.samples.size(), 8000U);
    std::array<int, 2> crossings{};
    for (size_t at = 2; at < sound.samples.size(); ++at) {
        crossings[at % 2] += (sound.samples[at] < 1000) != (sound.samples[at - 2] < 1000) ? 1 : 0;
    }
    EXPECT_NEAR(crossings[0], 440, 2);
    EXPECT_NEAR(crossings[1], 1000, 2);
    EXPECT_NEAR(std::ranges::max(sound.samples), 16384, 2500);
    EXPECT_EQ(ok(decode_ogg(file, false)).samples.size(), 4000U);

    EXPECT_TRUE(fails_with(check_ogg("RIFF"), "no Ogg file"));
    EXPECT_TRUE(fails_with(check_ogg(file.substr(0, 300)), "damaged"));
    EXPECT_TRUE(fails_with(check_ogg(file.substr(0, 28) + "OpusHead"), "Opus"));
    EXPECT_TRUE(fails_with(check_ogg(file + std::string(8 << 20, ' ')), "over 8 MB"));
}

TEST(MediaOfMods, AreHeardAndSeenAndABadFileIsNamed) {
    const Scratch scratch;
    for (const char* folder : {"zoo/models", "zoo/sounds"}) fs::create_directories(scratch / folder);
    scratch.write("zoo/mod.json", R"({"name": "zoo"})");
    scratch.write("zoo/models/fish.bbmodel", contents_of(data_folder() / "mods/shark/models/shark.bbmodel"));
    scratch.write("zoo/models/torn.bbmodel", "{");
    scratch.write("zoo/sounds/cry.1.ogg", contents_of(share_folder() / "tests/client/tones.ogg"));
    scratch.write("zoo/sounds/torn.ogg", "OggS");
    scratch.write("zoo/init.lua", R"(
        unmoor.register_creature("zoo:fish", {model = "zoo:fish", speed = 0, sounds = {hurt = "zoo:cry"}})
        unmoor.register_block("zoo:bell", {like = "stone", sounds = {broken = "zoo:torn"}}))");
    scratch.write("scene.lua", R"(
        local world = unmoor.open{generator = "flat"}
        local ann = world:join("ann", {at = {0.5, 0, 0.5}})
        local function heard(name)
          for _, each in ipairs(ann:heard()) do if each.sound == name then return true end end
        end
        local fish = world:spawn("zoo:fish", {3.5, 0, 0.5})
        local function plays(ticks, names)
          world:step(ticks)
          local seen = table.concat(ann:seen_animations(fish), " ")
          if seen ~= names then error(seen, 2) end
        end
        plays(6, "idle")
        fish:hurt(1)
        plays(6, "idle hurt")
        assert(heard("zoo:cry"))
        fish:play_animation("attack")
        plays(8, "idle attack")
        plays(8, "idle")
        fish:play_animation("attack", {loop = true})
        plays(20, "idle attack")
        fish:stop_animation()
        world:fill({2, 0, -1}, {4, 2, 1}, "glass")
        world:fill({3, 0, 0}, {3, 2, 0}, "air")
        world:set_fluid({3, 0, 0}, "water", 8)
        world:set_fluid({3, 1, 0}, "water", 8)
        plays(4, "swim")
        assert(select(2, pcall(fish.play_animation, fish, "dance")):find("swim, idle, attack"))

        world:set({0, 0, 3}, "zoo:bell")
        world:break_block{0, 0, 3}
        world:step(2)
        assert(heard("zoo:torn"))

        world:set({0, 0, -2}, "steam_engine:engine")
        world:inventory{0, 0, -2}:add("coal")
        world:step(2)
        ann:look_at{0.5, 0.5, -1.5}
        ann:input{use = true}
        world:step(1)
        ann:input{use = false}
        world:step(2)
        for _, runs in ipairs{true, false} do
          ann:answer("throttle", runs and 100 or 0)
          world:step(15)
          ann:seen_particles()
          world:step(5)
          assert(heard("steam_engine:chuff") == (runs or nil))
          assert((ann:seen_particles().smoke ~= nil) == runs)
        end)");
    Process scene({server_program(), "sim", "scene.lua", "--mod", "./zoo", "--mod", "steam_engine"}, {},
                  scratch.path());
    EXPECT_EQ(scene.wait(), 0) << scene.err();
    EXPECT_TRUE(mentions(scene.err(), "zoo/sounds/torn.ogg cannot be played: it is damaged"));
    EXPECT_TRUE(mentions(scene.err(), "zoo/models/torn.bbmodel cannot be a model: not JSON"));
}

}  // namespace unmoor::test
