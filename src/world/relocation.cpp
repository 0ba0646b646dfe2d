#include "world/relocation.hpp"

#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {

namespace {

/// No client is further behind than this.
constexpr u64 remembered_ticks = 60;

/// Calls `moved(entity)` for each entity that goes along.
template <class Moved>
void move_actors(World& world, const Relocation& move, const std::function<bool(Cell)>& takes, Moved moved) {
    const Volume& source = *world.find_volume(move.from);
    // Players who are away go along too.
    std::vector<ActorId> ids;
    for (const auto& [name, player] : world.players) {
        if (player.record.footing.frame == move.from) ids.push_back(player.record.id);
    }
    if (move.from == VolumeId::world) {
        for (const auto& [id, entity] : world.entities) {
            if (entity.record.footing.frame == move.from) ids.push_back(id);
        }
    } else {
        std::ranges::copy_if(riders_of(world, move.from), std::back_inserter(ids),
                             [](ActorId id) { return raw(id) < player_id_base; });
    }
    for (const ActorId id : ids) {
        Actor& actor = *world.find_actor(id);
        ActorRecord& record = actor.record;
        const bool flies = role_of(world, actor) == EntityRole::projectile;
        if (flies && record.flight != Flight::lodged) continue;
        const bool goes = !takes || (record.seat ? takes(*record.seat)
                                     : flies     ? takes(cell_of(record.footing.feet))
                                                 : stands_on_taken(source, record.footing.feet, takes));
        if (!goes) continue;
        set_footing(world, actor, {move.to, move.apply(record.footing.feet)});
        if (record.seat) record.seat = move.apply(*record.seat);
        actor.seating.reset();
        if (actor.is_player()) continue;
        record.heading = glm::normalize(move.pose.rotation * record.heading);
        actor.grounded = false;
        moved(actor);
        entity_changed(actor);
        world.emit(EntityRelocated{actor});
    }
}

}  // namespace

void relocate(World& world, const Relocation& move, const std::function<bool(Cell)>& takes) {
    move_actors(world, move, takes, [](Actor& /*entity*/) {});
    relocate_joints(world, move, takes);
    world.emit(BlocksRelocated{move, takes});
    auto& recent = world.relocations;
    while (!recent.empty() && recent.front().first + remembered_ticks < world.record.tick) recent.pop_front();
    recent.emplace_back(world.record.tick, move);
}

void abandon(World& world, const Group& group) {
    for (const auto& [name, player] : world.players) {
        // One who is away is not hurt by the drop that they come back to.
        if (!player.online() && player.record.footing.frame == group.record.id) {
            world.players.at(name).record.health.metres_fallen = -world_limits.size().y;
        }
    }
    const Relocation move{group.record.id, VolumeId::world, group.record.pose};
    move_actors(world, move, {}, [&](Actor& entity) {
        if (!facts_of(world, group).lands_as_blocks) {
            entity.record.velocity += group.velocity_at(position_of(world, entity));
        }
    });
    world.emit(BlocksRelocated{move, {}, true});
}

Relocation follow(const World& world, VolumeId volume, Cell cell) {
    const auto holds_block = [&](const Relocation& way) {
        const Volume* found = world.find_volume(way.to);
        return found && found->block(way.apply(cell)) != StateId::air;
    };
    const Relocation unmoved{volume, volume};
    if (!world_limits.grown(Grid::limits.max.x).contains(cell) || holds_block(unmoved)) return unmoved;
    for (const auto& [tick, move] : world.relocations) {
        if (move.from == volume && tick + remembered_ticks >= world.record.tick && holds_block(move)) return move;
    }
    return unmoved;
}

bool stands_on_taken(const Volume& volume, GridPos feet, const std::function<bool(Cell)>& takes) {
    if (const Cell under = cell_of(feet - Vec3(0, 0.05, 0)); volume.block(under) != StateId::air) return takes(under);
    for (const Cell cell : cells_of(GridBounds{feet, feet}.grown(player_rules.width / 2))) {
        if (volume.block(cell) != StateId::air && takes(cell)) return true;
    }
    return false;
}

}  // namespace unmoor
