#include "systems/structure/strains.hpp"

#include <unordered_map>

namespace unmoor {
namespace {

/// Blocks creak from this strain on, and at most so many of a build.
constexpr float creaking_strain = 0.9F;
constexpr size_t max_creaking_blocks = 24;

}  // namespace

void add_point_loads(statics::Structure& structure, std::span<const PointLoad> loads, double share) {
    if (loads.empty()) return;
    std::unordered_map<Cell, double, GridPointHash> masses;
    for (const PointLoad& load : loads) masses[load.cell] += load.mass * share;
    for (statics::Cube& cube : structure.cubes) {
        if (const auto found = masses.find(cube.cell); found != masses.end()) {
            cube.mass += static_cast<float>(found->second);
        }
    }
}

void note_strains(const statics::Structure& structure, const statics::Failure& failure, bool lists_all,
                  Verdict& verdict) {
    std::vector<StrainedBlock>& creaking = verdict.creaking;
    for (size_t cube = 0; cube < failure.strains.size(); ++cube) {
        const StrainedBlock block{structure.cubes[cube].cell, failure.strains[cube]};
        if (block.strain > creaking_strain) creaking.push_back(block);
        if (lists_all) verdict.strains.push_back(block);
    }
    const size_t kept = std::min(creaking.size(), max_creaking_blocks);
    std::ranges::partial_sort(creaking, creaking.begin() + static_cast<i64>(kept), {},
                              [](const StrainedBlock& block) { return std::pair(-block.strain, block.cell); });
    creaking.resize(kept);
    for (const u32 cube : failure.crushed) verdict.crushed.push_back(structure.cubes[cube].cell);
    for (const statics::Hinge& hinge : failure.hinges) {
        verdict.hinges.push_back(
            {structure.cubes[hinge.cube].cell, structure.cubes[hinge.holder].cell, GridPos(hinge.point), hinge.axis});
    }
}

}  // namespace unmoor
