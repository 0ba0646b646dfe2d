#pragma once

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// A small panel at the side, which leaves the build in view.
void show_helm(Gui& gui, Client& client);

}  // namespace unmoor
