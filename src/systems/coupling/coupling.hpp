#pragma once

#include "systems/devices/device.hpp"

// What latches and docking connectors share. Each holds by a joint in the role `device`, and waits for something to
// come before its face at no cost while nothing near it moves.
namespace unmoor {

namespace behaviour {
inline constexpr Behaviour latch{"latch"};
inline constexpr Behaviour docking{"docking"};
}  // namespace behaviour

/// The values of the property `status` of both blocks.
namespace grip_status {
inline constexpr std::string_view open = "open";
inline constexpr std::string_view ready = "ready";
inline constexpr std::string_view holding = "holding";
/// It has let go, and does not take hold again yet.
inline constexpr std::string_view parting = "parting";
}  // namespace grip_status

/// Metres: no block's `reach` counts for more.
constexpr double longest_grip_reach = 8.0;

/// The middle of a block's front, and the way out of it, in the world.
struct GripFace {
    WorldPos point;
    Vec3 outward{0.0};
};
GripFace grip_face_of(const Site& block);

/// While its status is `ready` or `parting`, the device is updated whenever a group near it has moved.
void show_grip_status(Device& device, std::string_view status);
/// The blocks with one of those two statuses whose faces lie in a box, in a fixed order.
std::vector<Site> waiting_grips_in(World& world, const WorldBounds& box);

/// Makes the weld last: a stray that it holds begins to count as a group of the player who answers for the device.
Result<> adopt_gripped(const Site& grip, VolumeId gripped);
/// The sound of taking hold, or of letting go.
void make_grip_sound(const Site& grip, bool takes_hold);
/// Adds a line of text to a panel.
void add_panel_line(Form& form, std::string id, std::string words);

void install_latch(Registry& registry);
void install_docking(Registry& registry);
void install_coupling(Registry& registry);

}  // namespace unmoor
