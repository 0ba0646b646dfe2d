#include <algorithm>

#include "model/block_connections.hpp"
#include "voxel/track.hpp"

namespace unmoor {

namespace {

/// A rail that lies next to a cell: level with it, a step up or a step down.
struct Join {
    Face side;
    Cell cell;
};

bool is_rail(const Volume& volume, Cell cell) {
    return is_track(*volume.content()[volume.block(cell)].type);
}

/// A switch and laid track keep their form, whatever is put beside them.
bool is_fixed_track(const Volume& volume, Cell cell) {
    return !volume.content()[volume.block(cell)].type->has(behaviour::rails);
}

std::optional<Join> rail_beside(const Volume& volume, Cell cell, Face side) {
    for (const int rise : {0, 1, -1}) {
        if (const Cell other = cell + offset_of(side) + Int3(0, rise, 0); is_rail(volume, other)) {
            return Join{side, other};
        }
    }
    return std::nullopt;
}

bool has_end(const Volume& volume, Cell cell, Face side) {
    if (is_fixed_track(volume, cell)) {
        const Vec3 edge = center_of(cell).xyz + Vec3(offset_of(side)) / 2.0 + Vec3(0.0, rail_height - 0.5, 0.0);
        return std::ranges::any_of(track_pieces(volume, cell), [&](const TrackPiece& piece) {
            return std::min(glm::length(piece.from - edge), glm::length(piece.to - edge)) < 0.01;
        });
    }
    const std::string_view shape = volume.content().property(volume.block(cell), "shape");
    return shape.find(name_of(side)) != std::string_view::npos ||
           (shape.starts_with("ascending") && shape.ends_with(name_of(opposite(side))));
}

/// The rails that the one at `cell` is joined to.
std::vector<Join> joins_of(const Volume& volume, Cell cell) {
    std::vector<Join> joins;
    for (const Face side : horizontal_faces) {
        const std::optional<Join> other = has_end(volume, cell, side) ? rail_beside(volume, cell, side) : std::nullopt;
        if (other && has_end(volume, other->cell, opposite(side))) joins.push_back(*other);
    }
    return joins;
}

/// Returns the state that joins a rail to one or two others, or nothing if there is none: not every kind curves, and no
/// curve climbs.
std::optional<StateId> shaped(const Content& content, Cell cell, StateId state, std::span<const Join> joins) {
    const auto climbs = std::ranges::count_if(joins, [&](const Join& join) { return join.cell.y > cell.y; });
    const Join& highest = *std::ranges::max_element(joins, {}, [](const Join& join) { return join.cell.y; });
    if (axis_of(joins.front().side) == axis_of(joins.back().side)) {
        if (climbs > 1) return std::nullopt;
        if (climbs == 1) return content.with(state, "shape", text("ascending_{}", name_of(highest.side)));
        return content.with(state, "shape", axis_of(highest.side) == 0 ? "east_west" : "north_south");
    }
    if (climbs > 0) return std::nullopt;
    const auto [across, along] = std::minmax(joins.front().side, joins.back().side);
    return content.with(state, "shape", text("{}_{}", name_of(along), name_of(across)));
}

}  // namespace

bool lay_rail(const Volume& volume, const Click& click, CellEdits& edits) {
    const Content& content = volume.content();
    const Cell cell = edits[0].cell;
    const Face ahead = nearest_face({click.direction.x, 0.0, click.direction.z});
    StateId state = changed(content, edits[0].value.state, "shape", axis_of(ahead) == 0 ? "east_west" : "north_south");
    std::vector<Join> own;
    for (const int quarters : {2, 0, 1, 3}) {
        const std::optional<Join> other = rail_beside(volume, cell, turned(ahead, quarters));
        if (!other || own.size() == 2) continue;
        if (is_fixed_track(volume, other->cell)) {
            if (other->cell.y < cell.y || !has_end(volume, other->cell, opposite(other->side))) continue;
            own.push_back(*other);
            const std::optional<StateId> fitted = shaped(content, cell, state, own);
            state = fitted.value_or(state);
            if (!fitted) own.pop_back();
            continue;
        }
        std::vector<Join> theirs = joins_of(volume, other->cell);
        if (theirs.size() == 2) continue;
        theirs.push_back({opposite(other->side), cell});
        own.push_back(*other);
        const std::optional<StateId> their_state = shaped(content, other->cell, volume.block(other->cell), theirs);
        const std::optional<StateId> own_state = shaped(content, cell, state, own);
        if (their_state && own_state) {
            state = *own_state;
            edits.push_back({other->cell, {*their_state, volume.fluid(other->cell)}});
        } else {
            own.pop_back();
        }
    }
    edits[0].value.state = state;
    return true;
}

}  // namespace unmoor
