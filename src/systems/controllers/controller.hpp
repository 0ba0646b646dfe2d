#pragma once

#include "systems/controllers/program_runner.hpp"
#include "systems/devices/device.hpp"

// The block that runs a player's own Lua.
namespace unmoor {

namespace behaviour {
constexpr Behaviour controller{"controller"};
}  // namespace behaviour

/// A component of a controller: what its program has come to. It starts afresh with another program.
struct ControllerState {
    static constexpr std::string_view component_name = "controller";

    /// Of the program, or 0 before its first run.
    u64 program_hash = 0;
    u64 ran_at = 0;
    Bytes memory;
    u64 random_key = 0;
    /// Unless it is empty, the program has stopped.
    std::string fault;
    u32 fault_line = 0;
    /// Of its last run.
    u32 steps = 0;

    UNMOOR_TAGGED(1, program_hash, 2, ran_at, 3, memory, 4, random_key, 5, fault, 6, fault_line, 7, steps)
};

/// None unless the block is a controller.
std::optional<Device> find_controller(const Site& block);
/// One line that says whether it runs, and if not why.
std::string describe_controller(const Device& controller);

void install_controllers(Registry& registry);

}  // namespace unmoor
