#include "statics/load_flow.hpp"

#include <ranges>

namespace unmoor::statics {
namespace {

/// Where weight must go both down and sideways, each layer takes nearly all its own across. Otherwise all of a wall
/// would come to rest on the lintel.
constexpr float sideways_preference = 100.0F;
constexpr float least_strength = 1e-9F;
/// A slanting bond is pressed just as hard as it is sheared. The margin keeps rounding from choosing between the two.
constexpr float pressed_margin = 1.01F;
constexpr size_t look_ahead = 16;

/// The stress on a bond, as fractions of what a bond of strength 1 bears.
struct Stress {
    float pressing = 0.0F;
    float worst = 0.0F;
};

/// `burden` is about the middle of the bond, which leads by `offset` to the cube that bears it.
Stress stress_of(const Burden& burden, glm::vec3 gravity, Int3 offset, glm::vec3 depths) {
    const BondRules& rules = bond_rules;
    const glm::vec3 along(offset);
    const float span = glm::dot(along, along);
    const glm::vec3 force = gravity * burden.mass;
    const float axial = glm::dot(force, along) * (span == 1.0F ? 1.0F : 1.0F / std::sqrt(span));
    const float shear = std::sqrt(std::max(0.0F, glm::dot(force, force) - axial * axial));

    // About each axis, the section is as deep as it is along the others that the bond does not run along.
    const glm::vec3 across(offset.x == 0 ? depths.x : 1.0F, offset.y == 0 ? depths.y : 1.0F,
                           offset.z == 0 ? depths.z : 1.0F);
    const glm::vec3 depth = glm::max(glm::vec3(across.y, across.z, across.x), glm::vec3(across.z, across.x, across.y));
    // Weight that stands over the section needs no bond to keep it from tipping.
    const glm::vec3 moment =
        glm::max(glm::abs(glm::cross(burden.lever, gravity)) / depth - std::max(axial, 0.0F) / 2.0F, 0.0F);
    const bool pressed = axial > shear * pressed_margin;
    const float bending = (moment.x + moment.y + moment.z) *
                          (pressed ? 1.0F / (rules.bending * rules.pressed_bending) : 1.0F / rules.bending);
    const float pressing = axial * (1.0F / rules.pressed);
    return {pressing, std::max(std::max(pressing, axial * (-1.0F / rules.hanging)),
                               std::max(shear * (1.0F / rules.sideways), bending))};
}

}  // namespace

LoadFlow::LoadFlow(const Structure& structure, const BondGraph& graph) : structure_(structure), graph_(graph) {
    redo();
}

void LoadFlow::redo() {
    distances_.assign(structure_.cubes.size(), unreached);
    shares_.assign(structure_.cubes.size(), {});
    burdens_.assign(structure_.cubes.size(), {});
    order_.clear();
    find_ways();
    gather_order();
    carry();
}

void LoadFlow::find_ways() {
    // Efforts are small whole numbers, so a ring of buckets serves for a priority queue.
    std::array<std::vector<u32>, hanging_effort + 1> buckets;
    for (u32 cube = 0; cube < structure_.cubes.size(); ++cube) {
        if (!structure_.cubes[cube].supported) continue;
        distances_[cube] = 0;
        buckets[0].push_back(cube);
    }
    order_.reserve(distances_.size());
    for (u32 distance = 0, furthest = 0; distance <= furthest; ++distance) {
        std::vector<u32>& bucket = buckets[distance % buckets.size()];
        for (size_t index = 0; index < bucket.size(); ++index) {
            if (index + look_ahead < bucket.size()) {
                __builtin_prefetch(graph_.bonds_of(bucket[index + look_ahead]).data());
            }
            const u32 cube = bucket[index];
            if (distances_[cube] != distance) continue;
            for (const BondGraph::Bond& bond : graph_.bonds_of(cube)) {
                if (bond.broken || distances_[bond.to] <= distance) continue;
                const u32 further = distance + bond.effort_back;
                if (further >= distances_[bond.to]) continue;
                distances_[bond.to] = further;
                buckets[further % buckets.size()].push_back(bond.to);
                furthest = std::max(furthest, further);
            }
        }
        bucket.clear();
    }
}

void LoadFlow::gather_order() {
    // Ordering by distance would sweep the whole structure again and again. Following the list of cubes instead, with
    // each cube after those that bear it, stays in one neighbourhood at a time.
    std::vector<bool> listed(distances_.size());
    std::vector<u32> waiting;
    for (u32 first = 0; first < distances_.size(); ++first) {
        if (listed[first] || !is_held(first)) continue;
        for (waiting.push_back(first); !waiting.empty();) {
            const u32 cube = waiting.back();
            const size_t before = waiting.size();
            for (const BondGraph::Bond& bond :
                 listed[cube] ? std::span<const BondGraph::Bond>() : graph_.bonds_of(cube)) {
                if (!listed[bond.to] && rests_on(cube, bond)) waiting.push_back(u32{bond.to});
            }
            if (waiting.size() > before) continue;
            waiting.pop_back();
            if (!listed[cube]) order_.push_back(cube);
            listed[cube] = true;
        }
    }
}

void LoadFlow::carry() {
    const std::vector<Cube>& cubes = structure_.cubes;
    struct Way {
        u32 to;
        float strength;
        float weight;
    };
    std::vector<Way> ways;
    for (const u32 cube : std::views::reverse(order_)) {
        ways.clear();
        float all = 0.0F;
        for (const BondGraph::Bond& bond : graph_.bonds_of(cube)) {
            if (!rests_on(cube, bond)) continue;
            const float strength = std::max(least_strength, std::min(cubes[cube].strength, cubes[bond.to].strength));
            const bool sideways = bond.effort == sideways_effort;
            all += ways.emplace_back(u32{bond.to}, strength, strength * (sideways ? sideways_preference : 1.0F)).weight;
        }
        const Burden own{burdens_[cube].mass + cubes[cube].mass, burdens_[cube].lever};
        Share& share = shares_[cube];
        if (!ways.empty()) share.bearer = std::ranges::max(ways, {}, &Way::weight).to;
        for (const Way& way : ways) {
            const Int3 offset = cubes[way.to].cell - cubes[cube].cell;
            const float part = way.weight / all;
            const float mass = own.mass * part;
            const glm::vec3 lever = own.lever * part;
            burdens_[way.to].mass += mass;
            burdens_[way.to].lever += lever - glm::vec3(offset) * mass;

            glm::vec3 depths;
            for (int axis = 0; axis < 3; ++axis) {
                depths[axis] = static_cast<float>(std::min(graph_.depth(cube, axis), graph_.depth(way.to, axis)));
            }
            const Stress stress =
                stress_of({mass, lever - glm::vec3(offset) * (mass / 2.0F)}, structure_.gravity, offset, depths);
            const float strain = stress.worst / (way.strength * cubes[cube].brace);
            if (strain <= share.strain) continue;
            share.strain = strain;
            const u32 weaker = cubes[way.to].strength < cubes[cube].strength ? way.to : cube;
            share.crushed = stress.pressing == stress.worst ? weaker : no_cube;
        }
    }
}

}  // namespace unmoor::statics
