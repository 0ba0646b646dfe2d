#include "systems/devices/device.hpp"
#include "systems/logic/logic.hpp"

namespace unmoor {
namespace {

constexpr double largest_pid_number = 1e9;
/// The places in its memory.
constexpr size_t pid_sum = 0;
constexpr size_t pid_last_measured = 1;
constexpr size_t pid_is_running = 2;

void update_pid(Device& pid) {
    if (pid.value("on") <= 0.0) {
        pid.remember(pid_sum, 0.0);
        pid.remember(pid_is_running, 0.0);
        return pid.set_output("result", 0.0);
    }
    const bool wraps = pid.setting("degrees") > 0.0;
    const auto difference = [&](double a, double b) { return wraps ? std::remainder(a - b, 360.0) : a - b; };
    const double measured = pid.input("measured");
    const double error = difference(pid.value("target"), measured);
    // The rate is that of the measurement, so that a new target gives no kick.
    const double rate =
        pid.memory(pid_is_running) > 0.0 ? difference(measured, pid.memory(pid_last_measured)) / tick_seconds : 0.0;
    const double least = std::min(pid.setting("least"), pid.setting("most"));
    const double most = std::max(pid.setting("least"), pid.setting("most"));
    const double direct = pid.setting("p") * error - pid.setting("d") * rate;
    // The sum grows only until the result meets a limit, so that it does not wind up there.
    const double before = pid.memory(pid_sum);
    const double sum = std::clamp(before + pid.setting("i") * error * tick_seconds, std::min(before, least - direct),
                                  std::max(before, most - direct));
    pid.remember(pid_sum, sum);
    pid.remember(pid_last_measured, measured);
    pid.remember(pid_is_running, 1.0);
    pid.set_output("result", std::clamp(direct + sum, least, most));
    if (rate != 0.0 || sum != before) pid.wake_in(1);
}

DeviceSetting pid_number(std::string_view name, std::string_view title, double standard,
                         std::string_view tooltip = {}) {
    return {.name = name,
            .title = title,
            .standard = standard,
            .least = -largest_pid_number,
            .most = largest_pid_number,
            .tooltip = tooltip};
}

}  // namespace

void install_pid(Registry& registry) {
    using Type = DeviceSetting::Type;
    add_device_kind(
        registry, Behaviour("pid"),
        {.inputs = {{"measured", "Measured"}, {"target", "Target"}, {"on", "On"}},
         .outputs = {{"result", "Result"}},
         .settings = {{.name = "on", .title = "On, unless it is wired", .type = Type::toggle, .standard = 1.0},
                      pid_number("target", "Target", 0.0),
                      pid_number("p", "Proportional gain", 0.5, "Pushes by how far it is from the target"),
                      pid_number("i", "Integral gain", 0.0, "Pushes harder for each second that it stays off"),
                      pid_number("d", "Derivative gain", 0.0, "Brakes by how fast it is changing"),
                      pid_number("least", "Lowest result", -1.0),
                      pid_number("most", "Highest result", 1.0),
                      {.name = "degrees", .title = "Degrees, which wrap at 360", .type = Type::toggle}},
         .update = update_pid});
}

}  // namespace unmoor
