#include "systems/power/sources.hpp"

#include "world/events.hpp"

namespace unmoor {
namespace {

/// A source at work updates its signals and looks this often, and looks at work for this long after it has stopped.
constexpr int source_update_ticks = 5;
constexpr u64 afterglow_ticks = 20;

/// A component of the world: where the sources are, in the groups and sections that have been asked about.
struct SourceIndex {
    std::map<VolumeId, std::vector<Cell>> aboard;
    std::map<SectionPos, std::vector<Cell>> ashore;
};

bool is_power_source(const BlockState& block) {
    return source_kind_of(*block.type) != SourceKind::none;
}

void relist_sources(std::vector<Cell>& list, const Volume& volume, const CellBox& box, std::span<const CellBox> parts) {
    std::erase_if(list, [&](Cell cell) { return box.contains(cell); });
    const size_t kept = list.size();
    for (const CellBox& part : parts) {
        const CellBlock cells = volume.copy(part, CellBlock::Layers::blocks);
        StateId last = StateId::air;
        bool is_source = false;
        for (size_t index = 0; const Cell cell : part) {
            if (const StateId state = cells.states[index++]; std::exchange(last, state) != state) {
                is_source = is_power_source(volume.content()[state]);
            }
            if (is_source) list.push_back(cell);
        }
    }
    if (list.size() > kept) std::ranges::sort(list);
}

void relist_aboard(std::vector<Cell>& list, const Grid& grid, const CellBox& box) {
    std::vector<CellBox> parts;
    for (const u32 slot : grid.slots_in(box)) {
        const Brick& brick = grid.brick(slot);
        if (may_hold(grid.content(), brick.states, is_power_source)) parts.push_back(box.clipped(cells_of(brick.pos)));
    }
    relist_sources(list, grid, box, parts);
}

void relist_ashore(std::vector<Cell>& list, const World& world, SectionPos pos, const CellBox& changed) {
    const Section* section = world.terrain.find(pos);
    const CellBox box = changed.clipped(cells_of(pos));
    const bool has_any_source = section && may_hold(*world.content, section->blocks, is_power_source);
    relist_sources(list, world.terrain, box, {&box, has_any_source ? 1U : 0U});
}

void follow_source_edits(World& world, const CellsChanged& event) {
    auto& index = world.get<SourceIndex>();
    if (event.volume != VolumeId::world) {
        const auto known = index.aboard.find(event.volume);
        if (known == index.aboard.end()) return;
        if (const Group* group = std::as_const(world).find_group(event.volume)) {
            relist_aboard(known->second, group->grid, event.box);
        }
        return;
    }
    if (index.ashore.empty()) return;
    for (const SectionPos pos : sections_touching(event.box)) {
        if (const auto known = index.ashore.find(pos); known != index.ashore.end()) {
            relist_ashore(known->second, world, pos, event.box);
        }
    }
}

std::span<const Cell> counted_sources(const std::vector<Cell>& all) {
    return std::span(all).first(std::min(all.size(), max_sources_together));
}

}  // namespace

SourceKind source_kind_of(const BlockType& type) {
    constexpr std::array in_order{behaviour::generator, behaviour::battery, behaviour::engine, behaviour::power_pole,
                                  behaviour::burner};
    return static_cast<SourceKind>(std::ranges::find_if(in_order, [&](Behaviour name) { return type.has(name); }) -
                                   in_order.begin());
}

SourceState source_state_at(const World& world, const Volume& volume, Cell cell) {
    auto state = component_of<SourceState>(volume, cell);
    if (state.settled_at + 1 < world.record.tick) state.given = state.offered = state.asked = 0.0;
    return state;
}

SourceState source_state_at(const Site& source) {
    return source_state_at(source.world, *source.find_volume(), source.cell);
}

void settle_source(Site& source, SourceState state) {
    state.settled_at = source.world.record.tick;
    if (state.given != 0.0) state.worked_at = state.settled_at;
    source.put(state);
    if (std::optional<Device> device = Device::at(source)) device->wake_in(source_update_ticks);
}

double rating_of(const BlockType& type) {
    const auto found = type.figures.find("watts");
    return found == type.figures.end() ? 0.0 : std::max(found->second, 1.0);
}

bool is_switched_on(const Site& source) {
    const std::optional<Device> device = Device::find(source);
    return !device || !place_of_name(device->kind().settings, "on") || device->value("on") > 0.0;
}

std::span<const Cell> sources_aboard(World& world, VolumeId group) {
    const auto [list, is_new] = world.get<SourceIndex>().aboard.try_emplace(group);
    const Grid& grid = std::as_const(world.groups).at(group).grid;
    if (is_new) relist_aboard(list->second, grid, grid.bounds());
    return counted_sources(list->second);
}

std::span<const Cell> sources_ashore(World& world, SectionPos pos) {
    if (!world.terrain.find(pos)) return {};
    const auto [list, is_new] = world.get<SourceIndex>().ashore.try_emplace(pos);
    if (is_new) relist_ashore(list->second, world, pos, cells_of(pos));
    return counted_sources(list->second);
}

DeviceKind switched_source_kind() {
    return {.inputs = {{"on", "On"}},
            .settings = {{.name = "on", .title = "On", .type = DeviceSetting::Type::toggle, .standard = 1.0}}};
}

bool keep_source_updated(Device& device, const SourceState& state) {
    const bool works = state.worked_at != 0 && state.worked_at + afterglow_ticks > device.world.record.tick;
    if (works || state.offered > 0.0) device.wake_in(source_update_ticks);
    return works;
}

void install_source_index(Registry& registry) {
    registry.add_component<SourceState>();
    registry.listen<CellsChanged>(follow_source_edits);
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<SourceIndex>().aboard.erase(event.group); });
    registry.listen<SectionUnloaded>(
        [](World& world, SectionUnloaded& event) { world.get<SourceIndex>().ashore.erase(event.pos); });
}

}  // namespace unmoor
