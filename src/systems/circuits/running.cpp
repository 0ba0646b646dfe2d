#include "systems/circuits/running.hpp"

#include <ranges>

#include "systems/circuits/acting.hpp"
#include "systems/circuits/following.hpp"
#include "systems/circuits/sensing.hpp"
#include "systems/circuits/state_writing.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

/// A torch gains this much heat whenever it goes out, and loses 1 in each tick. So it bears a clock of eight ticks for
/// good, and burns out the eighth time in one of four.
constexpr u8 torch_heat = 8;
constexpr u8 burning_heat = 36;
constexpr u8 burnt_out_ticks = 160;
/// In a lane of more blocks than this, dust settles from so many of its changed blocks at a time.
constexpr u32 large_lane = 40'000;
constexpr size_t dust_per_round = 32;

/// Nominal microseconds.
struct SignalCosts {
    double lane = 0.2;
    double count = 0.01;
    /// One of the four visits to each block that a step looks at, and settling one block of dust.
    double visit = 0.015;
    double look = 0.06;
    /// Writing a state, and sending it.
    double change = 0.2;
    double sensing = 1.0;
    double sound = 5.0;
    /// An edit, and all that follows from it.
    double edit = 40.0;
};
constexpr SignalCosts signal_costs;

/// A large step waits mostly for memory.
void prefetch_links(const SignalNode& node) {
    __builtin_prefetch(node.inputs.data());
    __builtin_prefetch(node.outputs.data());
}

/// Fetches the lanes that come after `at`, then their lists, and then the first blocks of those.
void prefetch_lanes(std::span<const std::shared_ptr<SignalLane>> lanes, size_t at) {
    constexpr size_t most_blocks = 16;
    if (at + 3 >= lanes.size()) return;
    __builtin_prefetch(&lanes[at + 3]->timed);
    __builtin_prefetch(&lanes[at + 3]->pace);
    __builtin_prefetch(static_cast<const void*>(lanes[at + 2]->timed.data()));
    __builtin_prefetch(static_cast<const void*>(lanes[at + 2]->dirty.data()));
    __builtin_prefetch(lanes[at + 2]->pace.get());
    for (const SignalNode* node : lanes[at + 1]->timed | std::views::take(most_blocks)) __builtin_prefetch(node);
    for (const SignalNode* node : lanes[at + 1]->dirty | std::views::take(most_blocks)) __builtin_prefetch(node);
}

/// A component of the world, so that its lists keep their room.
class LaneRunner {
public:
    /// Begins a step or goes on with one, until it has spent `room` nominal microseconds.
    void run(World& world, SignalGraph& graph, SignalLane& lane, double room) {
        world_ = &world;
        graph_ = &graph;
        lane_ = &lane;
        room_ = room;
        cost_ = signal_costs.lane;
        if (lane.stage == StepStage::done) lane.stage = StepStage::counting;
        if (room <= 0.0) return;
        if (lane.stage == StepStage::counting) count_down();
        visit_dirty(StepStage::giving, [&](SignalNode& node) { give_power(node); });
        visit_dirty(StepStage::pulling, [&](SignalNode& node) {
            if (node.role == SignalRole::hook) pull_hook(node);
        });
        if (lane.stage == StepStage::settling) settle_all_dust();
        visit_dirty(StepStage::looking, [&](SignalNode& node) { look_at_inputs(node); });
        visit_dirty(StepStage::ending, [&](SignalNode& node) { end_step_of(node); });
        if (lane.stage == StepStage::done) {
            lane.dirty.clear();
            if (lane.stir == Stir::arrived) lane.stir = Stir::running;
            if (lane.timed.empty()) lane.stir = Stir::opened;
            end_lane_step(graph, lane);
        } else if (lane.stage == StepStage::ending) {
            lane.dirty.erase(lane.dirty.begin(),
                             lane.dirty.begin() + static_cast<ptrdiff_t>(std::exchange(lane.progress, 0)));
        }
        charge_circuit(world, lane.pace, cost_);
    }

    std::vector<SignalAct> acts;
    /// Those whose level goes out over wires.
    std::vector<SignalNode*> senders;

private:
    const SignalBlock& block_of(const SignalNode& node) const { return (*graph_)[node.state]; }

    void begin_next_stage() {
        lane_->stage = static_cast<StepStage>(raw(lane_->stage) + 1);
        lane_->progress = 0;
    }

    /// The list grows on the way.
    template <class Visit>
    void visit_dirty(StepStage stage, const Visit& visit) {
        if (lane_->stage != stage) return;
        while (lane_->progress < lane_->dirty.size()) {
            if (cost_ >= room_) return;
            cost_ += signal_costs.visit;
            visit(*lane_->dirty[lane_->progress++]);
        }
        begin_next_stage();
    }

    void end_step_of(SignalNode& node) {
        if (node.role == SignalRole::observer) look_ahead(node);
        if (node.device && node.role > SignalRole::dust && node.role < SignalRole::lamp) senders.push_back(&node);
        node.is_dirty = node.is_new = node.is_worth_saving = false;
    }

    void mark(SignalNode& node) {
        if (std::exchange(node.is_dirty, true)) return;
        lane_->dirty.push_back(&node);
        prefetch_links(node);
    }

    void wait(SignalNode& node, u8 ticks) {
        node.wait = ticks;
        if (!std::exchange(node.is_timed, true)) lane_->timed.push_back(&node);
    }

    void act(const SignalNode& node, double power, double cost) {
        acts.push_back({node.volume, node.cell, node.role, power, lane_->stir});
        cost_ += cost;
    }

    void set_state(SignalNode& node, StateId state) {
        if (std::exchange(node.state, state) == state) return;
        if (!std::exchange(node.is_unwritten, true)) {
            graph_->unwritten.push_back(&node);
            cost_ += signal_costs.change;
        }
        if (!node.is_watched) return;
        for (const SignalLink& link : node.outputs) {
            if (link.kind != SignalLink::Kind::sight) continue;
            link.node->heard = full_power;
            link.node->seen = state;
            mark(*link.node);
        }
    }

    void set_on(SignalNode& node, bool is_on) { set_state(node, is_on ? block_of(node).on : block_of(node).off); }

    void set_out(SignalNode& node, u8 level) {
        if (std::exchange(node.out, level) == level) return;
        for (const SignalLink& link : node.outputs) mark(*link.node);
    }

    void count_down() {
        std::vector<SignalNode*>& timed = lane_->timed;
        size_t kept = lane_->progress;
        size_t at = kept;
        for (; at < timed.size() && cost_ < room_; ++at) {
            SignalNode* node = timed[at];
            cost_ += signal_costs.count;
            if (node->heat > 0) --node->heat;
            const bool ends_now = node->wait == 1;
            if (node->wait > 0) --node->wait;
            if (ends_now) end_delay(*node);
            node->is_timed = node->wait > 0 || node->heat > 0;
            if (node->is_timed) timed[kept++] = node;
        }
        timed.erase(timed.begin() + static_cast<ptrdiff_t>(kept), timed.begin() + static_cast<ptrdiff_t>(at));
        lane_->progress = kept;
        if (kept == timed.size()) begin_next_stage();
    }

    u8 comparison(const SignalNode& node) const {
        if (node.side > node.heard) return 0;
        return block_of(node).subtracts ? static_cast<u8>(node.heard - node.side) : node.heard;
    }

    void end_delay(SignalNode& node) {
        const SignalBlock& block = block_of(node);
        mark(node);
        switch (node.role) {
        case SignalRole::torch:
            set_on(node, node.heard == 0);
            if (!block.is_on || node.heard == 0) break;
            node.heat = static_cast<u8>(node.heat + torch_heat);
            if (node.heat < burning_heat) break;
            node.wait = burnt_out_ticks;
            act(node, 0.0, signal_costs.sound);
            break;
        case SignalRole::repeater:
            // It comes on even if the pulse is over, so no pulse is shorter than its delay.
            if (node.side == 0) set_on(node, !block.is_on || node.heard > 0);
            break;
        case SignalRole::comparator: set_state(node, block.at_level(comparison(node))); break;
        case SignalRole::observer: set_on(node, !block.is_on); break;
        case SignalRole::button:
            if (block.feels_arrows && holds_an_arrow(*world_, node)) break;
            set_on(node, false);
            act(node, 0.0, signal_costs.sound);
            break;
        default: break;
        }
    }

    void feel(SignalNode& sensor) {
        const SignalBlock& block = block_of(sensor);
        const bool is_pressed = is_sensor_pressed(*world_, *graph_, sensor);
        cost_ += signal_costs.sensing;
        set_on(sensor, is_pressed);
        if (is_pressed) wait(sensor, block.ticks);
        if (is_pressed != block.is_on && sensor.role == SignalRole::plate && lane_->stir >= Stir::running) {
            act(sensor, is_pressed ? 1.0 : 0.0, signal_costs.sound);
        }
    }

    void give_power(SignalNode& node) {
        using enum SignalRole;
        if (node.role == dust || node.role == tripwire) take_shape(node);
        if (node.role == machine) set_out(node, node.extra);
        if (node.role == dust || node.role == hook || node.role >= lamp) return;
        if (node.wait == 0 && block_of(node).is_sensor()) feel(node);
        if (node.wait == 0 && node.role == button && block_of(node).is_on) wait(node, block_of(node).ticks);
        set_out(node, block_of(node).level);
    }

    void take_shape(SignalNode& node) {
        if (node.arms == block_of(node).arms && node.climbs == block_of(node).climbs) return;
        StateId state = node.state;
        for (const Face side : horizontal_faces) {
            const bool runs = (node.arms & bit_of_face(side)) != 0;
            const char* of_dust = (node.climbs & bit_of_face(side)) != 0 ? "up" : runs ? "side" : "none";
            const char* of_string = runs ? "true" : "false";
            state =
                changed(*world_->content, state, name_of(side), node.role == SignalRole::dust ? of_dust : of_string);
        }
        set_state(node, state);
    }

    void pull_hook(SignalNode& hook) {
        const bool was_on = block_of(hook).is_on;
        const bool is_on = hook.is_attached && supply_of(hook) > 0;
        set_state(hook, hook.is_attached ? block_of(hook).engaged : block_of(hook).disengaged);
        set_on(hook, is_on);
        set_out(hook, block_of(hook).level);
        if (is_on != was_on && lane_->stir >= Stir::running) act(hook, is_on ? 1.0 : 0.0, signal_costs.sound);
    }

    static u8 supply_of(const SignalNode& node) {
        int level = node.extra;
        for (const SignalLink& link : node.inputs) {
            if (link.kind == SignalLink::Kind::side) continue;
            level = std::max(level, link.node->out - (link.kind == SignalLink::Kind::along ? 1 : 0));
        }
        return static_cast<u8>(level);
    }

    void touch(SignalNode& dust) {
        if (std::exchange(dust.is_touched, true)) return;
        touched_.emplace_back(&dust, dust.out);
        prefetch_links(dust);
    }

    /// Empties dust that has lost its supply, with all that is weaker and so may have been fed by it.
    void drain(SignalNode& first) {
        draining_.emplace_back(&first, std::exchange(first.out, 0));
        while (!draining_.empty()) {
            const auto [dust, level] = draining_.back();
            draining_.pop_back();
            for (const SignalLink& link : dust->outputs) {
                SignalNode& next = *link.node;
                if (link.kind != SignalLink::Kind::along || next.out == 0 || next.out >= level) continue;
                touch(next);
                draining_.emplace_back(&next, std::exchange(next.out, 0));
            }
        }
    }

    /// In a very large lane it settles around a few blocks at a time, which comes to the same levels in the end.
    void settle_all_dust() {
        const size_t most = lane_->members > large_lane ? dust_per_round : SIZE_MAX;
        while (lane_->progress < lane_->dirty.size()) {
            if (cost_ >= room_) return;
            for (size_t taken = 0; taken < most && lane_->progress < lane_->dirty.size();) {
                SignalNode& node = *lane_->dirty[lane_->progress++];
                if (node.role != SignalRole::dust) continue;
                ++taken;
                touch(node);
                if (supply_of(node) < node.out) drain(node);
            }
            fill_touched_dust();
        }
        begin_next_stage();
    }

    /// Fills from the strongest down, so that each block is set once.
    void fill_touched_dust() {
        if (touched_.empty()) return;
        for (const auto& [dust, before] : touched_) {
            if (const u8 level = supply_of(*dust); level > dust->out) {
                dust->out = level;
                by_level_[level].push_back(dust);
            }
        }
        for (u8 level = full_power; level > 0; --level) {
            for (const SignalNode* dust : by_level_[level]) {
                for (const SignalLink& link : dust->outputs) {
                    if (link.kind != SignalLink::Kind::along || link.node->out >= level - 1) continue;
                    touch(*link.node);
                    link.node->out = static_cast<u8>(level - 1);
                    by_level_[level - 1].push_back(link.node);
                }
            }
            by_level_[level].clear();
        }
        for (const auto& [dust, before] : touched_) {
            dust->is_touched = false;
            set_state(*dust, block_of(*dust).at_level(dust->out));
            if (dust->out == before) continue;
            for (const SignalLink& link : dust->outputs) {
                if (link.kind != SignalLink::Kind::along) mark(*link.node);
            }
        }
        cost_ += signal_costs.look * static_cast<double>(touched_.size());
        touched_.clear();
    }

    void look_at_inputs(SignalNode& node) {
        using enum SignalRole;
        if (node.role == machine) return feed_machine(node);
        if (node.role != torch && node.role != repeater && node.role != comparator && node.role < lamp) return;
        const bool had_power = std::exchange(node.heard, supply_of(node)) > 0;
        const bool has_power = node.heard > 0;
        if (node.role >= lamp) return work(node, had_power, has_power);
        node.side = 0;
        for (const SignalLink& link : node.inputs) {
            if (link.kind == SignalLink::Kind::side) node.side = std::max(node.side, link.node->out);
        }
        const SignalBlock& block = block_of(node);
        if (node.role == repeater) set_state(node, node.side > 0 ? block.engaged : block.disengaged);
        const bool is_behind = node.role == torch      ? block.is_on == has_power
                               : node.role == repeater ? node.side == 0 && block.is_on != has_power
                                                       : block.level != comparison(node);
        if (is_behind && node.wait == 0) wait(node, block.ticks);
    }

    void work(SignalNode& node, bool had_power, bool has_power) {
        // A lamp that was built lit, and has never had power, stays as it is.
        if (node.role == SignalRole::lamp && (has_power || had_power)) set_on(node, has_power);
        if (has_power == had_power || lane_->stir < Stir::running) return;
        if (node.role == SignalRole::door) act(node, has_power ? 1.0 : 0.0, signal_costs.edit);
        if (!has_power) return;
        if (node.role == SignalRole::note_block) act(node, 1.0, signal_costs.sound);
        if (node.role == SignalRole::explosive && lane_->stir == Stir::changed) act(node, 1.0, signal_costs.edit);
    }

    /// A wire says which input is meant, so it takes the place of the power between two blocks that touch.
    static bool is_wired_to(const SignalNode& source, const SignalNode& machine) {
        return source.device && machine.device &&
               std::ranges::count(machine.device->setup.incoming, source.device->setup.id, &WireEnd::other) > 0;
    }

    /// Any power is full power, but for that of a comparator or of another machine, which mean their numbers.
    void feed_machine(SignalNode& node) {
        if (!block_of(node).hears) return;
        double power = 0.0;
        for (const SignalLink& link : node.inputs) {
            const SignalNode& source = *link.node;
            if (source.out == 0 || is_wired_to(source, node)) continue;
            const bool has_number = source.role == SignalRole::machine && source.device;
            power = std::max(power, source.role == SignalRole::comparator ? source.out / double{full_power}
                                    : has_number ? std::min(source.device->state.outputs.front(), 1.0)
                                                 : 1.0);
        }
        if (!node.device || node.device->is_gone) {
            // Enrolling it has to wait for a fixed order. It may be enrolled already, and have had power.
            if (std::exchange(node.heard, power > 0.0 ? full_power : u8{0}) > 0 || power > 0.0) {
                act(node, power, signal_costs.sound);
            }
        } else if (node.device->state.power_beside != power) {
            power_machine({*world_, *node.device}, power, lane_->stir);
        }
    }

    void look_ahead(SignalNode& observer) {
        const bool has_noticed = std::exchange(observer.heard, 0) > 0 && lane_->stir >= Stir::running;
        if (observer.wait == 0 && (has_noticed || block_of(observer).is_on)) wait(observer, block_of(observer).ticks);
    }

    World* world_ = nullptr;
    SignalGraph* graph_ = nullptr;
    SignalLane* lane_ = nullptr;
    double cost_ = 0.0;
    double room_ = 0.0;
    /// Dust, with the level that it had.
    std::vector<std::pair<SignalNode*, u8>> touched_;
    std::vector<std::pair<SignalNode*, u8>> draining_;
    std::array<std::vector<SignalNode*>, full_power + 1> by_level_;
};

bool is_lane_whole(SignalLane& lane) {
    std::erase_if(lane.blind, [](const SignalNode* node) { return !node->is_blind; });
    return lane.blind.empty();
}

/// A circuit runs only while all of it is in memory. Returns whether any more has come.
bool load_rest_of_circuits(World& world, const SignalGraph& graph) {
    std::set<SectionPos> missing;
    for (const std::shared_ptr<SignalLane>& lane : graph.active) {
        // Being seen from afar is no reason to load more land.
        if (is_lane_whole(*lane) || (world.options.unload && lane->stir == Stir::opened)) continue;
        for (const SignalNode* node : lane->blind) {
            for (const SectionPos pos : sections_touching(CellBox::at(node->cell).grown(link_reach))) {
                if (!world.terrain.find(pos)) missing.insert(pos);
            }
        }
    }
    for (const SectionPos pos : missing) world.loader.request(pos, 0);
    return !world.options.unload && !missing.empty() && std::ranges::all_of(missing, [&](SectionPos pos) {
        return static_cast<bool>(load_terrain(world, cells_of(pos)));
    });
}

void run_lanes(World& world, SignalGraph& graph) {
    auto& runner = world.get<LaneRunner>();
    begin_signal_pass(world);
    std::erase_if(graph.active, [&](const std::shared_ptr<SignalLane>& lane) {
        prefetch_lanes(graph.active, &lane - graph.active.data());
        if (lane->joined) return true;
        if (!lane->blind.empty()) {
            end_lane_step(graph, *lane);
        } else if (!(lane->stage == StepStage::done ? is_held_back(lane->pace) : is_in_debt(lane->pace))) {
            runner.run(world, graph, *lane, room_in_pass(world, lane->pace));
        }
        if (lane->stage != StepStage::done) {
            note_unfinished_step(world, lane->pace);
            return false;
        }
        const bool awaits_land = !lane->blind.empty() && lane->stir == Stir::opened;
        lane->is_active = !awaits_land && (!lane->timed.empty() || !lane->dirty.empty());
        return !lane->is_active;
    });
    write_signal_states(world, graph);
    for (const SignalNode* node : runner.senders) {
        Device device(world, *node->device);
        if (!device.kind().outputs.empty()) {
            device.set_output(device.kind().outputs.front().name, node->out / double{full_power});
        }
    }
    runner.senders.clear();
    carry_out_signal_acts(world, graph, runner.acts);
    for (const SignalAct& act : runner.acts) {
        SignalNode* node = act.role == SignalRole::machine ? graph.find(act.volume, act.cell) : nullptr;
        const std::optional<Device> device = node ? Device::find({world, act.volume, act.cell}) : std::nullopt;
        if (device) attach_device(*node, device->node().shared_from_this());
    }
    runner.acts.clear();
}

}  // namespace

void step_circuits(World& world) {
    if (world.get<SignalGraph>().targets > 0) press_buttons_by_arrows(world);
    SignalGraph& graph = follow_signal_edits(world);
    if (graph.sensors > 0) stir_pressed_sensors(world, graph);
    if (!graph.active.empty()) {
        while (load_rest_of_circuits(world, graph)) follow_signal_edits(world);
        run_lanes(world, graph);
    }
    if (!graph.owed_light.empty()) pay_owed_light(world, graph);
}

}  // namespace unmoor
