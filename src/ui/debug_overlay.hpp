#pragma once

#include "render/renderer.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// Where the player is, what they look at, and what the latest frame cost. `top` is that of its first line.
void show_debug_overlay(Gui& gui, Client& client, const Renderer& renderer, float top);

}  // namespace unmoor
