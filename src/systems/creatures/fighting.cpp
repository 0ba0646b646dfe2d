#include "systems/creatures/fighting.hpp"

#include "systems/creatures/mind.hpp"
#include "systems/creatures/senses.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "world/actors.hpp"
#include "world/effects.hpp"
#include "world/harm.hpp"

namespace unmoor {

void strike_at(World& world, const Actor& creature, Actor& victim) {
    const Content& content = *world.content;
    const CreatureType& type = content[creature.record.kind];
    const double points = std::max<double>(type.damage, content[creature.record.inventory.held().item].damage);
    if (!hurt(world, victim, {points, HarmKind::melee, type.name, creature.agent(), creature.record.id})) return;
    knock_away(world, victim, knockback(position_of(world, creature), position_of(world, victim)));
}

void shoot_at(World& world, const Actor& creature, EntityKind kind, const Actor& victim, Random& random) {
    const Ballistics& ballistics = (*world.content)[kind].ballistics;
    const double speed = ballistics.speed * mind_rules.shot_power;
    const WorldPos eye = eye_of(world, creature);
    const Vec3 line = bounds_of(world, victim).center() - eye;
    const double seconds = glm::length(line) / speed;
    const Vec3 error{random.within(-1, 1), random.within(-1, 1), random.within(-1, 1)};
    const Vec3 aim = line + Vec3(0, ballistics.gravity * seconds * seconds / 2.0, 0) +
                     error * (mind_rules.shot_spread * glm::length(line));
    set_shooter(world,
                launch_projectile(world, kind, creature.record.footing.frame, eye,
                                  aim * (speed / std::max(glm::length(aim), 1e-3))),
                creature);
}

void burn_fuse(World& world, Actor& creature, bool burns) {
    int& fuse = creature.get<Mind>().fuse;
    if (burns && fuse == 0) make_effect(world, eye_of(world, creature), {.what = Sound::What::fuse, .loudness = 0.5F});
    fuse = std::max(0, fuse + (burns ? 1 : -1));
}

}  // namespace unmoor
