#include "systems/creatures/summon.hpp"

#include "systems/creatures/creatures.hpp"
#include "systems/creatures/tether.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor {

Actor& summon(World& world, EntityKind kind, WorldPos at, Vec3 velocity) {
    const Content& content = *world.content;
    const EntityRole role = content[kind].role;
    Actor& entity = role == EntityRole::projectile ? launch_projectile(world, kind, VolumeId::world, at, velocity)
                                                   : spawn_entity(world, kind, footing_at(world, at), velocity);
    entity.record.kept = true;
    for (size_t id = 1; id < content.item_count() && !entity.record.stack; ++id) {
        const ItemType& item = content[static_cast<ItemId>(id)];
        const std::optional<Charge>& charge = content[item.block].charge;
        if (role == EntityRole::tnt && charge) entity.record.wait = charge->fuse;
        if ((role == EntityRole::tnt && charge) || item.projectile == kind) {
            entity.record.stack = {static_cast<ItemId>(id), 1};
        }
    }
    return entity;
}

EntityView view_of(const World& world, const Actor& entity) {
    const ActorRecord& record = entity.record;
    const double heading = heading_of(world.find_volume(record.footing.frame)->pose().rotation);
    const bool flies = (*world.content)[record.kind].role == EntityRole::projectile;
    return {record.id,
            record.kind,
            record.footing,
            flies ? Look::along(record.heading) : Look{record.look.yaw - heading, record.look.pitch},
            (*world.content)[record.kind].lives() ? record.inventory.held() : record.stack,
            record.health.immune_ticks > 0,
            record.health.burning > 0,
            is_striking(entity),
            !record.health.alive(),
            entity.seating.value_or(Seating()).sits,
            entity.seating.has_value(),
            tether_view_of(entity)};
}

}  // namespace unmoor
