#include "store/records.hpp"
#include "store/plausible.hpp"

namespace unmoor {
namespace {

/// Reads a record of which older formats have only so many of the first fields.
template <class Record>
Record read_grown(ByteReader& in, std::initializer_list<size_t> older_lengths) {
    Record record;
    size_t done = 0;
    bool ended = false;
    const auto read = [&](auto& field) {
        ended |= std::ranges::count(older_lengths, done++) > 0 && in.remaining() == 0;
        if (!ended) decode(in, field);
    };
    std::apply([&](auto&... field) { (read(field), ...); }, record.fields());
    return record;
}

}  // namespace

WorldRecord read_world_record(ByteReader& in) {
    auto world = read_grown<WorldRecord>(in, {6, 8, 12});
    if (!is_plausible(world)) in.fail();
    return world;
}

void write_group(ByteWriter& out, const GroupRecord& group, const std::map<Cell, Flame>& flames) {
    encode(out, group);
    out.put_varint(flames.size());
    for (const auto& [cell, flame] : flames) {
        encode(out, cell);
        encode(out, flame);
    }
    encode(out, group.ownership);
    encode(out, group.steering);
    encode(out, group.data);
    encode(out, group.stray);
    encode(out, group.stowed_on);
}

GroupRecord read_group_record(ByteReader& in, std::map<Cell, Flame>& flames) {
    auto group = read_grown<GroupRecord>(in, {15});
    for (size_t left = in.remaining() == 0 ? 0 : in.get_count(); left > 0 && in.ok(); --left) {
        Cell cell;
        decode(in, cell);
        decode(in, flames[cell]);
        if (!Grid::limits.contains(cell) || flames[cell].age > Flame::max_age) in.fail();
    }
    if (in.remaining() > 0) {
        decode(in, group.ownership);
        decode(in, group.steering);
        decode(in, group.data);
    }
    if (in.remaining() > 0) {
        decode(in, group.stray);
        decode(in, group.stowed_on);
    }
    if (!is_plausible(group)) in.fail();
    return group;
}

void write_player(ByteWriter& out, PlayerRecord player, const IdWriter& ids) {
    player.inventory.for_each_stack([&](ItemStack& stack) { to_written(stack, ids); });
    encode(out, player);
}

PlayerRecord read_player(ByteReader& in, const IdReader& ids) {
    auto player = read_grown<PlayerRecord>(in, {11});
    if (!is_plausible(player)) in.fail();
    player.inventory.for_each_stack([&](ItemStack& stack) { from_written(stack, in, ids); });
    return player;
}

void write_entity(ByteWriter& out, EntityRecord entity, const IdWriter& ids) {
    entity.kind = static_cast<EntityKind>(ids(IdKind::entity, raw(entity.kind)));
    // Whatever has just pushed it, this is all that its next move would leave it.
    entity.velocity = glm::clamp(entity.velocity, -max_entity_speed / 2.0, max_entity_speed / 2.0);
    to_written(entity.stack, ids);
    encode(out, entity);
}

EntityRecord read_entity(ByteReader& in, const IdReader& ids) {
    auto entity = read_grown<EntityRecord>(in, {10});
    const int kind = ids(IdKind::entity, raw(entity.kind));
    if (kind < 0 || !is_plausible(entity)) in.fail();
    entity.kind = static_cast<EntityKind>(std::max(kind, 0));
    from_written(entity.stack, in, ids);
    return entity;
}

void read_saved_brick(ByteReader& in, Grid& grid, const IdReader& ids) {
    read_brick(in, grid, ids);
    if (!in.ok()) return;
    const BrickPos pos = grid.brick(grid.brick_count() - 1).pos;
    BlockDataMap all = read_block_data(in, Bricks::cell_count, ids);
    read_wear(in, Bricks::cell_count, all);
    for (auto& [spot, data] : all) {
        grid.set_data(cell_at(pos, spot), std::move(data));
    }
}

JointRecord read_joint(ByteReader& in) {
    JointRecord joint;
    decode(in, joint);
    if (!is_plausible(joint)) in.fail();
    return joint;
}

}  // namespace unmoor
