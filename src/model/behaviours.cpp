#include "model/behaviours.hpp"

namespace unmoor {
namespace {

/// Any of these may be null.
struct Callbacks {
    /// May change and add to the edits. False refuses.
    bool (*place)(const Volume&, CellEdits&) = nullptr;
    StateId (*neighbour_change)(const Volume&, Cell, StateId) = nullptr;
    /// The edits are empty until a behaviour finds a use.
    void (*use)(const Volume&, Cell, CellEdits&) = nullptr;
};

/// A behaviour on a shape that lacks its property does nothing.
StateId changed(const Content& content, StateId state, std::string_view name, std::string_view value) {
    return content.with(state, name, value).value_or(state);
}

bool has(const Content& content, StateId state, Behaviour behaviour) {
    const std::vector<Behaviour>& own = content[state].type->behaviours;
    return std::ranges::find(own, behaviour) != own.end();
}

template <StateId (*Fit)(const Volume&, Cell, StateId)>
bool place_fitted(const Volume& volume, CellEdits& edits) {
    edits[0].value.state = Fit(volume, edits[0].cell, edits[0].value.state);
    return true;
}

/// Fences, walls and panes reach out to each other, to gates and to full faces.
StateId connect(const Volume& volume, Cell cell, StateId state) {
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

/// Stairs turn a corner where other stairs stand across their back or their front.
StateId turn_corner(const Volume& volume, Cell cell, StateId state) {
    const Content& content = volume.content();
    // Quarter turns clockwise from north, or -1 for anything but stairs of the same half.
    const auto heading = [&](StateId other) {
        if (!has(content, other, Behaviour::corners) ||
            content.property(other, "half") != content.property(state, "half")) {
            return -1;
        }
        const auto* found = std::ranges::find(horizontal_faces, content.property(other, "facing"),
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

void swing(const Volume& volume, Cell cell, CellEdits& edits) {
    CellValue value = volume.value(cell);
    value.state = changed(volume.content(), value.state, "open",
                          volume.content().property(value.state, "open") == "true" ? "false" : "true");
    edits = {{cell, value}};
}

/// The other cell of a block that is two high, and the state that it should have.
std::pair<Cell, StateId> other_half(const Content& content, Cell cell, StateId state) {
    const bool upper = content.property(state, "half") == "upper";
    return {cell + offset_of(upper ? Face::down : Face::up),
            changed(content, state, "half", upper ? "lower" : "upper")};
}

bool place_both_halves(const Volume& volume, CellEdits& edits) {
    const auto [cell, state] = other_half(volume.content(), edits[0].cell, edits[0].value.state);
    edits.push_back({cell, {state, volume.fluid(cell)}});
    return volume.content()[volume.block(cell)].type->replaceable;
}

StateId need_other_half(const Volume& volume, Cell cell, StateId state) {
    const Content& content = volume.content();
    const auto [other, wanted] = other_half(content, cell, state);
    const StateId found = volume.block(other);
    const bool whole = content[found].block == content[state].block &&
                       content.property(found, "half") == content.property(wanted, "half");
    return whole ? state : StateId::air;
}

void use_both_halves(const Volume& volume, Cell cell, CellEdits& edits) {
    if (edits.empty() || need_other_half(volume, cell, edits[0].value.state) == StateId::air) return;
    const auto [other, state] = other_half(volume.content(), cell, edits[0].value.state);
    edits.push_back({other, {state, volume.fluid(other)}});
}

/// In the order of `Behaviour`.
constexpr std::array<Callbacks, behaviour_names.size()> table{{
    {.place = place_fitted<connect>, .neighbour_change = connect},
    {.place = place_fitted<turn_corner>, .neighbour_change = turn_corner},
    {.use = swing},
    {},
    {.place = place_both_halves, .neighbour_change = need_other_half, .use = use_both_halves},
}};

}  // namespace

CellEdits on_place(const Volume& volume, const CellEdit& placed) {
    CellEdits edits{placed};
    for (const Behaviour behaviour : volume.content()[placed.value.state].type->behaviours) {
        if (const auto place = table[raw(behaviour)].place; place && !place(volume, edits)) return {};
    }
    return edits;
}

StateId on_neighbour_change(const Volume& volume, Cell cell) {
    StateId state = volume.block(cell);
    for (const Behaviour behaviour : volume.content()[state].type->behaviours) {
        if (const auto react = table[raw(behaviour)].neighbour_change; react && state != StateId::air) {
            state = react(volume, cell, state);
        }
    }
    return state;
}

CellEdits on_use(const Volume& volume, Cell cell) {
    CellEdits edits;
    for (const Behaviour behaviour : volume.content()[volume.block(cell)].type->behaviours) {
        if (const auto use = table[raw(behaviour)].use) use(volume, cell, edits);
    }
    return edits;
}

}  // namespace unmoor
