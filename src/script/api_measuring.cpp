#include <cstdio>

#include "base/process.hpp"
#include "script/api.hpp"

namespace unmoor::lua {
namespace {

int wall_clock(Call& call) {
    return call.give(steady_seconds());
}

int heap(Call& call) {
    return call.give(static_cast<i64>(heap_bytes()));
}

int zones(Call& call) {
    std::optional<ZoneTotals>& totals = scene_of(call).zones;
    if (!totals) totals.emplace();
    call.give_table();
    for (const auto& [name, seconds] : std::exchange(totals->seconds, {})) {
        call.give(seconds);
        call.set_field(std::string(name));
    }
    return 1;
}

int report(Call& call) {
    const std::string label = call.arg(1, "label").string();
    const double figure = call.arg(2, "figure").number();
    if (const auto& take = scene_of(call).options.report) {
        take(label, figure);
    } else {
        std::puts(text("{:<40} {:>12.3f}", printable(label), figure).c_str());
    }
    return 0;
}

int thread_clock(Call& call) {
    return call.give(thread_seconds());
}

}  // namespace

std::span<const Function> measuring_functions() {
    static constexpr Function functions[]{
        {"clock", wall_clock}, {"thread_clock", thread_clock}, {"heap", heap}, {"zones", zones}, {"report", report}};
    return functions;
}

}  // namespace unmoor::lua
