#pragma once

// The calls that OpenGL 3.3 and WebGL 2 have in common. What they do differently is in `gl_dialect.hpp`.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
// This header needs the one above.
#include <GLES2/gl2ext.h>
#else
#include <epoxy/gl.h>
#endif

#include "render/gl_dialect.hpp"
