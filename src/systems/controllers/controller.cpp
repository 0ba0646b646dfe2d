#include "systems/controllers/controller.hpp"

#include "base/process.hpp"
#include "model/code_field.hpp"
#include "systems/controllers/program_editor.hpp"
#include "systems/devices/arrivals.hpp"
#include "systems/devices/panel.hpp"
#include "systems/instruments/display.hpp"

// An update only puts a controller in its player's queue. The queues are run after the step of signals, each as far as
// an allowance reaches, so that a thousand controllers take turns and no tick runs them all.
namespace unmoor {
namespace {

/// Nominal microseconds.
struct ControllerCosts {
    /// For one player in a tick. It is half of what all their devices have, so that the others go on.
    double allowance = 2500.0;
    double run = 25.0;
    double step = 0.015;
    double program_byte = 0.004;
    double memory_byte = 0.05;
};
constexpr ControllerCosts controller_costs;
constexpr size_t longest_fault = 300;
/// The place in its memory of the tick since which it waits for its turn, plus 1. It is 0 while it does not.
constexpr size_t controller_waits_since = 0;

/// A component of the world. It is not saved.
struct ControllerQueues {
    struct Queue {
        /// The longest waiting first. An entry may be out of date.
        std::set<std::tuple<double, VolumeId, Cell>> waiting;
        /// On a live server, the microseconds by which runs have taken longer than their steps account for.
        double overtime = 0.0;
    };

    /// By player.
    std::map<std::string, Queue> all;
    std::unique_ptr<ProgramRunner> runner;
};

/// Each port's name, and then its title.
std::vector<Port> controller_ports(bool are_inputs) {
    static const auto names = [] {
        std::array<std::array<std::string, 4>, program_port_count> made;
        for (size_t number = 1; auto& each : made) {
            each = {text("in{}", number), text("input[{}]", number), text("out{}", number), text("output[{}]", number)};
            ++number;
        }
        return made;
    }();
    std::vector<Port> ports;
    ports.reserve(names.size() + 1);
    for (const auto& each : names) ports.push_back(are_inputs ? Port{each[0], each[1]} : Port{each[2], each[3]});
    ports.push_back(are_inputs ? Port{"on", "On"} : text_port);
    return ports;
}

void queue_controller(Device& controller) {
    const double since = controller.memory(controller_waits_since);
    if (since == 0.0) return;
    const Site site = controller.site();
    site.world.get<ControllerQueues>().all[site.by.player].waiting.emplace(since, site.volume, site.cell);
}

void update_controller(Device& controller) {
    if (controller.memory(controller_waits_since) == 0.0) {
        controller.remember(controller_waits_since, static_cast<double>(controller.world.record.tick + 1));
    }
    queue_controller(controller);
}

void give_program_outputs(Device& controller, const ProgramPorts& outputs) {
    for (size_t port = 0; port < outputs.size(); ++port) {
        controller.set_output(controller.kind().outputs[port].name, outputs[port]);
    }
}

/// Returns what it has cost beyond any run.
double run_program(Device& controller, std::string_view program, ControllerState& state) {
    World& world = controller.world;
    const u64 now = world.record.tick;
    ProgramState seen{.seconds = static_cast<double>(now - std::min(state.ran_at, now)) * tick_seconds,
                      .memory = std::move(state.memory),
                      .random_key = state.random_key};
    for (size_t port = 0; port < program_port_count; ++port) {
        seen.inputs[port] = controller.input(controller.kind().inputs[port].name);
        if (state.steps > 0) seen.outputs[port] = controller.output(controller.kind().outputs[port].name);
    }
    std::unique_ptr<ProgramRunner>& runner = world.get<ControllerQueues>().runner;
    if (!runner) runner = std::make_unique<ProgramRunner>();
    ProgramOutcome outcome = runner->run(program, seen, !world.options.lockstep);

    state.ran_at = now;
    state.memory = std::move(seen.memory);
    state.random_key = seen.random_key;
    state.steps = static_cast<u32>(std::max<i64>(outcome.steps, 1));
    if (outcome.fault) {
        state.fault = plain_text(outcome.fault->message, longest_fault);
        if (state.fault.empty()) state.fault = "it has raised an error";
        state.fault_line = outcome.fault->line;
        seen.outputs = {};
        outcome.printed = state.fault_line > 0 ? text("Error in line {}", state.fault_line) : "Error";
    } else if (outcome.wake_seconds) {
        controller.wake_in(std::max(1, static_cast<int>(std::lround(*outcome.wake_seconds * ticks_per_second))));
    }
    give_program_outputs(controller, seen.outputs);
    give_text(controller, outcome.printed);
    return controller_costs.step * state.steps +
           controller_costs.memory_byte * static_cast<double>(state.memory.size());
}

/// Returns its cost.
double take_controller_turn(Device& controller) {
    controller.remember(controller_waits_since, 0.0);
    Site site = controller.site();
    const std::string_view program = controller.words("program");
    double cost = controller_costs.run + controller_costs.program_byte * static_cast<double>(program.size());
    auto state = site.get<ControllerState>();
    const bool is_on = controller.value("on") > 0.0 && !program.empty();
    if (is_on) {
        const u64 now = site.world.record.tick;
        if (const u64 hash = hash_bytes(0, std::as_bytes(std::span(program))) | 1U; hash != state.program_hash) {
            state = {.program_hash = hash, .ran_at = now, .random_key = keyed(now, site.cell)};
        }
        if (state.fault.empty()) cost += run_program(controller, program, state);
    } else {
        state = {};
        give_program_outputs(controller, {});
        give_text(controller, "");
    }
    site.put(state);
    controller.spend(cost);
    const std::string_view status = !is_on ? "off" : state.fault.empty() ? "running" : "failed";
    if (site.property("status") != status) site.set("status", status);
    return cost;
}

void run_controller_queue(World& world, ControllerQueues::Queue& queue) {
    double spent = std::min(queue.overtime, controller_costs.allowance);
    queue.overtime -= spent;
    while (!queue.waiting.empty() && spent < controller_costs.allowance) {
        const auto [since, volume, cell] = queue.waiting.extract(queue.waiting.begin()).value();
        std::optional<Device> controller = find_controller({world, volume, cell});
        if (!controller || controller->memory(controller_waits_since) != since) continue;
        const double began = world.options.lockstep ? 0.0 : thread_seconds();
        const double cost = take_controller_turn(*controller);
        spent += world.options.lockstep ? cost : std::max(cost, (thread_seconds() - began) * 1e6);
    }
    if (!world.options.lockstep) queue.overtime += std::max(0.0, spent - controller_costs.allowance);
}

void run_controllers(World& world) {
    auto& queues = world.get<ControllerQueues>().all;
    for (auto& [player, queue] : queues) run_controller_queue(world, queue);
    std::erase_if(queues, [](const auto& each) { return each.second.waiting.empty() && each.second.overtime <= 0.0; });
}

void add_controller_widgets(const Device& controller, Form& form) {
    form.widgets.push_back(
        {.type = WidgetType::label, .id = "status", .text = describe_controller(controller), .width = panel_width});
    form.widgets.push_back({.type = WidgetType::button, .id = "edit", .text = "Edit the program"});
}

}  // namespace

std::optional<Device> find_controller(const Site& block) {
    const DeviceKind* kind = &block.world.registry.get<DeviceKinds>().all.at(behaviour::controller);
    return device_kind_of(block.world, block.type()) == kind ? Device::find(block) : std::nullopt;
}

std::string describe_controller(const Device& controller) {
    const auto state = controller.site().get<ControllerState>();
    const std::string fault = plain_text(state.fault, longest_fault);
    if (controller.words("program").empty()) return "It has no program yet";
    if (controller.value("on") <= 0.0) return controller.is_wired("on") ? "Its input On is off" : "It is stopped";
    if (!fault.empty()) {
        return state.fault_line > 0 ? text("Error in line {}: {}", state.fault_line, fault) : text("Error: {}", fault);
    }
    if (controller.memory(controller_waits_since) != 0.0) return "It runs slowly, since its player has so many at work";
    return text("It runs, and uses {}% of its steps", i64{state.steps} * 100 / program_limits.steps);
}

void install_controllers(Registry& registry) {
    using Type = DeviceSetting::Type;
    registry.add_component<ControllerState>();
    registry.behaviours[behaviour::controller] = {.use = open_program_editor};
    const auto answer = [](Device& controller, Actor& player, const Widget&, bool /*is_press*/) {
        Site site = controller.site();
        open_program_editor(site, player);
    };
    add_device_kind(
        registry, behaviour::controller,
        {.inputs = controller_ports(true),
         .outputs = controller_ports(false),
         .settings =
             {{.name = "on", .title = "On, unless it is wired", .type = Type::toggle, .standard = 1.0},
              {.name = "program", .title = "Program", .type = Type::words, .most = max_code_bytes, .is_hidden = true}},
         .update = update_controller,
         .describe = add_controller_widgets,
         .answer = answer});
    // A new one has nothing to run, and a change of its lamp must not run it again.
    registry.behaviours[behaviour::controller].arrival = nullptr;
    on_device_arrival(registry, behaviour::controller, queue_controller);
    registry.every_tick(Phase::control, "run_controllers", run_controllers);
    install_program_editor(registry);
}

}  // namespace unmoor
