#pragma once

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// A small panel at the side, which leaves the build in view. False once it has done its job.
bool show_helm(Gui& gui, Client& client);

}  // namespace unmoor
