#include "world/site.hpp"

#include "world/behaviours.hpp"
#include "world/edit.hpp"
#include "world/item_events.hpp"

namespace unmoor {

bool Site::is_kept_from(Cell other) const {
    return volume == VolumeId::world && is_across_border(world, by, cell, other);
}

bool Site::is_shielded_from(Cell other) const {
    return volume == VolumeId::world && is_across_border(world, by, other, cell);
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
    return state != before.state && apply_edits(world, volume, {{cell, {state, fluid}}}, {by});
}

bool Site::become(Change change) {
    const BlockId next = type().becomes[raw(change)];
    const BlockData before = data();
    if (next == BlockId::air || !set(content().as_block(state(), next))) return false;
    // It is still the same piece of the structure.
    BlockData after = data();
    std::tie(after.wear, after.brace) = std::pair(before.wear, before.brace);
    after.components = before.components;
    store(std::move(after));
    return true;
}

BlockData Site::data() const {
    const Volume* cells = find_volume();
    const BlockData* kept = cells ? cells->data(cell) : nullptr;
    BlockData copy = kept ? *kept : BlockData();
    copy.slots.resize(std::max<size_t>(copy.slots.size(), slot_count(world, type())));
    return copy;
}

void Site::store(BlockData data) {
    if (state() == StateId::air) return;
    if (std::ranges::none_of(data.slots, &ItemStack::count)) data.slots.clear();
    Group* group = world.find_group(volume);
    Volume& cells = group ? static_cast<Volume&>(group->grid) : world.terrain;
    const BlockData before = cells.data(cell) ? *cells.data(cell) : BlockData();
    if (data == before) return;
    const bool shows = shown_part(world, type(), data) != shown_part(world, type(), before);
    if (data.due != 0 && data.due != before.due) world.ticks.scheduled.insert({data.due, volume, cell});
    const bool has_other_items = data.slots != before.slots;
    cells.set_data(cell, std::move(data));
    if (has_other_items) world.emit(BlockItemsChanged{*this});
    if (shows) world.emit(BlockDataShown{volume, cell});
}

void Site::store_component(std::string_view name, Bytes bytes) {
    BlockData kept = data();
    std::erase_if(kept.components, [&](const SavedComponent& each) { return each.name == name; });
    if (!bytes.empty()) kept.components.push_back({std::string(name), std::move(bytes)});
    std::ranges::sort(kept.components, {}, &SavedComponent::name);
    store(std::move(kept));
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

BlockData shown_part(const World& world, const BlockType& type, const BlockData& data) {
    std::vector<SavedComponent> components;
    std::ranges::copy_if(data.components, std::back_inserter(components), [&](const SavedComponent& each) {
        const auto& types = world.registry.component_types;
        const auto found = std::ranges::find(types, each.name, &ComponentType::name);
        return found != types.end() && (*found)->is_shown;
    });
    return {.slots = has_any(world, type, &BlockBehaviour::shows_items) ? data.slots : std::vector<ItemStack>(),
            .text = data.text,
            .wear = data.wear,
            .components = std::move(components)};
}

}  // namespace unmoor
