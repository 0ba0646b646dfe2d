#include "systems/places/site_rules.hpp"

#include "terrain/landscape.hpp"
#include "terrain/sites.hpp"

namespace unmoor {
namespace {

constexpr int usual_site_spacing = 384;
constexpr int max_site_spacing = 16'384;
/// The way to a shore is walked in steps of this many blocks, and for no more steps than this.
constexpr int shore_stride = 24;
constexpr int shore_strides = 12;
constexpr int max_open_sea = 4096;

Range read_site_range(Members& members, std::string_view key, Range fallback, Range limits) {
    const Json* value = members.any(key);
    if (!value) return fallback;
    const auto* pair = value->as<Json::Array>();
    const bool is_pair = pair && pair->size() == 2;
    const auto* low = (is_pair ? pair->front() : *value).as<double>();
    const auto* high = (is_pair ? pair->back() : *value).as<double>();
    if (low && high && limits.low <= *low && *low <= *high && *high <= limits.high) {
        return {static_cast<int>(std::floor(*low)), static_cast<int>(std::floor(*high))};
    }
    members.reject(key, text("must be a number or {{low, high}}, from {} to {}", limits.low, limits.high));
    return fallback;
}

class SiteSearch {
public:
    SiteSearch(const Generator& generator, const SiteRules& rules, const CellBox& room, Random& random)
        : generator_(generator), rules_(rules), room_(room), random_(random) {}

    std::optional<SitePlace> try_once() {
        const Cell line{random_.between(room_.min.x, room_.max.x), 0, random_.between(room_.min.z, room_.max.z)};
        if (rules_.on == SiteGround::shore) return try_shore(line);
        if (!is_in_range(line) || (rules_.on == SiteGround::land && is_flooded(line))) return std::nullopt;
        if ((rules_.on == SiteGround::seabed || rules_.on == SiteGround::water) && !has_right_depth(line)) {
            return std::nullopt;
        }
        const Surface middle = at(line);
        if (!is_in_biome(middle) || !suits(middle)) return std::nullopt;
        std::vector<int> grounds;
        for (const Cell step : CellBox{{-2, 0, -2}, {2, 0, 2}}) {
            const Surface around = at(line + (step - Cell{}) * rules_.radius / 2);
            if (!suits(around)) return std::nullopt;
            grounds.push_back(rules_.on == SiteGround::sky && around.flooded ? sea_level : around.ground);
        }
        std::ranges::sort(grounds);
        if (grounds.back() - grounds.front() > rules_.slope) return std::nullopt;

        Range heights = rules_.heights;
        if (rules_.on == SiteGround::underground) {
            heights.high = std::min(heights.high, grounds.front() - rules_.clearance);
        } else if (rules_.on == SiteGround::sky) {
            heights.low = std::max(heights.low, grounds.back() + rules_.clearance);
        } else {
            const int y = rules_.on == SiteGround::water ? sea_level : grounds[grounds.size() / 2];
            heights = {std::max(heights.low, y), std::min(heights.high, y)};
        }
        if (heights.low > heights.high) return std::nullopt;
        return SitePlace{{line.x, heights.draw(random_), line.z}};
    }

private:
    Surface at(Cell line) const { return generator_.surface(line.x, line.z); }

    bool is_flooded(Cell line) const { return is_far_offshore(generator_, line) || generator_.bed(line.x, line.z); }

    bool has_right_depth(Cell line) const {
        const std::optional<int> bed = generator_.bed(line.x, line.z);
        return bed && rules_.depths.contains(sea_level - *bed);
    }

    bool is_in_range(Cell line) const {
        const i64 squared = i64{line.x} * line.x + i64{line.z} * line.z;
        const Range distances = rules_.distances;
        return squared >= i64{distances.low} * distances.low && squared <= i64{distances.high} * distances.high;
    }

    bool is_in_biome(const Surface& surface) const {
        return rules_.biomes.empty() || std::ranges::count(rules_.biomes, surface.biome) > 0;
    }

    /// Rivers and ponds count only for a structure that names its biomes.
    bool is_open_water(const Surface& surface) const {
        return surface.flooded && rules_.depths.contains(sea_level - surface.ground) &&
               (surface.zone == Zone::sea || !rules_.biomes.empty());
    }

    bool suits(const Surface& surface) const {
        if (rules_.on == SiteGround::sky) return true;
        if (surface.cover == StateId::air) return false;
        if (rules_.on == SiteGround::underground) return true;
        return rules_.on == SiteGround::land ? !surface.flooded : is_open_water(surface);
    }

    /// Walks along x or z until land meets water, and closes in on the last dry line.
    std::optional<SitePlace> try_shore(Cell line) {
        const int way = random_.between(0, 3);
        const Int3 step = offset_of(horizontal_faces[way]);
        const bool is_wet = is_flooded(line);
        for (int strides = 0; is_flooded(line + step * shore_stride) == is_wet; line = line + step * shore_stride) {
            if (++strides == shore_strides || !room_.contains(line)) return std::nullopt;
        }
        int before = 0;
        for (int beyond = shore_stride; beyond - before > 1;) {
            const int middle = (before + beyond) / 2;
            (is_flooded(line + step * middle) == is_wet ? before : beyond) = middle;
        }
        line = line + step * (is_wet ? before + 1 : before);
        const int seaward = is_wet ? (way + 2) % 4 : way;
        if (!room_.contains(line) || !is_in_range(line) || !is_coast(line, seaward)) return std::nullopt;
        return SitePlace{{line.x, sea_level, line.z}, static_cast<u8>(seaward)};
    }

    /// The sea lies before all of the site, and land behind it.
    bool is_coast(Cell line, int seaward) const {
        const Int3 out = offset_of(horizontal_faces[seaward]);
        const Int3 across = offset_of(horizontal_faces[(seaward + 1) % 4]);
        const int radius = rules_.radius;
        if (!has_right_depth(line + out * radius) || is_flooded(line - out * radius)) return false;
        if (!is_open_water(at(line + out * radius))) return false;
        if (!is_in_biome(at(line)) && !is_in_biome(at(line - out * radius))) return false;
        Range grounds{any_height.high, any_height.low};
        for (const int side : {0, -1, 1}) {
            const Cell abreast = line + across * (side * radius / 2);
            for (const int distance : {radius / 2, radius}) {
                const Surface land = at(abreast - out * distance);
                if (land.flooded || !rules_.heights.contains(land.ground)) return false;
                if (!is_flooded(abreast + out * std::max(1, distance))) return false;
                grounds = {std::min(grounds.low, land.ground), std::max(grounds.high, land.ground)};
            }
        }
        return grounds.high - grounds.low <= rules_.slope;
    }

    const Generator& generator_;
    const SiteRules& rules_;
    /// The lines on which an origin may lie.
    CellBox room_;
    Random& random_;
};

}  // namespace

Result<SiteRules> read_site_rules(const Json& where, int radius, std::optional<bool> clears_trees) {
    using enum SiteGround;
    Members members(where);
    SiteRules rules{
        static_cast<SiteGround>(members.choice("on", {"land", "shore", "seabed", "water", "underground", "sky"}))};
    const SiteGround on = rules.on;
    const auto refuse_unless = [&](bool applies, std::string_view key) {
        if (!applies && members.any(key)) members.reject(key, "means nothing on that ground");
    };
    refuse_unless(on == shore || on == seabed || on == water, "depth");
    refuse_unless(on == underground || on == sky, "clearance");
    refuse_unless(on != water, "height");
    refuse_unless(on == shore || on == seabed || on == water, "open_sea");

    rules.radius = radius;
    rules.clears_trees = clears_trees.value_or(on == land || on == shore || on == underground);
    rules.biomes = members.strings("biomes");
    const Range usual_heights = on == underground ? Range{-110, -20} : on == sky ? Range{120, 260} : any_height;
    rules.heights = read_site_range(members, "height", usual_heights, any_height);
    rules.depths = read_site_range(members, "depth", rules.depths, rules.depths);
    rules.distances = read_site_range(members, "distance", rules.distances, rules.distances);
    const bool stands = on == land || on == shore || on == seabed;
    rules.slope = members.integer("slope", stands ? std::max(4, radius / 2) : rules.slope, 0, rules.slope);
    // In the sky that is clear of the tallest tree.
    rules.clearance = members.integer("clearance", on == sky ? TreeKind::max_height + 1 : 16, 0, 1024);
    rules.chance = members.number("chance", 1.0, 0.0, 1.0);
    rules.tries = members.integer("tries", rules.tries, 1, 128);
    const int width = 2 * rules.reach() + 1;
    const int spacing = members.integer("spacing", std::max(usual_site_spacing, 2 * width), width, max_site_spacing);
    rules.spacing = (spacing + Sections::side - 1) / Sections::side * Sections::side;
    rules.from_spawn = members.integer("from_spawn", 0, 0, max_site_spacing);
    rules.apart = members.integer("apart", 0, 0, rules.spacing);
    rules.open_sea = members.integer("open_sea", 0, 0, max_open_sea);
    UNMOOR_TRY(members.finish());
    return rules;
}

std::optional<SitePlace> find_site_place(const Generator& generator, const SiteRules& rules, Cell square, u64 key,
                                         const std::function<Cell()>& spawn) {
    const Cell first{square.x * rules.spacing, 0, square.z * rules.spacing};
    const Cell last = first + Int3(rules.spacing - 1, 0, rules.spacing - 1);
    Random random(keyed(key, square));
    if (!world_limits.contains({first, last}) || !random.chance(rules.chance)) return std::nullopt;
    const Int3 inset(rules.reach(), 0, rules.reach());
    SiteSearch search(generator, rules, {first + inset, last - inset}, random);
    for (int tries = 0; tries < rules.tries; ++tries) {
        const std::optional<SitePlace> place = search.try_once();
        if (!place) continue;
        const i64 least = i64{rules.from_spawn} * rules.from_spawn;
        if (least > 0 && squared_distance_over_ground(place->origin, spawn()) < least) continue;
        const int offshore = rules.on == SiteGround::shore ? rules.radius : 0;
        const Cell afloat = place->origin + offset_of(horizontal_faces[place->seaward]) * offshore;
        if (!leads_to_open_sea(generator, afloat, rules.open_sea)) return std::nullopt;
        return place;
    }
    return std::nullopt;
}

}  // namespace unmoor
