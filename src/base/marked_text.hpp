#pragma once

#include <functional>
#include <span>

#include "base/po_file.hpp"

// A mod's message travels inside ordinary text, with its values, and each client puts it into its own language. The
// marks around it are noncharacters, which Unicode keeps for such use, so they pass wherever text does.
namespace unmoor {

struct MarkedMessage {
    /// Whose catalogue is asked first.
    std::string mod;
    MessageId id;
    /// If the message has a plural, the first is the count.
    std::vector<std::string> values;
};

/// A value may hold marked messages itself. One whose marks do not pair up loses them.
std::string marked(const MarkedMessage& message);
bool has_marks(std::string_view words);

/// Replaces each marked message by what `render` makes of it, the inner ones first. `is_outermost` tells those that are
/// no other's value. Stray marks are dropped.
std::string resolve_marks(std::string_view words,
                          const std::function<std::string(const MarkedMessage&, bool is_outermost)>& render);

/// The count that chooses the form of a message, from the text of a number. Fractions count as many.
u64 plural_count_of(std::string_view number);

/// Text with its marked messages as their mods wrote them, for a console, a log or a scene.
std::string untranslated(std::string_view words);

}  // namespace unmoor
