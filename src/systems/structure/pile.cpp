#include "systems/structure/pile.hpp"

#include <map>
#include <numeric>

#include "systems/structure/footings.hpp"

namespace unmoor {
namespace {

constexpr PartKind lifting_part{"balloon"};

/// Calls `visit(place)` for each block of a body that rests on one of those volumes, until it returns false.
template <class Visit>
void for_each_resting_place(const PileBody& body, std::span<const NamedVolume> others, Visit visit) {
    const Grid& grid = body.grid;
    const auto is_own = [&](Cell cell) { return grid.block(cell) != StateId::air && !grid.gives_way(cell); };
    Footings footings(grid, others, body.rolls);
    bool goes_on = true;
    for (size_t slot = 0; slot < grid.brick_count() && goes_on; ++slot) {
        const Brick& brick = grid.brick(slot);
        if (!footings.begin(brick.pos)) continue;
        (body.rolls ? brick.live : brick.solid()).for_each([&](int spot) {
            if (!goes_on) return;
            const BlockState& block = grid.content()[brick.block(spot)];
            if (const auto place = footings.place_under(cell_at(brick.pos, spot), block, is_own)) {
                goes_on = visit(*place);
            }
        });
    }
}

/// The kg that a grid's balloons lift.
double lift_of_balloons(const Grid& grid) {
    const auto lifts = [](const BlockState& block) { return block.type->vehicle_part == lifting_part; };
    double lift = 0.0;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        if (!may_hold(grid.content(), brick.states, lifts)) continue;
        brick.live.for_each([&](int spot) {
            if (const BlockState& block = grid.content()[brick.block(spot)]; lifts(block)) lift += block.type->strength;
        });
    }
    return lift;
}

glm::dvec2 seen_from_above(WorldPos point) {
    return {point.xyz.x, point.xyz.z};
}

/// The shares of a weight over `center` that equal springs at those places take. None of them pulls.
std::vector<double> spring_shares(std::span<const RestingPlace> places, glm::dvec2 center) {
    const auto count = static_cast<double>(places.size());
    glm::dvec2 middle(0.0);
    for (const RestingPlace& place : places) middle += seen_from_above(place.point) / count;
    // Places in one line would leave it without an inverse.
    glm::dmat2 spread(0.01);
    for (const RestingPlace& place : places) {
        const glm::dvec2 arm = seen_from_above(place.point) - middle;
        spread += glm::outerProduct(arm, arm);
    }
    const glm::dvec2 slope = glm::inverse(spread) * (center - middle);
    std::vector<double> shares;
    shares.reserve(places.size());
    for (const RestingPlace& place : places) {
        shares.push_back(std::max(0.0, 1.0 / count + glm::dot(slope, seen_from_above(place.point) - middle)));
    }
    const double all = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= all;
    return shares;
}

/// Passes the weights of a pile down to one build.
class PileFlow {
public:
    PileFlow(const LoadPile& pile, VolumeId build) : pile_(pile), build_(build) {}

    std::vector<PointLoad> run() {
        find_carried_bodies();
        if (std::ranges::all_of(nodes_, [&](const auto& entry) { return entry.first == build_; })) return {};
        for (auto& [id, node] : nodes_) {
            if (id != build_ || !pile_.joints.empty()) weigh(node);
        }
        hang_bodies();
        pass_weights_down();
        return std::move(loads_);
    }

private:
    struct Node {
        const PileBody* body = nullptr;
        /// Its weight with what it carries, and the first moment of that as seen from above.
        double weight = 0.0;
        glm::dvec2 moment{0.0};
        std::vector<RestingPlace> places;
        /// Its places are joints.
        bool hangs = false;
        /// The ropes that lift some of its weight while it rests, and how many kg each does.
        std::vector<std::pair<RestingPlace, double>> hoists;
        /// How many places and hoists of other bodies have yet to pass it their weight.
        size_t awaited = 0;
    };

    /// Finds the bodies that rest on the build or are joined to it, directly or through each other.
    void find_carried_bodies() {
        std::vector<NamedVolume> carriers;
        std::vector<WorldBounds> reaches;
        if (build_ == VolumeId::world) carriers.push_back({build_, pile_.ground.get()});
        const auto take = [&](const PileBody& body) {
            nodes_[body.id].body = &body;
            carriers.push_back({body.id, &body.grid});
        };
        reaches.reserve(pile_.bodies.size());
        for (const PileBody& body : pile_.bodies) {
            reaches.push_back(body.grid.world_bounds().grown(body.rolls ? Footings::wheel_reach : 0.2));
            if (body.id == build_) take(body);
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
        for (size_t next = 0; next < carriers.size(); ++next) {
            const NamedVolume carrier = carriers[next];
            const WorldBounds bounds = carrier.volume->pose().to_world(bounds_of(carrier.volume->bounds()));
            const std::vector<VolumeId> joined = joined_to(carrier.id);
            for (size_t index = 0; index < reaches.size(); ++index) {
                const PileBody& body = pile_.bodies[index];
                bool is_carried = std::ranges::binary_search(joined, body.id);
                if (body.is_fixed || !(is_carried || reaches[index].overlaps(bounds)) || nodes_.contains(body.id)) {
                    continue;
                }
                for_each_resting_place(body, {&carrier, 1}, [&](const RestingPlace& /*place*/) {
                    is_carried = true;
                    return false;
                });
                if (is_carried) take(body);
            }
        }
    }

    /// Sorted.
    std::vector<VolumeId> joined_to(VolumeId id) const {
        std::vector<VolumeId> others;
        for (const PileJoint& joint : pile_.joints) {
            if (joint.volumes[0] == id || joint.volumes[1] == id) {
                others.push_back(joint.volumes[joint.volumes[0] == id ? 1 : 0]);
            }
        }
        std::ranges::sort(others);
        return others;
    }

    void weigh(Node& node) const {
        const PileBody& body = *node.body;
        node.weight = body.weight - lift_of_balloons(body.grid);
        node.moment = seen_from_above(body.center) * node.weight;
        for_each_resting_place(body, pile_.volumes_around(body, body.grid.world_bounds()),
                               [&](const RestingPlace& place) {
                                   node.places.push_back(place);
                                   return true;
                               });
    }

    /// Gives the bodies that rest on nothing their joints as places, in waves that spread from those that do.
    void hang_bodies() {
        const auto is_borne = [&](VolumeId id) {
            const auto node = nodes_.find(id);
            return node == nodes_.end() || !node->second.places.empty() || node->second.body->is_fixed ||
                   node->second.weight <= 0.0;
        };
        const auto other_end = [](const PileJoint& joint, size_t side) {
            return RestingPlace{joint.volumes[1 - side], joint.cells[1 - side], joint.points[side]};
        };
        for (const PileJoint& joint : pile_.joints) {
            const size_t lower = joint.points[0].xyz.y < joint.points[1].xyz.y ? 0 : 1;
            const auto node = nodes_.find(joint.volumes[lower]);
            if (joint.lift > 0.0 && node != nodes_.end() && !node->second.places.empty()) {
                node->second.hoists.emplace_back(other_end(joint, lower), joint.lift);
            }
        }
        for (bool spreads = true; spreads;) {
            std::vector<std::pair<VolumeId, RestingPlace>> wave;
            for (const PileJoint& joint : pile_.joints) {
                for (size_t side = 0; side < 2; ++side) {
                    if (joint.can_hold(side) && !is_borne(joint.volumes[side]) && is_borne(joint.volumes[1 - side])) {
                        wave.emplace_back(joint.volumes[side], other_end(joint, side));
                    }
                }
            }
            for (const auto& [id, place] : wave) {
                nodes_.at(id).hangs = true;
                nodes_.at(id).places.push_back(place);
            }
            spreads = !wave.empty();
        }
    }

    /// Takes each body after all that it carries. Of bodies that lean on each other, the highest goes first.
    void pass_weights_down() {
        nodes_.erase(build_);
        const auto await = [&](const RestingPlace& place) {
            if (const auto under = nodes_.find(place.volume); under != nodes_.end()) ++under->second.awaited;
        };
        for (const auto& [id, node] : nodes_) {
            std::ranges::for_each(node.places, await);
            for (const auto& [place, lift] : node.hoists) await(place);
        }
        while (!nodes_.empty()) {
            const auto next = std::ranges::min_element(nodes_, {}, [](const auto& entry) {
                return std::pair(entry.second.awaited > 0, -entry.second.body->center.xyz.y);
            });
            const Node node = std::move(next->second);
            nodes_.erase(next);
            double left = std::max(node.weight, 0.0);
            for (const auto& [place, lift] : node.hoists) {
                pass(place, std::min(lift, left), true);
                left -= std::min(lift, left);
            }
            if (node.places.empty()) continue;
            const std::vector<double> shares =
                spring_shares(node.places, left > 0.0 ? node.moment / node.weight : seen_from_above(node.body->center));
            for (size_t index = 0; index < shares.size(); ++index) {
                pass(node.places[index], left * shares[index], node.hangs);
            }
        }
    }

    void pass(const RestingPlace& place, double mass, bool hangs) {
        if (place.volume == build_ && mass > 0.0) loads_.push_back({place.cell, mass, hangs});
        const auto under = nodes_.find(place.volume);
        if (under == nodes_.end()) return;
        under->second.weight += mass;
        under->second.moment += seen_from_above(place.point) * mass;
        --under->second.awaited;
    }

    const LoadPile& pile_;
    VolumeId build_;
    std::map<VolumeId, Node> nodes_;
    std::vector<PointLoad> loads_;
};

double mass_of_pool(const Grid& grid, const Pool& pool) {
    return pool && !pool.awash ? pool.volume * grid.content()[pool.fluid].density : 0.0;
}

}  // namespace

std::vector<NamedVolume> LoadPile::volumes_around(const PileBody& body, const WorldBounds& bounds) const {
    const WorldBounds reach = bounds.grown(body.rolls ? Footings::wheel_reach : 0.5);
    std::vector<NamedVolume> volumes{{VolumeId::world, ground.get()}};
    for (const PileBody& other : bodies) {
        if (other.id != body.id && other.grid.world_bounds().overlaps(reach)) {
            volumes.push_back({other.id, &other.grid});
        }
    }
    return volumes;
}

std::vector<PointLoad> loads_on(const LoadPile& pile, VolumeId build) {
    return PileFlow(pile, build).run();
}

std::vector<PointLoad> pool_loads_on(const Grid& grid) {
    const Hold& hold = grid.hold;
    if (!hold.shape || pooled_mass_of(grid) == 0.0) return {};
    const Int3 up = offset_of(grid.up());
    // The depth of fluid over each block of a floor, and the sum of those for each compartment.
    std::vector<PointLoad> loads;
    std::vector<u32> compartments;
    std::vector<double> sums(hold.pools.size());
    for (const Room& room : hold.shape->rooms) {
        const Pool& pool = hold.pools[room.compartment];
        if (mass_of_pool(grid, pool) == 0.0) continue;
        room.cells.for_each([&](int spot) {
            const Cell lowest = cell_at(room.pos, spot);
            if (grid.block(lowest - up) == StateId::air || grid.pool_at(lowest - up) == &pool) return;
            double depth = 0.0;
            for (Cell cell = lowest; grid.pool_at(cell) == &pool; cell = cell + up) {
                depth += std::clamp((grid.pose().rotation * (pool.surface - center_of(cell))).y + 0.5, 0.0, 1.0);
            }
            if (depth == 0.0) return;
            loads.push_back({lowest - up, depth});
            compartments.push_back(room.compartment);
            sums[room.compartment] += depth;
        });
    }
    for (size_t index = 0; index < loads.size(); ++index) {
        loads[index].mass *= mass_of_pool(grid, hold.pools[compartments[index]]) / sums[compartments[index]];
    }
    return loads;
}

double pooled_mass_of(const Grid& grid) {
    double mass = 0.0;
    for (const Pool& pool : grid.hold.pools) mass += mass_of_pool(grid, pool);
    return mass;
}

}  // namespace unmoor
