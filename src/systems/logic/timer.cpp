#include "systems/devices/device.hpp"
#include "systems/logic/logic.hpp"

namespace unmoor {
namespace {

constexpr double longest_timer = 3600.0;
/// The place in a timer's memory of the ticks since its count began, plus 1, as of the tick in the next place. A count
/// of 0 means that it does not run.
constexpr size_t timer_count = 0;
constexpr size_t timer_counted_at = 1;

void update_timer(Device& timer) {
    const std::string_view mode = timer.words("mode");
    const double period = std::max(1.0, std::round(timer.setting("seconds") * ticks_per_second));
    const auto now = static_cast<double>(timer.world.record.tick);
    const bool is_on = timer.value("on") > 0.0;
    const bool was_running = timer.memory(timer_count) > 0.0;
    // A copy from a build file has the ticks of another world.
    const double passed = std::clamp(now - timer.memory(timer_counted_at), 0.0, period);
    double age = was_running ? timer.memory(timer_count) - 1.0 + passed : 0.0;
    bool runs = is_on;
    bool result = false;
    if (mode == "clock") {
        age = std::fmod(age, 2.0 * period);
        result = runs && age < period;
    } else if (mode == "delay") {
        age = std::min(age, period);
        result = runs && age >= period;
    } else {
        if (mode == "pulse" ? timer.rose("on") : timer.is_on("on") || timer.fell("on")) age = 0.0;
        runs = result = (was_running || timer.rose("on")) && age < period;
    }
    timer.remember(timer_count, runs ? age + 1.0 : 0.0);
    timer.remember(timer_counted_at, runs ? now : 0.0);
    timer.set_output("result", result ? 1.0 : 0.0);
    const bool is_waiting = mode == "delay" ? !result : mode != "hold" || !timer.is_on("on");
    if (runs && is_waiting) timer.wake_in(static_cast<int>(period - std::fmod(age, period)));
}

}  // namespace

void install_timer(Registry& registry) {
    using Type = DeviceSetting::Type;
    add_device_kind(
        registry, Behaviour("timer"),
        {.inputs = {{"on", "On"}},
         .outputs = {{"result", "Result"}},
         .settings =
             {{.name = "mode",
               .title = "Mode",
               .type = Type::choice,
               .choices = {{"clock", "Clock: on and off by turns"},
                           {"delay", "Delay: on once the input has lasted"},
                           {"pulse", "Pulse: on for a time from each rise"},
                           {"hold", "Hold: stays on for a time afterwards"}}},
              {.name = "seconds", .title = "Seconds", .standard = 1.0, .least = tick_seconds, .most = longest_timer},
              {.name = "on", .title = "On, unless it is wired", .type = Type::toggle}},
         .update = update_timer});
}

}  // namespace unmoor
