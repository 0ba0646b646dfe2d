#pragma once

#include <functional>
#include <memory>

#include "content/weather.hpp"
#include "voxel/chart.hpp"
#include "voxel/column.hpp"
#include "voxel/section.hpp"

namespace unmoor {

struct Nature;

/// The water's surface lies at the top of the cells just below this.
constexpr int sea_level = 0;

/// The version by which new worlds are generated. A world keeps its version for good, so that new land fits the old:
/// a change to what any seed generates, in the code or in the base content, adds a version and leaves the others alone.
constexpr u32 generator_version = 1;

/// The kinds of place among whose biomes the climate chooses.
enum class Zone : u8 { land, sea, river, shore, mountain, cave };

/// The top of one line of cells as it is generated, without what grows on it.
struct Surface {
    /// The lowest cell above all of the ground.
    int ground = world_limits.min.y;
    /// It lives as long as the generator.
    std::string_view biome = "none";
    Zone zone = Zone::land;
    /// The highest cell of the ground.
    StateId cover{};
    /// Water fills the cells from `ground` up to `sea_level`.
    bool flooded = false;
    /// The biome is one to start a game in.
    bool hospitable = false;
    Current current;
};

/// A block that stands on the ground, such as a part of a tree.
struct Feature {
    Cell cell;
    StateId state{};
};

/// Says whether a tree that would reach into a box is to be left out.
using Clearing = std::function<bool(const CellBox&)>;

/// All that one column is made from. Its generator must outlive it.
class ColumnPlan {
public:
    virtual ~ColumnPlan() = default;

    /// Exact for the sections that `generate` gives, without making them.
    virtual Column summarize() const = 0;
    /// Blocks and fluid, without light.
    virtual Section generate(int section_y) const = 0;
    /// A box around all cells that differ because trees were left out.
    virtual CellBox cleared() const { return {}; }
};

/// Makes the world from a seed. Every call is a pure function of the seed and the place, for any thread.
class Generator {
public:
    /// "terrain", "flat", "ocean" or "void". `content` must outlive it. Fails on a bad biome, tree or ore, and on a
    /// version that this program does not have.
    static Result<std::unique_ptr<const Generator>> create(std::string_view name, u64 seed, const Content& content,
                                                           u32 version = generator_version);
    virtual ~Generator() = default;

    const Content& content() const;

    /// Needs no section.
    virtual Surface surface(int x, int z) const = 0;
    /// The ground under the water of a flooded line, or none for a dry one. It may cost far less than `surface`.
    virtual std::optional<int> bed(int x, int z) const {
        const Surface whole = surface(x, z);
        return whole.flooded ? std::optional(whole.ground) : std::nullopt;
    }
    /// The surface of each line of a column, by `Column::line_of`, at far less cost than one by one.
    virtual std::vector<Surface> surfaces(ColumnPos pos) const = 0;
    std::unique_ptr<const ColumnPlan> plan(ColumnPos pos) const { return plan_cleared(pos, {}); }
    /// An empty `clearing` leaves out no tree.
    virtual std::unique_ptr<const ColumnPlan> plan_cleared(ColumnPos pos, const Clearing& clearing) const = 0;
    /// A quick likeness of the land, right to a few blocks. Its woods are where the real ones are, but not its trees.
    virtual Chart sketch(ChartKey key) const = 0;
    /// Every block that it can place, in order of id.
    virtual std::vector<BlockId> natural_blocks() const = 0;

    /// Those of a biome, by its name. An unknown one has rain.
    BiomeWeather skies_of(std::string_view biome) const;

    /// One tree of a kind, in cells counted from its sapling: logs, then leaves, then what hangs on them. No cell comes
    /// twice, and every leaf is within six steps through leaves of a log. Empty if there is no such kind.
    std::vector<Feature> grow_tree(std::string_view kind, u64 key) const;

protected:
    explicit Generator(std::shared_ptr<const Nature> nature) : nature_(std::move(nature)) {}
    const Nature& nature() const { return *nature_; }

private:
    std::shared_ptr<const Nature> nature_;
};

}  // namespace unmoor
