#include "content/loader.hpp"
#include "content/shape_loader.hpp"

namespace unmoor {
namespace {

/// What may differ between the states of one block.
struct Traits {
    std::optional<TextureId> side, top, bottom, front;
    Light emission;
    /// Below 0 if it follows from the shape.
    int opacity = -1;
    int damage = 0;
    bool hot = false;
};

void paint_faces(BlockState& state, const Traits& traits, int index) {
    const TextureId side = traits.side.value_or(TextureId{});
    const TextureId top = traits.top.value_or(side);
    const std::string_view axis_name = state.type->shape->value(index, "axis");
    const std::string_view facing = state.type->shape->value(index, "facing");
    const int axis = axis_name == "x" ? 0 : axis_name == "z" ? 2 : 1;
    for (const Face face : all_faces) {
        const TextureId end = is_positive(face) ? top : traits.bottom.value_or(top);
        state.textures[raw(face)] = axis_of(face) == axis     ? end
                                    : facing == name_of(face) ? traits.front.value_or(side)
                                                              : side;
        // Upright, a texture runs along y on the walls and along z on the top and bottom.
        const int grain = axis_of(face) == 1 ? 2 : 1;
        if (axis_of(face) != axis && grain != axis) state.turned_faces |= 1U << raw(face);
    }
}

}  // namespace

void ContentLoader::add_states(const BlockType& type, BlockId id, Members& members) {
    const auto read_over = [&](Members& from, Traits& traits) {
        for (const auto& [key, texture] : {std::pair("texture", &traits.side), std::pair("top", &traits.top),
                                           std::pair("bottom", &traits.bottom), std::pair("front", &traits.front)}) {
            if (const auto given = read_texture(from, key)) *texture = given;
        }
        traits.emission = read_light(from, traits.emission);
        traits.opacity = from.integer("opacity", traits.opacity, 0, Light::max_level);
        traits.damage = from.integer("damage", traits.damage, 0, 255);
        traits.hot = from.flag("hot", traits.hot);
    };
    Traits common;
    read_over(members, common);
    if (!common.side) members.reject("texture", "is missing");
    std::vector<Traits> states(type.shape->states.size(), common);
    for (const Json& variant : members.array("variants")) {
        Members fields(variant);
        const std::vector<bool> chosen = read_states(fields, "when", *type.shape);
        for (size_t index = 0; index < states.size(); ++index) {
            if (chosen[index]) read_over(fields, states[index]);
        }
        members.adopt("variants", fields.finish());
    }

    for (int index = 0; index < std::ssize(states); ++index) {
        const Traits& traits = states[index];
        const Geometry& geometry = type.shape->states[index];
        BlockState state{
            .type = &type, .geometry = &geometry, .block = id, .damage = static_cast<u8>(traits.damage), .hot = traits.hot};
        paint_faces(state, traits, index);
        const bool hides_all = geometry.model_is_cube && type.layer == RenderLayer::opaque;
        const int blocked = traits.opacity >= 0 ? traits.opacity : hides_all ? Light::max_level : 0;
        content_.states_.push_back(state);
        content_.optics_.push_back({traits.emission, static_cast<u8>(blocked), hides_all});
    }
}

}  // namespace unmoor
