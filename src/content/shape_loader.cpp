#include "content/shape_loader.hpp"

namespace unmoor {
namespace {

constexpr size_t max_states = 4096;

/// Clockwise, seen from above.
constexpr std::array<std::string_view, 4> compass{"north", "east", "south", "west"};

/// The values that each named property must have one of.
using Condition = std::vector<std::pair<std::string, std::vector<std::string>>>;

struct Part {
    BlockBox box;
    Condition when;
    /// If not empty, the part is repeated toward each side whose property has one of these values.
    std::vector<std::string> sides;
};

bool is_among(std::string_view value, const std::vector<std::string>& values) {
    return std::ranges::find(values, value) != values.end();
}

bool holds(const Condition& condition, const Shape& shape, int state) {
    return std::ranges::all_of(condition,
                               [&](const auto& term) { return is_among(shape.value(state, term.first), term.second); });
}

BlockBox turned(BlockBox box, ptrdiff_t quarters) {
    for (; quarters > 0; --quarters) {
        box = {{1.0F - box.max.z, box.min.y, box.min.x}, {1.0F - box.min.z, box.max.y, box.max.x}};
    }
    return box;
}

Condition read_condition(Members& members, std::string_view key, const Shape& shape) {
    Condition condition;
    for (const auto& [name, wanted] : members.object(key)) {
        const Property* property = shape.property(name);
        if (!property || !wanted.as<std::string>()) {
            members.reject(key, text("must give \"{}\", a property of the shape, values such as \"a|b\"", name));
            break;
        }
        auto& values = condition.emplace_back(name, std::vector<std::string>()).second;
        for (const std::string_view value : split(*wanted.as<std::string>(), '|')) {
            if (!is_among(value, property->values)) {
                members.reject(key, text("names \"{}\", no value of {}", value, name));
            }
            values.emplace_back(value);
        }
    }
    return condition;
}

Result<std::vector<Part>> read_parts(const Json::Array& list, const Shape& shape) {
    std::vector<Part> parts;
    for (const Json& entry : list) {
        Members members(entry);
        Part& part = parts.emplace_back();
        const Json::Array& numbers = members.array("box");
        bool valid = numbers.size() == 6;
        for (int i = 0; valid && i < 6; ++i) {
            const auto* number = numbers[i].as<double>();
            valid = number && *number >= 0 && *number <= (i == 4 ? 32 : 16);
            if (valid) (i < 3 ? part.box.min : part.box.max)[i % 3] = static_cast<float>(*number / 16.0);
        }
        if (!valid || !glm::all(glm::lessThan(part.box.min, part.box.max))) {
            members.reject("box", "must be a lower and an upper corner in sixteenths, as in [0, 0, 0, 16, 8, 16]");
        }
        part.when = read_condition(members, "when", shape);
        part.sides = members.strings("sides");
        UNMOOR_TRY(members.finish());
        if (part.box.max.y > 1.0F && part.box.min.y >= 1.0F) return fail("a box must begin inside its cell");
    }
    return parts;
}

Result<> read_properties(Members& members, Shape& shape) {
    size_t count = 1;
    for (const auto& [name, definition] : members.object("properties")) {
        Members fields(definition);
        Property property{name, fields.strings("values")};
        property.placement = static_cast<PlacementRule>(
            fields.choice("place", {"none", "look", "toward", "surface", "axis", "half", "hanging", "mount", "outward", "aim"}));
        property.stride = static_cast<int>(count);
        if (property.values.size() < 2) fields.reject("values", "needs at least two");
        if (const auto read = fields.finish(); !read) return fail("property {}: {}", name, read.error().message);
        count *= property.values.size();
        if (count > max_states) return fail("has more than {} states", max_states);
        shape.properties.push_back(std::move(property));
    }
    shape.states.resize(count);
    return {};
}

/// Parts are written for a block that faces north, the right way up and along y.
std::vector<BlockBox> boxes_of(const std::vector<Part>& parts, const Shape& shape, int state, const Condition& flip) {
    std::vector<BlockBox> boxes;
    for (const Part& part : parts) {
        if (!holds(part.when, shape, state)) continue;
        if (part.sides.empty()) boxes.push_back(part.box);
        for (int side = 0; side < 4; ++side) {
            if (is_among(shape.value(state, compass[side]), part.sides)) boxes.push_back(turned(part.box, side));
        }
    }
    const ptrdiff_t quarters = (std::ranges::find(compass, shape.value(state, "facing")) - compass.begin()) % 4;
    const std::string_view axis = shape.value(state, "axis");
    for (BlockBox& box : boxes) {
        if (!flip.empty() && holds(flip, shape, state)) {
            box = {{box.min.x, 1.0F - std::min(box.max.y, 1.0F), box.min.z}, {box.max.x, 1.0F - box.min.y, box.max.z}};
        }
        box = turned(box, quarters);
        if (axis == "x" || axis == "z") {
            box.max.y = std::min(box.max.y, 1.0F);
            std::swap(box.min.y, box.min[axis == "x" ? 0 : 2]);
            std::swap(box.max.y, box.max[axis == "x" ? 0 : 2]);
        }
    }
    return boxes;
}

/// The first line whose condition holds names the side.
void read_support(Members& members, Shape& shape) {
    for (const Json& line : members.array("support")) {
        Members fields(line);
        const int side = fields.choice("side", {"below", "above", "behind"});
        const Condition when = read_condition(fields, "when", shape);
        if (side == 2 && !shape.property("facing")) fields.reject("side", "is behind, and the shape has no facing");
        members.adopt("support", fields.finish());
        for (int state = 0; state < std::ssize(shape.states); ++state) {
            std::optional<Face>& support = shape.states[state].support;
            if (support || !holds(when, shape, state)) continue;
            support = side == 0 ? Face::down : Face::up;
            if (const auto facing = face_named(shape.value(state, "facing")); facing && side == 2) {
                support = opposite(*facing);
            }
        }
    }
}

}  // namespace

std::vector<bool> read_states(Members& members, std::string_view key, const Shape& shape) {
    const Condition condition = read_condition(members, key, shape);
    std::vector<bool> states(shape.states.size());
    for (int state = 0; state < std::ssize(states); ++state) states[state] = holds(condition, shape, state);
    return states;
}

std::vector<Behaviour> read_behaviours(Members& members) {
    std::vector<Behaviour> behaviours;
    for (const std::string& name : members.strings("behaviours")) {
        const auto* found = std::ranges::find(behaviour_names, name);
        if (found == behaviour_names.end()) {
            members.reject("behaviours", text("holds \"{}\", which is no behaviour", name));
        } else {
            behaviours.push_back(static_cast<Behaviour>(found - behaviour_names.begin()));
        }
    }
    return behaviours;
}

Result<Shape> load_shape(const std::string& name, const Json& definition) {
    Members members(definition);
    Shape shape{name};
    UNMOOR_TRY(read_properties(members, shape));
    shape.behaviours = read_behaviours(members);
    shape.joinable = members.flag("joinable");
    read_support(members, shape);
    const bool cross = members.flag("cross");
    const Condition flip = read_condition(members, "flip", shape);
    UNMOOR_LET(model, read_parts(members.array("model"), shape));
    UNMOOR_LET(collision, read_parts(members.array(members.any("collision") ? "collision" : "model"), shape));
    UNMOOR_LET(picking, read_parts(members.array(members.any("picking") ? "picking" : "model"), shape));
    UNMOOR_TRY(members.finish());

    int state = 0;
    for (Geometry& geometry : shape.states) {
        geometry.model = boxes_of(model, shape, state, flip);
        geometry.collision = boxes_of(collision, shape, state, flip);
        geometry.picking = boxes_of(picking, shape, state, flip);
        geometry.cross = cross;
        geometry.measure();
        ++state;
    }
    return shape;
}

}  // namespace unmoor
