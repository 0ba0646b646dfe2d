#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unmoor {

/// A text taken apart at its `{}`, `{0}` and `{0:spec}`. `{{` and `}}` stand for one brace, and any other brace for
/// itself.
struct TextPattern {
    struct Placeholder {
        /// From 0. Those that have no number count up.
        size_t index = 0;
        std::string spec;
    };

    /// Nothing that is filled in grows beyond this many bytes, however often a translation repeats a value.
    static constexpr size_t max_filled_bytes = 16'384;

    explicit TextPattern(std::string_view pattern);

    /// The first that stands for that value, or null.
    const Placeholder* find(size_t index) const;
    /// A placeholder that has no value is left out.
    std::string filled(std::span<const std::string> values) const;

    /// What stands before each placeholder, and after the last.
    std::vector<std::string> literals;
    std::vector<Placeholder> placeholders;
};

/// A translation as a pattern that `std::format` takes with the arguments of the original: each placeholder has the
/// number and the spec that it has there. None if it has a placeholder that neither form of the original has.
std::optional<std::string> as_format_pattern(std::string_view translation, std::string_view singular,
                                             std::string_view plural);

}  // namespace unmoor
