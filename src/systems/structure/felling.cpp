#include "systems/structure/felling.hpp"

#include <queue>
#include <unordered_map>
#include <unordered_set>
#include "systems/structure/state.hpp"

namespace unmoor {
namespace {

using CellSet = std::unordered_set<Cell, GridPointHash>;

/// Leaves grow within this many steps of their trunk.
constexpr int crown_reach = 6;
/// Logs are looked for this far to each side of a cut.
constexpr int grove_reach = 16;

bool is_log(const Volume& world, Cell cell) {
    return world.content()[world.block(cell)].type->has(behaviour::trunk);
}

bool is_grown_leaf(const Volume& world, Cell cell) {
    const StateId state = world.block(cell);
    return world.content()[state].type->has(behaviour::leaves) && !is_structural(world.content(), state);
}

bool is_root(const Volume& world, Cell log) {
    return !is_log(world, log - one_up) && is_structural(world.content(), world.block(log - one_up));
}

/// The logs that are joined to one, until there are over `limit`. With `downward`, by no step that goes up.
std::vector<Cell> logs_joined(const Volume& world, Cell start, bool downward, size_t limit) {
    std::vector<Cell> logs{start};
    CellSet seen{start};
    for (size_t next = 0; next < logs.size() && logs.size() <= limit; ++next) {
        const Cell from = logs[next];
        for (const Cell cell : CellBox{from - Int3(1), from + Int3(1, downward ? 0 : 1, 1)}) {
            const bool is_near = std::max(std::abs(cell.x - start.x), std::abs(cell.z - start.z)) <= grove_reach;
            if (is_near && is_log(world, cell) && seen.insert(cell).second) logs.push_back(cell);
        }
    }
    return logs;
}

/// Of a grove's logs, those that are more easily reached from `start` than from a root. Sap rises more easily than it
/// goes sideways or down, so each trunk keeps its own top.
std::vector<Cell> logs_fed_from(const Volume& world, Cell start, std::span<const Cell> grove) {
    // The effort, whether it is from the start, and the log. Efforts count from the height.
    using Step = std::tuple<int, bool, Cell>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
    steps.emplace(start.y, true, start);
    for (const Cell log : grove) {
        if (is_root(world, log)) steps.emplace(log.y, false, log);
    }
    CellSet left(grove.begin(), grove.end());
    std::vector<Cell> own;
    while (!steps.empty()) {
        const auto [effort, is_own, log] = steps.top();
        steps.pop();
        if (left.erase(log) == 0) continue;
        if (is_own) own.push_back(log);
        for (const Cell cell : CellBox::at(log).grown(1)) {
            if (left.contains(cell)) {
                steps.emplace(effort + (cell == log + one_up ? 1 : cell.y >= log.y ? 3 : 6), is_own, cell);
            }
        }
    }
    return own;
}

}  // namespace

std::vector<Cell> logs_above_cut(const Volume& world, Cell log, std::span<const BlockId> natural, size_t limit) {
    if (!is_log(world, log)) return {};
    const std::vector<Cell> below = logs_joined(world, log, true, limit);
    if (below.size() > limit || std::ranges::any_of(below, [&](Cell each) { return is_root(world, each); })) return {};
    const std::vector<Cell> grove = logs_joined(world, log, false, limit);
    if (grove.size() > limit) return {};
    std::vector<Cell> logs = logs_fed_from(world, log, grove);
    bool has_leaves = false;
    for (const Cell each : logs) {
        for (const Face face : all_faces) {
            const Cell cell = each + offset_of(face);
            const StateId state = world.block(cell);
            has_leaves |= is_grown_leaf(world, cell);
            if (is_structural(world.content(), state) && !is_log(world, cell) &&
                !std::ranges::binary_search(natural, world.content()[state].block)) {
                return {};
            }
        }
    }
    return has_leaves ? logs : std::vector<Cell>();
}

std::vector<Cell> crown_of(const Volume& world, std::span<const Cell> part) {
    const CellSet own(part.begin(), part.end());
    // Steps from the part's logs: first to its leaves, and as far again to the logs that could claim them.
    std::unordered_map<Cell, int, GridPointHash> from_own;
    std::vector<Cell> leaves;
    std::vector<Cell> rivals;
    std::vector<Cell> front;
    std::ranges::copy_if(part, std::back_inserter(front), [&](Cell cell) { return is_log(world, cell); });
    for (int steps = 1; steps <= 2 * crown_reach; ++steps) {
        for (const Cell from : std::exchange(front, {})) {
            for (const Face face : all_faces) {
                const Cell cell = from + offset_of(face);
                const bool is_leaf = is_grown_leaf(world, cell);
                if ((!is_leaf && (!is_log(world, cell) || steps == 1)) || own.contains(cell) ||
                    !from_own.emplace(cell, steps).second) {
                    continue;
                }
                (is_leaf ? front : rivals).push_back(cell);
                if (is_leaf && steps <= crown_reach) leaves.push_back(cell);
            }
        }
    }
    CellSet seen;
    for (int steps = 1; steps <= crown_reach; ++steps) {
        for (const Cell from : std::exchange(rivals, {})) {
            for (const Face face : all_faces) {
                const Cell cell = from + offset_of(face);
                const auto known = from_own.find(cell);
                if (known != from_own.end() && known->second >= steps && is_grown_leaf(world, cell) &&
                    seen.insert(cell).second) {
                    rivals.push_back(cell);
                }
            }
        }
    }
    std::erase_if(leaves, [&](Cell leaf) { return seen.contains(leaf); });
    return leaves;
}

}  // namespace unmoor
