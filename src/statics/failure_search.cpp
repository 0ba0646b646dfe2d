#include "statics/failure_search.hpp"

#include <ranges>

#include "statics/pieces.hpp"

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
    const std::vector<u32> snapped = snap_spans(structure_, graph_, first_bearers_, falling_);
    const size_t pressed = failure_.crushed.size();
    failure_.crushed.insert(failure_.crushed.end(), snapped.begin(), snapped.end());
    failure_.pieces = pieces_of(graph_, std::move(falling_), limit);
    if (flow_ && !structure_.breaks_clean && !failure_.pieces.empty()) {
        tear_off_remnants(structure_, graph_, *flow_, limit, failure_);
        find_hinges(structure_, graph_, failure_);
    }
    failure_.crushed.resize(pressed);
    if (!snapped.empty()) settle_snapped(structure_, graph_, snapped, limit, failure_);
    return std::move(failure_);
}

Failure FailureSearch::take_pieces_and_cracks() {
    Failure failure = take_pieces(Structure::max_cubes);
    if (!failure.pieces.empty()) failure.cracks = cracks_around(structure_, graph_, failure.pieces);
    return failure;
}

}  // namespace unmoor::statics
