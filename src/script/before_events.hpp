#pragma once

#include <array>
#include <string_view>

#include "world/world.hpp"

// The events whose callbacks run in the middle of an action, and may refuse or alter it.
namespace unmoor::lua {

struct SceneState;

enum class Before : u8 {
    block_broken,
    block_damaged,
    block_placed,
    block_used,
    entity_used,
    item_used,
    bucket_used,
    damage,
    chat,
    assemble,
    moor
};
constexpr std::array<std::pair<std::string_view, Before>, 11> before_names{{
    {"before_block_broken", Before::block_broken},
    {"before_block_damaged", Before::block_damaged},
    {"before_block_placed", Before::block_placed},
    {"before_block_used", Before::block_used},
    {"before_entity_used", Before::entity_used},
    {"before_item_used", Before::item_used},
    {"before_bucket_used", Before::bucket_used},
    {"before_damage", Before::damage},
    {"before_chat", Before::chat},
    {"before_assemble", Before::assemble},
    {"before_moor", Before::moor},
}};

/// The scripts outlive the world.
void install_before_events(SceneState& scripts, Registry& registry);
/// Throws unless a `before_` callback may make the call of that name.
void check_call_while_deciding(std::string_view name);

}  // namespace unmoor::lua
