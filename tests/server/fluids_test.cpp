#include "content/fluid_updates.hpp"
#include "game/open.hpp"
#include "net/loopback.hpp"
#include "support/hulls.hpp"
#include "support/line.hpp"
#include "systems/hulls/hull.hpp"
#include "systems/hulls/pouring.hpp"
#include "world/world.hpp"

namespace unmoor::test {
namespace {

/// A server with content of its own, and a client that only listens.
class Listener : public testing::Test {
protected:
    Listener() {
        auto [near_end, far_end] = net::make_loopback();
        link = std::move(near_end);
        server.accept(std::move(far_end));
        ByteWriter packet;
        protocol::write(packet, protocol::Hello{.name = "ann", .view_distance = 32});
        link->send(packet.take());
        tick();
    }

    void tick() {
        heard.clear();
        ok(server.tick());
        while (const std::optional<Bytes> packet = link->receive()) {
            std::ranges::move(ok(protocol::read_from_server(*packet)), std::back_inserter(heard));
        }
    }
    template <class Message>
    std::vector<Message> all() const {
        std::vector<Message> found;
        for (const protocol::ToClient& message : heard) {
            if (const auto* each = std::get_if<Message>(&message)) found.push_back(*each);
        }
        return found;
    }
    std::array<size_t, 3> sizes_after(const CellBox& box) {
        ok(set_fluid(world, VolumeId::world, box, {}));
        tick();
        return {all<protocol::SetFluid>().size(), all<protocol::SetFluids>().size(),
                all<protocol::SectionFluids>().size()};
    }
    Result<> define(std::string_view json) { return define_fluids(*world.content, ok(Json::parse(json))); }

    Server server{ok(open_world(ok(load_base_content()), nullptr, {"ocean", 1}, {}))};
    World& world = server.world();
    std::unique_ptr<net::Link> link;
    std::vector<protocol::ToClient> heard;
};

constexpr std::string_view oil = R"({
    "fluids": [{"name": "x:oil", "texture": "ripples #1f6f9c", "density": 900, "effect": "x:murk"}],
    "fluid_effects": [{"name": "x:murk", "fog": {"end": 3}}]})";

}  // namespace

TEST_F(Listener, ChangesGoInOneOfThreeSizesAndOnlyForSectionsThatItHas) {
    EXPECT_EQ(sizes_after(CellBox::at({1, -1, 1})), (std::array<size_t, 3>{1, 0, 0}));
    EXPECT_EQ(sizes_after({{1, -3, 1}, {2, -3, 1}}), (std::array<size_t, 3>{0, 1, 0}));
    step(world, 2);
    tick();
    EXPECT_EQ(sizes_after({{0, -20, 0}, {30, -18, 10}}), (std::array<size_t, 3>{0, 1, 0})) << "1,023 cells";
    EXPECT_EQ(all<protocol::SetFluids>().at(0).changes.size(), 1023U);
    EXPECT_EQ(sizes_after({{0, -10, 0}, {31, -10, 31}}), (std::array<size_t, 3>{0, 0, 1}));
    EXPECT_EQ(sizes_after(CellBox::at({500, -1, 1})), (std::array<size_t, 3>{0, 0, 0}));
}

TEST_F(Listener, TypesAndEffectsAreSentWholeAndThenAsTheyChange) {
    using Verb = protocol::UpdateFluids::Verb;
    const protocol::UpdateFluids first = all<protocol::UpdateFluids>().at(0);
    EXPECT_EQ(first.verb, Verb::init);
    EXPECT_EQ(first.entries.size(), 4U);
    EXPECT_EQ(first.max_id, FluidId{4});
    EXPECT_EQ(all<protocol::UpdateFluidEffects>().at(0).entries.size(), 2U);
    tick();
    EXPECT_TRUE(all<protocol::UpdateFluids>().empty());

    ok(define(oil));
    tick();
    const protocol::UpdateFluids added = all<protocol::UpdateFluids>().at(0);
    EXPECT_EQ(added.verb, Verb::add_or_update);
    EXPECT_EQ(added.max_id, FluidId{5});
    ASSERT_EQ(added.entries.size(), 1U);
    EXPECT_EQ(added.entries[0].type.density, 900.0F);
    EXPECT_EQ(all<protocol::UpdateFluidEffects>().at(0).entries.at(0).type.fog_end, 3.0F);

    ok(remove_fluid(*world.content, "x:oil"));
    ok(remove_fluid_effect(*world.content, "x:murk"));
    tick();
    EXPECT_EQ(all<protocol::UpdateFluids>().at(0).verb, Verb::remove);
    EXPECT_EQ(all<protocol::UpdateFluidEffects>().at(0).entries.at(0).id, FluidEffectId{3});
}

TEST_F(Listener, ABadDefinitionIsRefusedWithItsCauseAndChangesNothing) {
    const std::string good = R"({"fluids": [{"name": "x:a", "texture": "ripples #1f6f9c"}, )";
    const std::map<std::string, std::string> causes{
        {R"({"name": "x:b", "texture": "plain #123456"})", "not one of the world's textures"},
        {R"({"name": "x:a", "texture": "ripples #1f6f9c"})", "defined twice"},
        {R"({"name": "B"})", "may hold only"},
        {R"({"name": "x:b", "texture": "ripples #1f6f9c", "ticker": {"supported_by": "tar"}})",
         "\"tar\", which is no fluid"},
        {R"({"name": "x:b", "texture": "ripples #1f6f9c", "ticker": {"flow_rate": 0}})", "flow_rate"},
        {R"({"name": "x:b", "texture": "ripples #1f6f9c", "particles": {"colour": "red"}})", "must be a colour"},
        {R"({"name": "x:b", "texture": "ripples #1f6f9c", "interactions": {"meet": [{"fluid": "lava", "becomes": "cheese"}]}})",
         "cheese"},
        {R"({"name": "water", "texture": "ripples #1f6f9c", "light": 9})", "cannot change"},
    };
    for (const auto& [entry, cause] : causes) EXPECT_TRUE(fails_with(define(good + entry + "]}"), cause));
    EXPECT_EQ(world.content->fluid_count(), 5U);
    EXPECT_TRUE(fails_with(remove_fluid(*world.content, "water"), "cannot be removed"));
}

TEST(FluidReplica, KeepsUpWithAFloodAndWithAHull) {
    Line line("ocean", 100);
    line.put({-5, 8, -5});
    fill(line.world, {{-20, 7, -20}, {-2, 7, -2}}, "stone");
    const Group& boat = tub(line.world, {{2, 0, 2}, {13, 4, 11}}, "oak_planks");
    line.run(20);
    ok(set_fluid(line.world, VolumeId::world, CellBox::at({-18, 9, -18}), water().fluid));
    ok(set_fluid(line.world, VolumeId::world, {{-32, -2, -32}, {-1, -1, -1}}, {}));
    ok(set_fluid(line.world, boat.record.id, {{1, 1, 1}, {5, 1, 8}}, water().fluid));
    line.run(500);
    const Replica& replica = *line.client.replica();
    for (const Cell cell : CellBox{{-32, -3, -32}, {0, 10, 0}}) {
        ASSERT_EQ(replica.world().fluid(cell), line.world.terrain.fluid(cell));
    }
    const Hold& hold = replica.groups().at(boat.record.id).grid.hold;
    ASSERT_TRUE(hold.shape);
    EXPECT_TRUE(*hold.shape == *boat.grid.hold.shape);
    EXPECT_NEAR(hold.pools.at(0).volume, 40.0, 1e-9);
}

TEST(FluidReplica, LavaAboardLightsItsGroupAfresh) {
    Line line("flat", 100);
    line.put({-5, 0, -5});
    const VolumeId id = tub(line.world, {{2, 0, 2}, {8, 3, 8}}, "stone").record.id;
    line.run(60);
    const auto is_relit = [&](Fluid fluid) {
        line.client.replica()->take_changes();
        ok(set_fluid(line.world, id, {{1, 1, 1}, {5, 1, 5}}, fluid));
        line.run(10);
        return std::ranges::count(line.client.replica()->take_changes(), id, &ViewChange::volume) > 0;
    };
    const Grid& copy = line.client.replica()->groups().at(id).grid;
    EXPECT_TRUE(is_relit({*content().find_fluid("lava_source"), 8}));
    EXPECT_EQ(copy.light({3, 3, 3}).block(), 13);
    EXPECT_TRUE(is_relit({}));
    EXPECT_EQ(copy.light({3, 3, 3}).block(), 0);
    EXPECT_FALSE(is_relit(water().fluid));
}

}  // namespace unmoor::test
