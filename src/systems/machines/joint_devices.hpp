#pragma once

#include <numbers>

#include "systems/devices/device.hpp"

// What the blocks that work a joint have in common: their signals, their power and their panels.
namespace unmoor {

constexpr double degrees_per_radian = 180.0 / std::numbers::pi;

namespace joint_port {
constexpr Port on{"on", "On"};
constexpr Port target{"target", "Target"};
constexpr Port drive{"drive", "Drive (-1 to 1)"};
constexpr Port reverse{"reverse", "Drive back"};
constexpr Port at_target{"at_target", "At target"};
constexpr Port stalled{"stalled", "Stalled"};
}  // namespace joint_port

/// Places in the memory of all such devices. Each kind has its own from `own`.
namespace joint_memory {
/// 1 while the part is on its way home, to be put back.
constexpr size_t is_returning = 0;
/// For how many ticks it has been stalled or without power, up to when its builder is told.
constexpr size_t troubled_ticks = 1;
/// What its signals last asked of it.
constexpr size_t last_order = 2;
constexpr size_t own = 3;
}  // namespace joint_memory

/// Whether a wire ends on any input of the block, which then no longer answers a driver's keys.
bool follows_wires(const Site& block);
/// The input `drive` less `reverse`, from -1 to 1. It is 0 while a wire holds `on` off.
double drive_order(const Device& device);
bool has_drive_wires(const Device& device);

/// Draws the power for a tick of the joint as it is to run, and stores it if it differs from the world's. It sets the
/// output `stalled`, and asks for the next update while anything moves.
void run_joint_device(Device& device, JointRecord& joint);
/// Winds a part home by hand, and then puts it back. Call it instead of `run_joint_device` while `is_returning`.
/// Returns whether the part is back.
bool return_part(Device& device, JointRecord joint, double speed);

/// Why a joint does not move as it should. Empty if nothing is wrong.
std::string trouble_with(const JointRecord& joint);
/// Puts a line at the top of a panel.
void add_status(Form& form, std::string words, bool is_trouble = false);
void add_panel_button(Form& form, std::string id, std::string caption);
/// The button `put_back`, and what pressing it does.
void add_put_back_button(const Device& device, Form& form);
void toggle_returning(Device& device, const Actor& player);

/// Has a device updated when its joint changes, or what it holds wakes.
void install_joint_devices(Registry& registry);

}  // namespace unmoor
