#include "systems/blasts/charges.hpp"

#include "model/entity_view.hpp"
#include "motion/walker.hpp"
#include "systems/blasts/blast.hpp"
#include "systems/blasts/explosion.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/effects.hpp"

namespace unmoor {
namespace {

constexpr WalkRules tnt_motion{.swim_speed = 0.0,
                               .gravity = 20.0,
                               .jump_speed = 0.0,
                               .step_height = 0.0,
                               .ground_acceleration = 20.0,
                               .air_acceleration = 1.5,
                               .climb_speed = 0.0};

}  // namespace

void light_fuse(Site block, bool short_fuse) {
    const int fuse = block.type().charge.value_or(Charge()).fuse;
    const GridPos feet = center_of(block.cell) - Vec3(offset_of(block.up())) * 0.49;
    ActorRecord& record = spawn_entity(block.world, EntityKind::tnt, {block.volume, feet}).record;
    record.stack = {block.type().item, 1};
    record.owner = block.by.player;
    record.wait = short_fuse ? block.random().between(fuse / 8, fuse * 3 / 8) : fuse;
    if (!short_fuse) make_effect(block.world, block.center(), {.what = Sound::What::fuse, .loudness = 0.5F});
}

bool tick_fuse(World& world, Actor& tnt) {
    ActorRecord& record = tnt.record;
    const Content& content = *world.content;
    move_entity(world, tnt, surroundings_of(world, record.footing, 2.0 + glm::length(record.velocity) * tick_seconds),
                {}, tnt_motion);
    record.wait = std::max(0, record.wait - 1);
    if (record.wait > 0 || world.get<PendingBlasts>().all.size() >= blast_rules.per_tick) return true;
    const Charge charge = content[content[record.stack.item].block].charge.value_or(Charge());
    world.get<PendingBlasts>().all.push_back(
        {bounds_of(world, tnt).center(), charge.radius, charge.fiery, "", record.owner});
    return false;
}

}  // namespace unmoor
