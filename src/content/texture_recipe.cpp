#include "content/texture_recipe.hpp"

#include <charconv>

namespace unmoor {
namespace {

/// In the order of `Pattern`.
constexpr std::string_view pattern_names =
    "plain grain rock cobbles pebbles planks bark rings stripes bricks masonry tile weave metal turf leaves glass "
    "tinted bars chain ladder hatch door shelf crate staves oven glow lantern torch tuft flower ripples wand";

Result<glm::vec3> parse_colour(std::string_view word) {
    u32 rgb = 0;
    const char* end = word.data() + word.size();
    if (word.size() != 7 || word[0] != '#' || std::from_chars(word.data() + 1, end, rgb, 16).ptr != end) {
        return fail("\"{}\" is not a colour such as #80a0ff", word);
    }
    return glm::vec3(rgb >> 16U, (rgb >> 8U) & 255U, rgb & 255U) / 255.0F;
}

}  // namespace

Result<TextureRecipe> TextureRecipe::parse(std::string_view recipe) {
    static const std::vector<std::string_view> patterns = split(pattern_names, ' ');
    std::vector<std::string_view> words = split(recipe, ' ');
    std::erase(words, "");
    if (words.size() < 2 || words.size() > 3) {
        return fail("texture \"{}\" is not a pattern and one or two colours", recipe);
    }
    const auto pattern = std::ranges::find(patterns, words[0]);
    if (pattern == patterns.end()) return fail("there is no texture pattern \"{}\"", words[0]);
    UNMOOR_LET(main, parse_colour(words[1]));
    UNMOOR_LET(accent, parse_colour(words.back()));
    return TextureRecipe{static_cast<Pattern>(pattern - patterns.begin()), {main, accent}};
}

}  // namespace unmoor
