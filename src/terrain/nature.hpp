#pragma once

#include "base/random.hpp"
#include "terrain/generator.hpp"

// Biomes, trees and ores, as `docs/terrain.md` describes their data.
namespace unmoor {

/// Whole numbers from `low` to `high`, both included.
struct Range {
    int low = 0;
    int high = 0;

    bool contains(int value) const { return value >= low && value <= high; }
    int draw(Random& random) const { return random.between(low, high); }
};
constexpr Range any_height{world_limits.min.y, world_limits.max.y};

/// Both values run from about -1 to 1.
struct Climate {
    float temperature = 0.0F;
    float humidity = 0.0F;
};

/// How a biome shapes the land. It is blended with the landforms of neighbouring biomes. `lift`, `hills`, `dunes` and
/// `mesas` are heights in blocks.
struct Landform {
    /// The fraction of the land's rise away from the coast that applies in this biome.
    double rise = 1.0;
    double lift = 0.0;
    double hills = 10.0;
    double dunes = 0.0;
    double mesas = 0.0;
    /// From 0 to 1: how far its slopes break into benches and cliffs.
    double terraces = 0.0;
};

enum class Crown : u8 { ball, cone, spire, fronds };

struct TreeKind {
    /// No part of a tree lies further from its root, along x or z, or higher over it.
    static constexpr int max_reach = 10;
    static constexpr int max_height = 47;
    /// Leaves that are more steps than this from a log decay.
    static constexpr int leaf_reach = 6;

    std::string name;
    /// The log's state along each axis.
    std::array<StateId, 3> logs{};
    StateId leaves{};
    Range height;
    int width = 1;
    /// How far the top of the trunk stands to one side.
    Range lean;
    Crown crown = Crown::ball;
    double radius = 2.5;
    /// Half the height of a ball; the share of the trunk that a cone or a spire covers.
    double depth = 2.0;
    Range branches;
    Range branch_length;
    /// The share of the trunk below the lowest branch.
    double branch_from = 0.5;
    double branch_rise = 0.6;
    /// The size of a branch's crown, as a share of the main one's.
    double branch_crown = 0.8;
    /// These two are indexed by the side on which they hang, in the order of `horizontal_faces`.
    std::array<StateId, 4> vines{};
    std::array<StateId, 4> nests{};
    double vine_chance = 0.0;
    double nest_chance = 0.0;

    bool tapers() const { return crown == Crown::cone || crown == Crown::spire; }
};

enum class Habitat : u8 { ground, bank, bed, afloat, ceiling };

struct Plant {
    /// The longest that may hang from the ceiling of a cave.
    static constexpr int max_hanging = 3;

    StateId state{};
    /// The upper half of a tall plant, and otherwise air.
    StateId upper{};
    Habitat habitat = Habitat::ground;
    /// The chance for each line of cells within its clumps, which cover `share` of the biome.
    double chance = 0.0;
    double share = 1.0;
    Range height{1, 1};
    /// The blocks that it grows on. Empty for any.
    std::vector<BlockId> soil;
    /// If true, nothing may touch its sides.
    bool alone = false;
    /// The random key that places its clumps differently from other plants'.
    u64 key = 0;
};

struct Patch {
    StateId state{};
    double share = 0.0;
    double size = 0.0;
    u64 key = 0;
};

struct Stand {
    /// An index into `Nature::trees`.
    size_t tree = 0;
    /// The chance of this tree in each plot.
    double chance = 0.0;
};

struct Biome {
    std::string name;
    Zone zone = Zone::land;
    Climate climate;
    Range heights = any_height;
    Landform form;
    bool hospitable = false;
    BiomeWeather skies;

    /// The top of the ground, what lies under it, and what replaces both under water.
    StateId cover{};
    StateId soil{};
    StateId bed{};
    std::vector<Patch> patches;
    /// The rock under the soil and in cliffs: the entries repeat along y. The strata take over `rock_depth` down.
    std::vector<StateId> rock;
    int rock_depth = 0;
    /// Each is air, or no fluid, if there is none.
    StateId snow{};
    StateId ice{};
    Fluid pools;

    std::vector<Stand> trees;
    std::vector<Plant> plants;
    /// Pairs of a state that has a colour shade, and that state in this biome's shade.
    std::vector<std::pair<StateId, StateId>> shades;

    StateId shaded(StateId state) const {
        const auto found = std::ranges::find(shades, state, &std::pair<StateId, StateId>::first);
        return found == shades.end() ? state : found->second;
    }
};

struct Ore {
    static constexpr int max_radius = 7;

    /// Pairs of a rock and what it becomes.
    std::vector<std::pair<StateId, StateId>> hosts;
    Range heights;
    /// Veins are commonest here, and thin out to a quarter at the further end of `heights`.
    std::optional<int> peak;
    /// The number of veins in 32³ cells.
    double veins = 0.0;
    double radius = 0.0;
    u64 key = 0;
};

struct Stratum {
    StateId state{};
    /// The stratum lies under this height, and frays into the one above.
    int below = 0;
};

constexpr std::array<std::string_view, 6> zone_names{"land", "sea", "river", "shore", "mountain", "cave"};

/// The biomes, trees, ores and strata that the content defines.
struct Nature {
    const Content& content;
    std::vector<Biome> biomes;
    /// By zone, its biomes' indices.
    std::array<std::vector<size_t>, zone_names.size()> zones;
    std::vector<TreeKind> trees;
    std::vector<Ore> ores;
    /// From the top down.
    std::vector<Stratum> strata;
    Fluid water;
    Fluid lava;

    /// Returns the zone's biome that is nearest in climate. Those that may lie at this height are preferred.
    const Biome& choose(Zone zone, Climate climate, int height) const;
    /// The blend of the land biomes around a climate.
    Landform landform(Climate climate) const;
    /// Every state that the biomes, their trees, the ores and the strata hold, in order and without air.
    std::vector<StateId> states() const;
    bool falls(StateId state) const { return content[state].type->has(behaviour::falls); }
};

/// Reads the content's files. An error names the file, the entry and the cause.
Result<std::shared_ptr<const Nature>> load_nature(const Content& content);

}  // namespace unmoor
