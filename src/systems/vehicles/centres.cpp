#include "systems/vehicles/centres.hpp"

#include "model/helm_marks.hpp"
#include "systems/hulls/immersion.hpp"
#include "systems/hulls/state.hpp"
#include "systems/menus/menus.hpp"
#include "systems/vehicles/cloth.hpp"
#include "systems/vehicles/handling.hpp"

namespace unmoor {

namespace {

constexpr u64 ticks_per_marking = 10;
/// Under this speed (m/s) the marks are not in a driver's way.
constexpr double marked_speed = 0.5;

std::optional<GridPos> centre_of(const Moments& parts) {
    // Rounding spares clients an update for each ripple.
    return parts.total > 0.0 ? std::optional(GridPos(glm::round(parts.center() * 20.0) / 20.0)) : std::nullopt;
}

HelmMarks marks_of(World& world, Group& group, const Craft& craft) {
    Moments lift = lift_of(world, craft, true);
    if (lift.total <= 0.0) lift = craft.sum(vehicle_part::wing);
    if (lift.total <= 0.0 && std::as_const(group).get<HullState>().afloat) lift = immerse(world, group, {}).displaced;
    Moments thrust;
    if (const Cloth* cloth = group.find<Cloth>()) {
        for (const ClothSheet& sheet : cloth->sheets(group.grid)) {
            for (const ClothPatch& patch : sheet.patches) thrust.add_point(patch.strength, patch.center.xyz);
        }
    }
    for (const PartKind kind :
         {vehicle_part::propeller, vehicle_part::air_propeller, vehicle_part::thruster, vehicle_part::thrust}) {
        for (const VehiclePart& part : craft.of(kind)) {
            if (axis_of(part.facing) == axis_of(craft.ahead)) thrust.add_point(part.strength, center_of(part.cell).xyz);
        }
    }
    return {group.record.id, group.mass.center, centre_of(lift), centre_of(thrust), Vec3(offset_of(craft.ahead))};
}

}  // namespace

void mark_centres(World& world) {
    if (world.record.tick % ticks_per_marking != 0) return;
    for (Actor& player : world.online_players()) {
        Group* group =
            player.seating.value_or(Seating()).drives ? world.find_group(player.record.footing.frame) : nullptr;
        const auto& menu = std::as_const(player).get<OpenMenu>();
        const bool is_reading = menu.kind == screen::helm && !menu.quiet;
        if (group && group->find<Craft>() &&
            (is_reading || glm::length(group->record.velocity.linear) < marked_speed)) {
            player.get<HelmMarks>() = marks_of(world, *group, *group->find<Craft>());
        } else {
            player.erase<HelmMarks>();
        }
    }
}

}  // namespace unmoor
