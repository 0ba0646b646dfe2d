#pragma once

#include "builds/rewrites.hpp"
#include "content/content.hpp"

namespace unmoor {

/// Among the blocks whose names end so, the one whose colour is nearest. Channels run to 255.
std::optional<std::string> nearest_in_colour(Int3 colour, std::string_view ending, const Content& content);

/// The block that the words of a name point to: of its shape first, then of its material, then of its colour.
/// `synonyms` has our words for those of others, and `shapes` the words that name one.
std::optional<std::string> block_by_words(std::string_view name, const Renames& synonyms,
                                          std::span<const std::string> shapes, const Content& content);

}  // namespace unmoor
