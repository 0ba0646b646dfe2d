#include "game/open.hpp"
#include "script/mod_loader.hpp"
#include "support/party.hpp"
#include "support/process.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/players.hpp"

// What clients see of the rules that mods make, and what becomes of an action when a mod cannot answer.
namespace unmoor::test {
namespace {

class ModRules : public testing::Test {
protected:
    /// With ann, an operator in creative mode, who stands on the block at 0, -1, 0.
    void open_with(const std::string& lua, u64 latency_ms = 0) {
        fs::create_directories(scratch / "judge");
        scratch.write("judge/mod.json", R"({"name": "judge"})");
        scratch.write("judge/init.lua", lua);
        const LoadedMods mods = load_mods(std::vector{(scratch / "judge").string()}, shared_content());
        ASSERT_TRUE(mods.faults.empty()) << mods.faults.front();
        party.emplace(ok(open_world(mods.content, nullptr, {"flat"}, {.kinds = mods.kinds, .mods = mods.mods})));
        party->server.admission.settings.everyone_is_operator = true;
        ann = &party->join("ann", {.latency_ms = latency_ms});
        set_mode(party->player("ann"), GameMode::creative);
        place_actor(party->world, party->player("ann"), {VolumeId::world, {0.5, 0, 0.5}});
        party->run(10);
    }

    void dig_underfoot() {
        ann->client.set_look({0.0, -1.57});
        ann->controls.attack = true;
        party->run(1);
        ann->controls.attack = false;
    }
    bool client_has_floor() const { return ann->client.replica()->world().block(floor) != StateId::air; }
    bool server_has_floor() const { return party->world.terrain.block(floor) != StateId::air; }

    static constexpr Cell floor{0, -1, 0};
    Scratch scratch;
    std::optional<Party> party;
    Party::Guest* ann = nullptr;
};

}  // namespace

TEST_F(ModRules, TheSlingWorks) {
    Process scene({server_program(), "sim", (share_folder() / "tests" / "script" / "sling_example.lua").string(),
                   "--mod", "sling"});
    EXPECT_EQ(scene.wait(), 0) << scene.err();
}

TEST_F(ModRules, ARefusedBlockIsBackAfterOneRoundTripWithThePlayerOnIt) {
    open_with(R"(unmoor.on("before_block_broken", function() return false, "Mind the floor" end))", 200);
    dig_underfoot();
    EXPECT_FALSE(client_has_floor());
    party->run(6);
    EXPECT_TRUE(client_has_floor());
    EXPECT_TRUE(mentions(Party::heard(*ann), "Mind the floor"));
    party->run(10);
    EXPECT_NEAR(ann->client.walker().feet.xyz.y, 0.0, 0.01);
    EXPECT_NEAR(position_of(party->world, party->player("ann")).xyz.y, 0.0, 0.01);
    expect_replica_matches(ann->client, party->world);
}

TEST_F(ModRules, ACallbackThatFailsRefusesAndOperatorsAreTold) {
    open_with(R"(unmoor.on("before_block_broken", function(world, event) world:set(event.cell, "air") end)
                 unmoor.on("before_chat", function(_, event) event.text = {} end))");
    dig_underfoot();
    party->run(3);
    EXPECT_TRUE(server_has_floor());
    const std::string news = Party::heard(*ann);
    EXPECT_TRUE(mentions(news, "judge/init.lua:1: set: a before_ callback")) << news;
    EXPECT_TRUE(mentions(news, "the mod judge cannot answer before_block_broken")) << news;
    EXPECT_FALSE(mentions(party->say(*ann, "hello"), "<ann>"));
}

TEST_F(ModRules, AStoppedModGoesOnRefusingOnlyWhatItListensTo) {
    open_with(R"(unmoor.on("before_block_broken", function() end)
                 unmoor.register_command("spin", {run = function() while true do end end}))");
    party->say(*ann, "/spin");
    dig_underfoot();
    party->run(3);
    EXPECT_TRUE(server_has_floor() && client_has_floor());
    EXPECT_TRUE(
        mentions(Party::heard(*ann), "cannot answer before_block_broken, so that action is refused: it is stopped"));
    EXPECT_TRUE(mentions(party->say(*ann, "hello"), "<ann> hello"));
}

TEST_F(ModRules, AModThatIsBehindStillAnswersAtOnce) {
    open_with(R"(local done = 0
        unmoor.register_command("flood", {run = function(world)
          for _ = 1, 6 do world:after(0, function() for _ = 1, 6e6 do end done = done + 1 end) end
        end})
        unmoor.on("before_chat", function(_, event) event.text = done < 6 and "busy" or "idle" end))");
    ann->client.send(protocol::Say{"/flood"});
    party->run(2);
    ann->client.send(protocol::Say{"hello"});
    party->run(2);
    EXPECT_TRUE(mentions(Party::heard(*ann), "<ann> busy"));
}

TEST_F(ModRules, PastTheBudgetOfATickTheRestIsRefused) {
    open_with(R"(unmoor.on("before_chat", function() for _ = 1, 6e6 do end end))");
    ann->client.send(protocol::Say{"first"});
    ann->client.send(protocol::Say{"second"});
    party->run(3);
    const std::string news = Party::heard(*ann);
    EXPECT_TRUE(mentions(news, "<ann> first") && !mentions(news, "<ann> second")) << news;
    EXPECT_TRUE(mentions(news, "used up their budget")) << news;
    EXPECT_TRUE(mentions(party->say(*ann, "third"), "<ann> third"));
}

TEST_F(ModRules, ClientsGetTitlesAndTeamColoursButNoData) {
    open_with(R"(assert(getmetatable(unmoor.vec(0, 0, 0)) == nil)
        unmoor.register_command("kit", {run = function(world, player)
          player:set_held_stack{item = "stick", title = "Key", description = "Opens the vault", data = {code = 1234}}
          world:set_team("red", {colour = "#e04040"})
          player:set_team("red")
        end}))");
    const Party::Guest& bob = party->join("bob");
    party->run(2);
    const auto& others = bob.client.replica()->remote_players();
    ASSERT_EQ(others.size(), 1U);
    EXPECT_EQ(others.begin()->second.colour, 0xffffffU);
    party->say(*ann, "/kit");
    party->run(2);
    EXPECT_EQ(others.begin()->second.colour, 0xe04040U);
    EXPECT_FALSE(party->player("ann").record.inventory.held().data->table.empty());
    EXPECT_EQ(*ann->client.inventory().held().data, (StackData{"Key", "Opens the vault", ""}));
}

TEST(StackBytes, ThoseWithoutDataAreAsInOlderFormats) {
    ItemStack stack{static_cast<ItemId>(0x0102), 3, 0x0405};
    EXPECT_EQ(encoded(stack), (Bytes{2, 1, 3, 5, 4}));
    stack.set_data({"T", "", "x"});
    const Bytes with_data{0xff, 0xff, 0, 1, 'T', 0, 1, 'x', 2, 1, 3, 5, 4};
    EXPECT_EQ(encoded(stack), with_data);
    EXPECT_EQ(decoded<ItemStack>(with_data), stack);
    stack.set_data({std::string(StackData::max_title_bytes + 1, 'T')});
    EXPECT_FALSE(decoded<ItemStack>(encoded(stack)));
}

}  // namespace unmoor::test
