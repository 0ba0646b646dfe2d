#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

/// How a block is broken.
struct Breaking {
    Tool tool = Tool::none;
    /// Whether it leaves its drops. What is stored in it comes out regardless.
    bool drops = true;
    /// Whether the blocks that it held up leave theirs.
    bool others_drop = true;
    Reason reason = Reason::edit;
    Access access = Access::rule;
    /// It has been set down elsewhere, and so is not broken.
    bool lives_on = false;
    /// What it leaves in place of its drops; null for the usual.
    const std::vector<ItemStack>* other_drops = nullptr;
};

/// Rolls a table of drops. `state` counts from the block's first.
std::vector<ItemStack> roll_drops(const Content& content, std::span<const Drop> table, int state, Tool tool,
                                  Random& random);

/// Lets items fall from a cell.
void spill(Site& site, std::span<const ItemStack> stacks);
/// Lets fall what a block leaves and holds. The caller removes the block.
void drop_block(Site& site, const Breaking& how);
void drop_all_blocks(World& world, const Group& group, const Agent& by, bool drops = true);

/// Removes a block with its drops. Mining, decay and a lost support all end here. Its group may be gone afterwards.
Result<> destroy_block(Site& site, const Breaking& how = {});

/// Empties cells that the caller has asked about, with no drops but what it has let fall.
void clear_cells(World& world, VolumeId id, std::span<const Cell> cells, const Cause& cause);
/// Breaks blocks as a blow or their load does: with drops, dust and noise.
void shatter(World& world, VolumeId id, std::span<const Cell> cells, const Cause& cause);

}  // namespace unmoor
