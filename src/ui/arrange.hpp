#pragma once

#include "ui/element.hpp"

namespace unmoor::layout {

/// The height of a line of text, for the size of its letters.
constexpr float line_spacing = 1.4F;

/// The width of a line of text with letters of that size, and the lines into which a text breaks at that width.
struct TextMeasure {
    std::function<float(const std::string& words, float letters)> width;
    std::function<std::vector<std::string>(const std::string& words, float width, float letters)> wrap;
};

/// Gives every element its size, and its corner within its parent. What is too wide wraps or narrows, and what is too
/// high scrolls, as far as it can; the root may still be larger than `room`.
void arrange(Element& root, glm::vec2 room, const TextMeasure& measure);

}  // namespace unmoor::layout
