#pragma once

#include "client/client.hpp"
#include "render/scene_view.hpp"
#include "ui/layout.hpp"
#include "ui/pictures.hpp"

// The compass and the lens of the HUD.
namespace unmoor {

/// In metres, or kilometres.
std::string shown_distance(double metres);
/// A marker as the compass and the map show it: its picture, or a diamond of its colour.
void show_marker_sign(Gui& gui, const HudElement& marker, glm::vec2 at, Pictures& pictures);

/// A strip with the points of the compass and the bearings of markers. Its arguments must outlive it.
layout::Element compass_strip(const Client& client, const SceneView& view, Pictures& pictures);

/// Darkens all but a circle in the middle of the window.
void show_lens(Gui& gui);

}  // namespace unmoor
