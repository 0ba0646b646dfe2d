#include "content/texture_recipe.hpp"

#include <charconv>

namespace unmoor {
namespace {

/// In the order of `Pattern`.
constexpr std::string_view pattern_names =
    "plain grain rock speckled slate strata crystal cobbles pebbles soil turf sward ice glow ripples embers planks "
    "bark birch rings stripes leaves needles straw ribs tuft bricks masonry tile tiles weave metal glass tinted "
    "shelf ore moss cracks bevel flames fleece hide feathers bones rags";

Result<glm::vec3> parse_colour(std::string_view word) {
    u32 rgb = 0;
    const char* end = word.data() + word.size();
    if (word.size() != 7 || word[0] != '#' || std::from_chars(word.data() + 1, end, rgb, 16).ptr != end) {
        return fail("\"{}\" is not a colour such as #80a0ff", word);
    }
    return glm::vec3(rgb >> 16U, (rgb >> 8U) & 255U, rgb & 255U) / 255.0F;
}

Result<TextureRecipe> parse_coat(std::string_view written, const Sprites& sprites) {
    std::vector<std::string_view> words = split(written, ' ');
    std::erase(words, "");
    TextureRecipe coat;
    if (words.size() > 2 && !words.back().starts_with('#')) {
        const char* end = std::to_address(words.back().end());
        if (std::from_chars(std::to_address(words.back().begin()), end, coat.sink).ptr == end &&
            std::abs(coat.sink) < Sprite::side) {
            words.pop_back();
        }
    }
    if (words.size() < 2 || words.size() > 1 + coat.colours.size()) {
        return fail("texture \"{}\" is not a pattern and one to three colours", trimmed(written));
    }
    if (const auto sprite = sprites.find(words[0]); sprite != sprites.end()) {
        coat.sprite = &sprite->second;
    } else if (const auto pattern = pattern_named(words[0])) {
        coat.pattern = *pattern;
    } else {
        return fail("there is no texture pattern \"{}\"", words[0]);
    }
    for (size_t i = 0; i < coat.colours.size(); ++i) {
        UNMOOR_LET(colour, parse_colour(words[std::min(i + 1, words.size() - 1)]));
        coat.colours[i] = colour;
    }
    return coat;
}

}  // namespace

std::optional<Pattern> pattern_named(std::string_view name) {
    static const std::vector<std::string_view> patterns = split(pattern_names, ' ');
    const auto found = std::ranges::find(patterns, name);
    return found == patterns.end() ? std::nullopt : std::optional(static_cast<Pattern>(found - patterns.begin()));
}

Result<TextureRecipe> TextureRecipe::parse(std::string_view recipe, const Sprites& sprites) {
    const std::vector<std::string_view> coats = split(recipe, '+');
    UNMOOR_LET(whole, parse_coat(coats.empty() ? recipe : coats.front(), sprites));
    for (size_t i = 1; i < coats.size(); ++i) {
        UNMOOR_LET(coat, parse_coat(coats[i], sprites));
        whole.over.push_back(std::move(coat));
    }
    return whole;
}

}  // namespace unmoor
