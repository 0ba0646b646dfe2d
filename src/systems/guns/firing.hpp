#pragma once

#include "model/gunnery.hpp"
#include "systems/devices/device.hpp"
#include "systems/guns/ammunition.hpp"

// Whether a gun can fire, and what happens when it does.
namespace unmoor {

/// How far a barrel turns, in degrees.
struct GunLimits {
    double lowest = -15.0;
    double highest = 45.0;
    double traverse = 20.0;
};
constexpr GunLimits gun_limits;

/// The choices of the setting `ammunition`. All but the first are the names of items.
constexpr std::array<Port, 4> gun_round_choices{
    {{"any", "Whatever comes first"}, {"round_shot", "Round shot"}, {"shell", "Shell"}, {"grapeshot", "Grapeshot"}}};

GunAim limited_aim(const GunAim& aim);
/// As its wires and its settings have it now.
GunAim aim_of_gun(const Device& gun);
/// The name of the item that it is told to fire, or empty for any.
std::string_view round_chosen_for(const Device& gun);
int reload_ticks_left(const Device& gun);
/// What it would fire for that agent, who may not be allowed to open every chest.
GunLoad load_of_gun(const Device& gun, const Agent& by);
/// The speed (m/s) at which that leaves the muzzle. An empty gun has that of the round which it is set for.
double muzzle_speed_of(const Device& gun, const GunLoad& load);

/// Fails, with a sentence for the gunner, unless it has that load whole and a clear line. It may still be reloading.
Result<> check_gun(const Device& gun, const GunLoad& load);
/// One line for the gunner: what it is loaded with, or why it cannot fire.
std::string gun_status(const Device& gun, const Agent& by);

/// What the shot does is the doing of `by`. A gun that is lit fires a block even while it reloads.
Result<> fire_gun(Device& gun, const Agent& by, bool is_lit = false);

}  // namespace unmoor
