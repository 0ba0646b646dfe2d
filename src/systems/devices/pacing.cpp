#include "systems/devices/pacing.hpp"

namespace unmoor {
namespace {

/// Nominal microseconds in a tick: a tenth of it for one player, and three tenths for all who are past their share.
constexpr double account_allowance = 5000.0;
constexpr double allowance_of_all_debtors = 15'000.0;
/// Nominal microseconds in a pass: for whoever comes first, for each player after that, and for a player's circuits
/// that have spent little in this tick.
constexpr double common_pass_room = 6000.0;
constexpr double own_pass_room = 4000.0;
constexpr double room_for_cheap_circuits = 2000.0;
constexpr double cheap_circuit = 250.0;
/// Regrouping visits every circuit in memory, so it is rare, and done only while one waits.
constexpr u64 ticks_per_regrouping = 200;
constexpr i64 most_regrouped_blocks = 150'000;

struct CircuitDebt {
    PaceRef pace;
    double microseconds = 0.0;
};

struct SignalAccount {
    /// From the last tick.
    std::vector<CircuitDebt> fresh;
    /// Those that hold their circuits back, the oldest first.
    std::deque<CircuitDebt> open;
};

/// A component of the world.
struct CircuitLedger {
    std::vector<PaceRef> spenders;
    std::map<std::string, SignalAccount> debtors;
    double spent = 0.0;
    double spent_in_pass = 0.0;
    /// By player: what has been spent beyond the common room.
    std::map<std::string, double> own_spent_in_pass;
    /// Those that are held back in this tick, and those that will be in the next.
    std::vector<PaceRef> unfinished;
    std::vector<PaceRef> newly_unfinished;
    bool has_cut = false;
    u64 next_regrouping = 0;
};

/// Half goes to the cheapest circuits, so that a player's lift runs on beside their clock. The others take turns.
void settle_account(SignalAccount& account, double allowance) {
    std::ranges::stable_sort(account.fresh, {}, &CircuitDebt::microseconds);
    const double kept_for_turns = allowance / 2.0;
    for (CircuitDebt& debt : account.fresh) {
        if (allowance - debt.microseconds >= kept_for_turns) {
            allowance -= debt.microseconds;
        } else {
            ++circuit_of(debt.pace).unpaid;
            account.open.push_back(std::move(debt));
        }
    }
    account.fresh.clear();
    for (; !account.open.empty(); account.open.pop_front()) {
        CircuitDebt& debt = account.open.front();
        if (debt.microseconds > allowance) {
            debt.microseconds -= allowance;
            return;
        }
        allowance -= debt.microseconds;
        --circuit_of(debt.pace).unpaid;
    }
}

void take_pass_room(CircuitLedger& ledger, const CircuitPace& circuit, double microseconds) {
    ledger.spent_in_pass += microseconds;
    if (const double over = ledger.spent_in_pass - common_pass_room; over > 0.0) {
        ledger.own_spent_in_pass[circuit.account] += std::min(over, microseconds);
    }
}

void hold_unfinished_circuits(CircuitLedger& ledger) {
    for (PaceRef& pace : ledger.unfinished) --circuit_of(pace).unfinished;
    ledger.unfinished = std::exchange(ledger.newly_unfinished, {});
    for (PaceRef& pace : ledger.unfinished) ++circuit_of(pace).unfinished;
}

}  // namespace

CircuitPace& circuit_of(PaceRef& pace) {
    if (!pace) pace = std::make_shared<CircuitPace>();
    while (pace->joined) pace = PaceRef(pace->joined);
    return *pace;
}

void join_circuits(PaceRef& a, PaceRef& b) {
    CircuitPace* larger = &circuit_of(a);
    CircuitPace* smaller = &circuit_of(b);
    if (larger == smaller) return;
    const bool is_swapped = larger->members < smaller->members;
    if (is_swapped) std::swap(larger, smaller);
    larger->members += smaller->members;
    larger->unpaid += smaller->unpaid;
    larger->unfinished += smaller->unfinished;
    if (larger->account.empty()) larger->account = smaller->account;
    smaller->joined = is_swapped ? b : a;
}

void charge_circuit(World& world, PaceRef& pace, double microseconds) {
    if (std::isnan(microseconds) || microseconds <= 0.0) return;
    auto& ledger = world.get<CircuitLedger>();
    CircuitPace& circuit = circuit_of(pace);
    if (circuit.spent == 0.0) ledger.spenders.push_back(pace);
    circuit.spent += microseconds;
    ledger.spent += microseconds;
    take_pass_room(ledger, circuit, microseconds);
}

void begin_signal_pass(World& world) {
    auto& ledger = world.get<CircuitLedger>();
    ledger.spent_in_pass = 0.0;
    ledger.own_spent_in_pass.clear();
}

double room_in_pass(World& world, PaceRef& pace) {
    auto& ledger = world.get<CircuitLedger>();
    if (ledger.spent_in_pass < common_pass_room) return common_pass_room - ledger.spent_in_pass + own_pass_room;
    const CircuitPace& circuit = circuit_of(pace);
    return own_pass_room - ledger.own_spent_in_pass[circuit.account] +
           (circuit.spent < cheap_circuit ? room_for_cheap_circuits : 0.0);
}

void reserve_in_pass(World& world, PaceRef& pace, double microseconds) {
    take_pass_room(world.get<CircuitLedger>(), circuit_of(pace), microseconds);
}

void note_unfinished_step(World& world, PaceRef& pace) {
    std::vector<PaceRef>& noted = world.get<CircuitLedger>().newly_unfinished;
    if (const CircuitPace& circuit = circuit_of(pace); noted.empty() || noted.back().get() != &circuit) {
        noted.push_back(pace);
    }
}

void note_circuit_cut(World& world) {
    world.get<CircuitLedger>().has_cut = true;
}

void pay_for_circuits(World& world) {
    auto& ledger = world.get<CircuitLedger>();
    hold_unfinished_circuits(ledger);
    if (ledger.spenders.empty() && ledger.debtors.empty()) return;
    const bool is_short = std::exchange(ledger.spent, 0.0) > account_allowance || !ledger.debtors.empty();
    for (PaceRef& pace : ledger.spenders) {
        const double spent = std::exchange(pace->spent, 0.0);
        if (!is_short) continue;
        SignalAccount& account = ledger.debtors[circuit_of(pace).account];
        account.fresh.push_back({std::move(pace), spent});
    }
    ledger.spenders.clear();
    const auto is_paid_up = [](const auto& entry) { return entry.second.open.empty(); };
    const auto in_debt =
        static_cast<double>(std::ssize(ledger.debtors) - std::ranges::count_if(ledger.debtors, is_paid_up));
    for (auto& [player, account] : ledger.debtors) {
        settle_account(account, account.open.empty() ? account_allowance
                                                     : std::min(account_allowance, allowance_of_all_debtors / in_debt));
    }
    std::erase_if(ledger.debtors, is_paid_up);
    if (ledger.debtors.empty() || !ledger.has_cut || world.record.tick < ledger.next_regrouping) return;
    ledger.next_regrouping = world.record.tick + ticks_per_regrouping;
    if (world.emit(CircuitCensus{}).blocks > most_regrouped_blocks) return;
    ledger.has_cut = false;
    world.emit(CircuitsRegrouped{});
}

}  // namespace unmoor
