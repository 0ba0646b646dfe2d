#pragma once

#include "client/client.hpp"
#include "render/scene_view.hpp"
#include "ui/pictures.hpp"

namespace unmoor {

/// Draws the elements that mods have put on the player's HUD. Those with an anchor keep within `area`.
void show_mod_hud(Gui& gui, const Client& client, const SceneView& view, Pictures& pictures, const KeyLabels& keys,
                  const Rect& area);

}  // namespace unmoor
