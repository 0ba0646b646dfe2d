#include "voxel/world_bricks.hpp"

namespace unmoor {
namespace {

/// The spots of the brick whose lowest cell is `corner` that lie in a box.
BrickMask spots_within(const CellBox& box, Cell corner) {
    const CellBox part = box.clipped({corner, corner + Int3(Bricks::side - 1)});
    BrickMask spots;
    if (part.empty()) return spots;
    const Int3 from = part.min - corner;
    const Int3 size = part.size();
    const u64 row = ((u64{1} << size.x) - 1) << from.x;
    const u64 row_starts = u64{0x0101010101010101} >> Bricks::side * (Bricks::side - size.z) << Bricks::side * from.z;
    std::fill_n(spots.words.begin() + from.y, size.y, row * row_starts);
    return spots;
}

}  // namespace

WorldBricks::WorldBricks(const WorldVolume& world, std::span<const Cell> holes) : world_(world) {
    CellBox bounds;
    for (const Cell hole : holes) bounds = bounds.joined(CellBox::at(hole));
    offset_ = (bounds.min - Cell{}) + bounds.size() / 2 - Bricks::side / 2;
    std::vector<Cell> shifted(holes.begin(), holes.end());
    for (Cell& hole : shifted) hole = hole - offset_;
    holes_ = patches_of(shifted);
    std::ranges::sort(holes_, {}, &BrickPatch::pos);
}

WorldBricks::StateRole WorldBricks::role_of(StateId state) {
    StateRole& role = roles_[raw(state) % roles_.size()];
    if (role.state != state) {
        const Content& content = world_.content();
        role = {state, is_structural(content, state), content[state].type->digging.hardness < 0.0F};
    }
    return role;
}

void WorldBricks::read_blocks(const Section& section, const CellBox& part, Cell corner, BrickBonds& bonds) {
    StateRole role = role_of(section.block(index_in<Sections>(part.min)));
    if (section.blocks.uniform()) {
        if (role.structural) bonds.solid = bonds.solid | spots_within(part, corner);
        if (role.unbreakable) bonds.anchors = bonds.anchors | spots_within(part, corner);
        return;
    }
    const int length = part.size().x;
    for (const Cell start : CellBox{part.min, {part.min.x, part.max.y, part.max.z}}) {
        u64 solid = 0;
        u64 anchors = 0;
        section.blocks.visit_run(index_in<Sections>(start), length, [&](int x, u16 state) {
            if (state != raw(role.state)) role = role_of(static_cast<StateId>(state));
            solid |= static_cast<u64>(role.structural) << x;
            anchors |= static_cast<u64>(role.unbreakable) << x;
        });
        const Int3 spot = start - corner;
        bonds.solid.words[spot.y] |= solid << (spot.x + Bricks::side * spot.z);
        bonds.anchors.words[spot.y] |= anchors << (spot.x + Bricks::side * spot.z);
    }
}

std::optional<BrickBonds> WorldBricks::bonds_of(BrickPos pos) {
    const Cell corner = cells_of(pos).min + offset_;
    const CellBox cells{corner, corner + Int3(Bricks::side - 1)};
    const CellBox above_bottom{world_limits.min + Int3(1), world_limits.max + Int3(1)};
    BrickBonds bonds{.anchors = spots_within(cells, corner).without(spots_within(above_bottom, corner))};
    for (const SectionPos place : containing<Sections>(cells.grown(1))) {
        if (const Section* section = world_.find(place); !section) {
            bonds.anchors = bonds.anchors | spots_within(cells_of(place).clipped(world_limits).grown(1), corner);
        } else if (const CellBox part = cells.clipped(cells_of(place)); !part.empty()) {
            read_blocks(*section, part, corner, bonds);
        }
    }
    const auto holes = std::ranges::lower_bound(holes_, pos, {}, &BrickPatch::pos);
    if (holes != holes_.end() && holes->pos == pos) bonds.cut = holes->cells.without(bonds.solid);
    return bonds;
}

}  // namespace unmoor
