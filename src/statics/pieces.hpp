#pragma once

#include "statics/load_flow.hpp"

// The shapes in which the cubes that have failed come off.
namespace unmoor::statics {

/// Takes a ragged row across the middle of each span out of `falling`, and returns those cubes. `bearers` has the
/// neighbour that took most of each cube's load before anything broke, or is empty.
std::vector<u32> snap_spans(const Structure& structure, const BondGraph& graph, std::span<const u32> bearers,
                            std::vector<bool>& falling);
/// Crushes those of them that lie beside a piece with a hinge, which needs the room to swing. Each of the others joins
/// a piece that has fewer than `limit` cubes.
void settle_snapped(const Structure& structure, const BondGraph& graph, std::span<const u32> snapped, size_t limit,
                    Failure& failure);

/// Groups the falling cubes into pieces that are connected by unbroken bonds. Each piece grows outward from its first
/// cube until it has `limit` cubes.
std::vector<std::vector<u32>> pieces_of(const BondGraph& graph, std::vector<bool> falling, size_t limit);

/// Has each piece take along what is held far more firmly by it than from below, such as the one wall of a tower that
/// still has ground under it. That joins the piece, unless the two have more than `limit` cubes.
void tear_off_remnants(const Structure& structure, const BondGraph& graph, const LoadFlow& flow, size_t limit,
                       Failure& failure);

/// Lists the hinges of the pieces that lie on nothing, and have broken off along one side only.
void find_hinges(const Structure& structure, const BondGraph& graph, Failure& failure);

/// The pairs of neighbours of which one is in a piece, and the other is not in that piece.
std::vector<std::pair<u32, u32>> cracks_around(const Structure& structure, BondGraph& graph,
                                               const std::vector<std::vector<u32>>& pieces);

}  // namespace unmoor::statics
