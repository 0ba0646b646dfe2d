#pragma once

#include "script/api.hpp"
#include "world/harm.hpp"

// The calls of `data/lua/rules.lua`.
namespace unmoor::lua {

constexpr const char* timer_type = "unmoor.Timer";

/// `self`, which is a world or a group, with the cells of `box` in memory.
Site site_of_self(const Call& call, Cell cell, const CellBox& box);
/// Null once it is gone. One that is not in memory is loaded.
Actor* entity_of_self(const Call& call);
/// A player or an entity.
int give_actor(Call& call, size_t stage, const Actor& actor);
/// Where their eyes are. A seated player's lean with the craft.
WorldPos eye_of_actor(const World& world, const Actor& actor);
/// What a script's `hurt` does: a blow by that player, or with nil nobody's.
Harm harm_of(double points, const Value& attacker);
/// Declares the saved components and the listeners behind `protect` and `set_speeds`. Without mods, neither has effect.
void install_rule_calls(Registry& registry);

/// What an actor's `data` is read and written by.
std::span<const Function> actor_data_accessors();
/// All that a type of handle has of these calls.
std::vector<std::span<const Function>> rule_methods_of(std::string_view type);
std::span<const Function> team_methods();
std::span<const Function> member_methods();
std::span<const Function> block_search_methods();
std::span<const Function> world_search_methods();
std::span<const Function> timer_functions();
std::span<const Function> timing_methods();
std::span<const Function> timer_methods();

}  // namespace unmoor::lua
