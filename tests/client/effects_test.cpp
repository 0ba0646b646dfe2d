#include "physics/scenes.hpp"
#include "script/stage.hpp"
#include "systems/creatures/spawning.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/players.hpp"
#include "world/site.hpp"

namespace unmoor::test {
namespace {

class Effects : public testing::Test {
protected:
    Effects() { world.record.rules.set(rule::mob_spawning, 0); }

    void wait(int ticks) {
        for (; ticks > 0; --ticks) ok(stage.step());
    }
    std::vector<Sound::What> heard() {
        std::vector<Sound::What> sounds;
        for (const SoundAt& each : effects.take_sounds()) sounds.push_back(each.sound.what);
        return sounds;
    }
    void destroy(VolumeId volume, Cell cell) {
        Site site(world, volume, cell);
        ok(destroy_block(site, {.drops = false}));
    }

    Stage stage{make_world("flat")};
    World& world = stage.world();
    Stage::Puppet& ann = *ok(stage.join("ann", {WorldPos(0.5, 0, 0.5)}));
    EffectPlayer& effects = ann.client.effects();
};

}  // namespace

TEST_F(Effects, AThudComesWhenTheBlockIsSeenToLandAndOnlyToThoseNear) {
    Stage::Puppet& far_off = *ok(stage.join("bob", {WorldPos(110, 0, 0)}));
    fill(world, CellBox::at({5, -1, 5}), "sand");
    const VolumeId id = build(world, CellBox::at({5, 4, 5}), "bricks").record.id;
    wait(2);
    const Grid& seen = ann.client.replica()->groups().at(id).grid;
    for (int tick = 0; tick < 40 && effects.particles().count() == 0; ++tick) wait(1);
    EXPECT_LT(seen.pose().origin.xyz.y, 0.25);

    const std::deque<SoundAt> sounds = effects.take_sounds();
    ASSERT_EQ(sounds.size(), 2U);
    EXPECT_EQ(sounds[0].sound.timbre, Timbre::stone);
    EXPECT_EQ(sounds[1].sound.timbre, Timbre::sand);
    EXPECT_TRUE(near(sounds[0].at.xyz, {5.5, 0, 5.5}, 0.02));
    std::set<TextureId> textures;
    for (int tick = 0; tick < 40; ++tick) {
        for (const ParticleCloud& cloud : effects.particles().clouds()) {
            for (const Particle& mote : cloud.particles) {
                textures.insert(mote.texture);
                ASSERT_GT(cloud.origin.xyz.y + mote.offset.y, -0.02) << "it has sunk into the ground";
            }
        }
        wait(1);
    }
    EXPECT_EQ(textures,
              (std::set{content()[block("bricks").state].textures[0], content()[block("sand").state].textures[0]}));
    EXPECT_EQ(effects.particles().count(), 0U);
    EXPECT_TRUE(far_off.client.effects().take_sounds().empty());
}

TEST_F(Effects, DiggingIsHeardStrokeByStrokeAndThenTheBreakAndThePlacing) {
    using enum Sound::What;
    Actor& player = world.players.at("ann");
    set_mode(player, GameMode::survival);
    player.record.inventory = {};
    player.record.inventory.add(content(), *content().find_item("bricks"), 1);
    fill(world, CellBox::at({0, 1, -2}), "dirt");
    fill(world, CellBox::at({0, 1, -3}), "stone");
    ann.client.set_look({});
    wait(2);
    // Dirt takes 15 ticks by hand.
    ann.controls.attack = true;
    wait(15);
    ann.controls.attack = false;
    wait(2);
    EXPECT_EQ(heard(), (std::vector{hit, hit, hit, broken}));
    EXPECT_GE(effects.particles().count(), 48U);
    ann.controls.use = true;
    wait(3);
    EXPECT_EQ(heard(), std::vector{placed});
}

TEST_F(Effects, DustOnADeckTravelsWithItAndOutlivesIt) {
    Group& deck = build(world, {{0, 5, 0}, {11, 5, 11}}, "oak_planks");
    ok(fill_cells(world, deck.record.id, CellBox::at({6, 1, 6}), block("stone")));
    drive(world, deck, Velocity{{30, 0, 0}});
    wait(5);
    destroy(deck.record.id, {6, 1, 6});
    wait(13);
    ASSERT_EQ(effects.particles().count(), 48U);
    const ParticleCloud& cloud = effects.particles().clouds().at(0);
    EXPECT_GT(cloud.pose.origin.xyz.x, 18.0);
    for (const Particle& mote : cloud.particles) {
        EXPECT_TRUE((GridBounds{{3, 1, 3}, {10, 2, 10}}.contains(cloud.origin + Vec3(mote.offset))));
    }
    remove_group(world, deck.record.id);
    wait(3);
    EXPECT_GT(effects.particles().count(), 0U);
}

TEST_F(Effects, TheLastBlockOfAGroupBurstsToo) {
    const VolumeId id = build(world, CellBox::at({3, 0, 3}), "stone").record.id;
    wait(5);
    destroy(id, {});
    wait(2);
    EXPECT_EQ(effects.particles().count(), 48U);
}

TEST_F(Effects, AFloodOfThemIsCutToTheNearestAndToTheRoomThereIs) {
    for (int round = 0; round < 4; ++round) {
        fill(world, {{2, 0, 0}, {41, 0, 0}}, "stone");
        for (int x = 41; x >= 2; --x) destroy(VolumeId::world, {x, 0, 0});
        wait(2);
        const std::deque<SoundAt> sounds = effects.take_sounds();
        ASSERT_EQ(sounds.size(), 32U);
        EXPECT_EQ(sounds.back().at, WorldPos(33.5, 0.5, 0.5));
    }
    EXPECT_LE(effects.particles().count(), 4096U);
    EXPECT_GT(effects.particles().count(), 4000U);
}

TEST_F(Effects, AMalformedOneIsRefused) {
    const auto refused = [&](const Effect& effect) {
        return fails_with(effects.handle_message(*ann.client.replica(), {1, {effect}}), "malformed effect");
    };
    EXPECT_FALSE(refused({}));
    EXPECT_TRUE(refused({.sound = {.what = Sound::What{14}}}));
    EXPECT_TRUE(refused({.visual = EffectVisual{4}}));
    EXPECT_TRUE(refused({.sound = {.timbre = Timbre{13}}}));
    EXPECT_TRUE(refused({.sound = {.loudness = 1.5F}}));
    EXPECT_TRUE(refused({.sound = {.size = 0.0F}}));
    EXPECT_TRUE(refused({.block = StateId{65535}}));
    EXPECT_TRUE(refused({.fluid = FluidId{200}}));
    EXPECT_TRUE(refused({.frame = VolumeId{7}}));
    EXPECT_TRUE(refused({.at = GridPos(1e12, 0, 0)}));
    EXPECT_TRUE(refused({.outline = {{1e9F, 0, 0}}}));
}

}  // namespace unmoor::test
