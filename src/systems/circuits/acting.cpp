#include "systems/circuits/acting.hpp"

#include "model/instruments.hpp"
#include "systems/cues/cues.hpp"
#include "systems/fire/burning.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// Metres.
constexpr float click_range = 16.0F;
constexpr float note_range = 48.0F;

void play_cue_at(const Site& block, Cue cue) {
    play_cue_once(block.world, std::move(cue), {{CuePlace::Kind::point, block.volume, center_of(block.cell)}});
}

Instrument instrument_over(const Site& base) {
    if (base.state() == StateId::air) return Instrument::harp;
    const BlockType& type = base.type();
    if (type.name == "gold_block") return Instrument::bell;
    if (type.name == "clay") return Instrument::flute;
    switch (timbre_of(type)) {
    case Timbre::wood: return Instrument::bass;
    case Timbre::stone: return Instrument::drum;
    case Timbre::sand: return Instrument::snare;
    case Timbre::glass: return Instrument::sticks;
    case Timbre::wool: return Instrument::guitar;
    case Timbre::ice: return Instrument::chime;
    case Timbre::metal: return Instrument::vibraphone;
    default: return Instrument::harp;
    }
}

/// A door of two blocks is open while either has power.
void swing_by_signal(const SignalGraph& graph, const Site& door, bool opens) {
    const Content& content = door.content();
    std::vector<Site> halves{door};
    if (door.type().has(behaviour::tall)) {
        const Site other = door.beside(door.property("half") == "upper" ? Face::down : Face::up);
        const SignalNode* node = graph.find(other.volume, other.cell);
        if (&other.type() == &door.type()) {
            if (!opens && node && node->heard > 0) return;
            halves.push_back(other);
        }
    }
    CellEdits edits;
    for (const Site& half : halves) {
        const StateId state = changed(content, half.state(), "open", opens ? "true" : "false");
        if (state != half.state()) edits.push_back({half.cell, {state, half.value().fluid}});
    }
    if (edits.empty()) return;
    const Sound sound{Sound::What::placed, timbre_of(door.type())};
    play_cue_at(door, {.sound = SoundCue{game_sound_name(sound), 0.5F, opens ? 0.9F : 0.7F, click_range}});
    std::ignore = apply_edits(door.world, door.volume, edits, {});
}

/// Whether a charge lies where anyone could have moved it to, with claimed land in reach of its blast, or a claimed
/// group that `by` may change.
bool threatens_claim_from_outside(const Site& charge, const Agent& by) {
    constexpr int reach = 12;
    if (!keeper_of(charge.world, charge.volume, charge.cell).empty()) return false;
    const WorldPos at = charge.center();
    for (const NamedVolume& near : volumes_near(charge.world, WorldBounds{at, at}.grown(reach))) {
        const Cell cell = cell_of(near.volume->pose().to_grid(at));
        if (!keeper_of(charge.world, near.id, cell).empty() && may_change(charge.world, by, near.id, cell)) return true;
    }
    const Cell middle = cell_of(at);
    for (int x = -reach; x <= reach; x += 2) {
        for (int z = -reach; z <= reach; z += 2) {
            if (!keeper_of(charge.world, VolumeId::world, middle + Int3(x, 0, z)).empty()) return true;
        }
    }
    return false;
}

/// It is the doing of the player who placed it, whoever has closed the circuit. A stranger must not turn that against
/// the player's own land or ship.
void detonate_by_signal(const Site& charge) {
    const std::optional<Device> device = Device::find(charge);
    Agent by = device ? device->site().by : Agent{keeper_of(charge.world, charge.volume, charge.cell)};
    if (threatens_claim_from_outside(charge, by)) by = {};
    ignite(Site(charge.world, charge.volume, charge.cell, by));
}

}  // namespace

void carry_out_signal_acts(World& world, const SignalGraph& graph, std::vector<SignalAct>& acts) {
    std::ranges::stable_sort(acts, {}, [](const SignalAct& act) { return std::pair(act.volume, act.cell); });
    for (const SignalAct& act : acts) {
        const Site block(world, act.volume, act.cell);
        if (graph[block.state()].role != act.role) continue;
        switch (act.role) {
        case SignalRole::door: swing_by_signal(graph, block, act.power > 0.0); break;
        case SignalRole::note_block: play_note(block); break;
        case SignalRole::explosive: detonate_by_signal(block); break;
        case SignalRole::torch:
            make_effect(world, block.center(), {.what = Sound::What::fizz, .loudness = 0.2F}, EffectVisual::smoke);
            break;
        case SignalRole::machine:
            if (const std::optional<Device> machine = Device::at(block)) power_machine(*machine, act.power, act.stir);
            break;
        default: click_switch(block, act.power > 0.0);
        }
    }
}

void power_machine(Device machine, double power, Stir stir) {
    if (stir >= Stir::running || power == 0.0) return machine.set_power_beside(power);
    machine.assume_power_beside(power);
    if (stir == Stir::arrived) machine.wake_in(0);
}

void click_switch(const Site& block, bool is_on) {
    const Sound sound{Sound::What::hit, timbre_of(block.type())};
    play_cue_at(block, {.sound = SoundCue{game_sound_name(sound), 0.4F, is_on ? 1.6F : 1.25F, click_range}});
}

void play_note(const Site& block) {
    if (block.content()[block.beside(Face::up).state()].geometry->covered[raw(Face::down)] == full_face) return;
    const auto note = static_cast<float>(std::clamp(block.number("note"), 0, highest_note));
    const std::string_view sound = instrument_sounds[raw(instrument_over(block.beside(Face::down)))];
    play_cue_at(block, {.sound = SoundCue{std::string(sound), 1.0F, std::exp2(note / 12.0F - 1.0F), note_range}});
    // The spark goes round the colours as the note rises.
    const glm::vec3 hue = glm::vec3(note / highest_note) - glm::vec3(0.0F, 1.0F, 2.0F) / 3.0F;
    play_cue_at(block, {.offset = {0.0F, 0.7F, 0.0F},
                        .particles = ParticleCue{.count = 1,
                                                 .colour = 0.5F + 0.49F * glm::cos(hue * glm::two_pi<float>()),
                                                 .life = {0.5F, 0.5F},
                                                 .velocity = {0.0F, 1.2F, 0.0F},
                                                 .spread = glm::vec3(0.0F),
                                                 .glows = true}});
}

}  // namespace unmoor
