#pragma once

#include "world/world.hpp"

// How the simulation reaches mods. They hear of things on the event stream, and act at the end of the tick, when any
// change is safe.
namespace unmoor {

struct ModCommand {
    std::string name;
    std::string usage;
    std::string help;
    bool privileged = true;
};

/// All the scripts of a world. Only the thread that ticks it calls these.
class Mods {
public:
    virtual ~Mods() = default;

    /// Declares their listeners and behaviours, after those of the systems.
    virtual void install(Registry& registry) = 0;
    /// Whether any of them listens for that, which saves making events that nobody hears.
    virtual bool hears(GroupEvent::What what) const = 0;
    /// Lets them act on what they have heard.
    virtual void act(World& world) = 0;
    /// The same for the last time, once the players have left and before the world is saved.
    virtual void finish(World& world) = 0;
    /// Puts their tables into the records of the world and its groups. Unless `is_exact`, the tables of groups that are
    /// not in memory take turns.
    virtual void store(World& world, bool is_exact) = 0;

    virtual std::vector<const ModCommand*> commands() const = 0;
    /// `player` is null for a console.
    virtual Result<std::string> obey(World& world, std::string_view command, const Actor* player,
                                     std::span<const std::string_view> words) = 0;
};

}  // namespace unmoor
