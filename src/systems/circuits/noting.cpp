#include "systems/circuits/noting.hpp"

#include "systems/circuits/following.hpp"
#include "systems/circuits/state_writing.hpp"
#include "world/block_state_events.hpp"
#include "world/circuit_events.hpp"
#include "world/events.hpp"
#include "world/item_events.hpp"

namespace unmoor {
namespace {

/// Of the blocks at work in circuits that wait for their turn, a save keeps this many. The rest open as an old world's
/// do.
constexpr size_t most_saved_while_held_back = 60'000;

bool may_hold_signal_blocks(const World& world, const SignalGraph& graph, VolumeId id, const CellBox& box) {
    const auto is_signal = [&](u16 state) { return graph.blocks[state].role != SignalRole::none; };
    const Volume* cells = world.find_volume(id);
    if (!cells) return false;
    if (box.min == box.max) return is_signal(raw(cells->block(box.min)));
    if (const Group* group = world.find_group(id)) {
        return std::ranges::any_of(group->grid.slots_in(box), [&](u32 slot) {
            return std::ranges::any_of(group->grid.brick(slot).states.palette(), is_signal);
        });
    }
    for (const SectionPos pos : sections_touching(box)) {
        const Section* section = world.terrain.find(pos);
        if (section && std::ranges::any_of(section->blocks.palette(), is_signal)) return true;
    }
    return false;
}

void note_signal_cells(World& world, const SignalNote& note) {
    SignalGraph& graph = signal_graph(world);
    const auto known = graph.volumes.find(note.volume);
    if ((known != graph.volumes.end() && !known->second.bricks_in(note.box.grown(link_reach)).empty()) ||
        may_hold_signal_blocks(world, graph, note.volume, note.box)) {
        graph.notes.push_back(note);
    }
}

CellBox box_through(const Relocation& move, const CellBox& box) {
    return CellBox::between(move.apply(box.min), move.apply(box.max));
}

/// Blocks take what they have under way along, and what they had heard, so that a lamp that is cut off goes out.
void carry_signals(World& world, const BlocksRelocated& event) {
    const Relocation& move = event.move;
    const Volume* from = std::as_const(world).find_volume(move.from);
    const Volume* to = std::as_const(world).find_volume(move.to);
    if (event.is_abandoned || !from || !to || move.from == move.to) return;
    SignalGraph& graph = signal_graph(world);
    const Relocation back{
        move.to, move.from, {in_world(move.pose.to_grid(WorldPos())), glm::conjugate(move.pose.rotation)}};
    const bool goes_whole = move.from != VolumeId::world && (!event.takes || move.to == VolumeId::world);
    const CellBox source = goes_whole ? from->bounds() : box_through(back, to->bounds()).clipped(from->bounds());
    if (source.empty() || !may_hold_signal_blocks(world, graph, move.from, source)) return;
    if (goes_whole) graph.moves.push_back({move.to, box_through(move, source), Stir::arrived});

    std::vector<SignalMemory> memories;
    if (const auto known = graph.volumes.find(move.from); known != graph.volumes.end()) {
        for (SignalNode* node : known->second.nodes_in(source)) {
            if (!node->lane) continue;
            memories.push_back(memory_of(*node));
            // Whatever happens to a circuit that was at rest comes of the move.
            if (!node->lane->is_active) memories.back().stir = Stir::changed;
        }
    }
    for (const auto* kept : {&graph.parked, &graph.carried}) {
        for (auto each = kept->lower_bound({move.from, source.min});
             each != kept->end() && each->first <= SignalGraph::Place(move.from, source.max); ++each) {
            if (source.contains(each->second.cell)) memories.push_back(each->second);
        }
    }
    for (SignalMemory& memory : memories) {
        if (event.takes && !event.takes(memory.cell)) continue;
        memory.volume = move.to;
        memory.cell = move.apply(memory.cell);
        graph.carried[{memory.volume, memory.cell}] = memory;
    }
}

void note_container(World& world, const BlockItemsChanged& event) {
    auto& graph = world.get<SignalGraph>();
    const auto known = graph.volumes.find(event.block.volume);
    if (known == graph.volumes.end() || known->second.comparators == 0) return;
    for (const Face face : horizontal_faces) {
        for (int distance = 1; distance <= link_reach; ++distance) {
            const SignalNode* node = known->second.find(event.block.cell + offset_of(face) * distance);
            if (node && node->role == SignalRole::comparator) {
                graph.containers.emplace_back(event.block.volume, node->cell);
            }
        }
    }
}

void store_signals_under_way(World& world) {
    SignalGraph& graph = follow_signal_edits(world);
    std::vector<SignalMemory>& all = world.get<SignalsUnderWay>().blocks;
    all.clear();
    std::erase_if(graph.parked, [&](const auto& entry) {
        const auto& [volume, cell] = entry.first;
        const Volume* cells = std::as_const(world).find_volume(volume);
        return cells ? cells->loaded(CellBox::at(cell)) : !world.has_volume(volume);
    });
    std::ranges::copy(graph.parked | std::views::values, std::back_inserter(all));
    size_t held_back = 0;
    for (const std::shared_ptr<SignalLane>& lane : graph.active) {
        if (const size_t blocks = lane->timed.size() + lane->dirty.size(); is_held_back(lane->pace)) {
            if (held_back + blocks > most_saved_while_held_back) continue;
            held_back += blocks;
        }
        for (SignalNode* node : lane->timed) {
            if (is_under_way(*node)) all.push_back(memory_of(*node));
        }
        for (SignalNode* node : lane->dirty) {
            const bool is_in_step = lane->stage != StepStage::done && node->role != SignalRole::dust;
            if (!node->is_timed && (is_in_step || is_under_way(*node))) all.push_back(memory_of(*node));
        }
    }
    std::ranges::sort(all, {}, [](const SignalMemory& each) { return std::pair(each.volume, each.cell); });
}

}  // namespace

void install_signal_notes(Registry& registry) {
    registry.add_component<SignalsUnderWay>();
    registry.listen<WorldOpened>([](World& world, WorldOpened&) {
        for (const SignalMemory& memory : world.get<SignalsUnderWay>().blocks) {
            world.get<SignalGraph>().parked[{memory.volume, memory.cell}] = memory;
        }
    });
    registry.listen<FlushRequest>([](World& world, FlushRequest&) { store_signals_under_way(world); });
    registry.listen<ExactLightRequest>(
        [](World& world, ExactLightRequest&) { pay_all_owed_light(world, world.get<SignalGraph>()); });
    registry.listen<CellsChanged>(
        [](World& world, CellsChanged& event) { note_signal_cells(world, {event.volume, event.box, Stir::changed}); });
    registry.listen<BuildPasted>([](World& world, BuildPasted& event) {
        note_signal_cells(world, {VolumeId::world, event.box, Stir::arrived});
    });
    registry.listen<SectionLoaded>([](World& world, SectionLoaded& event) {
        note_signal_cells(world, {VolumeId::world, cells_of(event.pos), Stir::opened});
    });
    registry.listen<SectionUnloaded>([](World& world, SectionUnloaded& event) {
        note_signal_cells(world, {VolumeId::world, cells_of(event.pos), Stir::opened});
    });
    registry.listen<GroupAdded>([](World& world, GroupAdded& event) {
        note_signal_cells(world, {event.group, Grid::limits, event.is_new ? Stir::arrived : Stir::opened});
    });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { note_signal_cells(world, {event.group, Grid::limits, Stir::opened}); });
    registry.listen<BlocksRelocated>(carry_signals);
    registry.listen<BlocksPushed>([](World& world, BlocksPushed& event) {
        for (const Cell cell : event.cells) world.get<SignalGraph>().pushed.emplace_back(event.volume, cell);
    });
    registry.listen<BorderChanged>(
        [](World& world, BorderChanged& event) { signal_graph(world).borders.push_back(event.box); });
    registry.listen<BlockItemsChanged>(note_container);
    registry.listen<MainOutputChanged>([](World& world, MainOutputChanged& event) {
        const DeviceKind& kind = event.device.kind();
        if (kind.powers_neighbours) world.get<SignalGraph>().reports.push_back(event.device.node().shared_from_this());
    });
    registry.listen<DeviceRewired>([](World& world, DeviceRewired& event) {
        world.get<SignalGraph>().reports.push_back(event.node.shared_from_this());
    });
    registry.listen<CircuitCensus>(
        [](World& world, CircuitCensus& census) { census.blocks += world.get<SignalGraph>().blocks_in_memory; });
    registry.listen<CircuitsRegrouped>(
        [](World& world, CircuitsRegrouped&) { regroup_lanes(world.get<SignalGraph>()); });
}

}  // namespace unmoor
