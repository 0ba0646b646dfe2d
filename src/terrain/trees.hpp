#pragma once

#include "base/random.hpp"
#include "terrain/generator.hpp"

namespace unmoor {

/// No leaf lies further from its trunk, along x or z.
constexpr int max_crown_radius = 3;

enum class Crown : u8 { round, cone };

struct TreeKind {
    StateId log{};
    StateId leaves{};
    Crown crown = Crown::round;
    int min_height = 5;
    int max_height = 7;
};

/// Appends the blocks of a tree whose lowest log is at `root`.
void grow_tree(const TreeKind& kind, Cell root, Random& random, std::vector<Feature>& logs,
               std::vector<Feature>& leaves);

}  // namespace unmoor
