#include "model/codecs.hpp"

namespace unmoor {

IdWriter same_ids_writer() {
    return [](IdKind /*kind*/, u16 id) { return id; };
}

IdReader same_ids_reader(const Content& content) {
    const std::array counts{content.state_count(), content.fluid_count(), content.item_count()};
    return [counts](IdKind kind, u16 id) { return id < counts[raw(kind)] ? id : -1; };
}

void write_section(ByteWriter& out, const Section& section, const IdWriter& ids) {
    section.blocks.write(out, [&](u16 id) { return ids(IdKind::state, id); });
    section.fluids.ids.write(out, [&](u16 id) { return ids(IdKind::fluid, id); });
    section.fluids.levels.write(out);
}

Section read_section(ByteReader& in, const IdReader& ids) {
    Section section;
    section.blocks.read(in, [&](u16 id) { return ids(IdKind::state, id); });
    section.fluids.ids.read(in, [&](u16 id) { return ids(IdKind::fluid, id); });
    section.fluids.levels.read(in);
    return section;
}

void write_brick(ByteWriter& out, const Brick& brick, const IdWriter& ids) {
    encode(out, brick.pos);
    encode(out, brick.live.words);
    brick.states.write(out, [&](u16 id) { return ids(IdKind::state, id); });
}

void read_brick(ByteReader& in, Grid& grid, const IdReader& ids) {
    Brick brick;
    decode(in, brick.pos);
    decode(in, brick.live.words);
    brick.states.read(in, [&](u16 id) { return ids(IdKind::state, id); });
    if (in.ok() && !grid.add_brick(std::move(brick))) in.fail();
}

}  // namespace unmoor
