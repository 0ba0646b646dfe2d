#include "world/drops.hpp"

#include <set>

#include "base/log.hpp"
#include "world/access.hpp"
#include "world/behaviours.hpp"
#include "world/dropped_items.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"
#include "world/events.hpp"

namespace unmoor {

std::vector<ItemStack> roll_drops(const Content& content, std::span<const Drop> table, int state, Tool tool,
                                  Random& random) {
    if (std::ranges::find(table, tool, &Drop::tool) == table.end()) tool = Tool::none;
    std::vector<ItemStack> stacks;
    for (const Drop& line : table) {
        if (line.tool != tool || (!line.states.empty() && !line.states[state]) || !random.chance(line.chance)) continue;
        for (int left = random.between(line.least, line.most); left > 0; left -= stacks.back().count) {
            stacks.push_back({line.item, static_cast<u8>(std::min<int>(left, content[line.item].max_stack))});
        }
    }
    return stacks;
}

void spill(Site& site, std::span<const ItemStack> stacks) {
    scatter_items(site.world, {site.volume, center_of(site.cell) - Vec3(0, 0.125, 0)}, stacks, site.random());
}

void drop_block(Site& site, const Breaking& how) {
    const BlockType& type = site.type();
    std::vector<ItemStack> stacks;
    if (how.other_drops) {
        stacks = *how.other_drops;
    } else if (how.drops) {
        stacks =
            roll_drops(site.content(), type.drops, raw(site.state()) - raw(type.first_state), how.tool, site.random());
    }
    if (type.slots > 0 || has_any(site.world, type, &BlockBehaviour::holds_items)) {
        std::ranges::copy_if(site.data().slots, std::back_inserter(stacks), &ItemStack::count);
    }
    if (!how.lives_on) site.world.emit(BlockBroken{site});
    spill(site, stacks);
}

void drop_all_blocks(World& world, const Group& group, const Agent& by, bool drops) {
    group.grid.for_each_block([&](Cell cell, StateId /*state*/) {
        Site site(world, group.record.id, cell, by);
        drop_block(site, {.drops = drops});
    });
}

Result<> destroy_block(Site& site, const Breaking& how) {
    // Once the cells around it are here, removing a block cannot fail, so its drops are never doubled.
    UNMOOR_TRY(readable(site.world, site.volume, CellBox::at(site.cell).grown(behaviour_reach)));
    UNMOOR_TRY(check_access(site.world, site.by, site.volume, site.cell, how.access));
    drop_block(site, how);
    make_block_effect(site, Sound::What::broken);
    const CellEdits edits{{site.cell, {StateId::air, site.value().fluid}}};
    UNMOOR_TRY(write_edits(site.world, site.volume, edits, site.by));
    return follow_edits(site.world, site.volume, edits, {site.by, how.reason}, how.others_drop);
}

void clear_cells(World& world, VolumeId id, std::span<const Cell> cells, const Cause& cause) {
    CellEdits edits;
    for (const Cell cell : cells) {
        const CellValue value = Site(world, id, cell).value();
        if (value.state != StateId::air) edits.push_back({cell, {StateId::air, value.fluid}});
    }
    Result<> cleared = write_edits(world, id, edits, cause.by);
    if (cleared) cleared = follow_edits(world, id, edits, cause);
    if (!cleared) log::warning("broken blocks could not be removed: {}", cleared.error().message);
}

void shatter(World& world, VolumeId id, std::span<const Cell> cells, const Cause& cause) {
    CellBox all;
    for (const Cell cell : cells) all = all.joined(CellBox::at(cell));
    if (all.empty() || !readable(world, id, all.grown(behaviour_reach))) return;
    std::vector<Cell> allowed(cells.begin(), cells.end());
    std::erase_if(allowed, [&](Cell cell) { return !may_change(world, cause.by, id, cell, cause.access); });
    for (const Cell cell : std::set(allowed.begin(), allowed.end())) {
        Site site(world, id, cell, cause.by);
        drop_block(site, {});
        make_block_effect(site, Sound::What::broken);
    }
    clear_cells(world, id, allowed, cause);
}

}  // namespace unmoor
