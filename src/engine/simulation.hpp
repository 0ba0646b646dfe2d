#pragma once

#include <exception>
#include <mutex>

#include "engine/convert.hpp"
#include "unmoor/world.hpp"
#include "world/world.hpp"

namespace unmoor::engine {

/// What is behind a public `World` and the handles to its groups.
struct Simulation : std::enable_shared_from_this<Simulation> {
    /// That of a handle. It throws if the world is gone.
    static Simulation& of(const Volume& volume);

    Group handle(VolumeId id) { return Group(Volume(weak_from_this(), raw(id))); }
    /// It throws if the group is gone.
    unmoor::Group& group(std::uint64_t id) const;
    /// The state, for a call that may change it. It throws in the middle of a tick.
    unmoor::World& editable() const;

    /// Keeps the exception that is being handled, unless one is kept already. Any thread may call it.
    void keep_fault();
    /// Throws what was kept. Within a tick that is left to `step`.
    void throw_fault();

    World* owner = nullptr;
    bool stepping = false;
    /// A hook is being asked in the middle of a tick.
    bool asking = false;
    std::mutex fault_mutex;
    std::exception_ptr fault;
    /// Last, since its workers may run hooks until it is gone.
    std::unique_ptr<unmoor::World> world;
};

}  // namespace unmoor::engine
