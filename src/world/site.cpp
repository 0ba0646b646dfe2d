#include "sim/blocks/site.hpp"

#include "sim/behaviours/table.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/claims.hpp"

namespace unmoor {

bool Site::is_kept_from(Cell other) const {
    return volume == VolumeId::world && is_across_border(world, cell, other);
}

bool Site::is_shielded_from(Cell other) const {
    return volume == VolumeId::world && is_across_border(world, other, cell);
}

bool Site::knows(int reach) const {
    const Volume* cells = find_volume();
    return cells && cells->loaded(CellBox::at(cell).grown(reach));
}

CellValue Site::value() const {
    const Volume* cells = find_volume();
    return cells ? cells->value(cell) : CellValue();
}

std::optional<Flame> Site::flame() const {
    const Volume* cells = find_volume();
    return cells ? cells->flame(cell) : std::nullopt;
}

Face Site::up() const {
    const Volume* cells = find_volume();
    return cells ? cells->up() : Face::up;
}

Light Site::light() const {
    const Volume* cells = find_volume();
    if (!cells) return {};
    const Light own = cells->light(cell);
    return own.with_sky(std::min(own.sky(), world.terrain.light(cell_of(center())).sky()));
}

bool Site::set(StateId state) {
    const CellValue before = value();
    const Fluid fluid = content()[state].geometry->model_is_cube ? Fluid() : before.fluid;
    return state != before.state && apply_edits(world, volume, {{cell, {state, fluid}}});
}

bool Site::become(Change change) {
    const BlockId next = type().becomes[raw(change)];
    const BlockData before = data();
    if (next == BlockId::air || !set(content().as_block(state(), next))) return false;
    // It is still the same piece of the structure.
    BlockData after = data();
    std::tie(after.wear, after.brace) = std::pair(before.wear, before.brace);
    store(std::move(after));
    return true;
}

BlockData Site::data() const {
    const Volume* cells = find_volume();
    const BlockData* kept = cells ? cells->data(cell) : nullptr;
    BlockData copy = kept ? *kept : BlockData();
    copy.slots.resize(std::max<size_t>(copy.slots.size(), slot_count(type())));
    return copy;
}

void Site::store(BlockData data) {
    if (state() == StateId::air) return;
    if (std::ranges::none_of(data.slots, &ItemStack::count)) data.slots.clear();
    Group* group = world.find_group(volume);
    Volume& cells = group ? static_cast<Volume&>(group->grid) : world.terrain;
    const BlockData before = cells.data(cell) ? *cells.data(cell) : BlockData();
    if (data == before) return;
    if (shown_part(type(), data) != shown_part(type(), before)) world.events.emplace_back(BlockDataShown{volume, cell});
    if (data.due != 0 && data.due != before.due) world.ticks.scheduled.insert({data.due, volume, cell});
    cells.set_data(cell, std::move(data));
    if (group) {
        world.unsaved.groups[volume].insert(group->grid.slots_in(CellBox::at(cell)).front());
    } else {
        world.unsaved.sections.insert(containing<Sections>(cell));
    }
}

void Site::schedule(int delay) {
    BlockData kept = data();
    if (kept.due != 0) return;
    kept.due = world.record.tick + delay;
    store(std::move(kept));
}

Random& Site::random() {
    return random_ ? *random_ : random_.emplace(keyed(keyed(world.random_key(), raw(volume)), cell));
}

BlockData shown_part(const BlockType& type, const BlockData& data) {
    return {.slots = type.has(Behaviour::campfire) ? data.slots : std::vector<ItemStack>(),
            .text = data.text,
            .wear = data.wear};
}

}  // namespace unmoor
