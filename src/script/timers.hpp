#pragma once

#include "script/mailbox.hpp"

// Timers of two sorts: functions that wait in memory, and named ones that the world saves. One that is due joins its
// mod's events, and stays a timer until it has been delivered.
namespace unmoor::lua {

class Dispatcher;

void install_timers(Registry& registry);
/// Posts those that are due.
void post_timers(Dispatcher& dispatcher, World& world);
/// Whether a timer that was posted is still wanted. A saved one's data is put into the happening.
bool begin_timer(World& world, Happening& timer);
/// Follows `begin_timer`, whatever that said, once the callback has returned.
void end_timer(World& world, const Happening& timer, lua_State* state);

}  // namespace unmoor::lua
