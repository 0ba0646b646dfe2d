#include "world/spawn_point.hpp"

#include "motion/path.hpp"
#include "terrain/sites.hpp"
#include "world/access.hpp"
#include "world/groups.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

/// In blocks.
struct SpawnRules {
    /// Safe ground is looked for this far to each side, and this far over and under where the ground should be.
    int reach = 48;
    int rise = 3;
    /// A place from which a player cannot get this far is a trap. Only so many places are tried for that.
    double way_out = 8.0;
    int max_trials = 48;
    /// Nothing that burns or pricks is this near.
    int hazard_reach = 2;
};
constexpr SpawnRules spawn_rules;

class SpawnSearch {
public:
    explicit SpawnSearch(World& world) : world_(world), spawn_(spawn_cell(world)) {}

    Result<GridPos> run() {
        for (int ring = 0; ring <= spawn_rules.reach && trials_ < spawn_rules.max_trials; ++ring) {
            for (int z = -ring; z <= ring; ++z) {
                for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring) {
                    UNMOOR_LET(found, try_line(spawn_ + Int3(x, 0, z)));
                    if (found) return *found;
                }
            }
        }
        // In a world without ground there is nothing better than the spawn itself.
        return enclosed_.value_or(roof_.value_or(corner_of(spawn_) + Vec3(0.5, 0.0, 0.5)));
    }

private:
    /// Gives a place that is safe and has a way out.
    Result<std::optional<GridPos>> try_line(Cell line) {
        if (!world_limits.contains(line)) return std::optional<GridPos>();
        UNMOOR_TRY(load_terrain(world_, CellBox::at(line)));
        const Column& column = *world_.columns.find(column_of(containing<Sections>(line)));
        const int top = column.height[Column::line_of(line)];
        if (line == spawn_ && !world_.record.spawn && column.edited == 0 && near_groups(spawn_).empty()) {
            return std::optional(GridPos(line.x + 0.5, std::max(top, line.y), line.z + 0.5));
        }
        const Surface surface = world_.generator->surface(line.x, line.z);
        const bool has_ground = !world_.record.spawn && surface.ground > world_limits.min.y;
        const int level = !has_ground ? spawn_.y : surface.flooded ? sea_level : surface.ground;
        if (!roof_) {
            UNMOOR_LET(on_top, safe_place({line.x, top, line.z}));
            roof_ = on_top;
        }
        for (int step = 0; step <= 2 * spawn_rules.rise; ++step) {
            UNMOOR_LET(feet, safe_place({line.x, level + (step % 2 == 1 ? step / 2 + 1 : -step / 2), line.z}));
            if (!feet) continue;
            if (world_.record.spawn && line == spawn_) return feet;
            if (!enclosed_) enclosed_ = feet;
            if (!keeper_of(world_, VolumeId::world, cell_of(*feet)).empty() &&
                keeper_of(world_, VolumeId::world, spawn_).empty()) {
                continue;
            }
            UNMOOR_LET(is_open, has_way_out(*feet));
            if (is_open) return feet;
        }
        return std::optional<GridPos>();
    }

    Result<std::optional<GridPos>> safe_place(Cell cell) {
        const std::optional<GridPos> none;
        const CellBox around = CellBox::at(cell).grown(spawn_rules.hazard_reach);
        if (!world_limits.contains(around)) return none;
        UNMOOR_TRY(load_terrain(world_, around));
        const WorldVolume& terrain = world_.terrain;
        const std::optional<double> floor = standing_height(terrain, cell, player_rules.height);
        if (!floor || terrain.fluid(cell + one_up)) return none;
        for (const Cell near : around) {
            const CellValue value = terrain.value(near);
            const BlockState& block = terrain.content()[value.state];
            if (is_fire(block) || terrain.content()[value.fluid.id()].damage > 0) return none;
        }
        const GridPos feet(cell.x + 0.5, *floor, cell.z + 0.5);
        for (const double height : {0.3, 1.5}) {
            const WorldPos point = in_world(feet) + Vec3(0.0, height, 0.0);
            for (const NamedVolume& other : volumes_near(world_, {point, point})) {
                if (other.id != VolumeId::world && is_solid_at(*other.volume, other.volume->pose().to_grid(point))) {
                    return none;
                }
            }
        }
        return std::optional(feet);
    }

    /// Those that could be in the way of a player who arrives there.
    std::vector<NamedVolume> near_groups(Cell cell) const {
        std::vector<NamedVolume> near =
            volumes_near(world_, in_world(bounds_of(CellBox::at(cell))).grown(2.0 * spawn_rules.way_out));
        std::erase_if(
            near, [](const NamedVolume& each) { return each.id == VolumeId::world || !each.volume->stops_entities(); });
        return near;
    }

    Result<bool> has_way_out(GridPos feet) {
        ++trials_;
        const int reach = static_cast<int>(2.0 * spawn_rules.way_out);
        UNMOOR_TRY(load_terrain(world_, CellBox::at(cell_of(feet)).grown(reach).clipped(world_limits)));
        const std::vector<NamedVolume> groups = near_groups(cell_of(feet));
        return std::ranges::any_of(horizontal_faces, [&](Face side) {
            const std::vector<GridPos> path = find_path(
                world_.terrain, feet, feet + Vec3(offset_of(side)) * (1.5 * spawn_rules.way_out), {.others = groups});
            return !path.empty() && glm::length((path.back() - feet) * Vec3(1, 0, 1)) >= spawn_rules.way_out;
        });
    }

    World& world_;
    Cell spawn_;
    /// The nearest safe places of a lesser sort: at ground level with no way out, and on top of whatever is there.
    std::optional<GridPos> enclosed_;
    std::optional<GridPos> roof_;
    int trials_ = 0;
};

}  // namespace

Cell spawn_cell(const World& world) {
    if (world.record.spawn) return *world.record.spawn;
    if (!world.natural_spawn) world.natural_spawn = find_spawn(*world.generator);
    return *world.natural_spawn;
}

Result<Footing> spawn_footing(World& world) {
    UNMOOR_LET(feet, SpawnSearch(world).run());
    return Footing{VolumeId::world, feet};
}

}  // namespace unmoor
