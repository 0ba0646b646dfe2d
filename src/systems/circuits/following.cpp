#include "systems/circuits/following.hpp"

#include "systems/circuits/linking.hpp"
#include "world/access.hpp"

namespace unmoor {
namespace {

/// A wire's 1 is full power, and anything above 0 gives some.
u8 level_of_signal(double value) {
    return static_cast<u8>(value <= 0.0 ? 0.0
                                        : std::clamp(std::ceil(value * full_power - 1e-9), 1.0, 1.0 * full_power));
}

u8 level_from_device(const SignalGraph& graph, const SignalNode& node) {
    if (!node.device) return 0;
    const bool is_machine = node.role == SignalRole::machine;
    const std::vector<double>& ports = is_machine ? node.device->state.outputs : node.device->state.inputs;
    return ports.empty() || (is_machine && graph[node.state].gives == 0) ? u8{0} : level_of_signal(ports.front());
}

/// One round of following.
class SignalFollower {
public:
    SignalFollower(World& world, SignalGraph& graph) : world_(world), graph_(graph) {}

    void follow_notes() {
        const std::vector<SignalNote> moves = std::exchange(graph_.moves, {});
        const std::vector<SignalNote> notes = std::exchange(graph_.notes, {});
        // The last note that covers a block says how it came there.
        for (const std::vector<SignalNote>* list : {&moves, &notes}) {
            for (const SignalNote& note : std::views::reverse(*list)) compare_cells(note);
        }
        for (const SignalNote& note : notes) {
            queue_near(note.volume, note.box, note.cause == Stir::changed ? Stir::changed : Stir::opened);
        }
        for (const CellBox& box : std::exchange(graph_.borders, {})) queue_along_border(box);
        bury_nodes();
        // Reshaping one may queue more.
        for (size_t next = 0; next < queued_.size();) reshape(*queued_[next++]);
        for (SignalNode* node : queued_) relink(*node);
        for (SignalNode* node : queued_) review(*node);
        graph_.carried.clear();
    }

private:
    void queue(SignalNode& node, Stir cause) {
        if (!node.relinking) queued_.push_back(&node);
        node.relinking = std::max(node.relinking.value_or(cause), cause);
    }

    void queue_near(VolumeId id, const CellBox& box, Stir cause) {
        const auto volume = graph_.volumes.find(id);
        if (volume == graph_.volumes.end()) return;
        for (SignalNode* node : volume->second.nodes_in(box.grown(link_reach))) queue(*node, cause);
    }

    void queue_along_border(const CellBox& box) {
        const auto volume = graph_.volumes.find(VolumeId::world);
        if (volume == graph_.volumes.end()) return;
        for (const Face face : all_faces) {
            CellBox side = box;
            const int axis = axis_of(face);
            side.min[axis] = side.max[axis] = is_positive(face) ? box.max[axis] : box.min[axis];
            for (SignalNode* node : volume->second.nodes_in(side.grown(link_reach).clipped(world_limits))) {
                queue(*node, Stir::changed);
                queue_hooks(*node, Stir::changed);
            }
        }
    }

    void compare_cells(const SignalNote& note) {
        const Volume* cells = std::as_const(world_).find_volume(note.volume);
        if (const auto known = graph_.volumes.find(note.volume); known != graph_.volumes.end()) {
            for (SignalNode* node : known->second.nodes_in(cells ? note.box : Grid::limits)) {
                compare(*node, cells, note.cause);
            }
        }
        if (!cells) return;
        const auto is_signal = [&](u16 state) { return graph_.blocks[state].role != SignalRole::none; };
        const auto scan = [&](const PalettedArray& states, const CellBox& part, auto state_at) {
            if (part.count() > 1 && std::ranges::none_of(states.palette(), is_signal)) return;
            for (const Cell cell : part) {
                const StateId state = state_at(cell);
                if (is_signal(raw(state)) && !graph_.find(note.volume, cell)) add(note.volume, cell, state, note.cause);
            }
        };
        if (const Group* group = std::as_const(world_).find_group(note.volume)) {
            for (const u32 slot : group->grid.slots_in(note.box)) {
                const Brick& brick = group->grid.brick(slot);
                scan(brick.states, note.box.clipped(cells_of(brick.pos)),
                     [&](Cell cell) { return brick.block(index_in<Bricks>(cell)); });
            }
            return;
        }
        for (const SectionPos pos : sections_touching(note.box)) {
            const Section* section = world_.terrain.find(pos);
            if (!section) continue;
            scan(section->blocks, note.box.clipped(cells_of(pos)),
                 [&](Cell cell) { return section->block(index_in<Sections>(cell)); });
        }
    }

    void compare(SignalNode& node, const Volume* cells, Stir cause) {
        const StateId state = cells ? cells->block(node.cell) : StateId::air;
        if (state == node.state) return;
        const Content& content = *world_.content;
        if (content[state].block != content[node.state].block) {
            const bool is_unloaded = cells ? !cells->loaded(CellBox::at(node.cell)) : world_.has_volume(node.volume);
            if (is_unloaded && is_under_way(node)) graph_.parked[{node.volume, node.cell}] = memory_of(node);
            return remove(node, is_unloaded ? Stir::opened : Stir::changed);
        }
        node.state = node.written = state;
        if (cause != Stir::changed && node.role < SignalRole::lamp) node.out = graph_[state].level;
        // A door that a signal has opened is no news to its circuit.
        if (node.role < SignalRole::lamp) stir_node(graph_, node, cause);
        queue(node, Stir::opened);
        queue_hooks(node, cause);
    }

    void add(VolumeId id, Cell cell, StateId state, Stir cause) {
        const SignalBlock& block = graph_[state];
        SignalVolume& volume = graph_.volumes[id];
        SignalBrick& brick = volume.bricks[containing<Bricks>(cell)];
        SignalNode& node = *(brick.nodes[index_in<Bricks>(cell)] = std::make_unique<SignalNode>());
        node.state = node.written = state;
        node.role = block.role;
        node.volume = id;
        node.cell = cell;
        node.brick = &brick;
        // What is placed comes on in its first step, as if it had been switched.
        if (cause != Stir::changed && block.role < SignalRole::lamp) node.out = block.level;
        count(volume, node, 1);
        origins_[&node] = cause;
        queue(node, Stir::opened);
        queue_hooks(node, cause);
    }

    void remove(SignalNode& node, Stir cause) {
        for (const SignalLink& link : node.inputs) std::erase(link.node->outputs, SignalLink{&node, link.kind});
        for (const SignalLink& link : node.outputs) {
            std::erase(link.node->inputs, SignalLink{&node, link.kind});
            if (cause == Stir::changed) stir_node(graph_, *link.node, cause);
            queue(*link.node, cause);
        }
        if (!node.inputs.empty() || !node.outputs.empty()) note_circuit_cut(world_);
        queue_hooks(node, cause);
        count(graph_.volumes.at(node.volume), node, -1);
        node.role = SignalRole::none;
        dead_.push_back(std::move(node.brick->nodes[index_in<Bricks>(node.cell)]));
    }

    void count(SignalVolume& volume, const SignalNode& node, int change) {
        node.brick->count += change;
        graph_.blocks_in_memory += change;
        if (node.role == SignalRole::comparator) volume.comparators += change;
        if (graph_[node.state].feels_arrows) graph_.targets += change;
        if (!graph_[node.state].is_sensor()) return;
        node.brick->sensors += change;
        volume.sensors += change;
        graph_.sensors += change;
    }

    /// A hook depends on all of its string, and on the hook at the far end.
    void queue_hooks(const SignalNode& node, Stir cause) {
        if (node.role != SignalRole::tripwire && node.role != SignalRole::hook) return;
        const SignalVolume& volume = graph_.volumes.at(node.volume);
        for (const Face face : horizontal_faces) {
            SignalNode* next = volume.find(node.cell + offset_of(face));
            for (int length = 0; length < longest_tripwire && next && next->role == SignalRole::tripwire; ++length) {
                next = volume.find(next->cell + offset_of(face));
            }
            if (next && next->role == SignalRole::hook) queue(*next, cause == Stir::changed ? cause : Stir::opened);
        }
    }

    void bury_nodes() {
        const auto is_dead = [](const SignalNode* node) { return node->role == SignalRole::none; };
        std::erase_if(queued_, is_dead);
        for (const auto& node : dead_) {
            if (!node->lane) continue;
            end_lane_step(graph_, lane_of(*node));
            node->lane->has_dead_nodes = true;
        }
        for (const auto& node : dead_) {
            origins_.erase(node.get());
            if (node->lane && std::exchange(node->lane->has_dead_nodes, false)) {
                for (const auto list : {&SignalLane::timed, &SignalLane::dirty, &SignalLane::blind}) {
                    std::erase_if(*node->lane.*list, is_dead);
                }
            }
            const auto volume = graph_.volumes.find(node->volume);
            if (volume == graph_.volumes.end()) continue;
            auto& bricks = volume->second.bricks;
            const auto brick = bricks.find(containing<Bricks>(node->cell));
            if (brick != bricks.end() && brick->second.count == 0) bricks.erase(brick);
            if (bricks.empty()) graph_.volumes.erase(volume);
        }
        dead_.clear();
    }

    void reshape(SignalNode& node) {
        // The neighbours of a new block are in the queue already.
        if (SignalLinker(world_, graph_, node.volume).reshape(node) && !node.is_unlinked) {
            queue_near(node.volume, CellBox::at(node.cell), node.relinking.value_or(Stir::opened));
        }
    }

    void relink(SignalNode& node) {
        const Volume& cells = *std::as_const(world_).find_volume(node.volume);
        const std::optional<Device> device =
            cells.data(node.cell) ? Device::find({world_, node.volume, node.cell}) : std::nullopt;
        attach_device(node, device ? device->node().shared_from_this() : nullptr);
        const SignalLinker linker(world_, graph_, node.volume);
        const u8 extra =
            node.role == SignalRole::comparator ? linker.fullness_behind(node) : level_from_device(graph_, node);
        std::vector<SignalLink> inputs = linker.inputs_of(node);
        const bool differs = std::exchange(node.extra, extra) != extra || inputs != node.inputs;
        for (const SignalLink& link : node.inputs) std::erase(link.node->outputs, SignalLink{&node, link.kind});
        if (inputs.size() < node.inputs.size()) note_circuit_cut(world_);
        node.inputs = std::move(inputs);
        for (const SignalLink& link : node.inputs) {
            link.node->outputs.push_back({&node, link.kind});
            link.node->is_watched |= link.kind == SignalLink::Kind::sight;
            join_lanes(graph_, node, *link.node);
        }
        if (!node.is_unlinked) {
            if (differs && node.relinking == Stir::changed) stir_node(graph_, node, Stir::changed);
        } else if (node.role == SignalRole::machine && origins_.at(&node) != Stir::changed) {
            node.out = node.extra;
        }
    }

    /// Takes the power that is there as having been there all along.
    static void assume_inputs(SignalNode& node) {
        if (node.role != SignalRole::machine) node.heard = std::max(node.heard, node.extra);
        for (const SignalLink& link : node.inputs) {
            u8& level = link.kind == SignalLink::Kind::side ? node.side : node.heard;
            if (link.kind != SignalLink::Kind::sight) level = std::max(level, link.node->out);
        }
    }

    bool recall(SignalNode& node) {
        for (std::map<SignalGraph::Place, SignalMemory>* kept : {&graph_.carried, &graph_.parked}) {
            if (const auto memory = kept->extract({node.volume, node.cell})) {
                restore_memory(graph_, node, memory.mapped());
                return true;
            }
        }
        return false;
    }

    void review(SignalNode& node) {
        const Volume& cells = *std::as_const(world_).find_volume(node.volume);
        const bool is_edited = std::exchange(node.relinking, std::nullopt) == Stir::changed;
        const bool is_fresh = std::exchange(node.is_unlinked, false);
        const bool is_blind = !cells.loaded(CellBox::at(node.cell).grown(link_reach));
        if (is_blind && !node.is_blind && node.lane) lane_of(node).blind.push_back(&node);
        const bool was_blind = std::exchange(node.is_blind, is_blind);
        const bool is_unknown = is_fresh && !recall(node);
        Stir why = is_unknown ? origins_.at(&node) : Stir::opened;
        if (is_unknown ? why != Stir::changed : was_blind && !is_edited) assume_inputs(node);
        if (node.role == SignalRole::observer) {
            const Cell front = node.cell + offset_of(graph_[node.state].watched);
            const StateId seen = cells.block(front);
            if (std::exchange(node.seen, seen) != seen && is_edited && !is_fresh &&
                (node.volume != VolumeId::world || !is_across_border(world_, {}, front, node.cell))) {
                node.heard = full_power;
                why = Stir::changed;
            }
        }
        const bool has_power =
            node.heard + node.extra + node.out > 0 || (node.device && node.device->state.power_beside > 0.0);
        if (node.role >= SignalRole::lamp && node.inputs.empty() && !has_power) return;
        stir_node(graph_, node, why);
        node.is_worth_saving |= is_edited;
    }

    World& world_;
    SignalGraph& graph_;
    std::vector<SignalNode*> queued_;
    std::vector<std::unique_ptr<SignalNode>> dead_;
    /// How each new block came.
    std::unordered_map<const SignalNode*, Stir> origins_;
};

/// A lamp that is pushed away from its power goes out, unlike one that is built lit. An observer sees its own move.
void follow_pushed_blocks(SignalGraph& graph) {
    for (const auto& [volume, cell] : graph.pushed) {
        SignalNode* node = graph.find(volume, cell);
        if (!node) continue;
        if (node->role == SignalRole::lamp || node->role == SignalRole::observer) node->heard = full_power;
        stir_node(graph, *node, Stir::changed);
    }
    graph.pushed.clear();
}

void follow_device_reports(SignalGraph& graph) {
    for (const std::shared_ptr<DeviceNode>& device : graph.reports) {
        SignalNode* node = device->is_gone ? nullptr : graph.find(device->volume, device->cell);
        if (!node) continue;
        if (node->device != device) attach_device(*node, device);
        const u8 extra = node->role == SignalRole::comparator ? node->extra : level_from_device(graph, *node);
        stir_node(graph, *node, std::exchange(node->extra, extra) != extra ? Stir::changed : Stir::opened);
        node->is_worth_saving = true;
        // A machine beside it reads the number itself, which is finer than its level.
        if (node->role != SignalRole::machine) continue;
        const Stir why = node->is_new ? Stir::opened : Stir::running;
        stir_node(graph, *node, why);
        for (const SignalLink& link : node->outputs) stir_node(graph, *link.node, why);
    }
    graph.reports.clear();
}

void follow_containers(const World& world, SignalGraph& graph) {
    for (const auto& [volume, cell] : graph.containers) {
        SignalNode* node = graph.find(volume, cell);
        if (!node || node->role != SignalRole::comparator) continue;
        const u8 level = SignalLinker(world, graph, volume).fullness_behind(*node);
        if (std::exchange(node->extra, level) != level) stir_node(graph, *node, Stir::changed);
    }
    graph.containers.clear();
}

}  // namespace

SignalGraph& follow_signal_edits(World& world) {
    auto& graph = world.get<SignalGraph>();
    if (!graph.notes.empty() || !graph.moves.empty() || !graph.borders.empty()) {
        sync_devices(world, true);
        SignalFollower(world, graph).follow_notes();
    }
    if (!graph.pushed.empty()) follow_pushed_blocks(graph);
    if (!graph.reports.empty()) follow_device_reports(graph);
    if (!graph.containers.empty()) follow_containers(world, graph);
    return graph;
}

}  // namespace unmoor
