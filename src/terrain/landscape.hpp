#pragma once

#include "terrain/generator.hpp"
#include "terrain/trees.hpp"

namespace unmoor {

/// The `terrain` generator: seas, shores, hills, forests and mountains.
class Landscape final : public Generator {
public:
    /// Every block that it places.
    static constexpr std::array blocks{
        "stone", "dirt",    "grass_block", "sand",      "gravel",       "snow_block", "short_grass",   "dandelion",
        "poppy", "oak_log", "oak_leaves",  "birch_log", "birch_leaves", "spruce_log", "spruce_leaves",
    };

    Landscape(const Content& content, u64 seed);
    Surface surface(int x, int z) const override;

private:
    void add_features(ColumnPlan& plan) const override;
    void add_trees(ColumnPlan& plan) const;
    double elevation(double x, double z) const;

    u64 seed_;
    StateId stone_, dirt_, grass_, sand_, gravel_, snow_, tuft_;
    std::array<StateId, 2> flowers_;
    TreeKind oak_, birch_, spruce_;
};

}  // namespace unmoor
