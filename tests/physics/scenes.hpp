#pragma once

#include "support/worlds.hpp"
#include "systems/impacts/impacts.hpp"
#include "world/groups.hpp"
#include "world/world.hpp"

namespace unmoor::test {

constexpr CellBox one = CellBox::at({});

/// Fills a box of a new grid, and lets it go at that pose.
#if __has_cpp_attribute(gnu::no_dangling)
[[gnu::no_dangling]]
#endif
inline Group& spawn(World& world, CellBox box, std::string_view description, const GroupDef& def) {
    Grid grid(content());
    grid.fill(box, block(description));
    return world.groups.at(ok(add_group(world, std::move(grid), def)));
}

/// A world in which no blow breaks a block.
inline std::unique_ptr<World> unbreakable(const std::string& generator) {
    auto world = make_world(generator);
    world->record.rules.set(rule::impact_damage, 0);
    return world;
}

/// The impacts of so many ticks.
inline std::vector<physics::Impact> impacts_of(World& world, int ticks) {
    std::vector<physics::Impact> all;
    for (; ticks > 0; --ticks) {
        step(world, 1);
        all.insert(all.end(), world.space.impacts().begin(), world.space.impacts().end());
    }
    return all;
}

struct Slide {
    double distance = 0.0;
    /// Degrees.
    double worst_tilt = 0.0;
};

inline Slide slide(World& world, Group& group, Vec3 velocity, int ticks) {
    const WorldPos start = group.center();
    set_velocity(world, group, {velocity});
    Slide result;
    for (; ticks > 0; --ticks) {
        step(world, 1);
        result.worst_tilt = std::max(result.worst_tilt, tilt(group));
    }
    result.distance = glm::length(group.center() - start);
    return result;
}

/// How far (m) a body slides before it stops, under friction and the usual damping: dv/dt = -μg - cv.
inline double stopping_distance(double speed, double friction) {
    const double grip = friction * 9.81;
    return speed / 0.05 - grip / (0.05 * 0.05) * std::log(1.0 + 0.05 * speed / grip);
}

}  // namespace unmoor::test
