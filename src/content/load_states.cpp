#include <charconv>

#include "content/loader.hpp"
#include "content/shape_loader.hpp"

namespace unmoor {
namespace {

/// What may differ between the states of one block.
struct Traits {
    std::optional<TextureId> side, top, bottom, front;
    std::array<std::optional<TextureId>, max_part_textures> parts;
    Light emission;
    /// Below 0 if it follows from the shape.
    int opacity = -1;
    int damage = 0;
    bool hot = false;
};

/// The ends of a block that lies on its side go with it, and the upper edge of each other face points to its top.
void paint_faces(BlockState& state, const Traits& traits, int index) {
    const TextureId side = traits.side.value_or(TextureId{});
    const TextureId top = traits.top.value_or(side);
    const Face up = state.type->shape->top(index);
    const std::string_view facing = state.type->shape->value(index, "facing");
    // By `Face`: where the upper and the left edge of an upright texture point.
    constexpr std::array upper_edge{Face::up, Face::up, Face::north, Face::north, Face::up, Face::up};
    constexpr std::array left_edge{Face::north, Face::south, Face::west, Face::west, Face::east, Face::west};
    for (const Face face : all_faces) {
        state.textures[raw(face)] = face == up                ? top
                                    : face == opposite(up)    ? traits.bottom.value_or(top)
                                    : facing == name_of(face) ? traits.front.value_or(side)
                                                              : side;
        if (axis_of(face) == axis_of(up)) continue;
        const bool on_side = axis_of(upper_edge[raw(face)]) != axis_of(up);
        if (on_side) state.turned_faces |= 1U << raw(face);
        if ((on_side ? left_edge : upper_edge)[raw(face)] != up) state.flipped_faces |= 1U << raw(face);
    }
}

void paint_parts(BlockState& state, const Traits& traits, Members& members) {
    const std::vector<std::string>& names = state.type->shape->part_textures;
    const std::optional<TextureId> top = traits.top ? traits.top : traits.side;
    for (size_t i = 0; i < names.size(); ++i) {
        const std::optional<TextureId> texture = names[i] == "texture"  ? traits.side
                                                 : names[i] == "top"    ? top
                                                 : names[i] == "bottom" ? (traits.bottom ? traits.bottom : top)
                                                 : names[i] == "front"  ? (traits.front ? traits.front : traits.side)
                                                                        : traits.parts[i];
        if (!texture) members.reject("parts", text("lacks \"{}\", a texture that its shape uses", names[i]));
        state.part_textures[i] = texture.value_or(TextureId{});
    }
}

/// A block whose shape has `red`, `green` and `blue`, each from 0 to 15, is drawn in that colour.
std::optional<u16> tint_of(const Shape& shape, int index) {
    unsigned tint = 0;
    for (const char* channel : {"red", "green", "blue"}) {
        const std::string_view written = shape.value(index, channel);
        unsigned level = 16;
        std::from_chars(written.data(), written.data() + written.size(), level);
        if (level > 15) return std::nullopt;
        tint = tint << 4U | level;
    }
    return tint;
}

}  // namespace

void ContentLoader::add_states(const BlockType& type, BlockId id, Members& members) {
    const auto read_over = [&](Members& from, Traits& traits) {
        for (const auto& [key, texture] : {std::pair("texture", &traits.side), std::pair("top", &traits.top),
                                           std::pair("bottom", &traits.bottom), std::pair("front", &traits.front)}) {
            if (const auto given = read_texture(from, key)) *texture = given;
        }
        const Json written = from.object("parts");
        Members parts(written);
        for (size_t i = 0; i < type.shape->part_textures.size(); ++i) {
            if (const auto given = read_texture(parts, type.shape->part_textures[i])) traits.parts[i] = given;
        }
        from.adopt("parts", parts.finish());
        traits.emission = read_light(from, traits.emission);
        traits.opacity = from.integer("opacity", traits.opacity, 0, Light::max_level);
        traits.damage = from.integer("damage", traits.damage, 0, 255);
        traits.hot = from.flag("hot", traits.hot);
    };
    Traits common;
    read_over(members, common);
    if (!common.side) common.side = colour_of_model(members);
    if (!common.side) members.reject("texture", "is missing");
    std::vector<Traits> states(type.shape->states.size(), common);
    for (const Json& variant : members.array("variants")) {
        Members fields(variant);
        const std::vector<bool> chosen = read_states(fields, "when", *type.shape);
        for (size_t index = 0; index < states.size(); ++index) {
            if (chosen[index]) read_over(fields, states[index]);
        }
        if (members.any("model")) fields.any("model");
        members.adopt("variants", fields.finish());
    }

    for (int index = 0; index < std::ssize(states); ++index) {
        const Traits& traits = states[index];
        const Geometry& geometry = type.shape->states[index];
        BlockState state{.type = &type,
                         .geometry = &geometry,
                         .block = id,
                         .damage = static_cast<u8>(traits.damage),
                         .hot = traits.hot,
                         .tint = tint_of(*type.shape, index)};
        paint_faces(state, traits, index);
        paint_parts(state, traits, members);
        const bool hides_all = geometry.model_is_cube && type.layer == RenderLayer::opaque;
        // Slabs and stairs stop light by their faces: see `voxel/light_screens.hpp`.
        const bool screens =
            type.layer == RenderLayer::opaque && std::ranges::any_of(type.shape->behaviours, [](Behaviour each) {
                return each == behaviour::doubles || each == behaviour::corners;
            });
        const int blocked = traits.opacity >= 0 ? traits.opacity : hides_all ? Light::max_level : screens ? 1 : 0;
        content_.states_.push_back(state);
        content_.optics_.push_back({traits.emission, static_cast<u8>(blocked), hides_all});
    }
}

}  // namespace unmoor
