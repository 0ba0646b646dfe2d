#include "store/records.hpp"

namespace unmoor {

void write_player(ByteWriter& out, PlayerRecord player, const IdWriter& ids) {
    player.inventory.for_each_stack([&](ItemStack& stack) { to_written(stack, ids); });
    encode(out, player);
}

PlayerRecord read_player(ByteReader& in, const IdReader& ids) {
    PlayerRecord player;
    decode(in, player);
    if (player.inventory.selected >= Inventory::hotbar_size || !is_in_range(player.footing.feet.xyz) ||
        (player.bed && !is_in_range(player.bed->feet.xyz))) {
        in.fail();
    }
    player.inventory.for_each_stack([&](ItemStack& stack) { from_written(stack, in, ids); });
    return player;
}

void write_entity(ByteWriter& out, EntityRecord entity, const IdWriter& ids) {
    entity.kind = static_cast<EntityKind>(ids(IdKind::entity, raw(entity.kind)));
    to_written(entity.stack, ids);
    encode(out, entity);
}

EntityRecord read_entity(ByteReader& in, const IdReader& ids) {
    EntityRecord entity;
    decode(in, entity);
    const int kind = ids(IdKind::entity, raw(entity.kind));
    if (kind < 0 || !is_in_range(entity.footing.feet.xyz) || glm::length(entity.velocity) > max_entity_speed) in.fail();
    entity.kind = static_cast<EntityKind>(std::max(kind, 0));
    from_written(entity.stack, in, ids);
    return entity;
}

void read_saved_brick(ByteReader& in, Grid& grid, const IdReader& ids) {
    read_brick(in, grid, ids);
    if (!in.ok()) return;
    const BrickPos pos = grid.brick(grid.brick_count() - 1).pos;
    for (auto& [spot, data] : read_block_data(in, Bricks::cell_count, ids)) {
        grid.set_data(cell_at(pos, spot), std::move(data));
    }
}

}  // namespace unmoor
