#pragma once

#include "builds/rewrites.hpp"
#include "content/content.hpp"

namespace unmoor {

/// Of the blocks whose names end in `ending`, returns the one that is nearest in colour. Channels run to 255.
std::optional<std::string> nearest_in_colour(Int3 colour, std::string_view ending, const Content& content);

struct Vocabulary {
    /// Maps other programs' words to ours.
    Renames synonyms;
    std::vector<std::string> shapes;
    /// The materials to try for a shape that comes with no material or colour.
    std::vector<std::string> usual_materials;
};

/// Guesses a block from the words of a name: by shape first, then by material, then by colour.
std::optional<std::string> block_by_words(std::string_view name, const Vocabulary& words, const Content& content);

}  // namespace unmoor
