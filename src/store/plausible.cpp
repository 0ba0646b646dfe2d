#include "store/plausible.hpp"

#include "game/systems.hpp"
#include "voxel/grid.hpp"
#include "world/components.hpp"

namespace unmoor {
namespace {

bool is_in_grid(GridPos point) {
    return bounds_of(Grid::limits).grown(1e5).contains(point);
}

bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

bool is_plausible(const Trim& trim) {
    return is_within(trim.density_scale, 1e-12, 1e9) && is_within(trim.ballast_mass, -1.0, 1e16) &&
           is_in_grid(trim.ballast.min) && is_in_grid(trim.ballast.max) && is_in_range(trim.bilge_center.xyz);
}

bool is_plausible(const GroupOutline& outline) {
    return Grid::limits.contains(outline.bounds) && !outline.bounds.empty() && outline.blocks > 0 &&
           outline.bricks <= outline.blocks + 2 * Grid::max_blocks && is_in_range(outline.center.xyz);
}

/// Those of the base game's systems are checked. Any other is kept as it is.
bool is_plausible(std::span<const SavedComponent> components) {
    return are_readable(base_registry().component_types, components);
}

}  // namespace

bool is_plausible(const WorldRecord& world) {
    return is_plausible(world.components) && world_limits.contains(world.spawn.value_or(Cell())) &&
           world.player_count < player_id_base && world.last_entity_id < player_id_base;
}

bool is_plausible(const GroupRecord& group) {
    const auto is_aboard = [](const PlacedFlame& each) {
        return Grid::limits.contains(each.cell) && each.flame.age <= Flame::max_age;
    };
    return is_tame(group) && group.id != VolumeId::world && is_sound(group.pose) &&
           glm::length(group.velocity.linear) < 1e4 && glm::length(group.velocity.spin) < 1e4 &&
           is_plausible(group.trim) && is_plausible(group.components) && std::ranges::all_of(group.flames, is_aboard) &&
           (!group.outline || is_plausible(*group.outline));
}

bool is_plausible(const ActorRecord& entity) {
    return is_tame(entity) && is_plausible(entity.components) && entity.inventory.selected < Inventory::hotbar_size &&
           entity.flight <= Flight::returning && std::abs(glm::length(entity.heading) - 1.0) <= 1e-3 &&
           is_in_range(entity.footing.feet.xyz) && glm::length(entity.velocity) <= max_entity_speed;
}

bool is_plausible(const JointRecord& joint) {
    const physics::JointSettings& settings = joint.settings;
    const auto is_fixed = [](const JointEnd& end) {
        const physics::Anchor& anchor = end.anchor;
        return is_in_range(anchor.point.xyz) &&
               std::abs(glm::length(glm::cross(anchor.axis, anchor.normal)) - 1.0) < 1e-3;
    };
    const bool must_be_guided = settings.kind >= physics::JointKind::slider || settings.locks;
    const bool has_sound_drive = (settings.is_guided || !must_be_guided) && settings.least_travel <= 0.0 &&
                                 settings.most_travel >= 0.0 && is_within(joint.power, 0.0, 1.0) &&
                                 joint.top_speed >= 0.0 && joint.acceleration >= 0.0 && settings.torque >= 0.0 &&
                                 settings.damping >= 0.0;
    return is_tame(joint) && has_sound_drive && settings.kind <= physics::JointKind::gear &&
           joint.role <= JointRole::device && joint.ends[0].volume != joint.ends[1].volume && settings.length >= 0.0 &&
           settings.least_angle <= 0.0 && settings.most_angle >= 0.0 && std::ranges::all_of(joint.ends, is_fixed);
}

}  // namespace unmoor
