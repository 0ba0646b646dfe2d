#pragma once

#include "script/scene.hpp"

namespace unmoor {

/// A camera that draws off screen. A `Window` must be open for as long as it lives.
Result<std::unique_ptr<Camera>> make_camera(Client& client);

}  // namespace unmoor
