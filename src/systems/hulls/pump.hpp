#pragma once

#include "world/site.hpp"

namespace unmoor {

/// It lifts 1 m³ with each stroke, from as far (blocks) under it as its pipe reaches.
constexpr int pump_stroke_ticks = 10;
constexpr int pump_pipe_length = 16;

/// The lowest place that it can draw from: under it, or beside it.
std::optional<Site> find_pump_intake(const Site& pump);
/// Takes one stroke's worth from there. Returns the fluid and its m³, which are 0 if there was none.
std::pair<FluidId, double> lift_pump_stroke(const Site& pump);

/// The pump's right click, which starts or stops it, and its scheduled tick, which lifts a stroke of fluid overboard.
bool switch_pump(Site& site, Actor& player);
void run_pump(Site& site);

}  // namespace unmoor
