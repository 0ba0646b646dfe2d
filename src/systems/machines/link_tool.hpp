#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// The link tool: a click on each of two blocks joins them.

/// One thing that the link tool can be set to do.
struct LinkMode {
    std::string_view name;
    /// Tells the player what it does.
    std::string_view hint;
    /// The joint that it makes. Without one, it undoes joints.
    std::optional<physics::JointKind> kind;
    /// Finishes the joint between those two blocks before it is added. May be null.
    void (*adjust)(const Site& first, const Site& second, JointRecord& joint) = nullptr;
    /// Takes every click of a mode that has nothing to do with joints. May be null.
    Result<> (*pick)(const Site&, Actor& player, Face) = nullptr;
};

/// A component of the registry. The tool goes through them in this order.
struct LinkModes {
    std::vector<LinkMode> all;
};

/// A component of an actor.
struct LinkState {
    /// Every right click picks, whatever is in the hand.
    bool on = false;
    /// An index into `LinkModes`.
    size_t mode = 0;
    /// The first block, and the side of it that was clicked.
    std::optional<std::tuple<VolumeId, Cell, Face>> picked;
};

/// Tells the player what has come of it.
Result<> pick_for_link(const Site& site, Actor& player, Face face);
/// Forgets what has been picked. Returns a line that says what to do next.
std::string set_link_mode(const World& world, Actor& player, size_t mode);
/// Opens a screen with a button for each mode.
void open_link_modes(World& world, Actor& player);
/// Ends those of some joints that the agent may end, and counts them.
int unlink(World& world, const Agent& by, std::span<const JointId> joints);

void install_link_tool(Registry& registry);

}  // namespace unmoor
