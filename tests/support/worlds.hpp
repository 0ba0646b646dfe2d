#pragma once

#include "support/basics.hpp"
#include "world/world.hpp"

namespace unmoor::test {

std::unique_ptr<World> make_world(const std::string& generator, const RunOptions& options = {});
void step(World& world, int ticks);
void fill(World& world, const CellBox& box, std::string_view description);
/// Fills a box and assembles it.
Group& build(World& world, CellBox box, std::string_view description);
/// Brings the groups and entities that are only in the world file into memory.
void load_stored_things(World& world);
/// What has happened since the last call, or since `queue_events`, which must have come first.
std::vector<Event> take_events(World& world);
/// Degrees between the group's up and the world's.
double tilt(const Group& group);

}  // namespace unmoor::test
