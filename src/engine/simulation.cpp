#include "engine/simulation.hpp"

#include "world/islands.hpp"

namespace unmoor::engine {

Simulation& Simulation::of(const Volume& volume) {
    const std::shared_ptr<Simulation> simulation = volume.simulation_.lock();
    if (!simulation || !simulation->world) refuse("the world is closed");
    return *simulation;
}

unmoor::Group& Simulation::group(std::uint64_t id) const {
    unmoor::Group* found = must(load_group(*world, static_cast<VolumeId>(id)));
    if (!found) refuse("group {} is gone", id);
    return *found;
}

unmoor::World& Simulation::editable() const {
    if (asking) refuse("in the middle of a tick a hook may only read groups; on_event may do more");
    return *world;
}

void Simulation::keep_fault() {
    const std::scoped_lock lock(fault_mutex);
    if (!fault) fault = std::current_exception();
}

void Simulation::throw_fault() {
    const std::scoped_lock lock(fault_mutex);
    if (fault && !stepping) std::rethrow_exception(std::exchange(fault, nullptr));
}

}  // namespace unmoor::engine
