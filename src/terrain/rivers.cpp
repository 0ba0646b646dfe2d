#include "terrain/rivers.hpp"

namespace unmoor {
namespace {

/// Lengths in blocks.
struct RiverRules {
    double basin_spacing = 200.0;
    /// As a share of the spacing.
    double basin_jitter = 0.22;
    /// From a spring to the sea.
    int max_basins = 9;
    double spring_chance = 0.42;
    /// As `Land::inland`: where springs begin, and where the sea is surely deep.
    double spring_inland = 0.17;
    double open_sea = -0.04;
    /// How far a river swings to each side between two basins.
    double least_swing = 12.0;
    double most_swing = 25.0;
    double spring_half_width = 5.0;
    double half_width = 7.0;
    /// For each further spring upstream, up to `max_half_width`.
    double widening = 1.3;
    double max_half_width = 13.0;
    double depth = 4.6;
    /// How hard the current at the bank turns toward midstream.
    double centring = 0.75;
};
constexpr RiverRules river_rules;

constexpr int tile_side = 512;
constexpr size_t max_tiles = 512;
constexpr int reaches_per_basin = 28;
constexpr double row_spacing = river_rules.basin_spacing * 0.8660254037844386;
constexpr std::array<Int3, 6> neighbours{{{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}}};

/// Much like a sine, from -1 to 1 with period 1.
double wave(double t) {
    return 2.0 * glm::smoothstep(0.0, 0.5, std::abs(t - std::floor(t) - 0.5)) - 1.0;
}

bool bears_on(const Reach& reach, const CellBox& box) {
    const double margin = Rivers::valley_reach + reach.half_width + reach.length;
    const Vec2 nearest = glm::clamp(reach.start, Vec2(box.min.x, box.min.z), Vec2(box.max.x, box.max.z));
    return glm::dot(reach.start - nearest, reach.start - nearest) <= margin * margin;
}

/// The basins, each worked out when it is first asked for. A basin is named by its place in the lattice.
class Drainage {
public:
    Drainage(const Relief& relief, const Streams& streams) : relief_(relief), streams_(streams) {}

    /// Appends the river from a basin to the next, if there is one.
    void trace(Cell from, std::vector<Reach>& reaches) {
        if (basin(from).at_sea || !reaches_sea(from)) return;
        const int carried = springs(from, 0);
        if (carried == 0) return;
        const Cell to = *outlet(from);
        const bool last = basin(to).at_sea;
        const Vec2 start = basin(from).place;
        const Vec2 end = basin(to).place;
        // Each stream arrives pointing the way that the river leaves, so bends and forks are smooth.
        const Vec2 onward = last ? end - start : basin(*outlet(to)).place - end;
        const Vec2 leaving = glm::mix(start, end, 0.33);
        const Vec2 arriving = end - 0.33 * onward;
        const double first_width = half_width(carried - (basin(from).spring ? 1 : 0));
        const double last_width = last ? 1.5 * half_width(carried) : half_width(carried);

        Random random(keyed(streams_[Stream::meanders], from));
        const Vec2 course = (end - start) / river_rules.basin_spacing;
        const Vec2 swing =
            Vec2(-course.y, course.x) * glm::mix(river_rules.least_swing, river_rules.most_swing, random.unit());
        const double phase = random.unit();

        Vec2 previous = start;
        for (int step = 1; step <= reaches_per_basin; ++step) {
            const double t = double(step) / reaches_per_basin;
            const double s = 1.0 - t;
            const Vec2 next = s * s * (s * start + 3.0 * t * leaving) + t * t * (3.0 * s * arriving + t * end) +
                              swing * (wave(phase + 1.4 * t) * glm::smoothstep(0.0, 0.3, std::min(s, t)));
            const double length = glm::length(next - previous);
            const double strength = last ? 1.0 - glm::smoothstep(0.02, 0.1, -relief_.inland(next.x, next.y)) : 1.0;
            if (length > 0.0) {
                const double width = glm::mix(first_width, last_width, t);
                reaches.push_back({previous, (next - previous) / length, length, width, strength});
            }
            previous = next;
        }
    }

private:
    struct Basin {
        Vec2 place;
        double level;
        bool at_sea;
        bool spring;
    };

    static double half_width(int springs) {
        if (springs == 0) return river_rules.spring_half_width;
        return std::min(river_rules.half_width + river_rules.widening * (springs - 1), river_rules.max_half_width);
    }

    const Basin& basin(Cell name) {
        if (const auto known = basins_.find(name); known != basins_.end()) return known->second;
        Random random(keyed(streams_[Stream::springs], name));
        const double jitter_x = river_rules.basin_jitter * (2.0 * random.unit() - 1.0);
        const double jitter_z = river_rules.basin_jitter * (2.0 * random.unit() - 1.0);
        const Vec2 place((name.x - 0.5 * name.z + jitter_x) * river_rules.basin_spacing,
                         (name.z + jitter_z) * row_spacing);
        const double inland = relief_.inland(place.x, place.y);
        const bool spring = inland > river_rules.spring_inland && random.chance(river_rules.spring_chance);
        return basins_[name] = {place, relief_.watershed(place.x, place.y), inland < river_rules.open_sea, spring};
    }

    /// Returns the basin that one drains into, or nothing for a hollow.
    std::optional<Cell> outlet(Cell name) {
        Cell lowest = name;
        for (const Int3 offset : neighbours) {
            if (basin(name + offset).level < basin(lowest).level) lowest = name + offset;
        }
        return lowest == name ? std::nullopt : std::optional(lowest);
    }

    bool reaches_sea(Cell name) {
        std::optional<Cell> at = name;
        for (int step = 0; at && step < river_rules.max_basins && !basin(*at).at_sea; ++step) at = outlet(*at);
        return at && basin(*at).at_sea;
    }

    /// Counts the springs that feed a basin, its own included.
    int springs(Cell name, int depth) {
        if (basin(name).at_sea || depth > river_rules.max_basins || !reaches_sea(name)) return 0;
        int count = basin(name).spring ? 1 : 0;
        for (const Int3 offset : neighbours) {
            const Cell other = name + offset;
            if (basin(other).level > basin(name).level && outlet(other) == name) count += springs(other, depth + 1);
        }
        return count;
    }

    const Relief& relief_;
    const Streams& streams_;
    std::map<Cell, Basin> basins_;
};

}  // namespace

double Waterway::carve(const Land& land) const {
    const double floor = bank < 0.0 ? std::max(-river_rules.depth, 0.85 * bank) - 0.3 : 0.14 * bank - 0.3;
    // High ground is cut back further, though not in proportion: it makes a gorge.
    const double width = (30.0 + 0.8 * std::max(land.height, 0.0)) * (1.0 + 0.6 * std::clamp(land.grain, -1.0, 1.0));
    const double untouched = glm::smoothstep(0.0, std::min(width, Rivers::valley_reach), bank);
    return std::min(land.height, glm::mix(floor, land.height, untouched));
}

Waterway waterway_at(std::span<const Reach> reaches, Vec2 point) {
    Waterway found{Rivers::valley_reach};
    double total = 0.0;
    for (const Reach& reach : reaches) {
        const Vec2 offset = point - reach.start;
        const Vec2 inward = reach.way * std::clamp(glm::dot(offset, reach.way), 0.0, reach.length) - offset;
        const double distance = glm::length(inward);
        found.bank = std::min(found.bank, distance - reach.half_width);
        const double across = distance / reach.half_width;
        const double nearness = 1.0 - across / 1.8;
        if (nearness <= 0.0) continue;
        const Vec2 sideways = (inward - reach.way * glm::dot(inward, reach.way)) / reach.half_width;
        const double pace = reach.strength * (1.0 - glm::smoothstep(0.5, 1.8, across));
        const double weight = nearness * nearness * nearness;
        found.flow += glm::normalize(reach.way + river_rules.centring * sideways) * (pace * weight);
        total += weight;
    }
    if (total > 0.0) found.flow /= total;
    return found;
}

std::vector<Reach> Rivers::near(const CellBox& box) const {
    UNMOOR_ASSERT(box.size().x <= max_box && box.size().z <= max_box);
    const Reaches all =
        tile({floor_div(box.min.x, tile_side) * tile_side, 0, floor_div(box.min.z, tile_side) * tile_side});
    std::vector<Reach> found;
    std::ranges::copy_if(*all, std::back_inserter(found), [&](const Reach& reach) { return bears_on(reach, box); });
    return found;
}

Rivers::Reaches Rivers::tile(Cell corner) const {
    {
        const std::scoped_lock lock(tiles_mutex_);
        if (const auto known = tiles_.find(corner); known != tiles_.end()) return known->second;
    }
    const CellBox box{corner, corner + Int3(tile_side + max_box, 0, tile_side + max_box)};
    const CellBox sources =
        box.grown(static_cast<int>(2.0 * river_rules.basin_spacing + river_rules.most_swing + valley_reach));
    const auto below = [](double value) { return static_cast<int>(std::floor(value)); };
    Drainage drainage(relief_, streams_);
    std::vector<Reach> reaches;
    for (int row = below(sources.min.z / row_spacing); row * row_spacing <= sources.max.z; ++row) {
        const int last = below(sources.max.x / river_rules.basin_spacing + 0.5 * row);
        for (int place = below(sources.min.x / river_rules.basin_spacing + 0.5 * row); place <= last; ++place) {
            drainage.trace({place, 0, row}, reaches);
        }
    }
    std::erase_if(reaches, [&](const Reach& reach) { return !bears_on(reach, box); });

    const std::scoped_lock lock(tiles_mutex_);
    if (tiles_.size() >= max_tiles) tiles_.clear();
    return tiles_[corner] = std::make_shared<const std::vector<Reach>>(std::move(reaches));
}

}  // namespace unmoor
