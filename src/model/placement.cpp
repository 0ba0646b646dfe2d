#include "model/placement.hpp"
#include "model/player.hpp"

namespace unmoor {
namespace {

std::string_view value_for(PlacementRule rule, const Click& click) {
    const Face ahead = nearest_face({click.direction.x, 0.0, click.direction.z});
    const bool on_wall = axis_of(click.face) != 1;
    switch (rule) {
    case PlacementRule::look: return name_of(ahead);
    case PlacementRule::toward: return name_of(opposite(ahead));
    case PlacementRule::surface: return name_of(on_wall ? click.face : opposite(ahead));
    case PlacementRule::axis: return std::array{"x", "y", "z"}[axis_of(click.face)];
    case PlacementRule::half:
        return (on_wall ? click.point.xyz.y - click.cell.y > 0.5 : click.face == Face::down) ? "top" : "bottom";
    case PlacementRule::hanging: return click.face == Face::down ? "true" : "false";
    case PlacementRule::mount: return on_wall ? "wall" : click.face == Face::up ? "floor" : "ceiling";
    case PlacementRule::outward: return name_of(click.face);
    case PlacementRule::aim: return name_of(nearest_face(-click.direction));
    case PlacementRule::none: break;
    }
    return {};
}

/// Whether a placed block may replace this one. A film of snow gives room, and a drift does not.
bool gives_room(const BlockState& state) {
    return state.type->replaceable && !state.collides();
}

}  // namespace

CellEdits plan_placement(const Volume& volume, BlockId block, Click click) {
    const Content& content = volume.content();
    const StateId clicked = volume.block(click.cell);
    const bool on_open_side = axis_of(click.face) == 1 && content[clicked].geometry->covered[raw(click.face)] == 0;
    const bool in_place = gives_room(content[clicked]) || (on_open_side && on_stack(content, clicked, block));
    Cell cell = in_place ? click.cell : click.cell + offset_of(click.face);
    // What is placed into grass stands on the ground under it.
    if (in_place) click.face = Face::up;
    for (int rise = 0; content[block].floats && rise < player_rules.reach && volume.fluid(cell); ++rise) ++cell.y;
    if (!volume.loaded(CellBox::at(cell))) return {};

    const CellValue there = volume.value(cell);
    const auto edit = [&](StateId state) {
        return CellEdit{cell, {state, content[state].geometry->model_is_cube ? Fluid() : there.fluid}};
    };
    if (const auto stacked = on_stack(content, there.state, block)) return {edit(*stacked)};
    if (!gives_room(content[there.state]) || content[there.state].block == block) return {};
    if (axis_of(click.face) != 1 && content[block].on_wall != BlockId::air) block = content[block].on_wall;

    StateId state = content[block].first_state;
    for (const Property& property : content[block].shape->properties) {
        state = content.with(state, property.name, value_for(property.placement, click)).value_or(state);
    }
    return on_place(volume, edit(state), click);
}

}  // namespace unmoor
