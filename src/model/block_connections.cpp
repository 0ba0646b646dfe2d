#include "model/block_connections.hpp"

#include <algorithm>

namespace unmoor {

StateId connect(const Volume& volume, Cell cell, StateId state, Face /*side*/) {
    const Content& content = volume.content();
    for (const Face side : horizontal_faces) {
        const Property* arm = content[state].type->shape->property(name_of(side));
        if (!arm) continue;
        const StateId beside = volume.block(cell + offset_of(side));
        const bool joins = content[beside].type->shape->joinable ||
                           content[beside].geometry->covered[raw(opposite(side))] == full_face;
        const bool joined = content.property(state, arm->name) != arm->values[0];
        if (joins != joined) state = changed(content, state, arm->name, arm->values[joins ? 1 : 0]);
    }
    return state;
}

StateId turn_corner(const Volume& volume, Cell cell, StateId state, Face /*side*/) {
    const Content& content = volume.content();
    // Quarter turns clockwise from north, or -1 for anything but stairs of the same half.
    const auto heading = [&](StateId other) {
        if (!content[other].type->has(behaviour::corners) ||
            content.property(other, "half") != content.property(state, "half")) {
            return -1;
        }
        const auto found = std::ranges::find(horizontal_faces, content.property(other, "facing"),
                                             [](Face face) { return name_of(face); });
        return found == horizontal_faces.end() ? -1 : static_cast<int>(found - horizontal_faces.begin());
    };
    const auto heading_toward = [&](int side) {
        return heading(volume.block(cell + offset_of(horizontal_faces[side % 4])));
    };
    const int own = heading(state);
    if (own < 0) return state;
    for (const bool outer : {true, false}) {
        const int other = heading_toward(outer ? own : own + 2);
        // A straight run of stairs is not broken for a corner.
        if (other < 0 || other % 2 == own % 2 || heading_toward(outer ? other + 2 : other) == own) continue;
        return changed(content, state, "shape",
                       text("{}_{}", outer ? "outer" : "inner", other == (own + 3) % 4 ? "left" : "right"));
    }
    return changed(content, state, "shape", "straight");
}

namespace {

/// The side that the other cell of a block of two is on, and the state that it should have.
struct OtherHalf {
    Face side;
    StateId state;
};

OtherHalf other_half(const Content& content, StateId state) {
    if (const std::string_view part = content.property(state, "part"); !part.empty()) {
        const Face facing = facing_of(content, state);
        return {part == "head" ? opposite(facing) : facing,
                changed(content, state, "part", part == "head" ? "foot" : "head")};
    }
    const bool upper = content.property(state, "half") == "upper";
    return {upper ? Face::down : Face::up, changed(content, state, "half", upper ? "lower" : "upper")};
}

bool is_whole(const Volume& volume, Cell cell, StateId state) {
    const Content& content = volume.content();
    const Face side = other_half(content, state).side;
    const StateId found = volume.block(cell + offset_of(side));
    return content[found].block == content[state].block && other_half(content, found).side == opposite(side);
}

}  // namespace

bool choose_hinge(const Volume& volume, const Click& click, CellEdits& edits) {
    const Content& content = volume.content();
    const Face right = turned(facing_of(content, edits[0].value.state), 1);
    const auto hinge_at = [&](Face side) {
        return content.property(volume.block(edits[0].cell + offset_of(side)), "hinge");
    };
    const bool clicked_right = glm::dot(click.point - center_of(edits[0].cell), Vec3(offset_of(right))) > 0.0;
    const bool on_right = hinge_at(opposite(right)) == "left" || (hinge_at(right) != "right" && clicked_right);
    for (CellEdit& edit : edits) {
        edit.value.state = changed(content, edit.value.state, "hinge", on_right ? "right" : "left");
    }
    return true;
}

bool place_both_halves(const Volume& volume, const Click& /*click*/, CellEdits& edits) {
    const OtherHalf other = other_half(volume.content(), edits[0].value.state);
    const Cell cell = edits[0].cell + offset_of(other.side);
    edits.push_back({cell, {other.state, volume.fluid(cell)}});
    return volume.content()[volume.block(cell)].type->replaceable;
}

StateId need_other_half(const Volume& volume, Cell cell, StateId state, Face side) {
    return side != other_half(volume.content(), state).side || is_whole(volume, cell, state) ? state : StateId::air;
}

void use_both_halves(const Volume& volume, Cell cell, CellEdits& edits) {
    if (edits.empty() || !is_whole(volume, cell, edits[0].value.state)) return;
    const OtherHalf other = other_half(volume.content(), edits[0].value.state);
    edits.push_back({cell + offset_of(other.side), {other.state, volume.fluid(cell + offset_of(other.side))}});
}

}  // namespace unmoor
