#pragma once

#include "world/site.hpp"

// Drawing two docking connectors into line: face to face, and turned alike to the nearest quarter turn.
namespace unmoor {

/// Whether the two face each other within that many metres.
bool are_facing(const Site& first, const Site& second, double reach);
/// Whether they are near enough, and slow enough, to lock.
bool are_in_line(const Site& first, const Site& second);
/// One tick's pull, of at most so many newtons.
void draw_into_line(const Site& first, const Site& second, double force);
/// The ends of the weld that holds them in line.
std::array<JointEnd, 2> ends_in_line(const Site& first, const Site& second);

}  // namespace unmoor
