#include "damaging.hpp"
#include "script/mod_loader.hpp"
#include "server/commands.hpp"
#include "store/world_file.hpp"
#include "support/served.hpp"
#include "support/worlds.hpp"
#include "world/edit.hpp"
#include "world/saving.hpp"
#include "world/site.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

/// A mod whose timer turns into gold at its scheduled tick, and which has a fluid.
class MissingMod : public testing::Test {
protected:
    static constexpr const char* ripens = "event.volume:set(event.cell, 'gold_block')";

    void write_mod(const std::string& on_tick) const {
        scratch.write("clock/mod.json", R"({"name": "clock"})");
        scratch.write("clock/content/oil.json", R"({"fluids": [
            {"name": "clock:oil_source", "like": "water_source", "ticker": {"can_demote": false, "spreads": "clock:oil"}},
            {"name": "clock:oil", "like": "water", "ticker": {"supported_by": "clock:oil_source"}}]})");
        scratch.write("clock/init.lua", text("unmoor.register_block('clock:timer', {{like = 'stone', "
                                             "on_tick = function(world, event) {} end}})",
                                             on_tick));
    }
    std::unique_ptr<World> open(bool with_mod) const {
        const LoadedMods mods = load_mods(with_mod ? std::vector{mod} : std::vector<std::string>(), shared_content());
        auto world = ok(open_world_folder(folder, mods.content, {"flat"}, {.kinds = mods.kinds, .mods = mods.mods}));
        ok(load_terrain(*world, {{0, -1, 0}, {31, 31, 31}}));
        return world;
    }
    void play(bool with_mod, int ticks) const {
        const auto world = open(with_mod);
        step(*world, ticks);
        ok(save_now(*world));
    }

    Scratch scratch;
    fs::path folder = scratch / "world";
    std::string mod = (scratch / "clock").string();
};

}  // namespace

TEST_F(MissingMod, ScheduledTicksWaitWhileItIsAbsentMistypedOrStopped) {
    const std::array<std::pair<VolumeId, Cell>, 2> timers{{{VolumeId::world, {9, 0, 9}}, {VolumeId{1}, {0, 1, 0}}}};
    write_mod(ripens);
    {
        const auto world = open(true);
        build(*world, {{20, 0, 20}, {22, 0, 22}}, "stone");
        for (const auto& [volume, cell] : timers) {
            ok(fill_cells(*world, volume, CellBox::at(cell), ok(world->content->parse("clock:timer"))));
            Site(*world, volume, cell).schedule(5);
        }
        ok(save_now(*world));
    }
    play(false, 20);
    write_mod("if then");
    play(true, 20);
    write_mod("while true do end");
    play(true, 250);
    write_mod(ripens);
    const auto world = open(true);
    for (const auto& [volume, cell] : timers) EXPECT_EQ(Site(*world, volume, cell).type().name, "clock:timer");
    step(*world, 200);
    for (const auto& [volume, cell] : timers) EXPECT_EQ(Site(*world, volume, cell).type().name, "gold_block");
}

TEST_F(MissingMod, ItsFluidFlowsOnWhenItIsBack) {
    write_mod(ripens);
    {
        const auto world = open(true);
        const CellValue oil{StateId::air, world->content->full_fluid("clock:oil_source")};
        ok(fill_cells(*world, VolumeId::world, CellBox::at({16, 0, 16}), oil));
        ok(save_now(*world));
    }
    play(false, 20);
    const auto world = open(true);
    EXPECT_FALSE(world->terrain.fluid({18, 0, 16}));
    step(*world, 40);
    EXPECT_EQ((*world->content)[world->terrain.fluid({18, 0, 16}).id()].name, "clock:oil");
}

TEST_F(MissingMod, ADedicatedServerDoesNotStartWithoutItUntilItIsTakenOut) {
    write_mod("if then");
    play(false, 1);
    for (const std::string& listed : {mod, std::string("nowhere")}) {
        ok(write_mod_choice(folder, {listed}));
        const auto before = files_under(folder);
        Process server({server_program(), "serve", folder.string(), "--port", "0"});
        EXPECT_EQ(server.wait(), 1);
        EXPECT_TRUE(mentions(server.err(), listed == mod ? "clock/init.lua:1" : "there is no mod \"nowhere\""));
        EXPECT_TRUE(mentions(server.err(), "--no-mod"));
        EXPECT_TRUE(files_under(folder) == before);
    }
    const Process server({server_program(), "serve", folder.string(), "--port", "0", "--no-mod", "nowhere"});
    EXPECT_TRUE(eventually([&] { return mentions(server.err(), "listening on"); }));
}

}  // namespace unmoor::test
