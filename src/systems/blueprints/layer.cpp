#include "systems/blueprints/layer.hpp"

#include "model/turning.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

std::string swapped_words(std::string_view name) {
    constexpr std::array<std::string_view, 4> pairs{"east", "west", "left", "right"};
    std::string swapped;
    for (const std::string_view word : split(name, '_')) {
        const auto* found = std::ranges::find(pairs, word);
        if (!swapped.empty()) swapped += '_';
        swapped += found == pairs.end() ? word : pairs[(found - pairs.begin()) ^ 1];
    }
    return swapped;
}

StateId mirrored(const Content& content, StateId state) {
    StateId result = state;
    for (const Property& property : content[state].type->shape->properties) {
        const std::string value = swapped_words(content.property(state, property.name));
        result = content.with(result, swapped_words(property.name), value).value_or(result);
    }
    return result;
}

}  // namespace

Layer copy_layer(const Volume& volume, const CellBox& box, bool with_fluids) {
    Layer layer(box.size());
    size_t at = 0;
    for (int y = box.min.y; y <= box.max.y; ++y) {
        const CellBlock slice =
            volume.copy({{box.min.x, y, box.min.z}, {box.max.x, y, box.max.z}},
                        with_fluids ? CellBlock::Layers::blocks_and_fluids : CellBlock::Layers::blocks);
        for (size_t index = 0; index < slice.states.size(); ++index) {
            layer.set(at++, {slice.states[index], with_fluids ? slice.fluids[index] : Fluid()});
        }
    }
    for (const Cell cell : volume.cells_with_data(box)) layer.data[Cell{} + (cell - box.min)] = *volume.data(cell);
    return layer;
}

Layer turned(const Layer& layer, BuildTurn turn, const Content& content) {
    Layer result(turn.size_for(layer.size));
    std::vector<StateId> known(content.state_count(), Layer::left_alone);
    const Cell origin = turn.apply(Cell{}, layer.size);
    const Int3 along_x(turn.linear()[0]);
    const Int3 along_z(turn.linear()[2]);
    size_t at = 0;
    for (const Cell cell : layer.box()) {
        const CellValue value = layer.value(at++);
        if (value.state == Layer::left_alone) continue;
        StateId& state = known[raw(value.state)];
        if (state == Layer::left_alone) {
            state = turned(content, turn.mirrored ? mirrored(content, value.state) : value.state, turn.quarters);
        }
        result.set(result.index(origin + along_x * cell.x + one_up * cell.y + along_z * cell.z), {state, value.fluid});
    }
    for (const auto& [cell, data] : layer.data) result.data[turn.apply(cell, layer.size)] = data;
    return result;
}

Result<Grid> grid_of(const Layer& layer, const Content& content) {
    const auto is_block = [&](StateId state) {
        return state != Layer::left_alone && state != StateId::air && !is_fire(content[state]);
    };
    UNMOOR_TRY(check_group_size(layer.box(), std::ranges::count_if(layer.states, is_block)));
    Grid grid(content);
    size_t at = 0;
    for (const Cell cell : layer.box()) {
        if (const StateId state = layer.states[at++]; is_block(state)) grid.set(cell, {state});
    }
    for (const auto& [cell, data] : layer.data) grid.set_data(cell, data);
    return grid;
}

}  // namespace unmoor
