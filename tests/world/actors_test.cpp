// Players and creatures are the same thing with a different driver.
#include "world/actors.hpp"

#include "game/systems.hpp"
#include "store/world_file.hpp"
#include "support/worlds.hpp"
#include "systems/actions/hands.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/survival/survival.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"

namespace unmoor::test {
namespace {

Actor& spawn_sheep(World& world, const Footing& footing) {
    return spawn_entity(world, content().find_entity_kind("sheep").value_or(EntityKind()), footing);
}

ItemStack one_of(std::string_view item) {
    return {content().find_item(item).value_or(ItemId()), 1};
}

}  // namespace

TEST(Actors, ACreatureDigsBuildsAndEatsByAPlayersRules) {
    const auto world = make_world("flat");
    fill(*world, CellBox::at({2, 0, 0}), "dirt");
    Actor& crew = spawn_sheep(*world, {{}, {0.5, 0, 0.5}});
    crew.record.driver = "none";
    begin_digging(*world, crew, VolumeId::world, {2, 0, 0});
    EXPECT_TRUE(fails_with(finish_digging(*world, crew, VolumeId::world, {2, 0, 0}), "long enough"));
    EXPECT_TRUE(fails_with(finish_digging(*world, crew, VolumeId::world, {20, -1, 0}), "reach"));
    begin_digging(*world, crew, VolumeId::world, {2, 0, 0});
    step(*world, 20);
    ok(finish_digging(*world, crew, VolumeId::world, {2, 0, 0}));
    EXPECT_EQ(world->terrain.block({2, 0, 0}), StateId::air);

    crew.record.inventory.held() = one_of("bricks");
    ok(click_block(*world, crew, VolumeId::world, {{3, -1, 0}, Face::up, {3.5, 0, 0.5}, {1, 0, 0}}, false));
    EXPECT_EQ(world->terrain.value({3, 0, 0}), block("bricks"));
    EXPECT_FALSE(crew.record.inventory.held());

    crew.record.inventory.held() = one_of("bread");
    crew.get<Survival>().hunger.food = 3;
    begin_eating(*world, crew);
    step(*world, 32);
    finish_eating(*world, crew);
    EXPECT_GT(crew.get<Survival>().hunger.food, 3);
}

TEST(Actors, AClaimHoldsACreatureBackUnlessItIsTheOwners) {
    const auto world = make_world("flat");
    fill(*world, CellBox::at({102, 0, 0}), "dirt");
    ok(claim_land(*world, *ok(enroll_player(*world, "ann")), {{100, 0, -4}, {108, 0, 4}}));
    Actor& crew = spawn_sheep(*world, {{}, {100.5, 0, 0.5}});
    crew.record.mode = GameMode::creative;
    EXPECT_FALSE(finish_digging(*world, crew, VolumeId::world, {102, 0, 0}));
    crew.record.owner = "ann";
    EXPECT_TRUE(finish_digging(*world, crew, VolumeId::world, {102, 0, 0}));
}

TEST(Actors, ACreatureWithADriverOfItsOwnTakesTheHelmAndSteers) {
    std::vector<System> systems = base_systems();
    systems.push_back(
        {"crews", [](Registry& registry) {
             registry.drivers["helmsman"] = [](World& world, Actor& crew) {
                 if (!crew.seating) {
                     ok(click_block(world, crew, crew.record.footing.frame, {{2, 1, 2}, Face::up}, false));
                 }
                 steer(world, crew, {.forward = 1.0F});
                 return true;
             };
         }});
    const auto world = make_world("ocean", {.systems = systems});
    fill(*world, {{0, 0, 0}, {4, 0, 8}}, "oak_planks");
    fill(*world, CellBox::at({2, 1, 2}), "helm[facing=north]");
    const VolumeId raft = ok(assemble(*world, CellBox{{0, 0, 0}, {4, 1, 8}}, {.trim = true}));
    Actor& crew = spawn_sheep(*world, {raft, {2.5, 1, 3.5}});
    crew.record.driver = "helmsman";
    step(*world, 200);
    // A helm alone sculls at up to 2 m/s.
    EXPECT_LT(world->groups.at(raft).center().xyz.z, 4.5 - 8.0);
    EXPECT_EQ(crew.record.seat, (Cell{2, 1, 2}));
}

TEST(Actors, TheIndexFindsThemWhereTheyAreAlsoWhileTheyAreCarried) {
    const auto world = make_world("flat");
    Group& deck = build(*world, {{0, 3, 0}, {5, 3, 5}}, "oak_planks");
    drive(*world, deck, Velocity{{8, 0, 0}, {0, 0.3, 0}});
    Random random(5);
    for (int each = 0; each < 12; ++each) {
        spawn_sheep(*world,
                    {each % 2 == 0 ? deck.record.id : VolumeId::world, {random.within(1, 5), 1, random.within(1, 5)}});
    }
    Actor& ann = *ok(enroll_player(*world, "ann"));
    ok(enroll_player(*world, "away"));
    place_actor(*world, ann, {deck.record.id, {3, 1, 3}});
    ok(connect_player(*world, ann, 32));
    size_t found = 0;
    for (int round = 0; round < 100; ++round) {
        step(*world, 1);
        const WorldPos middle(random.within(0, 1) * deck.center().xyz.x * 1.5, 2.0, 3.0);
        const WorldBounds box = WorldBounds{middle, middle}.grown(4.0);
        std::vector<const Actor*> expected;
        if (bounds_of(*world, ann).overlaps(box)) expected.push_back(&ann);
        for (const auto& [id, entity] : world->entities) {
            if (bounds_of(*world, entity).overlaps(box)) expected.push_back(&entity);
        }
        EXPECT_TRUE(std::ranges::equal(actors_near(*world, box), expected)) << round;
        found += expected.size();
    }
    EXPECT_GT(found, 100U);
}

TEST(Actors, APlayersIdLastsAndIsNoEntitys) {
    const Scratch folder;
    const auto open = [&] {
        return ok(open_world_folder(folder / "world", shared_content(), {.generator = "flat"}, {}));
    };
    auto world = open();
    const ActorId zoe = ok(enroll_player(*world, "zoe"))->record.id;
    const ActorId sheep = spawn_sheep(*world, {{}, {0.5, 0, 0.5}}).record.id;
    ok(save_now(*world));
    world.reset();
    world = open();
    const ActorId ann = ok(enroll_player(*world, "ann"))->record.id;
    EXPECT_EQ(world->find_actor(zoe)->record.name, "zoe");
    EXPECT_EQ(world->find_actor(ann)->record.name, "ann");
    EXPECT_FALSE(world->find_actor(sheep)->is_player());
}

}  // namespace unmoor::test
