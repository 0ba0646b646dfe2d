#include "systems/devices/pacing.hpp"

namespace unmoor {
namespace {

/// Nominal microseconds in a tick: a tenth of it for one player, and three tenths for all who are past their share.
constexpr double account_allowance = 5000.0;
constexpr double allowance_of_all_debtors = 15'000.0;
/// Regrouping visits every circuit in memory, so it is rare, and done only while one waits.
constexpr u64 ticks_per_regrouping = 200;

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
}

void note_circuit_cut(World& world) {
    world.get<CircuitLedger>().has_cut = true;
}

void pay_for_circuits(World& world) {
    auto& ledger = world.get<CircuitLedger>();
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
    if (!ledger.debtors.empty() && world.record.tick >= ledger.next_regrouping &&
        std::exchange(ledger.has_cut, false)) {
        ledger.next_regrouping = world.record.tick + ticks_per_regrouping;
        world.emit(CircuitsRegrouped{});
    }
}

}  // namespace unmoor
