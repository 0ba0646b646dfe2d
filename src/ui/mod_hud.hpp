#pragma once

#include "client/client.hpp"
#include "render/scene_view.hpp"
#include "ui/pictures.hpp"

namespace unmoor {

/// Draws the elements that mods have put on the player's HUD. Those with an anchor keep within `area`.
void show_mod_hud(Gui& gui, const Client& client, const SceneView& view, Pictures& pictures, const KeyLabels& keys,
                  const Rect& area);
/// Writes only the words of those at the top right, wrapped to fit `area`, so that a goal stays in view beside a
/// screen.
void show_hud_notes(Gui& gui, const Client& client, const KeyLabels& keys, const Rect& area);

}  // namespace unmoor
