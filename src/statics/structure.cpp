#include "statics/structure.hpp"

#include "statics/failure_search.hpp"

namespace unmoor::statics {

std::vector<float> strains_in(const Structure& structure) {
    const BondGraph graph(structure);
    const LoadFlow flow(structure, graph);
    std::vector<float> strains(structure.cubes.size());
    for (const u32 cube : flow.order()) strains[cube] = flow[cube].strain;
    return strains;
}

Failure failure_of(const Structure& structure) {
    FailureSearch search(structure);
    while (!search.run_round()) {
    }
    return search.take_pieces_and_cracks();
}

}  // namespace unmoor::statics
