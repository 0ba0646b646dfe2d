#pragma once

#include "script/binding.hpp"

// The methods of a world that read and write build files. They reach any path, so they are for scenes and not for mods.
namespace unmoor::lua {

int paste_file(Call& call);
int export_file(Call& call);

}  // namespace unmoor::lua
