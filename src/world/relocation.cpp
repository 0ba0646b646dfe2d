#include "sim/groups/relocation.hpp"

#include "sim/entities/entities.hpp"
#include "sim/joints/joints.hpp"

namespace unmoor {

namespace {

/// No client is further behind than this.
constexpr u64 remembered_ticks = 60;

bool stands_on_taken(const Volume& volume, GridPos feet, const std::function<bool(Cell)>& takes) {
    if (const Cell under = cell_of(feet - Vec3(0, 0.05, 0)); volume.block(under) != StateId::air) return takes(under);
    for (const Cell cell : cells_of(GridBounds{feet, feet}.grown(player_rules.width / 2))) {
        if (volume.block(cell) != StateId::air && takes(cell)) return true;
    }
    return false;
}

/// Calls `moved(entity)` for each entity that goes along.
template <class Moved>
void move_footings(World& world, const Relocation& move, const std::function<bool(Cell)>& takes, Moved moved) {
    const Volume& source = *world.find_volume(move.from);
    const auto carry = [&](Footing& footing, bool lodged = false) {
        if (footing.frame != move.from) return false;
        if (takes && !(lodged ? takes(cell_of(footing.feet)) : stands_on_taken(source, footing.feet, takes))) {
            return false;
        }
        footing = {move.to, move.apply(footing.feet)};
        return true;
    };
    for (auto& [name, player] : world.players) {
        if (player.record.bed && carry(*player.record.bed)) world.unsaved.players.insert(name);
        std::optional<Cell>& seat = player.record.seat;
        if (seat && player.record.footing.frame == move.from) {
            if (takes && !takes(*seat)) continue;
            player.record.footing = {move.to, move.apply(player.record.footing.feet)};
            seat = move.apply(*seat);
            player.seating.reset();
            world.unsaved.players.insert(name);
        } else if (carry(player.record.footing)) {
            world.unsaved.players.insert(name);
        }
    }
    for (auto& [id, entity] : world.entities) {
        const bool flies = (*world.content)[entity.record.kind].role == EntityRole::projectile;
        if (flies && entity.record.flight != Flight::lodged) continue;
        if (!carry(entity.record.footing, flies)) continue;
        entity.record.heading = glm::normalize(move.pose.rotation * entity.record.heading);
        entity.mind.path.clear();
        entity.mind.frame = move.to;
        entity.grounded = false;
        moved(entity);
        entity_changed(world, entity);
    }
}

}  // namespace

void relocate(World& world, const Relocation& move, const std::function<bool(Cell)>& takes) {
    move_footings(world, move, takes, [](Entity& /*entity*/) {});
    relocate_joints(world, move, takes);
    for (auto& [name, player] : world.players) {
        OpenMenu& menu = player.menu;
        if (menu.kind == MenuKind::inventory || menu.volume != move.from || (takes && !takes(menu.cell))) continue;
        menu.volume = move.to;
        menu.cell = move.apply(menu.cell);
    }
    auto& recent = world.relocations;
    while (!recent.empty() && recent.front().first + remembered_ticks < world.record.tick) recent.pop_front();
    recent.emplace_back(world.record.tick, move);
}

void abandon(World& world, const Group& group) {
    for (auto& [name, player] : world.players) {
        // One who is away is not hurt by the drop that they come back to.
        if (!player.online() && player.record.footing.frame == group.record.id) {
            player.record.health.fall = -world_limits.size().y;
        }
    }
    move_footings(world, {group.record.id, VolumeId::world, group.record.pose}, {}, [&](Entity& entity) {
        if (!world.falling.contains(group.record.id)) {
            entity.record.velocity += group.velocity_at(position_of(world, entity));
        }
    });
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

}  // namespace unmoor
