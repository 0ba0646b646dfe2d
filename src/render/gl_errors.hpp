#pragma once

// Logs OpenGL errors. Each is logged once, since it would otherwise fill the log every frame.
namespace unmoor::gl {

/// Turns on the driver's own error messages for the current context, if it has `KHR_debug`.
void log_driver_errors();
/// Logs the kinds of error that there have been since the last call. Every driver reports these.
void log_errors();

}  // namespace unmoor::gl
