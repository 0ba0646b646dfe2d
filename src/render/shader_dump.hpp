#pragma once

#include "base/result.hpp"

// While the environment variable UNMOOR_SHADER_DUMP names a folder, each shader is written there as the driver gets it.
// `scripts/lint.sh` has glslang check those files.
namespace unmoor {

/// Writes one stage of a program to `PROGRAM.vert` or `PROGRAM.frag`, if there is a folder for that.
Result<> dump_shader(const std::string& program, bool is_fragment, const std::string& source);

/// Loads the scene's programs with each combination of `ShaderFeatures`, if there is a folder to write them to.
Result<> dump_shader_variants();

}  // namespace unmoor
