#pragma once

#include "world/site.hpp"

// The screen in which a controller's program is written, beside its signals and what it prints.
namespace unmoor {

/// Returns whether the block is a controller.
bool open_program_editor(Site& block, Actor& player);

void install_program_editor(Registry& registry);

}  // namespace unmoor
