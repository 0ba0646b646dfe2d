#include "systems/power/budgets.hpp"

#include "systems/devices/wires.hpp"
#include "systems/power/firebox.hpp"
#include "systems/power/power.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// Nominal microseconds for each source of a budget that is in use.
constexpr double source_upkeep = 2.0;

/// The player who answers for a block, where its site names none.
Agent power_user_of(const Site& block) {
    if (!block.by.player.empty()) return block.by;
    Agent keeper{keeper_of(block.world, block.volume, block.cell)};
    const Group* group = std::as_const(block.world).find_group(block.volume);
    return keeper.player.empty() && group ? Agent{group->record.ownership.owner} : keeper;
}

void list_power_sources(World& world, VolumeId volume, std::span<const Cell> cells, PowerMachine* machine,
                        std::vector<PowerSource*>& list) {
    for (const Cell cell : cells) {
        const Site site(world, volume, cell);
        const SourceKind kind = source_kind_of(site.type());
        if (kind > SourceKind::pole) continue;
        const std::optional<Device> device = Device::find(site);
        list.push_back(&world.get<PowerBudgets>().sources.emplace_back(
            volume, cell, kind, site.center(), power_user_of(device ? device->site() : site), machine));
    }
}

PowerMachine& power_machine_of(World& world, VolumeId group) {
    auto& budgets = world.get<PowerBudgets>();
    if (const auto known = budgets.machine_of.find(group); known != budgets.machine_of.end()) return *known->second;
    PowerMachine& machine = budgets.machines.emplace_back();
    for (const VolumeId id : jointed_volumes(world, group)) {
        if (id == VolumeId::world) continue;
        machine.groups.push_back(id);
        budgets.machine_of[id] = &machine;
        list_power_sources(world, id, sources_aboard(world, id), &machine, machine.sources);
        for (const JointId joint : joints_of(world, id)) {
            for (const JointEnd& end : std::as_const(world.joints.all).at(joint).record.ends) {
                if (end.volume == VolumeId::world) machine.footings.push_back(position_of(world, end));
            }
        }
    }
    return machine;
}

PowerBudgets::Neighbourhood& grounded_sources_in(World& world, SectionPos pos) {
    const auto [entry, is_new] = world.get<PowerBudgets>().grounded.try_emplace(pos);
    PowerBudgets::Neighbourhood& found = entry->second;
    if (!is_new) return found;
    if (!world.terrain.find(pos) && needs_power(world)) {
        const Column* column = world.columns.find(column_of(pos));
        if (!column || (column->edited & section_bit(pos.y)) != 0) world.loader.request(pos, 0);
    }
    list_power_sources(world, VolumeId::world, sources_ashore(world, pos), nullptr, found.all);
    for (const VolumeId id : world.group_index.near(in_world(bounds_of(cells_of(pos))))) {
        if (sources_aboard(world, id).empty()) continue;
        const PowerMachine& machine = power_machine_of(world, id);
        if (machine.footings.empty()) continue;
        std::ranges::copy_if(machine.sources, std::back_inserter(found.all), [&](const PowerSource* source) {
            return source->volume == id && cells_of(pos).contains(cell_of(source->at));
        });
    }
    found.unlinked = found.all;
    return found;
}

SectionBox sections_in_reach(WorldPos at, double reach) {
    return sections_touching(CellBox::at(cell_of(at)).grown(static_cast<int>(reach)));
}

bool may_tap(const World& world, const Agent& by, const PowerSource& source) {
    return may_change(world, by, source.volume, source.cell);
}

bool may_share_power(const World& world, const PowerSource& first, const PowerSource& second) {
    return may_tap(world, first.by, second) && may_tap(world, second.by, first);
}

void read_power_source(World& world, PowerSource& source, PowerBudget& budget) {
    const Site site(world, source.volume, source.cell);
    if (source_kind_of(site.type()) != source.kind) return;
    const SourceState state = source_state_at(site);
    budget.asked_before += state.asked;
    source.is_on = is_switched_on(site);
    if (std::optional<Device> device = Device::find(site)) device->spend(source_upkeep);
    if (!source.is_on) return;
    const double rating = rating_of(site.type());
    if (source.kind == SourceKind::generator) source.available = std::clamp(state.offered, 0.0, rating);
    // The last joule is what rounding leaves.
    if (source.kind == SourceKind::battery && state.stored >= 1.0) {
        source.available = std::clamp(state.stored / tick_seconds, 0.0, rating);
    }
    if (source.kind == SourceKind::engine && can_burn(site, state)) source.available = rating;
    budget.available += source.available;
}

PowerBudget& budget_around(World& world, PowerSource& first) {
    if (first.budget) return *first.budget;
    PowerBudget& budget = world.get<PowerBudgets>().all.emplace_back();
    const auto link = [&](PowerSource* source) {
        if (source->budget) return;
        source->budget = &budget;
        budget.sources.push_back(source);
    };
    link(&first);
    std::set<const PowerMachine*> machines;
    for (size_t next = 0; next != budget.sources.size();) {
        const PowerSource& source = *budget.sources[next++];
        if (source.machine && machines.insert(source.machine).second) {
            // The groups of strangers, such as two ships that have docked, keep their own budgets.
            std::map<VolumeId, bool> shares{{source.volume, true}};
            for (PowerSource* other : source.machine->sources) {
                const auto [group, is_new] = shares.try_emplace(other->volume);
                if (is_new) group->second = may_share_power(world, source, *other);
                if (group->second) link(other);
            }
        }
        // A pole that is switched off breaks its line.
        const auto is_live = [&](const PowerSource& each) {
            return each.kind != SourceKind::pole || is_switched_on({world, each.volume, each.cell});
        };
        if ((source.machine && source.machine->footings.empty()) || !is_live(source)) continue;
        for (const SectionPos pos : sections_in_reach(source.at, 2.0 * power_reach)) {
            std::erase_if(grounded_sources_in(world, pos).unlinked, [&](PowerSource* other) {
                if (!other->budget && glm::length(other->at - source.at) <= 2.0 * power_reach && is_live(*other) &&
                    may_share_power(world, source, *other)) {
                    link(other);
                }
                return other->budget != nullptr;
            });
        }
    }
    std::ranges::sort(budget.sources, {}, [](const PowerSource* each) { return std::pair(each->volume, each->cell); });
    for (PowerSource* source : budget.sources) read_power_source(world, *source, budget);
    return budget;
}

/// The sources of a block's own group serve it, whoever works it.
bool admits_block(PowerBudget& budget, const Site& block) {
    const Agent by = power_user_of(block);
    const auto [known, is_new] = budget.admits.try_emplace({by.player, block.volume});
    if (is_new) {
        known->second = std::ranges::all_of(budget.sources, [&](const PowerSource* source) {
            return (source->volume == block.volume && source->machine) || may_tap(block.world, by, *source);
        });
    }
    return known->second;
}

/// Of the budgets that reach a place and admit the block, that of the nearest source.
BudgetFound budget_reaching(const Site& block, WorldPos at) {
    BudgetFound found;
    double nearest = power_reach + 1e-6;
    for (const SectionPos pos : sections_in_reach(at, power_reach)) {
        for (PowerSource* source : grounded_sources_in(block.world, pos).all) {
            const double distance = glm::length(source->at - at);
            if (distance >= nearest) continue;
            PowerBudget& budget = budget_around(block.world, *source);
            if (source->kind == SourceKind::pole && !source->is_on) continue;
            if (&budget == found.budget || admits_block(budget, block)) {
                found = {&budget};
                nearest = distance;
            } else {
                found.is_refused = !found.budget;
            }
        }
    }
    return found;
}

/// That of the block's own group, or else the first of its machine that admits it.
BudgetFound budget_aboard(const Site& block, const PowerMachine& machine) {
    const auto own = std::ranges::equal_range(machine.sources, block.volume, {}, &PowerSource::volume);
    const PowerBudget* tried = nullptr;
    for (PowerSource* source : own.empty() ? std::span(machine.sources) : std::span(own.begin(), own.end())) {
        PowerBudget& budget = budget_around(block.world, *source);
        if (std::exchange(tried, &budget) != &budget && admits_block(budget, block)) return {&budget};
    }
    return {.is_refused = true};
}

}  // namespace

BudgetFound budget_for(const Site& block) {
    if (block.volume == VolumeId::world) return budget_reaching(block, block.center());
    const PowerMachine& machine = power_machine_of(block.world, block.volume);
    if (!machine.sources.empty()) return budget_aboard(block, machine);
    BudgetFound found;
    if (machine.footings.empty()) return found;
    // A machine with many footings is looked at only by its first few.
    constexpr size_t most_footings = 8;
    for (const WorldPos footing : machine.footings | std::views::take(most_footings)) {
        const BudgetFound there = budget_reaching(block, footing);
        if (there.budget) return there;
        found.is_refused |= there.is_refused;
    }
    const BudgetFound here = budget_reaching(block, block.center());
    return here.budget || here.is_refused ? here : found;
}

}  // namespace unmoor
