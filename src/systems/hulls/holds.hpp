#pragma once

#include "systems/fluids/fluid_probe.hpp"
#include "systems/hulls/hull.hpp"
#include "systems/hulls/state.hpp"
#include "world/world.hpp"

// Keeping a group's compartments in step with its blocks, and their fluid in the right ones.
namespace unmoor {

/// m³. A compartment with less is dry, and one that lacks less is full.
constexpr double least_pool = 1e-3;

/// The world's up in a group's axes.
inline Vec3 up_in(const Group& group) {
    return glm::conjugate(group.record.pose.rotation) * Vec3(0, 1, 0);
}

/// That of the world's fluid around a group, if its middle is in any.
std::optional<Waterline> sea_around(const World& world, const Group& group);

/// The fluid aboard moves into the new compartments. In a group's first hull, all that the fluid outside can reach is
/// flooded.
void take_on_hull(World& world, Group& group, Hull hull);
/// Whether `group.get<HullState>().hull` is that of its blocks as they are now.
inline bool is_surveyed(const World& world, const Group& group) {
    return group.get<HullState>().hull && !group.get<HullState>().hull_stale &&
           !world.get<HullLists>().surveys.contains(group.record.id);
}
/// Makes `group.get<HullState>().hull` that of its blocks as they are now.
void survey_now(World& world, Group& group);
/// The same, if the group has fluid in or near it. A large hull is surveyed on a worker, and keeps its old compartments
/// for up to two seconds.
void tend_hull(World& world, Group& group);

/// Puts that many m³ in a compartment in place of what it had. `pools_changed` must follow.
void set_pool(Group& group, u32 compartment, FluidId fluid, double volume);
/// The one path after any change to `grid.hold`: saving and clients follow.
void pools_changed(World& world, Group& group);

/// A piece that has just come off takes the fluid that is in it.
void share_pools(World& world, Group& parent, Group& piece);
/// Makes the pools of a group that has been loaded from its record.
Result<> restore_pools(World& world, Group& group);

}  // namespace unmoor
