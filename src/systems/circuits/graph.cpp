#include "systems/circuits/graph.hpp"

namespace unmoor {
namespace {

void activate_lane(SignalGraph& graph, const std::shared_ptr<SignalLane>& lane) {
    if (!std::exchange(lane->is_active, true)) graph.active.push_back(lane);
}

}  // namespace

std::vector<std::pair<BrickPos, const SignalBrick*>> SignalVolume::bricks_in(const CellBox& box) const {
    std::vector<std::pair<BrickPos, const SignalBrick*>> found;
    const GridBox<Bricks> range = containing<Bricks>(box);
    const Vec3 size(range.size());
    if (size.x * size.y * size.z > static_cast<double>(bricks.size())) {
        for (const auto& [pos, brick] : bricks) {
            if (range.contains(pos)) found.emplace_back(pos, &brick);
        }
    } else {
        for (const BrickPos pos : range) {
            if (const auto brick = bricks.find(pos); brick != bricks.end()) found.emplace_back(pos, &brick->second);
        }
    }
    std::ranges::sort(found, {}, &std::pair<BrickPos, const SignalBrick*>::first);
    return found;
}

std::vector<SignalNode*> SignalVolume::nodes_in(const CellBox& box) const {
    std::vector<SignalNode*> found;
    for (const auto& [pos, brick] : bricks_in(box)) {
        for (const Cell cell : box.clipped(cells_of(pos))) {
            if (SignalNode* node = brick->nodes[index_in<Bricks>(cell)].get()) found.push_back(node);
        }
    }
    return found;
}

SignalGraph& signal_graph(World& world) {
    auto& graph = world.get<SignalGraph>();
    if (graph.blocks.empty()) graph.blocks = list_signal_blocks(world);
    return graph;
}

SignalLane& lane_of(SignalNode& node) {
    if (!node.lane) {
        node.lane = std::make_shared<SignalLane>();
        if (node.is_blind) node.lane->blind.push_back(&node);
        if (node.device) attach_device(node, node.device);
    }
    while (node.lane->joined) node.lane = std::shared_ptr(node.lane->joined);
    return *node.lane;
}

void join_lanes(SignalGraph& graph, SignalNode& a, SignalNode& b) {
    const u32 members_of_a = lane_of(a).members;
    const bool is_swapped = members_of_a < lane_of(b).members;
    const std::shared_ptr<SignalLane>& larger = is_swapped ? b.lane : a.lane;
    SignalLane& smaller = *(is_swapped ? a.lane : b.lane);
    if (larger.get() == &smaller) return;
    if (larger->stage != StepStage::done || smaller.stage != StepStage::done) {
        end_lane_step(graph, smaller);
        end_lane_step(graph, *larger);
    }
    larger->members += smaller.members;
    larger->stir = std::max(larger->stir, smaller.stir);
    for (const auto list : {&SignalLane::timed, &SignalLane::dirty, &SignalLane::blind}) {
        std::ranges::copy(std::exchange(smaller.*list, {}), std::back_inserter(*larger.*list));
    }
    if (!larger->pace) larger->pace = smaller.pace;
    if (smaller.pace) join_circuits(larger->pace, smaller.pace);
    if (smaller.is_active) activate_lane(graph, larger);
    smaller.joined = larger;
}

void stir_node(SignalGraph& graph, SignalNode& node, Stir why) {
    SignalLane& lane = lane_of(node);
    if (lane.stage != StepStage::done) {
        lane.late.emplace_back(&node, why);
        return;
    }
    lane.stir = std::max(lane.stir, why);
    node.is_worth_saving |= why != Stir::opened;
    if (!std::exchange(node.is_dirty, true)) lane.dirty.push_back(&node);
    activate_lane(graph, node.lane);
}

void end_lane_step(SignalGraph& graph, SignalLane& lane) {
    lane.stage = StepStage::done;
    lane.progress = 0;
    if (lane.late.empty()) return;
    for (const auto& [node, why] : std::exchange(lane.late, {})) stir_node(graph, *node, why);
}

void attach_device(SignalNode& node, std::shared_ptr<DeviceNode> device) {
    node.device = std::move(device);
    if (!node.device || !node.lane) return;
    PaceRef& pace = lane_of(node).pace;
    join_circuits(pace, node.device->pace);
    if (std::string& account = circuit_of(pace).account; account.empty()) account = node.device->setup.builder;
}

void regroup_lanes(SignalGraph& graph) {
    for (const std::shared_ptr<SignalLane>& lane : std::vector(graph.active)) end_lane_step(graph, *lane);
    std::vector<std::pair<SignalNode*, Stir>> all;
    for (const auto& [id, volume] : graph.volumes) {
        for (SignalNode* node : volume.nodes_in(world_limits.grown(Grid::limits.max.x))) {
            if (node->lane) all.emplace_back(node, lane_of(*node).stir);
        }
    }
    graph.active.clear();
    for (const auto& [node, stir] : all) node->lane = nullptr;
    for (const auto& [node, stir] : all) {
        for (const SignalLink& link : node->inputs) join_lanes(graph, *node, *link.node);
        if (!node->is_dirty && !node->is_timed) continue;
        SignalLane& lane = lane_of(*node);
        lane.stir = std::max(lane.stir, stir);
        if (node->is_dirty) lane.dirty.push_back(node);
        if (node->is_timed) lane.timed.push_back(node);
        activate_lane(graph, node->lane);
    }
}

SignalMemory memory_of(SignalNode& node) {
    return {node.volume, node.cell, node.heard, node.side, node.wait, node.heat, lane_of(node).stir};
}

void restore_memory(SignalGraph& graph, SignalNode& node, const SignalMemory& memory) {
    node.heard = std::min(memory.heard, full_power);
    node.side = std::min(memory.side, full_power);
    node.wait = memory.wait;
    node.heat = memory.heat;
    stir_node(graph, node, std::min(memory.stir, Stir::changed));
    node.is_worth_saving = true;
    if (node.wait + node.heat > 0 && !std::exchange(node.is_timed, true)) lane_of(node).timed.push_back(&node);
}

}  // namespace unmoor
