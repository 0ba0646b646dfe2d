#include "model/turning.hpp"

namespace unmoor {

namespace {

/// A value such as "ascending_east", with each side that it names turned.
std::vector<std::string> turned_words(std::string_view value, int quarters) {
    std::vector<std::string> words;
    for (const std::string_view word : split(value, '_')) {
        const std::optional<Face> side = face_named(word);
        words.emplace_back(side ? name_of(turned(*side, quarters)) : word);
    }
    return words;
}

}  // namespace

StateId turned(const Content& content, StateId state, int quarters) {
    quarters &= 3;
    StateId result = state;
    const auto set = [&](std::string_view name, std::string_view value) {
        result = content.with(result, name, value).value_or(result);
    };
    for (const Property& property : content[state].type->shape->properties) {
        const std::string_view value = content.property(state, property.name);
        if (const std::optional<Face> side = face_named(property.name)) {
            set(name_of(turned(*side, quarters)), value);
        } else if (property.name == "axis") {
            if (quarters % 2 == 1 && value != "y") set("axis", value == "x" ? "z" : "x");
        } else if (property.name == "rotation") {
            const auto step = static_cast<size_t>(std::ranges::find(property.values, value) - property.values.begin());
            set("rotation", property.values[(step + property.values.size() * quarters / 4) % property.values.size()]);
        } else {
            // "north_south" and "south_north" are one value, which the shape has under one of those names.
            const std::vector<std::string> words = turned_words(value, quarters);
            if (words.size() == 1) set(property.name, words[0]);
            if (words.size() != 2) continue;
            set(property.name, words[1] + "_" + words[0]);
            set(property.name, words[0] + "_" + words[1]);
        }
    }
    return result;
}

}  // namespace unmoor
