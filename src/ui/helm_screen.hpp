#pragma once

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// Shows the helm's panel at the side, which leaves the build in view. Returns false once the panel should close.
bool show_helm(Gui& gui, Client& client);

}  // namespace unmoor
