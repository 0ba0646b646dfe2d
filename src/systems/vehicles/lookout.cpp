#include "systems/vehicles/lookout.hpp"

namespace unmoor {

namespace {

/// Metres and seconds.
struct LookoutRules {
    double margin = 6.0;
    double max_range = 400.0;
    /// The time until its controls answer, and the least m/s² at which it then slows: afloat or aloft, and on wheels.
    double delay = 3.0;
    double braking = 0.5;
    double wheeled_delay = 0.5;
    double wheeled_braking = 6.0;
    /// To a craft on wheels, ground that rises by more than this from one point to the next is a wall.
    double step = 2.5;
    /// It looks along at most so many lines across its beam, at so many heights, and at so many points of each.
    int lines = 16;
    int heights = 6;
    int points = 128;
};
constexpr LookoutRules lookout_rules;

}  // namespace

double stopping_range(const Handling& handling) {
    const LookoutRules& rules = lookout_rules;
    const double speed = std::abs(handling.speed);
    const double delay = handling.on_wheels ? rules.wheeled_delay : rules.delay;
    const double braking = handling.on_wheels ? rules.wheeled_braking : rules.braking;
    return std::min(rules.max_range, rules.margin + speed * delay + speed * speed / (2.0 * braking));
}

bool is_land_ahead(const Handling& handling, double way, double range) {
    const LookoutRules& rules = lookout_rules;
    const World& world = handling.world;
    const Grid& grid = handling.group.grid;
    const Vec3 level = handling.ahead * Vec3(way, 0.0, way);
    if (glm::length(level) < 0.1) return false;
    const Vec3 along = glm::normalize(level);
    const Vec3 across(-along.z, 0.0, along.x);
    const WorldBounds bounds = grid.world_bounds();
    const double beam = grid.bounds().size()[2 - axis_of(handling.craft.ahead)];
    const int lines = std::min(rules.lines, static_cast<int>(beam));
    const int points = std::min(rules.points, static_cast<int>(std::ceil(range)));
    const double height = std::max(0.0, 2.0 * bounds.half_size().y - (handling.on_wheels ? rules.step : 0.2));
    const auto blocks_way = [&](WorldPos foot, double low) {
        const Cell cell = cell_of(WorldPos(foot.xyz.x, low, foot.xyz.z));
        if (!world_limits.contains(cell)) return false;
        for (int level_index = 0; level_index < rules.heights; ++level_index) {
            const double y = low + height * level_index / (rules.heights - 1);
            if (grid.content()[world.terrain.block({cell.x, static_cast<int>(std::floor(y)), cell.z})].collides()) {
                return true;
            }
        }
        return false;
    };
    // Wheels follow the ground, so for them the lowest height that matters goes up and down with it.
    double low = bounds.min.xyz.y + (handling.on_wheels ? rules.step - 1.0 : 0.1);
    for (int point = 1; point <= points; ++point) {
        const double distance = range * point / points;
        const WorldPos middle = bounds.center() + along * (handling.length / 2.0 + distance);
        const Cell cell = cell_of(WorldPos(middle.xyz.x, low, middle.xyz.z));
        if (!world_limits.contains(cell)) continue;
        if (!world.terrain.find(containing<Sections>(cell))) {
            if (handling.on_wheels) return false;
            // The generator is slow to ask, and its land has no narrow features.
            if (point % 4 == 0 && world.generator->surface(cell.x, cell.z).ground > low) return true;
            continue;
        }
        for (int line = 0; line < lines; ++line) {
            if (blocks_way(middle + across * (beam * ((line + 0.5) / lines - 0.5)), low)) return true;
        }
        if (!handling.on_wheels) continue;
        Cell floor = cell;
        while (floor.y > cell.y - 4 && !grid.content()[world.terrain.block(floor - Int3(0, 1, 0))].collides()) {
            --floor.y;
        }
        low = floor.y + rules.step;
    }
    return false;
}

}  // namespace unmoor
