#pragma once

#include "script/binding.hpp"

// The methods of a world that read and write build files. A scene reaches any path. A mod pastes only the files in
// the folders `builds` of mods, and exports nothing.
namespace unmoor::lua {

int paste_file(Call& call);
int export_file(Call& call);

}  // namespace unmoor::lua
