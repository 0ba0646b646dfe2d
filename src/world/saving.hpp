#pragma once

#include "world/world.hpp"

namespace unmoor {

// Nothing marks itself as unsaved. The terrain notes which sections were written to, and the maps of groups, joints and
// actors note which values were asked for to write to. A save compares those with what the file has.

/// Starts to write all that has changed, off this thread, unless the last commit is still running. If that one
/// failed, `world.save_error` says why, and what it held is written with this one.
void begin_save(World& world);

/// Writes all that has changed, and returns once it is on disk.
Result<> save_now(World& world);

/// A group's record as it is saved: with its components, its flames and its outline.
GroupRecord saved_record(const World& world, const Group& group);

/// For a thing that has just been read from the file: notes that the file has it as that record.
void note_loaded(World& world, const Group& group, const GroupRecord& record);
void note_loaded(World& world, const ActorRecord& record);
void note_loaded(World& world, const JointRecord& record);

/// Whether the file has a thing just as it is in memory, so that it can be dropped.
bool is_committed(const World& world, SectionPos pos);
bool is_committed(const World& world, const Group& group);
bool is_committed(const World& world, const Actor& entity);
bool is_committed(const World& world, const LiveJoint& joint);

}  // namespace unmoor
