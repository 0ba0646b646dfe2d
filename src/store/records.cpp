#include "store/records.hpp"

#include "store/old_records.hpp"
#include "store/plausible.hpp"

namespace unmoor {

namespace {

/// Begins a tagged record. No record of an older format can, since it would be an id or a length.
constexpr u64 tagged_mark = ~u64{0};

/// The tagged fields that end a section or a brick. Older formats end before them.
struct CubeExtras {
    struct Block {
        u16 index = 0;
        std::vector<SavedComponent> components;

        UNMOOR_FIELDS(index, components)
    };
    /// `Section::built`. Empty in a brick, and where it is not known.
    Bytes built;
    std::vector<Block> blocks;

    UNMOOR_TAGGED(1, built, 2, blocks)
};

template <class Record>
Bytes marked(const Record& record) {
    ByteWriter out;
    out.put(tagged_mark);
    write_tagged(out, record);
    return out.take();
}

template <class Record>
Record read_marked(ByteReader& in, Record (*read_old)(ByteReader&)) {
    if (ByteReader(in).get<u64>() != tagged_mark) return read_old(in);
    in.get<u64>();
    Record record;
    read_tagged(in, record);
    return record;
}

void write_extras(ByteWriter& out, const BlockDataMap& all, Bytes built = {}) {
    write_wear(out, all);
    CubeExtras extras{std::move(built)};
    for (const auto& [index, data] : all) {
        if (!data.components.empty()) extras.blocks.push_back({index, data.components});
    }
    write_tagged(out, extras);
}

/// Returns the bytes of the built cells.
Bytes read_extras(ByteReader& in, int cell_count, BlockDataMap& all) {
    read_wear(in, cell_count, all);
    CubeExtras extras;
    read_tagged(in, extras);
    for (CubeExtras::Block& block : extras.blocks) {
        if (block.index >= cell_count) in.fail();
        if (in.ok() && !block.components.empty()) all.edit()[block.index].components = std::move(block.components);
    }
    return std::move(extras.built);
}

void renumber_items(ActorRecord& actor, ByteReader& in, const IdReader& ids) {
    if (!in.ok()) return;
    if (actor.stack != ItemStack()) from_written(actor.stack, in, ids);
    actor.inventory.for_each_stack([&](ItemStack& stack) {
        if (stack != ItemStack()) from_written(stack, in, ids);
    });
}

}  // namespace

Bytes bytes_of(const WorldRecord& world) {
    return marked(world);
}

Bytes bytes_of(const GroupRecord& group) {
    return marked(group);
}

Bytes bytes_of(const JointRecord& joint) {
    return marked(joint);
}

Bytes bytes_of(ActorRecord actor, const IdWriter& ids) {
    if (actor.name.empty()) actor.kind = static_cast<EntityKind>(ids(IdKind::entity, raw(actor.kind)));
    // Whatever has just pushed it, this is all that its next move would leave it.
    actor.velocity = glm::clamp(actor.velocity, -max_entity_speed / 2.0, max_entity_speed / 2.0);
    to_written(actor.stack, ids);
    actor.inventory.for_each_stack([&](ItemStack& stack) { to_written(stack, ids); });
    return marked(actor);
}

Bytes bytes_of(const Section& section, const IdWriter& ids) {
    ByteWriter built;
    if (section.knows_built) section.built.write(built);
    ByteWriter out;
    write_section(out, section, ids);
    write_block_data(out, section.data, ids);
    section.fluids.ticking.write(out);
    write_extras(out, section.data, built.take());
    return out.take();
}

Bytes bytes_of(const Brick& brick, const IdWriter& ids) {
    ByteWriter out;
    write_brick(out, brick, ids);
    write_block_data(out, brick.data, ids);
    write_extras(out, brick.data);
    return out.take();
}

WorldRecord read_world_record(ByteReader& in) {
    WorldRecord world = read_marked(in, read_old_world);
    if (!is_plausible(world)) in.fail();
    return world;
}

GroupRecord read_group_record(ByteReader& in) {
    GroupRecord group = read_marked(in, read_old_group);
    if (!is_plausible(group)) in.fail();
    return group;
}

JointRecord read_joint(ByteReader& in) {
    const JointRecord joint = read_marked(in, read_old_joint);
    if (!is_plausible(joint)) in.fail();
    return joint;
}

ActorRecord read_player(ByteReader& in, const IdReader& ids) {
    ActorRecord player = read_marked(in, read_old_player);
    const bool has_players_id = player.id == ActorId::none || raw(player.id) >= player_id_base;
    if (player.name.empty() || !has_players_id || player.kind != EntityKind() || !is_plausible(player)) in.fail();
    renumber_items(player, in, ids);
    return player;
}

ActorRecord read_entity(ByteReader& in, const IdReader& ids) {
    ActorRecord entity = read_marked(in, read_old_entity);
    const int kind = ids(IdKind::entity, raw(entity.kind));
    if (kind < 0 || !entity.name.empty() || raw(entity.id) >= player_id_base || !is_plausible(entity)) in.fail();
    entity.kind = static_cast<EntityKind>(std::max(kind, 0));
    renumber_items(entity, in, ids);
    return entity;
}

Section read_saved_section(ByteReader& in, const IdReader& ids) {
    Section section = read_section(in, ids);
    section.data = read_block_data(in, Sections::cell_count, ids);
    section.fluids.ticking.read(in);
    const Bytes built = read_extras(in, Sections::cell_count, section.data);
    section.knows_built = !built.empty();
    if (ByteReader bits(built); section.knows_built) {
        section.built.read(bits);
        if (!bits.finished()) in.fail();
    }
    return section;
}

void read_saved_brick(ByteReader& in, Grid& grid, const IdReader& ids) {
    read_brick(in, grid, ids);
    if (!in.ok()) return;
    const BrickPos pos = grid.brick(grid.brick_count() - 1).pos;
    BlockDataMap all = read_block_data(in, Bricks::cell_count, ids);
    read_extras(in, Bricks::cell_count, all);
    for (auto& [spot, data] : all.edit()) grid.set_data(cell_at(pos, spot), std::move(data));
}

}  // namespace unmoor
