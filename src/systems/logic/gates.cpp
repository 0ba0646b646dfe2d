#include <numbers>

#include "systems/devices/device.hpp"
#include "systems/logic/logic.hpp"

namespace unmoor {
namespace {

constexpr double largest_operand = 1e9;
constexpr double radians_per_degree = std::numbers::pi / 180.0;

struct Operation {
    Port name;
    double (*result)(double a, double b) = nullptr;
};

constexpr double one_if(bool holds) {
    return holds ? 1.0 : 0.0;
}

constexpr std::array gate_operations{
    Operation{{"and", "And: both are on"}, [](double a, double b) { return one_if(a > 0.0 && b > 0.0); }},
    Operation{{"or", "Or: either is on"}, [](double a, double b) { return one_if(a > 0.0 || b > 0.0); }},
    Operation{{"xor", "Xor: just one is on"}, [](double a, double b) { return one_if((a > 0.0) != (b > 0.0)); }},
    Operation{{"not", "Not: neither is on"}, [](double a, double b) { return one_if(a <= 0.0 && b <= 0.0); }},
    Operation{{"nand", "Nand: not both are on"}, [](double a, double b) { return one_if(a <= 0.0 || b <= 0.0); }}};

constexpr std::array sum_operations{
    Operation{{"add", "A plus B"}, [](double a, double b) { return a + b; }},
    Operation{{"subtract", "A minus B"}, [](double a, double b) { return a - b; }},
    Operation{{"multiply", "A times B"}, [](double a, double b) { return a * b; }},
    Operation{{"divide", "A divided by B"}, [](double a, double b) { return b == 0.0 ? 0.0 : a / b; }},
    Operation{{"greater", "On if A is over B"}, [](double a, double b) { return one_if(a > b); }},
    Operation{{"less", "On if A is under B"}, [](double a, double b) { return one_if(a < b); }},
    Operation{{"equal", "On if A equals B"}, [](double a, double b) { return one_if(std::abs(a - b) < 1e-6); }},
    Operation{{"min", "The lower of A and B"}, [](double a, double b) { return std::min(a, b); }},
    Operation{{"max", "The higher of A and B"}, [](double a, double b) { return std::max(a, b); }},
    Operation{{"limit", "A, kept within plus and minus B"},
              [](double a, double b) { return std::clamp(a, -std::abs(b), std::abs(b)); }},
    Operation{{"distance", "How far A is from B"}, [](double a, double b) { return std::abs(a - b); }},
    Operation{{"remainder", "The remainder of A over B"},
              [](double a, double b) { return b == 0.0 ? 0.0 : a - b * std::floor(a / b); }},
    Operation{{"power", "A to the power of B"}, [](double a, double b) { return std::pow(a, b); }},
    Operation{{"round", "A, rounded"}, [](double a, double /*b*/) { return std::round(a); }},
    Operation{{"sine", "The sine of A degrees"},
              [](double a, double /*b*/) { return std::sin(a * radians_per_degree); }},
    Operation{{"cosine", "The cosine of A degrees"},
              [](double a, double /*b*/) { return std::cos(a * radians_per_degree); }},
    Operation{{"angle", "The degrees of a slope of A over B"},
              [](double a, double b) { return std::atan2(a, b) / radians_per_degree; }}};

constexpr std::array<Port, 8> selector_places{{{"1", "Number 1"},
                                               {"2", "Number 2"},
                                               {"3", "Number 3"},
                                               {"4", "Number 4"},
                                               {"5", "Number 5"},
                                               {"6", "Number 6"},
                                               {"7", "Number 7"},
                                               {"8", "Number 8"}}};

DeviceSetting operation_setting(std::span<const Operation> operations) {
    DeviceSetting setting{"operation", "Operation", DeviceSetting::Type::choice};
    std::ranges::transform(operations, std::back_inserter(setting.choices), &Operation::name);
    return setting;
}

DeviceSetting operand_setting(Port port, double standard = 0.0) {
    return {.name = port.name,
            .title = port.title,
            .standard = standard,
            .least = -largest_operand,
            .most = largest_operand};
}

void update_gate(Device& gate) {
    const Operation& operation = gate_operations[static_cast<size_t>(gate.setting("operation"))];
    gate.set_output("result", operation.result(gate.input("a"), gate.input("b")));
}

void update_calculator(Device& calculator) {
    const Operation& operation = sum_operations[static_cast<size_t>(calculator.setting("operation"))];
    calculator.set_output("result", operation.result(calculator.value("a"), calculator.value("b")));
}

void update_memory_cell(Device& cell) {
    double kept = cell.output("kept");
    if (cell.is_on("store")) kept = cell.value("value");
    if (cell.rose("toggle")) kept = one_if(kept <= 0.0);
    if (cell.rose("count")) kept += cell.value("value");
    cell.set_output("kept", cell.is_on("clear") ? 0.0 : kept);
}

/// Of inputs that rise together, the first counts.
void update_selector(Device& selector) {
    for (size_t place = selector_places.size(); place-- > 0;) {
        if (selector.rose(selector_places[place].name)) selector.remember(0, static_cast<double>(place));
    }
    const double chosen = std::clamp(selector.memory(0), 0.0, selector_places.size() - 1.0);
    selector.set_output("value", selector.setting(selector_places[static_cast<size_t>(chosen)].name));
    selector.set_output("chosen", chosen + 1.0);
}

}  // namespace

void install_gates(Registry& registry) {
    constexpr Port a{"a", "Operand A"};
    constexpr Port b{"b", "Operand B"};
    constexpr Port result{"result", "Result"};
    constexpr Port value{"value", "Value"};
    add_device_kind(registry, Behaviour("logic_gate"),
                    {.inputs = {a, b},
                     .outputs = {result},
                     .settings = {operation_setting(gate_operations)},
                     .update = update_gate});
    add_device_kind(registry, Behaviour("calculator"),
                    {.inputs = {a, b},
                     .outputs = {result},
                     .settings = {operation_setting(sum_operations), operand_setting(a), operand_setting(b)},
                     .update = update_calculator});
    add_device_kind(registry, Behaviour("memory_cell"),
                    {.inputs = {{"toggle", "Toggle"},
                                {"store", "Store the value"},
                                {"count", "Add the value"},
                                {"clear", "Clear"},
                                value},
                     .outputs = {{"kept", "Kept"}},
                     .settings = {operand_setting(value, 1.0)},
                     .update = update_memory_cell});
    DeviceKind selector{.inputs = {selector_places.begin(), selector_places.end()},
                        .outputs = {value, {"chosen", "Which number"}},
                        .update = update_selector};
    for (const Port& place : selector_places) selector.settings.push_back(operand_setting(place));
    add_device_kind(registry, Behaviour("selector"), std::move(selector));
    add_device_kind(
        registry, Behaviour("dial"),
        {.outputs = {value},
         .settings = {{.name = "share", .title = "Dial", .least = -1.0, .most = 1.0, .step = 0.05},
                      operand_setting({"scale", "Full scale"}, 1.0)},
         .update = [](Device& dial) { dial.set_output("value", dial.setting("share") * dial.setting("scale")); },
         .powers_neighbours = true});
}

}  // namespace unmoor
