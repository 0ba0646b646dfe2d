#pragma once

#include "terrain/caves.hpp"
#include "terrain/rivers.hpp"

namespace unmoor {

/// All that a landscape is a function of. It must stay where it is made.
struct Geography {
    Geography(const Nature& all_nature, u64 seed, Landmass landmass)
        : nature(all_nature), streams(seed), relief(nature, streams, landmass) {}

    const Nature& nature;
    const Streams streams;
    const Relief relief;
    const Rivers rivers{relief, streams};
};

/// Where one line of cells is solid.
struct Profile {
    /// Before caves are cut, all cells under `base` are solid, and from there up those with a bit in `ledges`.
    int base = 0;
    u64 ledges = 0;
    /// Caves stay under this height.
    float ceiling = 0.0F;
    /// The lowest cell above all of the ground, caves and all.
    int ground = 0;
    /// The highest cell of the ground has another under it.
    bool footed = true;
    /// The ground is the floor of a cave that has broken through.
    bool sunken = false;

    bool flooded() const { return base < sea_level; }
    /// The lowest cell above the ground and the water.
    int top() const { return flooded() ? sea_level : ground; }
    /// The bits for 64 cells from `y` up, before caves are cut.
    u64 solid_from(int y) const;
};

/// One line of cells, without what grows on it.
struct Line : Profile {
    const Biome* biome = nullptr;
    /// The biome whose shade it takes, which near a border may be a neighbour.
    const Biome* shade = nullptr;
    Climate climate;
    StateId cover{};
    StateId soil{};
    /// Of cover and soil together; 0 for bare rock.
    int soil_depth = 0;
    Current current;

    /// Ice, or air. Running water does not freeze.
    StateId ice() const { return flooded() && current == Current() ? biome->ice : StateId::air; }
    /// The biome's own rock at a height; air where it has given way to the strata.
    StateId rock(int y) const;
};

/// The number of layers over a stratum into which it frays.
constexpr int strata_fray = 4;
/// The stratum in a cell.
StateId stratum_at(const Geography& geography, Cell cell);
/// The patch of a biome that a line lies in; else `otherwise`.
StateId patch_at(const Geography& geography, const Biome& biome, Cell cell, StateId otherwise);

/// A line from the land at that point alone, without crags or caves. `height` has the rivers' valleys in it.
Line guess_line(const Geography& geography, Cell cell, const Land& land, double bank, double height, double slope);

/// Works out the lines of a box, and remembers what they share. The answers do not depend on the box.
///
/// It is what keeps water in. No cave comes within `cave_cover` of the lowest ground at the knots around it, unless
/// all of that ground is well above the sea, and no crag is cut down to the sea's level.
class LineSampler {
public:
    LineSampler(const Geography& geography, const CellBox& lines);

    const Profile& profile(int x, int z);
    Line line(int x, int z);
    /// The `ground` of a flooded line, or none for a dry one, at a quarter of the cost of `profile`.
    std::optional<int> bed(int x, int z);

private:
    /// What is known of a knot on its own.
    struct Spot {
        float height;
        float inland;
        float uplift;
        float bank;
        glm::vec2 climate;
        glm::vec2 flow;
    };
    /// What is known of a knot among its neighbours.
    struct Setting {
        float slope;
        /// How far the rock may stand out, or be cut back, from the height.
        float crag;
        float ceiling;
    };
    /// Each part is worked out when first asked for. The last two go by height.
    struct Station {
        std::optional<Spot> spot;
        std::optional<Setting> setting;
        std::vector<std::optional<float>> crags;
        std::vector<std::optional<CaveSample>> caves;
    };

    Station& station(Knot knot);
    const Spot& spot(Knot knot);
    const Setting& setting(Knot knot);
    float crag_at(Knot knot);
    CaveSample caves_at(Knot knot);

    void raise_crags(Cell cell, float height, float crag, Profile& profile);
    void open_caves(Cell cell, Profile& profile);

    const Geography& geography_;
    CellBox lines_;
    GridBox<Lattice> knots_;
    std::vector<Reach> reaches_;
    std::vector<Station> stations_;
    std::vector<std::optional<Profile>> profiles_;
};

}  // namespace unmoor
