#include "terrain/line_sampler.hpp"

namespace unmoor {
namespace {

/// Heights in blocks, slopes as rise over run.
struct LineRules {
    float cave_cover = 4.0F;
    /// Caves break through, and crags are cut, only where all the ground about is higher.
    float dry_height = 4.0F;
    float max_crag = 12.0F;
    /// Crags begin at the first slope and are full at the second.
    float crag_slope = 0.8F;
    float full_crag_slope = 1.8F;
    /// Steeper ground holds no soil.
    float cliff_slope = 1.05F;
    float mountain_uplift = 34.0F;
    float beach_height = 2.0F;
    /// As `Land::inland`.
    float shore_reach = 0.035F;
    /// How far in climate a border wanders, how far single blocks stray over it, and how far shades do.
    float border_wander = 0.05F;
    float border_dither = 0.012F;
    float shade_dither = 0.035F;
};
constexpr LineRules line_rules;

constexpr int lowest_knot = world_limits.min.y >> Lattice::shift;
constexpr int knot_levels = 128;
static_assert((lowest_knot + knot_levels - 2) * Lattice::side > Relief::max_height + 2 * line_rules.max_crag);

int floored(float value) {
    return static_cast<int>(std::floor(value));
}

template <class Unit>
size_t index_of_line(const GridBox<Unit>& box, GridPoint<Unit> point) {
    UNMOOR_ASSERT(point.x >= box.min.x && point.x <= box.max.x && point.z >= box.min.z && point.z <= box.max.z);
    return point.x - box.min.x + (point.z - box.min.z) * box.size().x;
}

template <class Value, class Work>
Value remembered(std::vector<std::optional<Value>>& levels, Knot knot, Work work) {
    levels.resize(knot_levels);
    std::optional<Value>& known = levels[knot.y - lowest_knot];
    if (!known) known = work();
    return *known;
}

/// `wander` bends the borders.
Zone zone_of(const Profile& line, float inland, float bank, float uplift, float wander) {
    if (line.flooded() && inland < line_rules.shore_reach && (inland < 0.0F || bank > 0.0F)) return Zone::sea;
    if (line.flooded() ? bank < 1.0F : bank < 1.5F + 5.0F * wander && line.ground <= sea_level) return Zone::river;
    if (inland < line_rules.shore_reach * (1.0F + wander) &&
        float(line.base) < line_rules.beach_height + 2.0F * wander) {
        return Zone::shore;
    }
    return uplift + 12.0F * wander > line_rules.mountain_uplift ? Zone::mountain : Zone::land;
}

void dress(const Geography& geography, Cell cell, float slope, Line& line) {
    const Biome& biome = *line.biome;
    if (!line.sunken && slope < line_rules.cliff_slope) {
        line.cover = patch_at(geography, biome, cell, line.flooded() ? biome.bed : biome.cover);
        line.soil = line.flooded() ? biome.bed : biome.soil;
        line.soil_depth = slope < 0.5F * line_rules.cliff_slope ? 4 : slope < 0.75F * line_rules.cliff_slope ? 2 : 1;
        if (line.footed || !geography.nature.falls(line.cover)) {
            line.cover = line.shade->shaded(line.cover);
            return;
        }
    }
    line.soil_depth = 0;
    line.cover = line.rock(cell.y) == StateId::air ? stratum_at(geography, cell) : line.rock(cell.y);
}

}  // namespace

u64 Profile::solid_from(int y) const {
    const int under = base - y;
    if (under >= 64) return ~u64{0};
    if (under >= 0) return ((u64{1} << under) - 1) | ledges << under;
    return under > -64 ? ledges >> -under : 0;
}

StateId Line::rock(int y) const {
    if (biome->rock.empty() || y < ground - biome->rock_depth) return StateId::air;
    return biome->rock[static_cast<size_t>(y - world_limits.min.y) % biome->rock.size()];
}

StateId stratum_at(const Geography& geography, Cell cell) {
    const std::vector<Stratum>& strata = geography.nature.strata;
    for (size_t i = strata.size() - 1; i > 0; --i) {
        const int over = cell.y - strata[i].below;
        if (over >= strata_fray) continue;
        if (over < 0 || Random(keyed(geography.streams[Stream::strata], cell)).between(0, strata_fray) > over) {
            return strata[i].state;
        }
    }
    return strata.front().state;
}

StateId patch_at(const Geography& geography, const Biome& biome, Cell cell, StateId otherwise) {
    for (const Patch& patch : biome.patches) {
        if (in_blotch(geography.streams[Stream::patches] + patch.key, cell.x, cell.z, patch.size, patch.share)) {
            return patch.state;
        }
    }
    return otherwise;
}

LineSampler::LineSampler(const Geography& geography, const CellBox& lines)
    : geography_(geography),
      lines_{{lines.min.x, 0, lines.min.z}, {lines.max.x, 0, lines.max.z}},
      knots_{containing<Lattice>(lines_.min) - Int3(1, 0, 1), containing<Lattice>(lines_.max) + Int3(2, 0, 2)},
      reaches_(geography.rivers.near(cells_of(knots_))),
      stations_(knots_.count()),
      profiles_(lines_.count()) {}

LineSampler::Station& LineSampler::station(Knot knot) {
    return stations_[index_of_line(knots_, knot)];
}

const LineSampler::Spot& LineSampler::spot(Knot knot) {
    std::optional<Spot>& known = station(knot).spot;
    if (known) return *known;
    const Cell cell = cells_of(knot).min;
    const Land land = geography_.relief.at(cell.x, cell.z);
    const Waterway water = waterway_at(reaches_, Vec2(cell.x, cell.z));
    const double height = land.terraced(water.carve(land));
    return known.emplace(Spot{float(height),
                              float(land.inland),
                              float(land.uplift - (land.height - height)),
                              float(water.bank),
                              {land.climate.temperature, land.climate.humidity},
                              water.flow});
}

const LineSampler::Setting& LineSampler::setting(Knot knot) {
    std::optional<Setting>& known = station(knot).setting;
    if (known) return *known;
    const auto height = [&](int east, int south) { return spot(knot + Int3(east, 0, south)).height; };
    float lowest = height(0, 0);
    float highest = lowest;
    for (const Cell offset : CellBox{{-1, 0, -1}, {1, 0, 1}}) {
        lowest = std::min(lowest, height(offset.x, offset.z));
        highest = std::max(highest, height(offset.x, offset.z));
    }
    const float slope =
        glm::length(glm::vec2(height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1))) / (2 * Lattice::side);

    Setting found{slope, 0.0F, lowest - line_rules.cave_cover};
    if (const float dry = lowest - line_rules.dry_height; dry > 0.0F) {
        // A ledge needs rock beside it to stand out from, so crags die away toward a summit or the lip of a cliff.
        const float steepness = glm::smoothstep(line_rules.crag_slope, line_rules.full_crag_slope, slope);
        found.crag = std::min({dry, line_rules.max_crag * steepness, highest - height(0, 0)});
        const Cell cell = cells_of(knot).min;
        const double mouth = fractal_noise(geography_.streams[Stream::mouths], cell.x, cell.z, 110.0, 1);
        const float open = float(glm::smoothstep(0.2, 0.32, mouth)) * std::min(1.0F, dry / 4.0F);
        found.ceiling += open * (height(0, 0) - lowest + line_rules.cave_cover + 10.0F);
    }
    return known.emplace(found);
}

float LineSampler::crag_at(Knot knot) {
    // It changes fast with height and slowly across, which makes ledges that stay joined to the cliff.
    return remembered(station(knot).crags, knot, [&] {
        const float noise = solid_noise(geography_.streams[Stream::crags], cells_of(knot).min, 44.0, 9.5);
        return std::clamp(2.3F * noise, -1.0F, 1.0F);
    });
}

CaveSample LineSampler::caves_at(Knot knot) {
    return remembered(station(knot).caves, knot, [&] { return sample_caves(geography_.streams, knot); });
}

void LineSampler::raise_crags(Cell cell, float height, float crag, Profile& profile) {
    const LineWeights blend(cell.x, cell.z);
    const Knot knot = containing<Lattice>(cell);
    const auto crag_of = [&](int level) {
        return crag * blend([&](int corner) { return crag_at(knot + knot_corners[corner] + Int3(0, level, 0)); });
    };
    profile.base = floored(height - crag);
    const int highest = floored(height + crag);
    int level = profile.base >> Lattice::shift;
    for (float low = crag_of(level); level * Lattice::side <= highest; ++level) {
        const float high = crag_of(level + 1);
        for (int step = 0; step < Lattice::side; ++step) {
            const int y = level * Lattice::side + step;
            if (y >= profile.base && float(y) + 0.5F < height + glm::mix(low, high, float(step) / Lattice::side)) {
                profile.ledges |= u64{1} << (y - profile.base);
            }
        }
        low = high;
    }
}

void LineSampler::open_caves(Cell cell, Profile& profile) {
    const LineWeights blend(cell.x, cell.z);
    const auto is_solid = [&](int y) {
        if ((profile.solid_from(y) & 1U) == 0) return false;
        if (float(y) >= profile.ceiling) return true;
        const Knot knot = containing<Lattice>(Cell{cell.x, y, cell.z});
        const auto sample = [&](int above) {
            return blend([&](int corner) { return caves_at(knot + knot_corners[corner] + Int3(0, above, 0)); });
        };
        const int first = knot.y * Lattice::side;
        return (hollow_cells(sample(0), sample(1), first, profile.ceiling) >> (y - first) & 1U) == 0;
    };
    const int whole = profile.base + static_cast<int>(std::bit_width(profile.ledges));
    for (profile.ground = whole; !is_solid(profile.ground - 1);) --profile.ground;
    profile.footed = is_solid(profile.ground - 2);
    profile.sunken = profile.ground < whole - 2;
}

const Profile& LineSampler::profile(int x, int z) {
    const Cell cell{x, 0, z};
    std::optional<Profile>& known = profiles_[index_of_line(lines_, cell)];
    if (known) return *known;
    const LineWeights blend(x, z);
    const Knot knot = containing<Lattice>(cell);
    const glm::vec3 lie = blend([&](int corner) {
        const Setting& around = setting(knot + knot_corners[corner]);
        return glm::vec3(spot(knot + knot_corners[corner]).height, around.crag, around.ceiling);
    });
    Profile& found = known.emplace(Profile{.base = floored(lie.x + 0.5F), .ceiling = lie.z});
    if (lie.y > 0.0F) raise_crags(cell, lie.x, lie.y, found);
    open_caves(cell, found);
    return found;
}

std::optional<int> LineSampler::bed(int x, int z) {
    // Crags and cave mouths keep to land that is well above the water.
    const Knot knot = containing<Lattice>(Cell{x, 0, z});
    const int base =
        floored(LineWeights(x, z)([&](int corner) { return spot(knot + knot_corners[corner]).height; }) + 0.5F);
    return base < sea_level ? std::optional(base) : std::nullopt;
}

Line LineSampler::line(int x, int z) {
    Line line{profile(x, z)};
    const Cell cell{x, line.ground - 1, z};
    const LineWeights blend(x, z);
    std::array<const Spot*, 4> spots{};
    std::array<float, 4> slopes{};
    for (size_t corner = 0; corner < spots.size(); ++corner) {
        const Knot knot = containing<Lattice>(Cell{x, 0, z}) + knot_corners[corner];
        spots[corner] = &spot(knot);
        slopes[corner] = setting(knot).slope;
    }
    const auto field = [&](auto member) { return blend([&](int corner) { return spots[corner]->*member; }); };

    const u64 key = geography_.streams[Stream::borders];
    const auto wander = static_cast<float>(fractal_noise(key, x, z, 17.0, 2));
    const u64 bits = keyed(key, cell);
    const auto stray = [&](unsigned byte) { return static_cast<float>(static_cast<i8>(bits >> (8U * byte))) / 128.0F; };
    const auto climate = [&, here = field(&Spot::climate) + line_rules.border_wander * glm::vec2(wander, -wander)](
                             float by) { return Climate{here.x + by * stray(0), here.y + by * stray(1)}; };

    const Zone zone = zone_of(line, field(&Spot::inland), field(&Spot::bank), field(&Spot::uplift), wander);
    const int height = line.ground + floored((line.ground > 24 ? 16.0F : 3.0F) * wander + 0.5F * stray(2));
    line.climate = climate(line_rules.border_dither);
    line.biome = &geography_.nature.choose(zone, line.climate, height);
    line.shade =
        line.flooded() ? line.biome : &geography_.nature.choose(zone, climate(line_rules.shade_dither), height);
    if (line.shade->shades.empty()) line.shade = line.biome;
    if (line.flooded()) {
        const glm::vec2 flow = glm::floor(field(&Spot::flow) * float(Current::full) + 0.5F);
        line.current = {static_cast<i8>(flow.x), static_cast<i8>(flow.y)};
    }
    dress(geography_, cell, blend([&](int corner) { return slopes[corner]; }) + 0.45F * wander, line);
    return line;
}

Line guess_line(const Geography& geography, Cell cell, const Land& land, double bank, double height, double slope) {
    const int ground = floored(float(height) + 0.5F);
    Line line{Profile{.base = ground, .ground = ground}};
    const Zone zone = zone_of(line, float(land.inland), float(bank), float(land.uplift - (land.height - height)), 0.0F);
    line.shade = line.biome = &geography.nature.choose(zone, land.climate, ground);
    dress(geography, {cell.x, ground - 1, cell.z}, float(slope), line);
    return line;
}

}  // namespace unmoor
