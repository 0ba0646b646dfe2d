#pragma once

#include "script/binding.hpp"
#include "world/site.hpp"

// The saved tables of blocks and actors. One that a script has asked for stays open in Lua and follows its block. It is
// written back at the end of each tick in which it was asked for, and otherwise in turn with the others.
namespace unmoor::lua {

constexpr size_t max_own_table_bytes = size_t{64} << 10U;

/// A component of a block or an actor.
struct ScriptTable {
    static constexpr std::string_view component_name = "script_table";

    std::string bytes;

    UNMOOR_TAGGED(1, bytes)
};

void install_open_tables(Registry& registry);

/// The block or the actor is in memory, and the block is not air.
int give_table_of(Call& call, const Site& block);
int give_table_of(Call& call, World& world, const Actor& actor);
/// Makes that table theirs, in place of the one that they have.
void replace_table_of(Call& call, const Site& block, const Value& table);
void replace_table_of(Call& call, World& world, const Actor& actor, const Value& table);
/// Their table as it would be saved now.
std::string table_bytes_of(const Site& block);
std::string table_bytes_of(const World& world, const Actor& actor);

enum class TablesToWrite : u8 { asked_for, also_some_others, all };
/// What cannot be saved is announced.
void write_open_tables(World& world, TablesToWrite which);

}  // namespace unmoor::lua
