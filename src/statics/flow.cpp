#include "statics/flow.hpp"

#include <ranges>

namespace unmoor::statics {
namespace {

constexpr u32 downward_effort = 1;
constexpr u32 slanting_effort = 3;
constexpr u32 sideways_effort = 4;
constexpr u32 hanging_effort = 8;
/// Where weight must go both down and sideways, each layer takes most of its own across. Otherwise all of a wall would
/// come to rest on the lintel.
constexpr float sideways_preference = 3.0F;
constexpr float least_strength = 1e-9F;

/// kg, and kg·m about the middle of the cube that carries it.
struct Burden {
    float mass = 0.0F;
    glm::vec3 lever{0.0F};
};

/// As shares of what a bond of strength 1 bears.
struct Stress {
    float pressing = 0.0F;
    float worst = 0.0F;
};

/// `burden` is about the middle of the bond, which leads by `offset` to the cube that bears it.
Stress stress_of(const Burden& burden, glm::vec3 gravity, Int3 offset, glm::vec3 depths) {
    const BondRules& rules = bond_rules;
    const glm::vec3 along = glm::normalize(glm::vec3(offset));
    const glm::vec3 force = gravity * burden.mass;
    const float axial = glm::dot(force, along);
    const float shear = glm::length(force - along * axial);
    const glm::vec3 moment = glm::abs(glm::cross(burden.lever, gravity));
    const float stiffness = rules.bending * (axial > shear ? rules.pressed_bending : 1.0F);

    float bending = 0.0F;
    for (int axis = 0; axis < 3; ++axis) {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        const float depth = std::max(offset[u] == 0 ? depths[u] : 1.0F, offset[v] == 0 ? depths[v] : 1.0F);
        // Weight that stands over the section needs no bond to keep it from tipping.
        bending += std::max(0.0F, moment[axis] - std::max(axial, 0.0F) * depth / 2.0F) / (stiffness * depth);
    }
    const float pressing = axial / rules.pressed;
    return {pressing, std::max({pressing, -axial / rules.hanging, shear / rules.sideways, bending})};
}

}  // namespace

Flow::Flow(const Structure& structure, const Frame& frame)
    : structure_(structure),
      frame_(frame),
      down_(nearest_face(structure.gravity)),
      distances_(structure.cubes.size(), unreached),
      shares_(structure.cubes.size()) {
    find_ways();
    carry();
}

u32 Flow::effort(u32 from, u32 to) const {
    const Int3 offset = structure_.cubes[to].cell - structure_.cubes[from].cell;
    const int drop = is_positive(down_) ? offset[axis_of(down_)] : -offset[axis_of(down_)];
    if (drop <= 0) return drop == 0 ? sideways_effort : hanging_effort;
    return offset == offset_of(down_) ? downward_effort : slanting_effort;
}

void Flow::find_ways() {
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
        for (const u32 cube : bucket) {
            if (distances_[cube] != distance) continue;
            order_.push_back(cube);
            for (const Frame::Bond& bond : frame_.bonds_of(cube)) {
                if (bond.broken || distances_[bond.to] <= distance) continue;
                const u32 further = distance + effort(bond.to, cube);
                if (further >= distances_[bond.to]) continue;
                distances_[bond.to] = further;
                buckets[further % buckets.size()].push_back(bond.to);
                furthest = std::max(furthest, further);
            }
        }
        bucket.clear();
    }
}

void Flow::carry() {
    const std::vector<Cube>& cubes = structure_.cubes;
    std::vector<Burden> burdens(cubes.size());
    struct Way {
        u32 to;
        float strength;
        float weight;
    };
    std::vector<Way> ways;
    for (const u32 cube : std::views::reverse(order_)) {
        ways.clear();
        float all = 0.0F;
        for (const Frame::Bond& bond : frame_.bonds_of(cube)) {
            if (!rests_on(cube, bond)) continue;
            const float strength = std::max(least_strength, std::min(cubes[cube].strength, cubes[bond.to].strength));
            const bool sideways = effort(cube, bond.to) == sideways_effort;
            all += ways.emplace_back(bond.to, strength, strength * (sideways ? sideways_preference : 1.0F)).weight;
        }
        const Burden own{burdens[cube].mass + cubes[cube].mass, burdens[cube].lever};
        Share& share = shares_[cube];
        if (!ways.empty()) share.bearer = std::ranges::max(ways, {}, &Way::weight).to;
        for (const Way& way : ways) {
            const Int3 offset = cubes[way.to].cell - cubes[cube].cell;
            const float mass = own.mass * (way.weight / all);
            const glm::vec3 lever = own.lever * (way.weight / all);
            burdens[way.to].mass += mass;
            burdens[way.to].lever += lever - glm::vec3(offset) * mass;

            glm::vec3 depths;
            for (int axis = 0; axis < 3; ++axis) {
                depths[axis] = static_cast<float>(std::min(frame_.depth(cube, axis), frame_.depth(way.to, axis)));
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
