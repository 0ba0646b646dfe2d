#include "model/placement.hpp"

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

/// The full block that a slab becomes when the same slab is put into its open half.
std::optional<StateId> doubled(const Content& content, StateId there, BlockId block) {
    if (content[there].block != block || content[there].geometry->model_is_cube) return std::nullopt;
    return content.with(there, "type", "double");
}

}  // namespace

CellEdits plan_placement(const Volume& volume, BlockId block, const Click& click) {
    const Content& content = volume.content();
    const StateId clicked = volume.block(click.cell);
    const bool on_open_half = axis_of(click.face) == 1 && content[clicked].geometry->covered[raw(click.face)] == 0;
    const bool in_place = content[clicked].type->replaceable || (on_open_half && doubled(content, clicked, block));
    const Cell cell = in_place ? click.cell : click.cell + offset_of(click.face);
    if (!volume.loaded(CellBox::at(cell))) return {};

    const CellValue there = volume.value(cell);
    if (const auto whole = doubled(content, there.state, block)) return {{cell, {*whole}}};
    if (!content[there.state].type->replaceable) return {};

    StateId state = content[block].first_state;
    for (const Property& property : content[block].shape->properties) {
        state = content.with(state, property.name, value_for(property.placement, click)).value_or(state);
    }
    return on_place(volume, {cell, {state, content[state].geometry->model_is_cube ? Fluid() : there.fluid}});
}

}  // namespace unmoor
