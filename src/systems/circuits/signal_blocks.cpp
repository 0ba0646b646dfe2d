#include "systems/circuits/signal_blocks.hpp"

#include "systems/devices/device_kind.hpp"

namespace unmoor {
namespace {

constexpr u8 all_six_faces = 0b111111;
/// A torch, a comparator and an observer take this long, and a repeater as long for each step of its delay.
constexpr int signal_delay = 2;

constexpr std::array<std::pair<Behaviour, SignalRole>, 16> signal_roles{{
    {Behaviour("signal_dust"), SignalRole::dust},
    {Behaviour("signal_torch"), SignalRole::torch},
    {Behaviour("repeater"), SignalRole::repeater},
    {Behaviour("comparator"), SignalRole::comparator},
    {Behaviour("observer"), SignalRole::observer},
    {Behaviour("lever"), SignalRole::lever},
    {Behaviour("button"), SignalRole::button},
    {Behaviour("pressure_plate"), SignalRole::plate},
    {Behaviour("tripwire"), SignalRole::tripwire},
    {Behaviour("tripwire_hook"), SignalRole::hook},
    {Behaviour("signal_source"), SignalRole::battery},
    {Behaviour("signal_lamp"), SignalRole::lamp},
    {behaviour::opens, SignalRole::door},
    {Behaviour("opens_by_signal"), SignalRole::door},
    {Behaviour("note_block"), SignalRole::note_block},
    {Behaviour("detonates"), SignalRole::explosive},
}};

/// A mod's shape may have a property `power` of other values.
bool has_power_levels(const BlockType& type) {
    const Property* power = type.shape->property("power");
    return power && power->values.size() == full_power + 1U && power->values.front() == "0";
}

SignalRole signal_role_of(const BlockType& type, const DeviceKind* kind) {
    for (const Behaviour name : type.behaviours) {
        const auto* found = std::ranges::find(signal_roles, name, &std::pair<Behaviour, SignalRole>::first);
        if (found == signal_roles.end()) continue;
        const bool needs_levels = found->second == SignalRole::dust || found->second == SignalRole::comparator;
        // A block that is another kind of device first keeps that part.
        if ((!needs_levels || has_power_levels(type)) && (!kind || kind->is_enrolled_lazily)) return found->second;
    }
    const bool is_machine = kind && !kind->is_enrolled_lazily && (!kind->inputs.empty() || kind->powers_neighbours);
    return is_machine ? SignalRole::machine : SignalRole::none;
}

void read_signal_levels(const Content& content, StateId state, SignalBlock& block) {
    const std::string_view flag = block.role == SignalRole::torch || block.role == SignalRole::lamp ? "lit" : "powered";
    const bool has_levels = block.role == SignalRole::dust || block.role == SignalRole::comparator;
    const StateId lowest = has_levels ? changed(content, state, "power", "0") : state;
    block.on = changed(content, lowest, flag, "true");
    block.off = changed(content, lowest, flag, "false");
    block.is_on = content.property(state, flag) == "true" || block.role == SignalRole::battery;
    block.level = block.is_on ? full_power : 0;
    if (!has_levels) return;
    block.level_stride = static_cast<u16>(content[state].type->shape->property("power")->stride);
    // Other programs keep a comparator's level apart from its state, so an imported one that is on has none.
    const auto level = static_cast<u8>((raw(state) - raw(lowest)) / block.level_stride);
    if (block.role == SignalRole::dust || (block.is_on && level > 0)) block.level = level;
}

u8 figure_of_ticks(const BlockType& type) {
    const auto found = type.figures.find("ticks");
    return static_cast<u8>(std::clamp(found == type.figures.end() ? 1.0 : found->second, 1.0, 255.0));
}

void describe_signal_block(const Content& content, StateId state, const DeviceKind* kind, SignalBlock& block) {
    using enum SignalRole;
    const BlockType& type = *content[state].type;
    const std::optional<Face> support = content[state].geometry->support;
    read_signal_levels(content, state, block);
    block.watched = facing_of(content, state);
    block.ticks = signal_delay;
    const std::string_view engaged = block.role == hook ? "attached" : "locked";
    block.engaged = changed(content, state, engaged, "true");
    block.disengaged = changed(content, state, engaged, "false");
    block.hears = block.role >= lamp && (block.role != machine || !kind->inputs.empty());
    if (block.role == dust || block.role == tripwire) {
        for (const Face side : horizontal_faces) {
            const std::string_view arm = content.property(state, name_of(side));
            if (arm != "none" && arm != "false") block.arms |= bit_of_face(side);
            if (arm == "up") block.climbs |= bit_of_face(side);
        }
    } else if (block.role == torch) {
        block.watched = support.value_or(Face::down);
        block.gives = all_six_faces ^ bit_of_face(block.watched);
        block.gives_strongly = bit_of_face(Face::up) & block.gives;
        block.draws_dust = all_six_faces;
    } else if (block.role == repeater || block.role == comparator || block.role == observer) {
        block.gives = block.gives_strongly = block.draws_dust = bit_of_face(opposite(block.watched));
        if (block.role != observer) {
            block.draws_dust |= block.role == repeater ? bit_of_face(block.watched) : all_six_faces;
        }
        block.ticks = static_cast<u8>(signal_delay * std::clamp(number_of(content, state, "delay"), 1, 100));
        block.subtracts = content.property(state, "mode") == "subtract";
    } else if (block.role < lamp || (block.role == machine && kind->powers_neighbours && !kind->outputs.empty())) {
        block.gives = block.draws_dust = all_six_faces;
        if (support) block.gives_strongly = bit_of_face(*support);
    }
    if (block.role == button || block.is_sensor()) block.ticks = figure_of_ticks(type);
    const auto is_set = [&](std::string_view name) {
        const auto found = type.figures.find(name);
        return found != type.figures.end() && found->second > 0.0;
    };
    block.feels_items = is_set("feels_items");
    block.feels_arrows = block.role == button && is_set("feels_arrows");
}

}  // namespace

std::vector<SignalBlock> list_signal_blocks(const World& world) {
    const Content& content = *world.content;
    std::vector<SignalBlock> all(content.state_count());
    for (size_t id = 1; id < content.block_count(); ++id) {
        const BlockType& type = content[static_cast<BlockId>(id)];
        const DeviceKind* kind = device_kind_of(world, type);
        const SignalRole role = signal_role_of(type, kind);
        // A piston would conduct only while it is drawn in, and so cut its own power.
        const bool keeps_its_shape = !type.shape->property("extended");
        for (size_t index = 0; index < type.shape->states.size(); ++index) {
            const auto state = static_cast<StateId>(raw(type.first_state) + index);
            SignalBlock& block = all[raw(state)];
            block.role = role;
            if (role != SignalRole::none) describe_signal_block(content, state, kind, block);
            block.conducts = content.optics(state).hides_all && block.gives == 0 && keeps_its_shape;
        }
    }
    return all;
}

}  // namespace unmoor
