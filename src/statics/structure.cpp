#include "statics/structure.hpp"

#include <ranges>

#include "statics/load_flow.hpp"

namespace unmoor::statics {
namespace {

/// After this many rounds of finding other paths, what is still overloaded falls with all that it bears.
constexpr int max_rounds = 4;

/// Returns the overloaded cubes whose strain is greater than any on their path down, and no less than any that they
/// bear.
std::vector<u32> weakest_links(const LoadFlow& flow, size_t count) {
    std::vector<float> above(count);
    for (const u32 cube : std::views::reverse(flow.order())) {
        const LoadFlow::Share& share = flow[cube];
        if (share.bearer != no_cube) above[share.bearer] = std::max({above[share.bearer], above[cube], share.strain});
    }
    std::vector<float> below(count);
    std::vector<u32> links;
    for (const u32 cube : flow.order()) {
        const LoadFlow::Share& share = flow[cube];
        if (share.bearer == no_cube) continue;
        below[cube] = std::max(below[share.bearer], flow[share.bearer].strain);
        if (share.strain > std::max(1.0F, below[cube]) && share.strain >= above[cube]) links.push_back(cube);
    }
    return links;
}

/// Groups the falling cubes into pieces that are connected by unbroken bonds.
std::vector<std::vector<u32>> pieces_of(const BondGraph& graph, std::vector<bool> falling) {
    std::vector<std::vector<u32>> pieces;
    for (u32 first = 0; first < falling.size(); ++first) {
        if (!falling[first]) continue;
        falling[first] = false;
        std::vector<u32>& piece = pieces.emplace_back(1, first);
        for (size_t next = 0; next < piece.size(); ++next) {
            for (const BondGraph::Bond& bond : graph.bonds_of(piece[next])) {
                if (bond.broken || !falling[bond.to]) continue;
                falling[bond.to] = false;
                piece.push_back(u32{bond.to});
            }
        }
    }
    return pieces;
}

std::vector<std::pair<u32, u32>> cracks_around(const Structure& structure, BondGraph& graph,
                                               const std::vector<std::vector<u32>>& pieces) {
    const auto staying = static_cast<u32>(pieces.size());
    std::vector<u32> piece_of(structure.cubes.size(), staying);
    for (u32 piece = 0; piece < staying; ++piece) {
        for (const u32 cube : pieces[piece]) piece_of[cube] = piece;
    }
    std::vector<std::pair<u32, u32>> cracks;
    for (u32 cube = 0; cube < piece_of.size(); ++cube) {
        if (piece_of[cube] == staying) continue;
        graph.for_each_neighbour(cube, structure.cubes[cube].cell, [&](u32 other) {
            if (piece_of[other] > piece_of[cube]) cracks.emplace_back(cube, other);
        });
    }
    return cracks;
}

}  // namespace

std::vector<float> strains_in(const Structure& structure) {
    const BondGraph graph(structure);
    const LoadFlow flow(structure, graph);
    std::vector<float> strains(structure.cubes.size());
    for (const u32 cube : flow.order()) strains[cube] = flow[cube].strain;
    return strains;
}

Failure failure_of(const Structure& structure) {
    const size_t count = structure.cubes.size();
    BondGraph graph(structure);
    Failure failure;
    std::vector<bool> held_at_first(count);
    std::vector<bool> falling(count);
    LoadFlow flow(structure, graph);
    for (int round = 1;; ++round, flow.redo()) {
        const std::vector<u32> links = weakest_links(flow, count);
        if (round == 1 && links.empty()) return {};
        for (u32 cube = 0; cube < count; ++cube) {
            if (round == 1) held_at_first[cube] = flow.is_held(cube);
            falling[cube] = held_at_first[cube] && !flow.is_held(cube);
        }
        for (const u32 cube : links) {
            const u32 crushed = flow[cube].crushed;
            const u32 giving = crushed == no_cube ? cube : crushed;
            if (crushed != no_cube) failure.crushed.push_back(crushed);
            for (const BondGraph::Bond& bond : graph.bonds_of(giving)) {
                if (crushed != no_cube || flow.rests_on(cube, bond)) graph.break_bond(giving, bond.to);
            }
            falling[cube] = true;
        }
        if (!links.empty() && round < max_rounds) continue;
        for (const u32 cube : flow.order()) {
            if (flow[cube].bearer != no_cube && falling[flow[cube].bearer]) falling[cube] = true;
        }
        break;
    }
    std::ranges::sort(failure.crushed);
    failure.crushed.erase(std::ranges::unique(failure.crushed).begin(), failure.crushed.end());
    for (const u32 cube : failure.crushed) falling[cube] = false;
    failure.pieces = pieces_of(graph, std::move(falling));
    failure.cracks = cracks_around(structure, graph, failure.pieces);
    return failure;
}

}  // namespace unmoor::statics
