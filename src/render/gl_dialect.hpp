#pragma once

#include <span>
#include <string>

// All that OpenGL 3.3 and WebGL 2 do differently.
namespace unmoor::gl {

/// The lines that begin a shader, for OpenGL and for WebGL. The rest of it is the same for both.
constexpr std::string_view desktop_preamble = "#version 330 core\n";
constexpr std::string_view web_preamble =
    "#version 300 es\n"
    "precision highp float;\n"
    "precision highp int;\n"
    "precision highp sampler2D;\n"
    "precision highp sampler3D;\n"
    "precision highp sampler2DArray;\n"
    "precision highp sampler2DArrayShadow;\n";

/// Call it for each new context, and again for one that has been lost and restored.
void prepare_context();

/// The name of the device that draws.
std::string renderer_name();
bool has_anisotropic_filter();

/// Draws runs of triangles in one call, from the bound indices of 32 bits. `offsets` are in bytes.
void draw_runs(std::span<const int> lengths, std::span<const void* const> offsets);
/// Maps all depths to the part of the depth buffer from 0 to `most`.
void limit_depth(float most);
/// Waits until all has been drawn into the bound framebuffer.
void finish();

// These two do nothing in a browser that lacks the extension.

void set_wireframe(bool is_on);
/// Whether what lies beyond the near or the far plane is pressed onto it.
void set_depth_clamp(bool is_on);

}  // namespace unmoor::gl
