#include "builds/param2.hpp"

namespace unmoor {
namespace {

/// Where the top of a node points, and its back in each of four turns about that. Luanti's +z is north.
struct FaceDir {
    Face top;
    std::array<Face, 4> backs;
};
constexpr std::array<FaceDir, 6> face_dirs{{
    {Face::up, {Face::north, Face::east, Face::south, Face::west}},
    {Face::north, {Face::down, Face::east, Face::up, Face::west}},
    {Face::south, {Face::up, Face::east, Face::down, Face::west}},
    {Face::east, {Face::north, Face::down, Face::south, Face::up}},
    {Face::west, {Face::north, Face::up, Face::south, Face::down}},
    {Face::down, {Face::north, Face::west, Face::south, Face::east}},
}};

/// The side that it is fixed to.
constexpr std::array mounts{Face::up,    Face::down,  Face::east, Face::west,
                            Face::north, Face::south, Face::up,   Face::down};

StateId with_or_same(const Content& content, StateId state, std::string_view key, std::string_view value) {
    return content.with(state, key, value).value_or(state);
}

StateId wall_mounted(StateId state, Face mount, const Content& content) {
    if (axis_of(mount) == 1) return with_or_same(content, state, "face", mount == Face::up ? "ceiling" : "floor");
    if (const BlockId on_wall = content[state].type->on_wall; on_wall != BlockId::air) {
        state = content.as_block(state, on_wall);
    }
    return with_or_same(content, state, "facing", name_of(opposite(mount)));
}

}  // namespace

StateId with_param2(StateId state, int param2, const Content& content) {
    const Shape& shape = *content[state].type->shape;
    const Property* facing = shape.property("facing");
    const bool is_trapdoor = facing && facing->placement == PlacementRule::surface && shape.property("open");
    if (facing ? facing->placement == PlacementRule::surface && !is_trapdoor
               : content[state].type->on_wall != BlockId::air) {
        return wall_mounted(state, mounts[param2 & 7], content);
    }
    // The upper bits are a colour.
    const FaceDir& way = face_dirs[(param2 & 31) / 4 % face_dirs.size()];
    Face back = way.backs[param2 & 3];
    bool is_upside_down = way.top == Face::down;
    if (axis_of(back) == 1) {
        // Stairs on their side are whole where their bottom and their back are.
        is_upside_down = back == Face::up;
        back = opposite(way.top);
    }
    state = with_or_same(content, state, "axis", std::array{"x", "y", "z"}[axis_of(way.top)]);
    if (facing) {
        state = with_or_same(content, state, "facing",
                             name_of(facing->placement == PlacementRule::look ? back : opposite(back)));
    }
    if (!is_upside_down) return state;
    for (const char* key : {"half", "type"}) {
        const std::string_view half = content.property(state, key);
        if (half == "top" || half == "bottom") {
            state = with_or_same(content, state, key, half == "top" ? "bottom" : "top");
        }
    }
    // Seen from above, a corner that has been rolled over is on the other hand.
    return with_or_same(content, state, "shape",
                        replace_all(std::string(content.property(state, "shape")), "left", "right"));
}

}  // namespace unmoor
