#pragma once

#include "terrain/nature.hpp"

namespace unmoor {

struct TreePart {
    enum class Role : u8 { log, leaf, hanger };
    static constexpr int root = -1;

    /// Counted from the tree's root.
    Cell cell;
    StateId state{};
    Role role = Role::log;
    /// The earlier part, beside it, that it grows from. For a leaf, that is its shortest way to a log.
    int parent = root;
};

/// Logs, then leaves, then what hangs on them. The logs join face to face.
std::vector<TreePart> shape_tree(const TreeKind& kind, u64 key);

}  // namespace unmoor
