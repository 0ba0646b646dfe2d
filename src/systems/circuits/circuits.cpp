#include "systems/circuits/circuits.hpp"

#include "systems/circuits/acting.hpp"
#include "systems/circuits/following.hpp"
#include "systems/circuits/noting.hpp"
#include "systems/circuits/running.hpp"
#include "world/players.hpp"

// What players and scripts can do with signal blocks: clicks, settings and the ends of wires.
namespace unmoor {
namespace {

constexpr int longest_repeater_delay = 4;

/// The circuit first takes in how it was, which matters if it has only just been loaded.
bool work_signal_block(Site& block, std::string_view property, std::string_view value) {
    follow_signal_edits(block.world);
    return block.set(property, value);
}

double read_switch(const Site& block) {
    return block.property("powered") == "true" ? 1.0 : 0.0;
}

void write_switch(Site& block, double on) {
    if (work_signal_block(block, "powered", on > 0.0 ? "true" : "false")) click_switch(block, on > 0.0);
}

double read_comparator_mode(const Site& block) {
    return block.property("mode") == "subtract" ? 1.0 : 0.0;
}

void write_comparator_mode(Site& block, double mode) {
    if (work_signal_block(block, "mode", mode > 0.0 ? "subtract" : "compare")) click_switch(block, mode > 0.0);
}

void write_repeater_delay(Site& block, double delay) {
    if (work_signal_block(block, "delay", text("{}", std::lround(delay)))) click_switch(block, delay > 1.0);
}

void write_note(Site& block, double note) {
    if (work_signal_block(block, "note", text("{}", std::lround(note)))) play_note(block);
}

bool pull_lever(Site& lever, Actor& /*player*/) {
    write_switch(lever, 1.0 - read_switch(lever));
    return true;
}

bool press_button(Site& button, Actor& /*player*/) {
    write_switch(button, 1.0);
    return true;
}

bool step_repeater(Site& repeater, Actor& /*player*/) {
    write_repeater_delay(repeater, repeater.number("delay") % longest_repeater_delay + 1);
    return true;
}

bool switch_comparator(Site& comparator, Actor& /*player*/) {
    write_comparator_mode(comparator, 1.0 - read_comparator_mode(comparator));
    return true;
}

bool tune_note_block(Site& block, Actor& /*player*/) {
    write_note(block, (block.number("note") + 1) % (highest_note + 1));
    return true;
}

bool rattle_iron_door(Site& door, Actor& player) {
    if (door.content()[player.record.inventory.held().item].block != BlockId::air) return false;
    tell(door.world, player, "Only a signal opens this: put a lever, a button or a plate beside it");
    return true;
}

void report_to_circuit(Device& device) {
    device.world.get<SignalGraph>().reports.push_back(device.node().shared_from_this());
}

void add_signal_kind(Registry& registry, std::string_view name, DeviceKind kind) {
    kind.update = report_to_circuit;
    kind.is_enrolled_lazily = true;
    add_device_kind(registry, Behaviour(name), std::move(kind));
}

void add_signal_kinds(Registry& registry) {
    using Type = DeviceSetting::Type;
    constexpr Port on{"on", "On"};
    constexpr Port level{"level", "Level"};
    const DeviceSetting thrown{
        .name = "on", .title = "On", .type = Type::toggle, .read = read_switch, .write = write_switch};
    for (const char* name : {"lever", "button"}) {
        add_signal_kind(registry, name, {.outputs = {on}, .settings = {thrown}});
    }
    for (const char* name : {"signal_torch", "observer", "pressure_plate", "tripwire_hook"}) {
        add_signal_kind(registry, name, {.outputs = {on}});
    }
    for (const char* name : {"signal_lamp", "opens", "opens_by_signal", "detonates"}) {
        add_signal_kind(registry, name, {.inputs = {on}});
    }
    add_signal_kind(registry, "signal_dust", {.inputs = {level}});
    add_signal_kind(registry, "repeater",
                    {.outputs = {on},
                     .settings = {{.name = "delay",
                                   .title = "Delay (tenths of a second)",
                                   .standard = 1.0,
                                   .least = 1.0,
                                   .most = longest_repeater_delay,
                                   .step = 1.0,
                                   .read = [](const Site& block) -> double { return block.number("delay"); },
                                   .write = write_repeater_delay}}});
    add_signal_kind(registry, "comparator",
                    {.outputs = {level},
                     .settings = {{.name = "mode",
                                   .title = "Mode",
                                   .type = Type::choice,
                                   .choices = {{"compare", "Compare: off if a side is stronger"},
                                               {"subtract", "Subtract: less the stronger side"}},
                                   .read = read_comparator_mode,
                                   .write = write_comparator_mode}}});
    add_signal_kind(registry, "note_block",
                    {.inputs = {on},
                     .settings = {{.name = "note",
                                   .title = "Note (semitones)",
                                   .most = highest_note,
                                   .step = 1.0,
                                   .read = [](const Site& block) -> double { return block.number("note"); },
                                   .write = write_note}}});
}

/// Every clock has one of these blocks, so a circuit always has a player to pay for it, and a blast one to answer.
void note_circuit_builder(World& world, const BlockPlaced& event) {
    using enum SignalRole;
    const SignalRole role = signal_graph(world)[event.block.state()].role;
    if (role != torch && role != repeater && role != comparator && role != observer && role != explosive) return;
    if (std::optional<Device> device = Device::at(event.block)) device->adopt(event.block.by);
}

void answer_signal_query(const World& world, SignalQuery& query) {
    const auto& graph = world.get<SignalGraph>();
    const Volume* cells = world.find_volume(query.volume);
    if (!cells || graph.blocks.empty()) return;
    const SignalBlock& block = graph[cells->block(query.cell)];
    if (block.role == SignalRole::none || block.role == SignalRole::machine) return;
    const SignalNode* node = graph.find(query.volume, query.cell);
    query.value = block.role <= SignalRole::lamp ? block.level / double{full_power}
                  : node && node->heard > 0      ? 1.0
                                                 : 0.0;
}

}  // namespace

void install_circuits(Registry& registry) {
    registry.behaviours[Behaviour("lever")] = {.use = pull_lever};
    registry.behaviours[Behaviour("button")] = {.use = press_button};
    registry.behaviours[Behaviour("repeater")] = {.use = step_repeater};
    registry.behaviours[Behaviour("comparator")] = {.use = switch_comparator};
    registry.behaviours[Behaviour("note_block")] = {.use = tune_note_block};
    registry.behaviours[Behaviour("opens_by_signal")] = {.use = rattle_iron_door};
    add_signal_kinds(registry);
    install_signal_notes(registry);
    registry.listen<BlockPlaced>(note_circuit_builder);
    registry.listen<SignalQuery>(answer_signal_query);
    // What has just been loaded is taken in before any device acts on it.
    registry.every_tick(Phase::begin, "follow_signal_edits", [](World& world) { follow_signal_edits(world); });
    registry.every_tick(Phase::control, "step_circuits", step_circuits);
    // What pistons have done is taken in before anything can assemble, split or moor it.
    registry.every_tick(Phase::before_physics, "follow_strokes", [](World& world) { follow_signal_edits(world); });
}

}  // namespace unmoor
