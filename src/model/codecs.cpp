#include "model/codecs.hpp"

namespace unmoor {

IdWriter same_ids_writer() {
    return [](IdKind /*kind*/, u16 id) { return id; };
}

IdReader same_ids_reader(const Content& content) {
    const std::array counts{content.state_count(), content.fluid_count(), content.item_count(),
                            content.entity_kind_count()};
    return [counts](IdKind kind, u16 id) { return id < counts[raw(kind)] ? id : -1; };
}

void write_section(ByteWriter& out, const Section& section, const IdWriter& ids) {
    section.blocks.write(out, [&](u16 id) { return ids(IdKind::state, id); });
    write_fluids(out, section.fluids, ids);
}

Section read_section(ByteReader& in, const IdReader& ids) {
    Section section;
    section.blocks.read(in, [&](u16 id) { return ids(IdKind::state, id); });
    read_fluids(in, section.fluids, ids);
    return section;
}

void write_fluids(ByteWriter& out, const FluidLayer& fluids, const IdWriter& ids) {
    encode(out, !fluids.dry());
    if (fluids.dry()) return;
    fluids.ids.write(out, [&](u16 id) { return ids(IdKind::fluid, id); });
    fluids.levels.write(out);
}

void read_fluids(ByteReader& in, FluidLayer& fluids, const IdReader& ids) {
    if (in.get<u8>() == 0) return fluids.fill({});
    fluids.ids.read(in, [&](u16 id) { return ids(IdKind::fluid, id); });
    fluids.levels.read(in);
}

void write_brick(ByteWriter& out, const Brick& brick, const IdWriter& ids) {
    encode(out, brick.pos);
    for (const BrickMask* mask : {&brick.present, &brick.live, &brick.collides, &brick.weighs}) {
        encode(out, mask->words);
    }
    encode(out, brick.ties ? *brick.ties : std::vector<Tie>());
    brick.states.write(out, [&](u16 id) { return ids(IdKind::state, id); });
}

void read_brick(ByteReader& in, Grid& grid, const IdReader& ids) {
    Brick brick;
    decode(in, brick.pos);
    for (BrickMask* mask : {&brick.present, &brick.live, &brick.collides, &brick.weighs}) decode(in, mask->words);
    std::vector<Tie> ties;
    decode(in, ties);
    if (!ties.empty()) brick.ties = std::make_shared<std::vector<Tie>>(std::move(ties));
    brick.states.read(in, [&](u16 id) { return ids(IdKind::state, id); });
    if (in.ok() && !grid.add_brick(std::move(brick))) in.fail();
}

void write_block_data(ByteWriter& out, const BlockDataMap& all, const IdWriter& ids) {
    out.put_varint(all.size());
    for (auto [index, data] : all) {
        for (ItemStack& stack : data.slots) to_written(stack, ids);
        out.put(index);
        std::apply([&](const auto&... field) { (encode(out, field), ...); },
                   std::tie(data.slots, data.text, data.timers, data.due));
    }
}

BlockDataMap read_block_data(ByteReader& in, int cell_count, const IdReader& ids) {
    BlockDataMap all;
    for (size_t left = in.get_count(); left > 0 && in.ok(); --left) {
        const auto index = in.get<u16>();
        BlockData data;
        std::apply([&](auto&... field) { (decode(in, field), ...); },
                   std::tie(data.slots, data.text, data.timers, data.due));
        for (ItemStack& stack : data.slots) from_written(stack, in, ids);
        if (index >= cell_count) in.fail();
        if (in.ok()) store_data(all, index, std::move(data));
    }
    return all;
}

void write_wear(ByteWriter& out, const BlockDataMap& all) {
    const auto is_listed = [](const auto& entry) { return entry.second.wear != 0.0F || entry.second.brace != 1.0F; };
    out.put_varint(std::ranges::count_if(all, is_listed));
    for (const auto& entry : all) {
        if (!is_listed(entry)) continue;
        out.put(entry.first);
        encode(out, std::array{entry.second.wear, entry.second.brace});
    }
}

void read_wear(ByteReader& in, int cell_count, BlockDataMap& all) {
    for (size_t left = in.remaining() == 0 ? 0 : in.get_count(); left > 0 && in.ok(); --left) {
        const auto index = in.get<u16>();
        BlockData data = all.edit()[index];
        decode(in, data.wear);
        decode(in, data.brace);
        if (index >= cell_count || data.wear < 0.0F || data.wear >= 1.0F || data.brace < 1.0F) in.fail();
        store_data(all, index, in.ok() ? std::move(data) : BlockData());
    }
}

void to_written(ItemStack& stack, const IdWriter& ids) {
    stack.item = static_cast<ItemId>(ids(IdKind::item, raw(stack.item)));
}

void from_written(ItemStack& stack, ByteReader& in, const IdReader& ids) {
    const int item = ids(IdKind::item, raw(stack.item));
    if (item < 0 || (item == 0) != (stack.count == 0)) in.fail();
    stack.item = static_cast<ItemId>(std::max(item, 0));
}

}  // namespace unmoor
