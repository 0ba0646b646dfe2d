#include "systems/debris/rubble.hpp"

#include "base/log.hpp"
#include "systems/debris/debris.hpp"
#include "systems/structure/state.hpp"

namespace unmoor {

std::optional<Rubble> make_rubble(const Site& block, i64 coming) {
    const BlockState& state = block.content()[block.state()];
    const Group* parent = block.world.find_group(block.volume);
    if (!state.collides() || state.geometry->support || state.type->has(behaviour::tall) ||
        state.type->has(behaviour::bed) || state.type->has(behaviour::leaves) || (parent && !parent->kind->new_piece) ||
        !has_room_for_debris(block.world, coming)) {
        return std::nullopt;
    }
    GroupDef def{.pose = block.find_volume()->pose(), .debris = true, .slippery = true, .ownership = {block.by.player}};
    def.pose.origin = def.pose.to_world(corner_of(block.cell));
    if (parent) {
        const std::string piece = parent->kind->new_piece.value_or("");
        def.kind = piece.empty() ? parent->record.kind : piece;
        def.flags = parent->record.flags;
        def.trim.density_scale = parent->record.trim.density_scale;
        def.velocity.linear = parent->velocity_at(block.center());
    }
    Grid grid(block.content());
    grid.set({}, {block.state()});
    if (const BlockData* data = block.find_volume()->data(block.cell)) {
        grid.set_data({}, {.slots = data->slots,
                           .text = data->text,
                           .timers = data->timers,
                           .due = data->due,
                           .components = data->components});
    }
    if (!prepare_group(block.world, grid, def)) return std::nullopt;
    return Rubble{std::move(grid), std::move(def)};
}

void add_rubble(World& world, Rubble rubble) {
    const Result<VolumeId> made = add_group(world, std::move(rubble.grid), rubble.def);
    if (!made) return log::debug("debris was lost: {}", made.error().message);
    Group& group = world.groups.at(*made);
    group.get<LoadState>().proof = Proof::proven;
    group.holder = std::move(rubble.holder);
    group.held_at = rubble.held_at;
}

}  // namespace unmoor
