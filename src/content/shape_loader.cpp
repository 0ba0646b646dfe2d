#include "content/shape_loader.hpp"

#include <set>

#include "content/shape_parts.hpp"

namespace unmoor {
namespace {

constexpr size_t max_shape_states = 4096;

Result<> read_properties(Members& members, Shape& shape) {
    size_t count = 1;
    for (const auto& [name, definition] : members.object("properties")) {
        Members fields(definition);
        Property property{name, fields.strings("values")};
        property.placement = static_cast<PlacementRule>(fields.choice(
            "place", {"none", "look", "toward", "surface", "axis", "half", "hanging", "mount", "outward", "aim"}));
        property.stride = static_cast<int>(count);
        if (property.values.size() < 2) fields.reject("values", "needs at least two");
        if (std::set(property.values.begin(), property.values.end()).size() != property.values.size()) {
            fields.reject("values", "holds one of them twice");
        }
        if (const auto read = fields.finish(); !read) return fail("property {}: {}", name, read.error().message);
        count *= property.values.size();
        if (count > max_shape_states) return fail("has more than {} states", max_shape_states);
        shape.properties.push_back(std::move(property));
    }
    shape.states.resize(count);
    return {};
}

/// The first line whose condition holds names the side.
void read_support(Members& members, Shape& shape) {
    for (const Json& line : members.array("support")) {
        Members fields(line);
        const int side = fields.choice("side", {"below", "above", "behind"});
        const std::vector<bool> when = read_states(fields, "when", shape);
        if (side == 2 && !shape.property("facing")) fields.reject("side", "is behind, and the shape has no facing");
        members.adopt("support", fields.finish());
        for (int state = 0; state < std::ssize(shape.states); ++state) {
            std::optional<Face>& support = shape.states[state].support;
            if (support || !when[state]) continue;
            support = side == 0 ? Face::down : Face::up;
            if (const auto facing = face_named(shape.value(state, "facing")); facing && side == 2) {
                support = opposite(*facing);
            }
        }
    }
}

}  // namespace

std::vector<bool> read_states(Members& members, std::string_view key, const Shape& shape) {
    std::vector<bool> states(shape.states.size(), true);
    for (const auto& [name, wanted] : members.object(key)) {
        const Property* property = shape.property(name);
        if (!property || !wanted.as<std::string>()) {
            members.reject(key, text("must give \"{}\", a property of the shape, values such as \"a|b\"", name));
            break;
        }
        const std::vector<std::string_view> values = split(*wanted.as<std::string>(), '|');
        for (const std::string_view value : values) {
            if (std::ranges::count(property->values, value) == 0) {
                members.reject(key, text("names \"{}\", no value of {}", value, name));
            }
        }
        for (int state = 0; state < std::ssize(states); ++state) {
            if (std::ranges::count(values, shape.value(state, name)) == 0) states[state] = false;
        }
    }
    return states;
}

std::vector<Behaviour> read_behaviours(Members& members, const Content& content, std::string_view key) {
    std::vector<Behaviour> behaviours;
    for (const std::string& name : members.strings(key)) {
        if (content.name_of(Behaviour(name)).empty()) {
            members.reject(key, text("holds \"{}\", which is no behaviour", name));
        } else {
            behaviours.emplace_back(name);
        }
    }
    return behaviours;
}

Result<Shape> load_shape(const std::string& name, const Json& definition, const Content& content) {
    Members members(definition);
    Shape shape{name};
    UNMOOR_TRY(read_properties(members, shape));
    shape.behaviours = read_behaviours(members, content);
    shape.joinable = members.flag("joinable");
    read_support(members, shape);
    const bool cross = members.flag("cross");
    const bool seals = members.flag("seals");
    const auto where = [&](std::string_view key) {
        return members.any(key) ? read_states(members, key, shape) : std::vector<bool>(shape.states.size());
    };
    const std::vector<bool> flip = where("flip");
    const std::vector<bool> mirror = where("mirror");
    const char* body = members.any("bounds") ? "bounds" : "model";
    UNMOOR_LET(model, read_parts(members.array("model"), shape));
    UNMOOR_LET(collision, read_parts(members.array(members.any("collision") ? "collision" : body), shape));
    UNMOOR_LET(picking, read_parts(members.array(members.any("picking") ? "picking" : body), shape));
    UNMOOR_TRY(members.finish());

    int state = 0;
    for (Geometry& geometry : shape.states) {
        const ShapeVariant variant{shape, state, flip[state], mirror[state]};
        build_model(geometry, model, variant);
        geometry.collision = boxes_of(collision, variant);
        geometry.picking = boxes_of(picking, variant);
        geometry.cross = cross;
        const std::string_view open = shape.value(state, "open");
        if (seals) geometry.seal = open.empty() ? Seal::always : open == "true" ? Seal::open : Seal::shut;
        geometry.measure();
        ++state;
    }
    return shape;
}

}  // namespace unmoor
