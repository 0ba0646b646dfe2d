#include "statics/pieces.hpp"

#include <numeric>

namespace unmoor::statics {
namespace {

/// What `owners_of` gives for a cube that is in no piece.
constexpr u32 stays = ~0U;
constexpr u32 is_crushed = stays - 1;
/// A remnant goes with a piece whose bonds with it are this many times as strong as those that hold it back. At 1, a
/// falling roof would take the top row of its walls along.
constexpr double tearing_ratio = 2.0;
/// A hinge lies at least this far (m) to the side of the piece's centre of mass, and its edge is no more ragged.
constexpr double least_hinge_arm = 1.0;
constexpr double hinge_raggedness = 1.5;

/// The index of each cube's piece.
std::vector<u32> owners_of(const Structure& structure, const std::vector<std::vector<u32>>& pieces,
                           std::span<const u32> crushed = {}) {
    std::vector<u32> owners(structure.cubes.size(), stays);
    for (const u32 cube : crushed) owners[cube] = is_crushed;
    for (u32 piece = 0; piece < pieces.size(); ++piece) {
        for (const u32 cube : pieces[piece]) owners[cube] = piece;
    }
    return owners;
}

Vec3 middle_of(const Structure& structure, u32 cube) {
    return center_of(structure.cubes[cube].cell).xyz;
}

Vec3 upward_in(const Structure& structure) {
    return -structure.gravity / std::max(glm::length(structure.gravity), 1e-9);
}

/// Whether two neighbours passed their loads straight away from each other, as they do at the middle of a span.
bool is_mid_span(const Structure& structure, std::span<const u32> bearers, u32 a, u32 b) {
    if (bearers[a] == no_cube || bearers[b] == no_cube) return false;
    const auto cell = [&](u32 cube) { return structure.cubes[cube].cell; };
    const Int3 across = cell(b) - cell(a);
    return cell(bearers[b]) - cell(b) == across && cell(a) - cell(bearers[a]) == across;
}

/// Connected cubes that stay, from the level of a piece's underside upward, with what hangs from them.
struct Remnant {
    std::vector<u32> cubes;
    /// The summed strength of its bonds with the piece, and with all else that stays.
    double pulled = 0.0;
    double held = 0.0;
    bool has_support = false;
};

class RemnantSearch {
public:
    RemnantSearch(const Structure& structure, const BondGraph& graph, const LoadFlow& flow, const Failure& failure)
        : structure_(structure),
          graph_(graph),
          flow_(flow),
          up_(upward_in(structure)),
          owners_(owners_of(structure, failure.pieces, failure.crushed)),
          visits_(structure.cubes.size(), 0) {}

    /// Those that the piece tears off. No cube is visited for two pieces, which keeps the whole search linear.
    std::vector<std::vector<u32>> torn_by(u32 piece, std::span<const u32> cubes) {
        double floor = height_of(cubes.front());
        for (const u32 cube : cubes) floor = std::min(floor, height_of(cube));
        floor -= 0.5;
        std::vector<std::vector<u32>> torn;
        for (const u32 cube : cubes) {
            for (const BondGraph::Bond& bond : graph_.bonds_of(cube)) {
                if (owners_[bond.to] != stays || visits_[bond.to] != 0 || height_of(bond.to) < floor) continue;
                Remnant remnant = grow(bond.to, piece, floor);
                if (remnant.has_support || remnant.cubes.size() > cubes.size() ||
                    remnant.pulled <= tearing_ratio * remnant.held) {
                    continue;
                }
                for (const u32 each : remnant.cubes) owners_[each] = piece;
                torn.push_back(std::move(remnant.cubes));
            }
        }
        return torn;
    }

private:
    double height_of(u32 cube) const { return glm::dot(middle_of(structure_, cube), up_); }

    Remnant grow(u32 first, u32 piece, double floor) {
        Remnant remnant{{first}};
        visits_[first] = ++visit_;
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
        for (size_t next = 0; next < remnant.cubes.size(); ++next) {
            const u32 cube = remnant.cubes[next];
            remnant.has_support |= structure_.cubes[cube].supported;
            for (const BondGraph::Bond& bond : graph_.bonds_of(cube)) {
                const u32 other = bond.to;
                const double strength = std::min(structure_.cubes[cube].strength, structure_.cubes[other].strength);
                if (owners_[other] == piece) remnant.pulled += strength;
                if (owners_[other] != stays || visits_[other] == visit_) continue;
                if (visits_[other] != 0 || (height_of(other) < floor && flow_[other].bearer != cube)) {
                    remnant.held += strength;
                } else {
                    visits_[other] = visit_;
                    remnant.cubes.push_back(other);
                }
            }
        }
        return remnant;
    }

    const Structure& structure_;
    const BondGraph& graph_;
    const LoadFlow& flow_;
    Vec3 up_;
    std::vector<u32> owners_;
    /// For each cube, the number of the remnant that it was found in, or 0.
    std::vector<u32> visits_;
    u32 visit_ = 0;
};

std::optional<Hinge> hinge_of(const Structure& structure, const BondGraph& graph, std::span<const u32> owners,
                              std::span<const u32> piece) {
    const Vec3 up = upward_in(structure);
    std::vector<Hinge> breaks;
    Vec3 center(0.0);
    Vec3 middle(0.0);
    for (const u32 cube : piece) {
        center += middle_of(structure, cube) / static_cast<double>(piece.size());
        for (const BondGraph::Bond& bond : graph.bonds_of(cube)) {
            if (owners[bond.to] != stays) continue;
            const Vec3 across = middle_of(structure, bond.to) - middle_of(structure, cube);
            if (glm::dot(across, up) < -0.9 * glm::length(across)) return std::nullopt;
            breaks.push_back({cube, bond.to, middle_of(structure, cube) + across / 2.0});
            middle += breaks.back().point;
        }
    }
    if (breaks.empty()) return std::nullopt;
    middle /= static_cast<double>(breaks.size());
    const Vec3 arm = (center - middle) - up * glm::dot(center - middle, up);
    if (glm::length(arm) < least_hinge_arm) return std::nullopt;
    const Vec3 outward = glm::normalize(arm);
    double lowest = 0.0;
    for (const Hinge& each : breaks) {
        if (std::abs(glm::dot(each.point - middle, outward)) > hinge_raggedness) return std::nullopt;
        lowest = std::min(lowest, glm::dot(each.point - middle, up));
    }
    const Vec3 point = middle + up * (lowest - 0.5);
    Hinge hinge = std::ranges::min(breaks, {}, [&](const Hinge& each) { return glm::length(each.point - point); });
    hinge.point = point;
    // The edge lies across the way in which the bonds broke, wherever along it the piece's weight is.
    Vec3 across(0.0);
    for (const Hinge& each : breaks) across += middle_of(structure, each.cube) - middle_of(structure, each.holder);
    across -= up * glm::dot(across, up);
    hinge.axis = glm::normalize(glm::cross(up, glm::dot(across, outward) > 0.5 ? across : outward));
    return hinge;
}

}  // namespace

std::vector<u32> snap_spans(const Structure& structure, const BondGraph& graph, std::span<const u32> bearers,
                            std::vector<bool>& falling) {
    std::vector<u32> snapped;
    for (u32 cube = 0; cube < bearers.size(); ++cube) {
        if (!falling[cube]) continue;
        for (const BondGraph::Bond& bond : graph.bonds_of(cube)) {
            if (bond.to < cube || !falling[bond.to] || !is_mid_span(structure, bearers, cube, bond.to)) continue;
            const Cell cell = structure.cubes[cube].cell;
            snapped.push_back((cell.x + cell.y + cell.z) % 3 == 0 ? cube : bond.to);
        }
    }
    std::ranges::sort(snapped);
    snapped.erase(std::ranges::unique(snapped).begin(), snapped.end());
    for (const u32 cube : snapped) falling[cube] = false;
    return snapped;
}

void settle_snapped(const Structure& structure, const BondGraph& graph, std::span<const u32> snapped, size_t limit,
                    Failure& failure) {
    std::vector<u32> owners = owners_of(structure, failure.pieces);
    std::vector<bool> swings(failure.pieces.size());
    for (const Hinge& hinge : failure.hinges) swings[owners[hinge.cube]] = true;
    for (const u32 cube : snapped) {
        u32 home = stays;
        bool is_in_the_way = false;
        for (const BondGraph::Bond& bond : graph.bonds_of(cube)) {
            const u32 piece = owners[bond.to];
            if (piece == stays) continue;
            is_in_the_way |= swings[piece];
            if (failure.pieces[piece].size() < limit) home = piece;
        }
        if (is_in_the_way || home == stays) {
            failure.crushed.push_back(cube);
        } else {
            owners[cube] = home;
            failure.pieces[home].push_back(cube);
        }
    }
}

std::vector<std::vector<u32>> pieces_of(const BondGraph& graph, std::vector<bool> falling, size_t limit) {
    std::vector<std::vector<u32>> pieces;
    for (u32 first = 0; first < falling.size(); ++first) {
        if (!falling[first]) continue;
        falling[first] = false;
        std::vector<u32>& piece = pieces.emplace_back(1, first);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
        for (size_t next = 0; next < piece.size(); ++next) {
            for (const BondGraph::Bond& bond : graph.bonds_of(piece[next])) {
                if (bond.broken || !falling[bond.to] || piece.size() >= limit) continue;
                falling[bond.to] = false;
                piece.push_back(u32{bond.to});
            }
        }
    }
    return pieces;
}

void tear_off_remnants(const Structure& structure, const BondGraph& graph, const LoadFlow& flow, size_t limit,
                       Failure& failure) {
    RemnantSearch search(structure, graph, flow, failure);
    std::vector<u32> order(failure.pieces.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater(), [&](u32 piece) { return failure.pieces[piece].size(); });
    for (const u32 piece : order) {
        for (std::vector<u32>& remnant : search.torn_by(piece, failure.pieces[piece])) {
            if (failure.pieces[piece].size() + remnant.size() > limit) {
                failure.pieces.push_back(std::move(remnant));
            } else {
                failure.pieces[piece].insert(failure.pieces[piece].end(), remnant.begin(), remnant.end());
            }
        }
    }
}

void find_hinges(const Structure& structure, const BondGraph& graph, Failure& failure) {
    const std::vector<u32> owners = owners_of(structure, failure.pieces, failure.crushed);
    for (const std::vector<u32>& piece : failure.pieces) {
        if (const std::optional<Hinge> hinge = hinge_of(structure, graph, owners, piece)) {
            failure.hinges.push_back(*hinge);
        }
    }
}

std::vector<std::pair<u32, u32>> cracks_around(const Structure& structure, BondGraph& graph,
                                               const std::vector<std::vector<u32>>& pieces) {
    const std::vector<u32> owners = owners_of(structure, pieces);
    std::vector<std::pair<u32, u32>> cracks;
    for (u32 cube = 0; cube < owners.size(); ++cube) {
        if (owners[cube] == stays) continue;
        graph.for_each_neighbour(cube, structure.cubes[cube].cell, [&](u32 other) {
            if (owners[other] > owners[cube]) cracks.emplace_back(cube, other);
        });
    }
    return cracks;
}

}  // namespace unmoor::statics
