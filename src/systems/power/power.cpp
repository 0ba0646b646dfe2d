#include "systems/power/power.hpp"

#include "systems/devices/panel.hpp"
#include "systems/power/budgets.hpp"
#include "systems/power/firebox.hpp"
#include "systems/power/motors.hpp"
#include "systems/power/supply.hpp"

namespace unmoor {
namespace {

/// What a hand crank gives to any part, and the share of its speed that it gives even to the smallest.
constexpr double crank_watts = 2000.0;
constexpr double fastest_cranking = 0.25;
/// No demand counts for more, so that sums in milliwatts cannot overflow.
constexpr double most_watts_drawn = 1e9;
constexpr double milliwatts = 1000.0;
constexpr u32 short_power_colour = 0xffff9060U;

using PowerPlace = std::pair<VolumeId, Cell>;

/// A component of the world. None of it is saved: it is either settled within its tick, or only for players to read.
struct PowerLedger {
    /// A block whose panel is open, and how its budget stood when it last drew.
    struct Watch {
        u64 shown_at = 0;
        std::optional<PowerReport> report;
    };

    std::map<PowerPlace, double> offers;
    /// Each group or watched block that has drawn in this tick: on what, and how many watts.
    std::map<VolumeId, std::pair<BudgetFound, double>> drawing_groups;
    std::map<PowerPlace, std::pair<BudgetFound, double>> drawing_blocks;
    std::map<VolumeId, PowerReport> reports;
    std::map<PowerPlace, Watch> watches;
};

std::string_view why_power_lacks(const BudgetFound& found) {
    if (found.is_refused) return "The power here is someone else's";
    const auto has = [&](SourceKind kind, bool is_on) {
        return found.budget && std::ranges::any_of(found.budget->sources, [&](const PowerSource* source) {
                   return source->kind == kind && source->is_on == is_on && source->available <= 0.0;
               });
    };
    if (has(SourceKind::engine, true)) return "An engine is out of fuel: right-click it";
    if (has(SourceKind::engine, false)) return "An engine is switched off";
    if (found.budget && found.budget->available > 0.0) return "It is short of power: add an engine or a generator";
    if (has(SourceKind::generator, true)) return "No wind or water turns its generator";
    if (has(SourceKind::generator, false)) return "Its generator is switched off";
    if (has(SourceKind::battery, true)) return "Its battery is empty";
    if (has(SourceKind::battery, false)) return "Its battery is switched off";
    return "It needs an engine: aboard, or ashore within 16 m";
}

PowerReport report_on(const BudgetFound& found, double watts) {
    PowerReport report{watts};
    if (found.budget) report = {static_cast<double>(found.budget->asked) / milliwatts, found.budget->available};
    if (report.asked > report.available) report.trouble = why_power_lacks(found);
    return report;
}

double battery_room(const Site& battery, const SourceState& state) {
    const double joules = battery.type().figures.find("joules")->second - state.stored;
    return std::clamp(joules / tick_seconds, 0.0, rating_of(battery.type()));
}

/// Takes what was granted from the generators, then from the batteries, and last from the engines. What the generators
/// have to spare charges the batteries.
void settle_budget(World& world, const PowerBudget& budget, std::map<PowerPlace, double>& offers) {
    constexpr size_t kinds = raw(SourceKind::pole) + 1;
    std::array<double, kinds> available{};
    double room = 0.0;
    const auto is_there = [&](const PowerSource* source) {
        return source_kind_of(Site(world, source->volume, source->cell).type()) == source->kind;
    };
    for (const PowerSource* source : budget.sources | std::views::filter(is_there)) {
        available[raw(source->kind)] += source->available;
        if (source->kind != SourceKind::battery || !source->is_on) continue;
        const Site battery(world, source->volume, source->cell);
        room += battery_room(battery, source_state_at(battery));
    }
    // In the tick in which a demand rises, more may have been granted than there is. It is paid for all the same.
    const double granted = static_cast<double>(budget.granted) / milliwatts;
    const double overdraft = std::max(1.0, granted / std::max(budget.available, 1e-9));
    const double charging = std::clamp(available[raw(SourceKind::generator)] - granted, 0.0, room);
    std::array<double, kinds> shares{};
    double left = granted + charging;
    for (size_t kind = 0; kind < kinds; ++kind) {
        const double taken = std::min(left, available[kind] * overdraft);
        shares[kind] = taken > 1e-6 ? taken / available[kind] : 0.0;
        left -= taken;
    }
    double asked = budget.available > 0.0 ? static_cast<double>(budget.asked) / milliwatts : 0.0;
    for (const PowerSource* source : budget.sources | std::views::filter(is_there)) {
        if (source->kind == SourceKind::pole) continue;
        Site site(world, source->volume, source->cell);
        const SourceState before = source_state_at(site);
        SourceState state = before;
        state.given = source->available * shares[raw(source->kind)];
        state.asked = std::exchange(asked, 0.0);
        const auto offer = offers.extract({source->volume, source->cell});
        state.offered = offer.empty() ? 0.0 : offer.mapped();
        const bool is_dry = source->is_on && source->available <= 0.0 && budget.asked > 0;
        if (source->kind == SourceKind::engine && (state.given > 0.0 || is_dry)) burn_fuel(site, state, state.given);
        if (source->kind == SourceKind::battery) {
            if (source->is_on && charging > 0.0) state.given -= charging * battery_room(site, before) / room;
            state.stored -= state.given * tick_seconds;
        }
        if (state.given != 0.0 || state.asked > 0.0 || state.offered > 0.0 || state.stored != before.stored ||
            state.dry_until != before.dry_until) {
            settle_source(site, state);
        }
    }
}

void settle_power(World& world) {
    auto& ledger = world.get<PowerLedger>();
    auto& budgets = world.get<PowerBudgets>();
    if (!ledger.reports.empty()) ledger.reports.clear();
    if (!ledger.watches.empty()) {
        std::erase_if(ledger.watches, [&](const auto& each) { return each.second.shown_at + 1 < world.record.tick; });
    }
    if (budgets.machine_of.empty() && budgets.grounded.empty()) return;
    for (const auto& [id, draw] : std::exchange(ledger.drawing_groups, {})) {
        const PowerReport report = report_on(draw.first, draw.second);
        for (const VolumeId group : budgets.machine_of.at(id)->groups) ledger.reports[group] = report;
    }
    for (const auto& [place, draw] : std::exchange(ledger.drawing_blocks, {})) {
        ledger.watches[place].report = report_on(draw.first, draw.second);
    }
    for (const PowerBudget& budget : budgets.all) settle_budget(world, budget, ledger.offers);
    ledger.offers.clear();
    budgets.all.clear();
    budgets.sources.clear();
    budgets.machines.clear();
    budgets.machine_of.clear();
    budgets.grounded.clear();
}

void add_power_line(World& world, PanelDescribed& event) {
    if (!needs_power(world)) return;
    PowerLedger::Watch& watch = world.get<PowerLedger>().watches[{event.device.volume(), event.device.cell()}];
    watch.shown_at = world.record.tick;
    if (!watch.report) return;
    const PowerReport& report = *watch.report;
    const bool is_short = !report.trouble.empty();
    event.form.widgets.push_back({.type = WidgetType::label,
                                  .id = "power_supply",
                                  .text = power_reading(report) + (is_short ? "\n" : "") + std::string(report.trouble),
                                  .width = panel_width,
                                  .colour = is_short ? short_power_colour : 0U,
                                  .size = TextSize::small});
}

void update_battery(Device& device) {
    Site site = device.site();
    const SourceState state = source_state_at(site);
    keep_source_updated(device, state);
    const double charge = std::clamp(state.stored / std::max(device.figure("joules"), 1.0), 0.0, 1.0);
    device.set_output("charge", std::round(charge * 1000.0) / 1000.0);
    device.set_output("power", std::round(state.given / 100.0) / 10.0);
    constexpr double bars = 4.0;
    site.set("charge", static_cast<int>(std::ceil(charge * bars - 0.01)));
}

}  // namespace

double draw_power_or_stall(const Site& block, double watts) {
    World& world = block.world;
    if (std::isnan(watts) || watts <= 0.0 || !block.find_volume()) return 1.0;
    watts = std::min(watts, most_watts_drawn);
    const BudgetFound found = budget_for(block);
    double share = 0.0;
    if (PowerBudget* budget = found.budget) {
        // All go by the demand of the last tick, so none depends on who has asked before it in this one.
        share = std::min(1.0, budget->available / std::max(budget->asked_before, watts));
        budget->asked += std::llround(watts * milliwatts);
        budget->granted += std::llround(watts * share * milliwatts);
    }
    if (!needs_power(world)) return 1.0;
    auto& ledger = world.get<PowerLedger>();
    const auto note = [&](std::pair<BudgetFound, double>& draw) { draw = {found, draw.second + watts}; };
    if (block.volume != VolumeId::world) note(ledger.drawing_groups[block.volume]);
    if (const PowerPlace place{block.volume, block.cell}; ledger.watches.contains(place)) {
        note(ledger.drawing_blocks[place]);
    }
    return share;
}

double cranked_share(double share, double watts) {
    return share < 1.0 ? std::max(share, std::min(fastest_cranking, crank_watts / watts)) : share;
}

double draw_power(const Site& block, double watts) {
    return cranked_share(draw_power_or_stall(block, watts), watts);
}

void offer_power(const Site& generator, double watts) {
    // Asking for its budget has that settled, so that batteries charge while nothing draws.
    const std::optional<Device> device = Device::find(generator);
    budget_for(device ? device->site() : generator);
    double& offer = generator.world.get<PowerLedger>().offers[{generator.volume, generator.cell}];
    offer = std::max(offer, watts);
}

std::optional<PowerReport> power_report_of(const World& world, VolumeId group) {
    const auto& reports = world.get<PowerLedger>().reports;
    const auto found = reports.find(group);
    return found == reports.end() ? std::nullopt : std::optional(found->second);
}

std::string power_reading(const PowerReport& report) {
    return report.asked > report.available
               ? text("Needs {:.0f} kW, and has {:.0f}", std::ceil(report.asked / 1000.0), report.available / 1000.0)
               : text("Power {:.0f} of {:.0f} kW", report.asked / 1000.0, report.available / 1000.0);
}

void install_power(Registry& registry) {
    registry.rules.push_back(rule::fuel);
    install_source_index(registry);
    install_fireboxes(registry);
    install_motor_power(registry);
    DeviceKind battery = switched_source_kind();
    battery.outputs = {{"charge", "Charge (0 to 1)"}, {"power", "Power given (kW)"}};
    battery.update = update_battery;
    add_device_kind(registry, behaviour::battery, std::move(battery));
    add_device_kind(registry, behaviour::power_pole, switched_source_kind());
    registry.listen<PanelDescribed>(add_power_line);
    registry.every_tick(Phase::players, "settle_power", settle_power);
}

}  // namespace unmoor
