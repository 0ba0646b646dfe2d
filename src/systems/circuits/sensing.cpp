#include "systems/circuits/sensing.hpp"

#include "systems/circuits/acting.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// Metres: how high a plate or a string feels, and how far in from the cell's sides.
constexpr double sensor_height = 0.25;
constexpr double sensor_inset = 1.0 / 16.0;
/// No wheel holds its craft higher than this above what it stands on.
constexpr double highest_clearance = 1.5;
/// An arrow passes through a button, and counts if it lodges this near to it.
constexpr double arrow_margin = 0.2;

bool arrow_presses(const Actor& arrow, const Site& button) {
    const ActorRecord& record = arrow.record;
    if (record.flight != Flight::lodged || record.footing.frame != button.volume) return false;
    const bool is_in_it = std::ranges::any_of(
        button.content()[button.state()].geometry->picking,
        [&](const BlockBox& box) { return box.at(button.cell).grown(arrow_margin).contains(record.footing.feet); });
    const bool by_creature = record.shooter != ActorId::none;
    return is_in_it &&
           may_change(button.world, {by_creature ? "" : record.owner, by_creature}, button.volume, button.cell);
}

GridBounds felt_box(Cell cell) {
    return {corner_of(cell) + Vec3(sensor_inset, 0.0, sensor_inset),
            corner_of(cell) + Vec3(1.0 - sensor_inset, sensor_height, 1.0 - sensor_inset)};
}

/// An actor's box in a volume's grid. It keeps its size however the volume is turned.
GridBounds actor_box_in(const World& world, const Actor& actor, const Pose& pose) {
    const Vec3 half = bounds_of(world, actor).half_size();
    const GridPos feet = pose.to_grid(position_of(world, actor));
    return {feet - Vec3(half.x, 0.0, half.z), feet + Vec3(half.x, 2.0 * half.y, half.z)};
}

bool group_lies_on(const World& world, const Group& group, const Pose& pose, Cell cell) {
    constexpr std::array across{0.15, 0.5, 0.85};
    const auto is_at_height = [&](double height) {
        for (const double x : across) {
            for (const double z : across) {
                const WorldPos point = pose.to_world(corner_of(cell) + Vec3(x, height, z));
                if (is_solid_at(group.grid, group.grid.pose().to_grid(point))) return true;
            }
        }
        return false;
    };
    if (is_at_height(sensor_height / 2.0)) return true;
    const double clearance = std::min(facts_of(world, group).clearance, highest_clearance);
    return clearance > 0.0 &&
           (is_at_height(sensor_height + clearance / 2.0) || is_at_height(sensor_height + clearance));
}

void stir_sensors_in(World& world, SignalGraph& graph, VolumeId id, const WorldBounds& near) {
    const auto volume = graph.volumes.find(id);
    if (volume == graph.volumes.end() || volume->second.sensors == 0) return;
    const CellBox box = cells_of(world.pose_of(id).to_grid(near));
    for (const auto& [pos, brick] : volume->second.bricks_in(box)) {
        if (brick->sensors == 0) continue;
        for (const Cell cell : box.clipped(cells_of(pos))) {
            SignalNode* node = brick->nodes[index_in<Bricks>(cell)].get();
            // What lies on a sensor when that is loaded or pasted has not come onto it.
            if (!node || node->is_new || !graph[node->state].is_sensor() || graph[node->state].is_on) continue;
            if (is_sensor_pressed(world, graph, *node)) stir_node(graph, *node, Stir::changed);
        }
    }
}

}  // namespace

bool is_sensor_pressed(World& world, const SignalGraph& graph, const SignalNode& sensor) {
    const Pose& pose = world.pose_of(sensor.volume);
    const GridBounds felt = felt_box(sensor.cell);
    const WorldBounds near = pose.to_world(felt).grown(highest_clearance);
    for (const Actor* actor : actors_near(world, near)) {
        const bool counts =
            role_of(world, *actor) == EntityRole::creature ? actor->active() : graph[sensor.state].feels_items;
        if (counts && actor_box_in(world, *actor, pose).overlaps(felt)) return true;
    }
    return std::ranges::any_of(world.group_index.near(near), [&](VolumeId id) {
        return id != sensor.volume && group_lies_on(world, std::as_const(world.groups).at(id), pose, sensor.cell);
    });
}

bool holds_an_arrow(World& world, const SignalNode& button) {
    const Site site(world, button.volume, button.cell);
    const WorldBounds near = WorldBounds{site.center(), site.center()}.grown(1.5);
    return std::ranges::any_of(actors_near(world, near),
                               [&](const Actor* actor) { return arrow_presses(*actor, site); });
}

void press_buttons_by_arrows(World& world) {
    std::vector<Site> pressed;
    for (const auto& [id, entity] : world.entities) {
        if (entity.record.flight != Flight::lodged || entity.record.age > 0) continue;
        const Footing& tip = entity.record.footing;
        for (const Cell cell : cells_of(GridBounds{tip.feet, tip.feet}.grown(arrow_margin))) {
            const Site block(world, tip.frame, cell);
            if (world.get<SignalGraph>()[block.state()].feels_arrows && arrow_presses(entity, block)) {
                pressed.push_back(block);
            }
        }
    }
    for (Site& button : pressed) {
        if (button.property("powered") != "true" && button.set("powered", "true")) click_switch(button, true);
    }
}

void stir_pressed_sensors(World& world, SignalGraph& graph) {
    const auto look_under = [&](const Actor& actor) {
        const WorldBounds box = bounds_of(world, actor);
        const VolumeId frame = actor.record.footing.frame;
        stir_sensors_in(world, graph, VolumeId::world, box);
        if (frame != VolumeId::world) stir_sensors_in(world, graph, frame, box);
    };
    for (const Actor& player : world.online_players()) look_under(player);
    for (const auto& [id, entity] : world.entities) look_under(entity);

    const auto ashore = graph.volumes.find(VolumeId::world);
    const bool has_sensors_aboard = ashore == graph.volumes.end() || ashore->second.sensors < graph.sensors;
    const auto reach_of = [&](VolumeId id) {
        return std::as_const(world.groups).at(id).grid.world_bounds().swept({0.0, -highest_clearance, 0.0});
    };
    for (const VolumeId id : world.moved) {
        if (!world.groups.contains(id)) continue;
        const WorldBounds reach = reach_of(id);
        stir_sensors_in(world, graph, VolumeId::world, reach);
        if (!has_sensors_aboard) continue;
        for (const VolumeId other : world.group_index.near(reach.grown(highest_clearance))) {
            if (other == id) continue;
            stir_sensors_in(world, graph, other, reach);
            stir_sensors_in(world, graph, id, reach_of(other));
        }
    }
}

}  // namespace unmoor
