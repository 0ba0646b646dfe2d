#include "systems/blasts/cannon.hpp"

#include "model/behaviours.hpp"
#include "model/stacks.hpp"
#include "systems/fire/flames.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

bool is_blocked(const Site& muzzle) {
    const WorldPos at = muzzle.center();
    return muzzle.content()[muzzle.state()].collides() ||
           std::ranges::any_of(volumes_near(muzzle.world, {at, at}), [&](const NamedVolume& other) {
               return is_solid_at(*other.volume, other.volume->pose().to_grid(at));
           });
}

}  // namespace

bool fire_cannon(Site cannon) {
    World& world = cannon.world;
    const Content& content = cannon.content();
    const BlockType& type = cannon.type();
    BlockData data = cannon.data();
    const auto shot = std::ranges::find_if(data.slots, [&](const ItemStack& stack) {
        return std::ranges::count(type.shot, content[stack.item].block) > 0;
    });
    const Face facing = facing_of(content, cannon.state());
    const Site muzzle = cannon.beside(facing);
    if (shot == data.slots.end() || take_from(data.slots, type.powder, 1) == 0 || is_blocked(muzzle) ||
        is_wet(muzzle)) {
        return false;
    }

    const Pose pose = cannon.find_volume()->pose();
    const Vec3 ahead(offset_of(facing));
    const Vec3 velocity = pose.rotation *
                          (ahead * std::cos(cannon_rules.elevation) + Vec3(0, std::sin(cannon_rules.elevation), 0)) *
                          cannon_rules.speed;
    Group* deck = world.find_group(cannon.volume);
    Grid grid(content);
    grid.set({}, {content[content[take(*shot, 1).item].block].first_state});
    // Just clear of the barrel and the deck.
    const GroupDef def{.pose = {pose.to_world(corner_of(muzzle.cell) + ahead * 0.05 + Vec3(0, 0.05, 0)), pose.rotation},
                       .velocity = {velocity + (deck ? deck->velocity_at(muzzle.center()) : Vec3(0.0))},
                       .stray = true,
                       .ownership = {cannon.by.player}};
    const Result<VolumeId> fired = add_group(world, std::move(grid), def);
    if (!fired) return false;
    Group& ball = world.groups.at(*fired);
    ball.holder = cannon.by.player;
    ball.held_at = world.record.tick;
    cannon.store(std::move(data));
    if (deck) {
        apply_impulse(world, *deck, -velocity * (ball.mass.mass * cannon_rules.recoil), cannon.center());
    }
    make_effect(world, muzzle.center(), {.what = Sound::What::blast, .loudness = 0.6F, .size = 0.6F},
                EffectVisual::blast);
    return true;
}

}  // namespace unmoor
