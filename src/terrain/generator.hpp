#pragma once

#include <memory>

#include "voxel/column.hpp"
#include "voxel/section.hpp"

namespace unmoor {

/// The water's surface lies at the top of the cells just below this.
constexpr int sea_level = 0;

/// One line of cells as it is generated: stone, then soil, one cell of cover, and perhaps the sea.
struct Surface {
    /// The lowest cell above the ground.
    int ground = world_limits.min.y;
    Biome biome = Biome::none;
    StateId cover{};
    StateId soil{};
    /// The sea fills the cells from `ground` up to `sea_level`.
    bool flooded = false;
};

/// A block that stands on the ground, such as a part of a tree.
struct Feature {
    Cell cell;
    StateId state{};
};

/// All that the sections of one column are made from.
struct ColumnPlan {
    ColumnPos pos;
    std::array<Surface, Column::line_count> surfaces;
    /// Each takes its cell only if that is empty, so the earlier wins.
    std::vector<Feature> features;
};

/// Makes the world from a seed. Every call is a pure function of the seed and the place, for any thread.
class Generator {
public:
    /// "terrain", "flat", "ocean" or "void". `content` must outlive it.
    static Result<std::unique_ptr<const Generator>> create(std::string_view name, u64 seed, const Content& content);
    virtual ~Generator() = default;

    /// Needs no section.
    virtual Surface surface(int x, int z) const = 0;

    ColumnPlan plan(ColumnPos pos) const;
    Column summarize(const ColumnPlan& plan) const;
    /// Blocks and fluid, without light.
    Section generate(const ColumnPlan& plan, int section_y) const;

protected:
    explicit Generator(const Content& content);

    virtual void add_features(ColumnPlan& /*plan*/) const {}
    /// The default state of a block that `create` has checked for.
    StateId state_of(std::string_view block) const;

private:
    const Content& content_;
    StateId stone_;
    Fluid water_;
};

}  // namespace unmoor
