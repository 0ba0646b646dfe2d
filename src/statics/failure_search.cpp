#include "statics/failure_search.hpp"

#include <ranges>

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

/// Whether two neighbours passed their loads straight away from each other, as they do at the middle of a span.
bool is_mid_span(const Structure& structure, std::span<const u32> bearers, u32 a, u32 b) {
    if (bearers.empty() || bearers[a] == no_cube || bearers[b] == no_cube) return false;
    const auto cell = [&](u32 cube) { return structure.cubes[cube].cell; };
    const Int3 across = cell(b) - cell(a);
    return cell(bearers[b]) - cell(b) == across && cell(a) - cell(bearers[a]) == across;
}

/// Groups the falling cubes into pieces that are connected by unbroken bonds. A span that falls snaps at its middle.
/// Each piece grows outward from its first cube until it has `limit` cubes.
std::vector<std::vector<u32>> pieces_of(const Structure& structure, const BondGraph& graph,
                                        std::span<const u32> bearers, std::vector<bool> falling, size_t limit) {
    std::vector<std::vector<u32>> pieces;
    for (u32 first = 0; first < falling.size(); ++first) {
        if (!falling[first]) continue;
        falling[first] = false;
        std::vector<u32>& piece = pieces.emplace_back(1, first);
        for (size_t next = 0; next < piece.size(); ++next) {
            for (const BondGraph::Bond& bond : graph.bonds_of(piece[next])) {
                if (bond.broken || !falling[bond.to] || piece.size() >= limit) continue;
                if (is_mid_span(structure, bearers, piece[next], bond.to)) continue;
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

FailureSearch::FailureSearch(const Structure& structure)
    : structure_(structure),
      graph_(structure),
      held_at_first_(structure.cubes.size()),
      falling_(structure.cubes.size()) {}

bool FailureSearch::run_round() {
    const size_t count = structure_.cubes.size();
    if (flow_) flow_->redo();
    const LoadFlow& flow = flow_ ? *flow_ : flow_.emplace(structure_, graph_);
    if (++round_ == 1) {
        failure_.strains.resize(count);
        for (u32 cube = 0; cube < count; ++cube) {
            failure_.strains[cube] = flow[cube].strain;
            held_at_first_[cube] = flow.is_held(cube) || structure_.cubes[cube].was_held;
        }
    }
    for (u32 cube = 0; cube < count; ++cube) falling_[cube] = held_at_first_[cube] && !flow.is_held(cube);
    const std::vector<u32> links = weakest_links(flow, count);
    if (links.empty()) return true;
    for (u32 cube = 0; round_ == 1 && cube < count; ++cube) first_bearers_.push_back(flow[cube].bearer);
    for (const u32 cube : links) {
        const u32 crushed = flow[cube].crushed;
        const u32 giving = crushed == no_cube ? cube : crushed;
        if (crushed != no_cube) failure_.crushed.push_back(crushed);
        for (const BondGraph::Bond& bond : graph_.bonds_of(giving)) {
            if (crushed != no_cube || flow.rests_on(cube, bond)) graph_.break_bond(giving, bond.to);
        }
        falling_[cube] = true;
    }
    if (round_ < max_rounds) return false;
    for (const u32 cube : flow.order()) {
        if (flow[cube].bearer != no_cube && falling_[flow[cube].bearer]) falling_[cube] = true;
    }
    return true;
}

Failure FailureSearch::take_pieces(size_t limit) {
    std::ranges::sort(failure_.crushed);
    failure_.crushed.erase(std::ranges::unique(failure_.crushed).begin(), failure_.crushed.end());
    for (const u32 cube : failure_.crushed) falling_[cube] = false;
    failure_.pieces = pieces_of(structure_, graph_, first_bearers_, std::move(falling_), limit);
    return std::move(failure_);
}

Failure FailureSearch::take_pieces_and_cracks() {
    Failure failure = take_pieces(Structure::max_cubes);
    if (!failure.pieces.empty()) failure.cracks = cracks_around(structure_, graph_, failure.pieces);
    return failure;
}

}  // namespace unmoor::statics
