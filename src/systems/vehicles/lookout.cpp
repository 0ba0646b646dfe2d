#include "systems/vehicles/lookout.hpp"

#include "world/groups.hpp"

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
    /// Wheels go down a step of so many blocks, and no more.
    int drop = 3;
    /// It looks along at most so many lines across its beam, at each metre.
    int lines = 24;
};
constexpr LookoutRules lookout_rules;

/// Whether a solid block lies between a cell and that height.
bool has_solid_up_to(const WorldVolume& terrain, Cell cell, int top) {
    top = std::min(top, world_limits.max.y);
    for (cell.y = std::max(cell.y, world_limits.min.y); cell.y <= top;) {
        const SectionPos pos = containing<Sections>(cell);
        const Section* section = terrain.find(pos);
        const int last = std::min(top, cells_of(pos).max.y);
        const bool is_empty = !section || (section->blocks.uniform() && section->block(0) == StateId::air);
        for (; !is_empty && cell.y <= last; ++cell.y) {
            if (terrain.content()[section->block(index_in<Sections>(cell))].collides()) return true;
        }
        cell.y = last + 1;
    }
    return false;
}

enum class Going : u8 { clear, wall, drop };

/// Takes one track of a craft on wheels a metre on. `feet` is the cell that its wheels would be in at their last
/// height, and is moved up or down with the ground.
Going roll_on(const Handling& handling, Cell& feet, int height) {
    const WorldVolume& terrain = handling.world.terrain;
    if (has_solid_up_to(terrain, feet + one_up, feet.y + height)) return Going::wall;
    for (Cell below = feet; below.y >= feet.y - lookout_rules.drop - 1; --below.y) {
        if (!has_solid_up_to(terrain, below, below.y)) continue;
        feet.y = below.y + 1;
        return terrain.fluid(feet + one_up) ? Going::drop : Going::clear;
    }
    // A loose bridge or a deck may carry it.
    const WorldBounds under = in_world(bounds_of(CellBox{feet - Int3(0, lookout_rules.drop + 1, 0), feet}));
    const bool has_deck = std::ranges::any_of(volumes_near(handling.world, under), [&](const NamedVolume& each) {
        return each.id != VolumeId::world && each.id != handling.group.record.id;
    });
    return has_deck ? Going::clear : Going::drop;
}

}  // namespace

double stopping_range(const Handling& handling) {
    const LookoutRules& rules = lookout_rules;
    const double speed = std::abs(handling.speed);
    const double delay = handling.on_wheels ? rules.wheeled_delay : rules.delay;
    const double braking = handling.on_wheels ? rules.wheeled_braking : rules.braking;
    return std::min(rules.max_range, rules.margin + speed * delay + speed * speed / (2.0 * braking));
}

std::optional<double> distance_to_land(const Handling& handling, Vec3 direction, double range) {
    const World& world = handling.world;
    const Grid& grid = handling.group.grid;
    const double level = std::hypot(direction.x, direction.z);
    if (level < 0.1) return std::nullopt;
    const Vec3 along = direction * Vec3(1, 0, 1) / level;
    const Vec3 across(-along.z, 0.0, along.x);
    const auto extent = [&](Vec3 way) {
        return glm::dot(glm::abs(glm::conjugate(grid.pose().rotation) * way), Vec3(grid.bounds().size()));
    };
    const WorldBounds bounds = grid.world_bounds();
    const double beam = extent(across);
    const int lines = std::clamp(static_cast<int>(std::lround(beam)), 1, lookout_rules.lines);
    const double keel = bounds.min.xyz.y + 0.1;
    const auto height = static_cast<int>(2.0 * bounds.half_size().y);
    const bool minds_drops = !handling.craft.has(vehicle_part::wing) && !handling.hovers;
    // Wheels lift a craft by about a metre.
    std::vector<int> tracks(lines, static_cast<int>(std::floor(keel - 0.6)));
    for (int metre = 1; metre <= range; ++metre) {
        const WorldPos middle = bounds.center() + along * (extent(along) / 2.0 + metre);
        const double low = keel + metre * direction.y / level;
        const auto cell_on = [&](Vec3 aside) {
            return cell_of(WorldPos(middle.xyz.x + aside.x, low, middle.xyz.z + aside.z));
        };
        const Cell cell = cell_on(Vec3(0.0));
        if (!world_limits.contains(cell)) continue;
        if (!world.terrain.find(containing<Sections>(cell))) {
            if (handling.on_wheels) return std::nullopt;
            // The generator is slow to ask, and its land has no narrow features.
            if (metre % 8 == 0 && world.generator->surface(cell.x, cell.z).ground > low) return metre;
            continue;
        }
        int drops = 0;
        for (int line = 0; line < lines; ++line) {
            Cell foot = cell_on(across * (beam * ((line + 0.5) / lines - 0.5)));
            if (!handling.on_wheels) {
                const auto top = static_cast<int>(std::floor(low + 2.0 * bounds.half_size().y - 0.2));
                if (has_solid_up_to(world.terrain, foot, top)) return metre;
                continue;
            }
            foot.y = tracks[line];
            const Going going = roll_on(handling, foot, height);
            tracks[line] = foot.y;
            drops += going == Going::drop ? 1 : 0;
            if (going == Going::wall || (minds_drops && 2 * drops > lines)) return metre;
        }
    }
    return std::nullopt;
}

}  // namespace unmoor
