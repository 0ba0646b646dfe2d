#include "support/worlds.hpp"
#include "game/open.hpp"
#include "game/tick.hpp"
#include "server/event_queue.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/islands.hpp"

namespace unmoor::test {

std::unique_ptr<World> make_world(const std::string& generator, const RunOptions& options) {
    return ok(open_world(shared_content(), nullptr, {generator, 1}, options));
}

void step(World& world, int ticks) {
    for (; ticks > 0; --ticks) ok(tick_world(world));
}

void fill(World& world, const CellBox& box, std::string_view description) {
    ok(fill_cells(world, VolumeId::world, box, block(description)));
}

Group& build(World& world, CellBox box, std::string_view description) {
    fill(world, box, description);
    return world.groups.at(ok(assemble(world, box, {})));
}

void load_stored_things(World& world) {
    const auto groups = world.stored.groups;
    for (const auto& [id, summary] : groups) ok(load_group(world, id));
    const auto entities = world.stored.entities;
    for (const auto& [id, place] : entities) ok(load_entity(world, id));
}

std::vector<Event> take_events(World& world) {
    UNMOOR_ASSERT(world.components.find<EventQueue>());
    return std::exchange(world.get<EventQueue>().events, {});
}

double tilt(const Group& group) {
    return glm::degrees(std::acos(std::clamp((group.record.pose.rotation * Vec3(0, 1, 0)).y, -1.0, 1.0)));
}

}  // namespace unmoor::test
