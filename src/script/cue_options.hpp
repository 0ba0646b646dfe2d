#pragma once

#include "model/cues.hpp"
#include "script/binding.hpp"

// Reads the options of sounds and particles from Lua. What the options leave out stays as it is.
namespace unmoor::lua {

/// Checks that the options have only the keys of that kind of cue and, if `starts`, those that say where it is.
void check_cue_options(const Value& options, CueKind kind, bool starts);
/// The cue must have its sound or its particles. `tick` is the world's.
void read_cue_options(const Value& options, const Content& content, u64 tick, Cue& cue);
/// The particles that `like` names, or the plain ones if it is nil.
ParticleCue particles_like(const Value& like);
std::string cue_name_of(const Value& name);

}  // namespace unmoor::lua
