#include "systems/tools/reach.hpp"

#include "systems/tools/warrant.hpp"
#include "systems/tools/watch.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// Metres.
struct ReachRules {
    /// From a tool's middle. It stops short of the second cell, so that one ashore cuts only the first.
    double depth = 1.45;
    /// A tool that is askew to what it cuts clears this much more on each side, which gives its craft room to steer.
    double clearance = 0.15;
    /// One that is square to it cuts only what is in its way by more than this, which physics would not notice.
    double tolerance = 0.004;
    /// The sine of the angle from which it counts as askew.
    double askew = 0.001;
    /// A level tool that dips no deeper than this into a floor leaves the floor, or a borer would dive as it pitches.
    double dip = 0.3;
    double level_slope = 0.2;
    /// How far a harvester reaches under its middle. Wheels lift their own row of blocks 1.2 m off the field.
    double reel_drop = 1.9;
    /// A group that is joined to the world this near to a tool ashore is part of its machine.
    double machine_ashore = 8.0;
};
constexpr ReachRules reach_rules;

bool is_ripe_for_harvest(const Site& plant) {
    const BlockType& type = plant.type();
    if (type.has(Behaviour("stalk"))) return &plant.beside(Face::down).type() == &type;
    return type.has(Behaviour("crop")) &&
           !plant.content().with(plant.state(), "age", text("{}", plant.number("age") + 1));
}

bool is_cut_by(const BlockType& tool, const Site& block) {
    if (tool.has(behaviour::harvester)) return is_ripe_for_harvest(block);
    const BlockType& type = block.type();
    if (tool.has(behaviour::saw)) return type.digging.tool == Tool::axe || type.has(behaviour::leaves);
    return !type.has(behaviour::fire);
}

/// A tool's reach, as a box in the grid of some volume.
struct ReachBox {
    GridPos middle;
    /// The tool's own axes.
    Mat3 axes{1.0};
    Vec3 half{0.0};

    Vec3 half_in_grid() const {
        return glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
    }
    /// For a cell within `half_in_grid`. It errs toward yes where only two edges pass each other.
    bool meets(Cell cell) const {
        const Vec3 offset = center_of(cell) - middle;
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 spread = glm::abs(axes[axis]);
            if (std::abs(glm::dot(offset, axes[axis])) >= half[axis] + (spread.x + spread.y + spread.z) / 2.0) {
                return false;
            }
        }
        return true;
    }
};

ReachBox reach_in(const Site& tool, const Pose& other) {
    const Pose& own = tool.find_volume()->pose();
    const Mat3 axes = glm::mat3_cast(glm::conjugate(other.rotation) * own.rotation);
    const auto is_askew = [](Vec3 axis) {
        const Vec3 size = glm::abs(axis);
        return size.x + size.y + size.z - std::max({size.x, size.y, size.z}) > reach_rules.askew;
    };
    const bool reaps = tool.type().has(behaviour::harvester);
    const bool needs_room = !reaps && (is_askew(axes[0]) || is_askew(axes[1]));
    const Face facing = facing_of(tool.content(), tool.state());
    Vec3 half(0.5 + (needs_room ? reach_rules.clearance : -reach_rules.tolerance));
    const double behind = reaps ? 0.5 - reach_rules.tolerance : 0.0;
    half[axis_of(facing)] = (reach_rules.depth + behind) / 2.0;
    Vec3 shift = Vec3(offset_of(facing)) * ((reach_rules.depth - behind) / 2.0);
    if (reaps) {
        shift.y = (half.y - reach_rules.reel_drop) / 2.0;
        half.y -= shift.y;
    }
    return {other.to_grid(own.to_world(center_of(tool.cell) + shift)), axes, half};
}

bool is_floor_under(const Site& tool, const Site& block) {
    const Vec3 ahead = direction_of_tool(tool);
    if (tool.type().has(behaviour::harvester) || std::abs(ahead.y) > reach_rules.level_slope) return false;
    const double dip = block.center().xyz.y - tool.center().xyz.y + 1.0;
    const Site before = block.beside(nearest_face(glm::conjugate(block.find_volume()->pose().rotation) * -ahead));
    return dip <= reach_rules.tolerance || (dip < reach_rules.dip && before.content()[before.state()].collides());
}

bool is_own_group(const Site& tool, VolumeId group) {
    if (tool.volume != VolumeId::world) return machine_around(tool.world, tool.volume)->groups.contains(group);
    return std::ranges::any_of(machine_around(tool.world, group)->anchors, [&](Cell anchor) {
        return glm::length(Vec3(anchor - tool.cell)) <= reach_rules.machine_ashore;
    });
}

}  // namespace

Vec3 direction_of_tool(const Site& tool) {
    return tool.find_volume()->pose().rotation * Vec3(offset_of(facing_of(tool.content(), tool.state())));
}

std::vector<Site> blocks_met_by(const Site& tool) {
    World& world = tool.world;
    const ReachBox ashore = reach_in(tool, Pose());
    const WorldPos tip = tool.center() + direction_of_tool(tool) * 0.5;
    const WorldBounds range =
        in_world(GridBounds{ashore.middle - ashore.half_in_grid(), ashore.middle + ashore.half_in_grid()});
    const std::shared_ptr<const ToolMachine> machine = machine_around(world, tool.volume);
    std::vector<std::pair<i64, ToolPlace>> met;
    for (const auto& [id, volume] : volumes_near(world, range)) {
        if (id != VolumeId::world && is_own_group(tool, id)) continue;
        const ReachBox box = id == VolumeId::world ? ashore : reach_in(tool, volume->pose());
        for (const Cell cell : cells_of(GridBounds{box.middle - box.half_in_grid(), box.middle + box.half_in_grid()})) {
            if (volume->block(cell) == StateId::air || !box.meets(cell) || (id == tool.volume && cell == tool.cell)) {
                continue;
            }
            const Site block(world, id, cell);
            const bool is_anchor = id == VolumeId::world && std::ranges::count(machine->anchors, cell) > 0;
            if (is_anchor || !is_cut_by(tool.type(), block) || is_floor_under(tool, block)) continue;
            met.emplace_back(std::llround(glm::length(block.center() - tip) * 1000.0), ToolPlace(id, cell));
        }
    }
    std::ranges::sort(met);
    std::vector<Site> blocks;
    blocks.reserve(met.size());
    for (const auto& [volume, cell] : met | std::views::values) blocks.emplace_back(world, volume, cell);
    return blocks;
}

}  // namespace unmoor
