#pragma once

#include "terrain/nature.hpp"

namespace unmoor {

struct TreePart {
    enum class Role : u8 { log, leaf, hanger };
    static constexpr int root = -1;

    /// Relative to the tree's root.
    Cell cell;
    StateId state{};
    Role role = Role::log;
    /// The index of the earlier, adjacent part that this one grows from. For a leaf, it is on the shortest way to a
    /// log.
    int parent = root;
};

/// Generates a tree: logs, then leaves, then what hangs on them. The logs join face to face.
std::vector<TreePart> shape_tree(const TreeKind& kind, u64 key);

}  // namespace unmoor
