#pragma once

#include "voxel/volume.hpp"

namespace unmoor {

// A screen is an opaque block, such as a slab or a stair, that dims light and does not fill its cell. Light enters its
// cell, but crosses no side that is wholly covered, by the screen alone or together with one beside it.

inline bool is_screen(const Content& content, StateId state) {
    const u8 opacity = content.optics(state).opacity;
    return opacity > 0 && opacity < Light::max_level && content[state].type->layer == RenderLayer::opaque &&
           !content[state].geometry->model_is_cube;
}

/// Whether light crosses from a block to its neighbour on that side, and so also the other way.
inline bool light_crosses(const Content& content, StateId from, Face side, StateId to) {
    const auto cover = [&](StateId state, Face face) {
        return is_screen(content, state) ? content[state].geometry->covered[raw(face)] : FaceMask{0};
    };
    return (cover(from, side) | cover(to, opposite(side))) != full_face;
}

/// Whether the blocks of a section may include a screen. It looks only at the palette.
inline bool may_hold_screens(const Content& content, const PalettedArray& states) {
    return std::ranges::any_of(states.palette(), [&](u16 state) { return is_screen(content, StateId{state}); });
}

}  // namespace unmoor
