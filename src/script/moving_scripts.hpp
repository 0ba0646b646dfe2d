#pragma once

#include <array>
#include <map>

#include "script/interpreter.hpp"
#include "systems/creatures/scripted_mind.hpp"

// The scripts of minds and of vehicle parts. They are asked at the end of each tick, after the events.
namespace unmoor::lua {

struct SceneState;

struct MovingScripts {
    struct Mind {
        MindRule rule;
        /// By `MindEvent::What`.
        std::array<Callback, MindEvent::kinds> callbacks;
        Author* author = nullptr;
    };
    std::map<std::string, Mind, std::less<>> minds;
    /// By the name of the block.
    std::map<std::string, Callback, std::less<>> thrust;
};

/// Keeps a function of a definition if it is a block's `on_thrust`, and says whether it was.
bool keep_thrust_callback(SceneState& scene, std::string_view list, const std::string& name, std::string_view key,
                          const Value& function);

/// Tells the simulation which minds and parts are scripted.
void install_moving_scripts(const SceneState& scene, Registry& registry);
/// Announces the names in definitions that stand for nothing, which only shows once all mods have loaded.
void check_moving_scripts(SceneState& scene, const World& world);
void run_moving_scripts(SceneState& scene, World& world, size_t stage);

}  // namespace unmoor::lua
