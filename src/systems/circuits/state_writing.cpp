#include "systems/circuits/state_writing.hpp"

#include "world/block_state_events.hpp"

namespace unmoor {
namespace {

/// Nominal microseconds: the light of one lamp, that of a section full of them, and what a tick may spend on sections
/// with few lamps and on the others.
constexpr double lamp_light_cost = 80.0;
constexpr double section_light_cost = 4000.0;
constexpr double light_allowance = 700.0;
constexpr size_t few_lamps = 4;
/// Clients are sent all the light of each section that changes, so a flashing lamp is followed only this often.
constexpr u64 ticks_between_relights = 4;

void owe_light(const World& world, OwedLight& owed, int index) {
    if (owed.is_listed[index]) return;
    if (owed.cells.empty()) owed.owed_since = world.record.tick;
    owed.is_listed[index] = true;
    owed.cells.push_back(static_cast<u16>(index));
}

void hand_over_light(World& world, SectionPos pos, OwedLight& owed) {
    if (owed.cells.size() == 1) {
        world.light.cells_changed(CellBox::at(cell_at(pos, owed.cells.front())));
    } else if (!owed.cells.empty() && world.terrain.find(pos)) {
        world.light.cells_changed(pos, owed.cells);
    }
    owed.cells.clear();
    owed.is_listed.reset();
    owed.followed_at = world.record.tick;
}

}  // namespace

void write_signal_states(World& world, SignalGraph& graph) {
    if (graph.unwritten.empty()) return;
    const Content& content = *world.content;
    std::map<std::pair<VolumeId, SectionPos>, std::vector<u16>> swaps;
    std::vector<SignalBrick*> bricks;
    std::pair<const Section*, OwedLight*> last_owed;
    for (size_t at = 0; at < graph.unwritten.size(); ++at) {
        constexpr size_t look_ahead = 8;
        const SignalNode* later = graph.unwritten[std::min(at + look_ahead, graph.unwritten.size() - 1)];
        __builtin_prefetch(later);
        __builtin_prefetch(&later->cell);
        SignalNode* node = graph.unwritten[at];
        node->is_unwritten = false;
        const StateId before = std::exchange(node->written, node->state);
        if (before == node->state) continue;
        SignalBrick& brick = *node->brick;
        if (!brick.swapped) {
            bricks.push_back(&brick);
            brick.swapped = &swaps[{node->volume, containing<Sections>(node->cell)}];
            Group* group = world.find_group(node->volume);
            brick.grid = group ? &group->grid : nullptr;
            brick.section = group ? nullptr : world.terrain.edit(containing<Sections>(node->cell));
            if (!group) world.columns.mark_edited(containing<Sections>(node->cell));
        }
        const int index = index_in<Sections>(node->cell);
        if ((brick.grid ? brick.grid->block(node->cell) : brick.section->block(index)) != before) {
            // Writing over a change that was never told of could bring a block back.
            graph.notes.push_back({node->volume, CellBox::at(node->cell)});
            continue;
        }
        brick.swapped->push_back(static_cast<u16>(index));
        if (brick.grid) {
            brick.grid->set(node->cell, {node->state});
            continue;
        }
        brick.section->blocks.set(index, raw(node->state));
        if (content.optics(before).emission == content.optics(node->state).emission) continue;
        if (last_owed.first != brick.section) {
            last_owed = {brick.section, &graph.owed_light[containing<Sections>(node->cell)]};
        }
        owe_light(world, *last_owed.second, index);
    }
    graph.unwritten.clear();
    for (SignalBrick* brick : bricks) brick->swapped = nullptr;
    for (auto& [place, cells] : swaps) world.emit(StatesSwapped{place.first, place.second, std::move(cells)});
}

void pay_owed_light(World& world, SignalGraph& graph) {
    const u64 now = world.record.tick;
    const auto has_rested = [&](const OwedLight& owed) {
        return owed.followed_at == 0 || now >= owed.followed_at + ticks_between_relights;
    };
    std::erase_if(graph.owed_light,
                  [&](const auto& entry) { return entry.second.cells.empty() && has_rested(entry.second); });
    std::vector<std::pair<u64, SectionPos>> oldest;
    for (const auto& [pos, owed] : graph.owed_light) {
        if (has_rested(owed)) oldest.emplace_back(owed.owed_since, pos);
    }
    std::ranges::sort(oldest);
    // A wall of lamps does not keep the light of a single one waiting.
    double left_for_few = light_allowance;
    graph.light_credit = std::min(graph.light_credit + light_allowance, light_allowance);
    for (const auto& [since, pos] : oldest) {
        OwedLight& owed = graph.owed_light.at(pos);
        double& left = owed.cells.size() <= few_lamps ? left_for_few : graph.light_credit;
        if (left < 0.0) continue;
        left -= std::min(section_light_cost, lamp_light_cost * static_cast<double>(owed.cells.size()));
        hand_over_light(world, pos, owed);
    }
    if (graph.owed_light.empty()) graph.light_credit = 0.0;
}

void pay_all_owed_light(World& world, SignalGraph& graph) {
    for (auto& [pos, owed] : graph.owed_light) hand_over_light(world, pos, owed);
    graph.owed_light.clear();
}

}  // namespace unmoor
