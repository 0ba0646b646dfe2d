#pragma once

#include "render/renderer.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// Shows where the player is, what they look at, and what the latest frame cost. `top` is the y of its first line.
void show_debug_overlay(Gui& gui, Client& client, const Renderer& renderer, float top);

}  // namespace unmoor
