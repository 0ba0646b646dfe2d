#include "model/behaviours.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "model/block_connections.hpp"

namespace unmoor {

namespace {

/// Any of these may be null.
struct Callbacks {
    /// May change and add to the edits. False refuses.
    bool (*place)(const Volume&, const Click&, CellEdits&) = nullptr;
    StateId (*neighbour_change)(const Volume&, Cell, StateId, Face) = nullptr;
    /// The edits are empty until a behaviour finds a use.
    void (*use)(const Volume&, Cell, CellEdits&) = nullptr;
    std::optional<StateId> (*stack)(const Content&, StateId) = nullptr;
};

template <StateId (*Fit)(const Volume&, Cell, StateId, Face)>
bool place_fitted(const Volume& volume, const Click& click, CellEdits& edits) {
    edits[0].value.state = Fit(volume, edits[0].cell, edits[0].value.state, opposite(click.face));
    return true;
}

void swing(const Volume& volume, Cell cell, CellEdits& edits) {
    CellValue value = volume.value(cell);
    value.state = changed(volume.content(), value.state, "open",
                          volume.content().property(value.state, "open") == "true" ? "false" : "true");
    edits = {{cell, value}};
}

/// Leaves that a player puts down never decay.
bool place_for_good(const Volume& volume, const Click& /*click*/, CellEdits& edits) {
    edits[0].value.state = changed(volume.content(), edits[0].value.state, "persistent", "true");
    return true;
}

/// An observer looks the way that the player does.
bool face_away(const Volume& volume, const Click& /*click*/, CellEdits& edits) {
    StateId& state = edits[0].value.state;
    state = changed(volume.content(), state, "facing", name_of(opposite(facing_of(volume.content(), state))));
    return true;
}

/// A hopper points at the block that it is placed against, or down if it cannot.
bool point_at_clicked(const Volume& volume, const Click& click, CellEdits& edits) {
    edits[0].value.state = changed(volume.content(), edits[0].value.state, "facing", name_of(opposite(click.face)));
    return true;
}

std::optional<StateId> double_up(const Content& content, StateId state) {
    return content[state].geometry->model_is_cube ? std::nullopt : content.with(state, "type", "double");
}

std::optional<StateId> add_layer(const Content& content, StateId state) {
    return content.with(state, "layers", text("{}", number_of(content, state, "layers") + 1));
}

struct BehaviourRow {
    Behaviour behaviour;
    Callbacks callbacks;
};

constexpr BehaviourRow behaviour_rows[]{
    {behaviour::connects, {.place = place_fitted<connect>, .neighbour_change = connect}},
    {behaviour::corners, {.place = place_fitted<turn_corner>, .neighbour_change = turn_corner}},
    {behaviour::opens, {.use = swing}},
    {behaviour::hinged, {.place = choose_hinge}},
    {behaviour::tall, {.place = place_both_halves, .neighbour_change = need_other_half, .use = use_both_halves}},
    {behaviour::bed, {.place = place_both_halves, .neighbour_change = need_other_half}},
    {behaviour::rails, {.place = lay_rail}},
    {Behaviour("hopper"), {.place = point_at_clicked}},
    {behaviour::doubles, {.stack = double_up}},
    {behaviour::layers, {.stack = add_layer}},
    {behaviour::leaves, {.place = place_for_good}},
    {Behaviour("observer"), {.place = face_away}},
};

/// The rows by hash. It is mostly empty, so that a search nearly always ends at its first slot.
using BehaviourTable = std::array<BehaviourRow, std::bit_ceil(4 * std::size(behaviour_rows))>;

/// The slot that holds a behaviour's row, or else the empty one where it would go.
constexpr size_t slot_in(const BehaviourTable& table, Behaviour wanted) {
    size_t slot = wanted.hash % table.size();
    while (table[slot].behaviour && table[slot].behaviour != wanted) slot = (slot + 1) % table.size();
    return slot;
}

constexpr BehaviourTable behaviour_table = [] {
    BehaviourTable table{};
    for (const BehaviourRow& row : behaviour_rows) table[slot_in(table, row.behaviour)] = row;
    return table;
}();

/// All are null for a behaviour that has no row.
const Callbacks& callbacks_of(Behaviour wanted) {
    return behaviour_table[slot_in(behaviour_table, wanted)].callbacks;
}

/// The side that a block stands or hangs on, if it needs one. An upper half has its lower half for that.
std::optional<Face> support_side(const Content& content, StateId state) {
    const BlockType& type = *content[state].type;
    if (type.has(behaviour::tall) && content.property(state, "half") == "upper") return std::nullopt;
    return type.floats || !type.soil.empty() ? Face::down : content[state].geometry->support;
}

bool is_held(const Volume& volume, Cell cell, StateId state, Face side) {
    const BlockType& type = *volume.content()[state].type;
    const Cell base = cell + offset_of(side);
    if (type.floats) return volume.fluid(base) && !volume.fluid(cell);
    if (!type.soil.empty()) return std::ranges::count(type.soil, volume.content()[volume.block(base)].block) > 0;
    // A path or a chest stops a little short of its cell's side, and still holds.
    return std::ranges::any_of(std::array{0.51, 0.635}, [&](double depth) {
        return is_solid_at(volume, center_of(cell) + Vec3(offset_of(side)) * depth);
    });
}

}  // namespace

CellEdits on_place(const Volume& volume, const CellEdit& placed, const Click& click) {
    CellEdits edits{placed};
    for (const Behaviour behaviour : volume.content()[placed.value.state].type->behaviours) {
        if (const auto place = callbacks_of(behaviour).place; place && !place(volume, click, edits)) return {};
    }
    const std::optional<Face> side = support_side(volume.content(), edits[0].value.state);
    return !side || is_held(volume, placed.cell, edits[0].value.state, *side) ? edits : CellEdits();
}

StateId on_neighbour_change(const Volume& volume, Cell cell, Face side) {
    StateId state = volume.block(cell);
    if (support_side(volume.content(), state) == side && !is_held(volume, cell, state, side)) return StateId::air;
    for (const Behaviour behaviour : volume.content()[state].type->behaviours) {
        if (const auto react = callbacks_of(behaviour).neighbour_change; react && state != StateId::air) {
            state = react(volume, cell, state, side);
        }
    }
    return state;
}

CellEdits on_use(const Volume& volume, Cell cell) {
    CellEdits edits;
    for (const Behaviour behaviour : volume.content()[volume.block(cell)].type->behaviours) {
        if (const auto use = callbacks_of(behaviour).use) use(volume, cell, edits);
    }
    return edits;
}

std::optional<StateId> on_stack(const Content& content, StateId there, BlockId block) {
    if (content[there].block != block) return std::nullopt;
    for (const Behaviour behaviour : content[block].behaviours) {
        if (const auto stack = callbacks_of(behaviour).stack) return stack(content, there);
    }
    return std::nullopt;
}

int number_of(const Content& content, StateId state, std::string_view name) {
    const std::string_view digits = content.property(state, name);
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

}  // namespace unmoor
