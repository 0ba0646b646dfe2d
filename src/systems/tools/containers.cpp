#include "systems/tools/containers.hpp"

#include "model/stacks.hpp"
#include "systems/menus/slots.hpp"
#include "world/behaviours.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// Metres from a block's middle at which it feels for another volume. The gap of 1.25 m allows for a ship that rides
/// the swell beside a quay.
constexpr std::array feeler_distances{0.55, 0.85, 1.15, 1.45, 1.75};

bool hopper_filter_admits(const Site& block, ItemId item) {
    const std::optional<Device> hopper = block.type().has(behaviour::hopper) ? Device::find(block) : std::nullopt;
    if (!hopper) return true;
    const SlotFilter filter{filter_names(hopper->words("filter"))};
    return filter.accepts.empty() || filter.lets_in(block.content(), item) != (hopper->setting("except") > 0.0);
}

}  // namespace

std::optional<FacedBlock> block_facing(const Site& from, Face way, bool takes_any) {
    const auto counts = [&](StateId state) {
        return takes_any ? state != StateId::air : from.content()[state].collides();
    };
    const Site beside = from.beside(way);
    if (counts(beside.state())) return FacedBlock{beside, opposite(way)};
    const WorldPos middle = from.center();
    const Vec3 direction = from.find_volume()->pose().rotation * Vec3(offset_of(way));
    const std::vector<NamedVolume> volumes =
        volumes_near(from.world, WorldBounds{middle, middle}.swept(direction * feeler_distances.back()));
    for (const double distance : feeler_distances) {
        for (const auto& [id, volume] : volumes) {
            const Cell cell = cell_of(volume->pose().to_grid(middle + direction * distance));
            if (!counts(volume->block(cell))) continue;
            if (id == from.volume) return std::nullopt;
            return FacedBlock{{from.world, id, cell, from.by},
                              nearest_face(glm::conjugate(volume->pose().rotation) * -direction)};
        }
    }
    return std::nullopt;
}

bool is_container(const Site& block) {
    const BlockType& type = block.type();
    return has_any(block.world, type, &BlockBehaviour::holds_items) && slot_count(block.world, type) > 0 &&
           !has_any(block.world, type, &BlockBehaviour::shows_items) && !type.has(Behaviour("scripted_use"));
}

std::optional<FacedBlock> container_facing(const Site& from, Face way) {
    std::optional<FacedBlock> found = block_facing(from, way);
    if (found && !is_container(found->site)) return std::nullopt;
    return found;
}

std::vector<std::string> filter_names(std::string_view words) {
    std::vector<std::string> names;
    for (const std::string_view part : split(words, ',')) {
        std::string name = replace_all(std::string(trimmed(part)), " ", "_");
        for (char& letter : name) {
            if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
        }
        if (!name.empty()) names.push_back(std::move(name));
    }
    return names;
}

void put_into(const FacedBlock& container, ItemStack& stack) {
    Site site = container.site;
    std::vector<ItemStack> slots = site.data().slots;
    const u8 before = stack.count;
    put_into(container, slots, stack);
    if (stack.count != before) store_slots(site, std::move(slots));
}

void put_into(const FacedBlock& container, std::vector<ItemStack>& slots, ItemStack& stack) {
    const Site& site = container.site;
    if (!stack || !hopper_filter_admits(site, stack.item)) return;
    std::vector<SlotRange> filters = filters_of_block(site);
    if (site.type().has(Behaviour("furnace"))) {
        // What is to be smelted comes from above, and fuel from any other side.
        const int shut = container.side == Face::up ? furnace_slot::fuel : furnace_slot::input;
        for (SlotRange& range : filters) range.filter.is_output |= range.covers(SlotArea::block, shut);
    }
    put_in_block(site.content(), filters, slots, stack);
}

ItemExchange::Ledger& ItemExchange::ledger_of(const Site& container) {
    const auto [entry, is_new] = ledgers_.try_emplace({container.volume, container.cell});
    Ledger& ledger = entry->second;
    if (is_new) ledger.before = ledger.less_departures = ledger.with_arrivals = container.data().slots;
    return ledger;
}

std::vector<size_t> ItemExchange::offers_of(const Site& container, std::optional<size_t> only) {
    const std::vector<ItemStack>& slots = ledger_of(container).less_departures;
    std::vector<size_t> offers;
    if (std::ranges::none_of(slots, &ItemStack::count)) return offers;
    const std::vector<SlotRange> filters = filters_of_block(container);
    const bool has_output = std::ranges::any_of(filters, [](const SlotRange& range) { return range.filter.is_output; });
    for (size_t slot = 0; slot < slots.size(); ++slot) {
        if (!slots[slot] || only.value_or(slot) != slot) continue;
        // A block that makes things gives up only what it has made or has no use for, such as an emptied bucket.
        const auto is_done_with = [&](const SlotRange& range) {
            return range.covers(SlotArea::block, static_cast<int>(slot)) &&
                   !range.filter.lets_in(container.content(), slots[slot].item);
        };
        if (!has_output || std::ranges::any_of(filters, is_done_with)) offers.push_back(slot);
    }
    return offers;
}

bool ItemExchange::pass(const Site& from, const FacedBlock& to, std::optional<size_t> slot) {
    const ItemStack* refused = nullptr;
    for (const size_t offer : offers_of(from, slot)) {
        ItemStack& source = ledger_of(from).less_departures[offer];
        if (refused && refused->stacks_with(source)) continue;
        ItemStack one = source.with_count(1);
        put_into(to, ledger_of(to.site).with_arrivals, one);
        if (!one) {
            take(source, 1);
            return true;
        }
        refused = &source;
    }
    return false;
}

ItemStack ItemExchange::take_one(const Site& from, std::optional<size_t> slot) {
    const std::vector<size_t> offers = offers_of(from, slot);
    return offers.empty() ? ItemStack() : take(ledger_of(from).less_departures[offers.front()], 1);
}

void ItemExchange::commit(World& world) {
    for (auto& [place, ledger] : std::exchange(ledgers_, {})) {
        std::vector<ItemStack> slots = std::move(ledger.with_arrivals);
        for (size_t slot = 0; slot < slots.size(); ++slot) {
            const int gone = ledger.before[slot].count - ledger.less_departures[slot].count;
            if (gone > 0) take(slots[slot], gone);
        }
        Site container(world, place.first, place.second);
        if (slots != ledger.before) store_slots(container, std::move(slots));
    }
}

}  // namespace unmoor
