#pragma once

#include "app/cli.hpp"

// The commands that make and install mods.
namespace unmoor {

Result<> run(const NewModCommand& command);
Result<> run(const InstallModCommand& command);

}  // namespace unmoor
