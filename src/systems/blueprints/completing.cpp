#include "systems/blueprints/completing.hpp"

#include "model/block_connections.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {
namespace {

/// The lower half says what it is and how it stands. The upper has the hinge, unless the lower names the right one.
void join_halves(Layer& layer, Cell lower, const Content& content) {
    const StateId above = layer.block(lower + one_up);
    StateId& own = layer.states[layer.index(lower)];
    if (content.property(own, "half") != "lower" || content.property(above, "half") != "upper") return;
    if (content.property(above, "hinge") == "right") own = changed(content, own, "hinge", "right");
    layer.states[layer.index(lower + one_up)] = changed(content, own, "half", "upper");
}

}  // namespace

void complete_states(Layer& layer, const Content& content, bool with_corners) {
    std::vector<u8> depends(size_t{raw(Layer::left_alone)} + 1);
    for (size_t id = 0; id < content.state_count(); ++id) {
        const BlockType& type = *content[static_cast<StateId>(id)].type;
        depends[id] = static_cast<u8>(type.has(behaviour::connects) || type.has(behaviour::tall) ||
                                      (with_corners && type.has(behaviour::corners)));
    }
    // The rules read a volume, so each block is shown to them in one, with its four neighbours.
    WorldVolume around(content);
    around.insert({}, std::make_shared<Section>());
    constexpr Cell middle{1, 1, 1};
    size_t at = 0;
    for (const Cell cell : layer.box()) {
        StateId& state = layer.states[at++];
        if (depends[raw(state)] == 0) continue;
        if (content[state].type->has(behaviour::tall)) {
            join_halves(layer, cell, content);
            continue;
        }
        for (const Face side : horizontal_faces) {
            around.set(middle + offset_of(side), {layer.block(cell + offset_of(side))});
        }
        state =
            (content[state].type->has(behaviour::connects) ? connect : turn_corner)(around, middle, state, Face::up);
    }
}

}  // namespace unmoor
