#pragma once

// What OpenGL refuses goes into the log. Each error is logged once, since it would otherwise fill the log every frame.
namespace unmoor::gl {

/// From now on, a driver that has `KHR_debug` may say in its own words what the current context refuses.
void log_driver_errors();
/// Logs the kinds of error that there have been since the last call. Every driver reports these.
void log_errors();

}  // namespace unmoor::gl
