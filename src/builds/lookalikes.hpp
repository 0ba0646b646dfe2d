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
    /// What follows a colour in the name of a plain cube of that colour.
    std::string colour_ending;
    /// What may stand between a colour and the rest of a name.
    std::vector<std::string> after_colour;
    /// What may follow a material in the name of its cube.
    std::vector<std::string> cube_endings;
};

/// Guesses a block from the words of a name: by shape first, then by material, then by colour.
std::optional<std::string> block_by_words(std::string_view name, const Vocabulary& words, const Content& content);

}  // namespace unmoor
