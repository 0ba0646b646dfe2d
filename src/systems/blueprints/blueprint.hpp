#pragma once

#include <set>

#include "builds/build.hpp"
#include "content/content.hpp"
#include "model/build_turn.hpp"
#include "systems/blueprints/layer.hpp"
#include "voxel/connectivity.hpp"
#include "voxel/grid.hpp"
#include "world/registry.hpp"

// Build files in a world's own blocks. All of this may run on any thread.
namespace unmoor {

struct Blueprint {
    struct Part {
        std::shared_ptr<const Layer> cells;
        PartTraits traits;
    };

    /// All of it. Of a machine, these are its parts pressed into one grid.
    std::shared_ptr<const Layer> cells;
    /// As in `Build`.
    std::vector<Part> parts;
    std::vector<BuildJoint> joints;
    /// For each source name with no exact match, the block that takes its place.
    std::map<std::string, std::string> stand_ins;
    /// The source names of items that were left out.
    std::set<std::string> lost_items;
};

/// The registry says how many slots its blocks have.
Result<Blueprint> make_blueprint(const Build& build, const Content& content, const Registry& registry);
/// Logs the stand-ins that it chose.
Result<Blueprint> read_blueprint(const fs::path& file, const Content& content, const Registry& registry);

/// Its stand-ins and lost items in a sentence or two, with at most so many of each. Empty if it has none.
std::string describe_changes(const Blueprint& blueprint, size_t most);

Blueprint turned(const Blueprint& blueprint, BuildTurn turn, const Content& content);

/// The build's blocks, without its fluids, in a grid whose origin is its lowest corner.
inline Result<Grid> grid_of(const Blueprint& blueprint, const Content& content) {
    return grid_of(*blueprint.cells, content);
}

}  // namespace unmoor
