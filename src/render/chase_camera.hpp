#pragma once

#include "client/client.hpp"
#include "render/scene_view.hpp"

namespace unmoor {

/// The camera that follows a craft, whose driver has that look. It shows all of the craft, and looks over its top.
Viewpoint chase_camera(const Client& client, const GroupCopy& craft, Look look, double alpha);

/// Moves a view's fog back, if it would lie on the group that the player is aboard.
void keep_fog_off_own_ship(const Client& client, SceneView& view);

}  // namespace unmoor
