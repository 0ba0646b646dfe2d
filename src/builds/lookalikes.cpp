#include "builds/lookalikes.hpp"

namespace unmoor {
namespace {

constexpr size_t max_words = 12;

Int3 colour_of_block(BlockId block, const Content& content) {
    const unsigned packed = content.colour({content[block].first_state});
    return {(packed >> 11U) * 8, (packed >> 5U & 63U) * 4, (packed & 31U) * 8};
}

/// Returns each run of up to three words: the longest first, and among equally long ones the last first.
std::vector<std::string> phrases_of(std::string_view name, const Renames& synonyms) {
    std::vector<std::string_view> words = split(name, '_');
    words.resize(std::min(words.size(), max_words));
    std::vector<std::string> phrases;
    for (size_t length = 3; length > 0; --length) {
        for (size_t end = words.size(); end >= length; --end) {
            phrases.push_back(renamed(synonyms, {words[end - length].begin(), words[end - 1].end()}));
        }
    }
    return phrases;
}

}  // namespace

std::optional<std::string> nearest_in_colour(Int3 colour, std::string_view ending, const Content& content) {
    std::optional<std::pair<int, std::string>> best;
    for (size_t id = 1; id < content.block_count(); ++id) {
        const std::string& name = content[static_cast<BlockId>(id)].name;
        if (!name.ends_with(ending)) continue;
        const Int3 off = colour_of_block(static_cast<BlockId>(id), content) - colour;
        const int distance = 2 * off.x * off.x + 4 * off.y * off.y + 3 * off.z * off.z;
        if (!best || distance < best->first) best = {distance, name};
    }
    return best ? std::optional(best->second) : std::nullopt;
}

std::optional<std::string> block_by_words(std::string_view name, const Vocabulary& words, const Content& content) {
    const std::vector<std::string> phrases = phrases_of(name, words.synonyms);
    const auto shape = std::ranges::find_first_of(phrases, words.shapes);
    const auto colour = std::ranges::find_if(phrases, [&](const std::string& phrase) {
        return content.find_block(phrase + words.colour_ending).has_value();
    });
    const bool has_shape = shape != phrases.end();
    const std::string ending = has_shape ? "_" + *shape : "";

    std::vector<std::string> choices;
    for (const std::string& phrase : colour != phrases.end() ? phrases : std::vector<std::string>()) {
        for (const std::string& between : words.after_colour) {
            choices.push_back(text("{}{}{}{}", *colour, between, phrase, ending));
        }
    }
    std::optional<BlockId> material;
    for (const std::string& phrase : phrases) {
        if (has_shape) choices.push_back(phrase + ending);
        for (const std::string& cube : words.cube_endings) {
            const std::optional<BlockId> block = content.find_block(phrase + cube);
            if (!block || !content[content[*block].first_state].geometry->model_is_cube) continue;
            if (!has_shape) choices.push_back(phrase + cube);
            if (!material) material = block;
        }
    }
    if (colour != phrases.end()) material = content.find_block(*colour + words.colour_ending);
    if (has_shape) choices.push_back(*shape);
    if (has_shape && !material) {
        for (const std::string& usual : words.usual_materials) choices.push_back(usual + ending);
    }
    const auto found = std::ranges::find_if(
        choices, [&](const std::string& choice) { return content.find_block(choice).has_value(); });
    if (found != choices.end()) return *found;
    if (!material) return std::nullopt;
    return has_shape ? nearest_in_colour(colour_of_block(*material, content), ending, content)
                     : content[*material].name;
}

}  // namespace unmoor
