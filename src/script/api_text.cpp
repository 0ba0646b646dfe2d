#include "script/api_text.hpp"

#include <lua.hpp>

#include "base/marked_text.hpp"
#include "base/placeholders.hpp"
#include "script/api.hpp"

// Messages that each client translates.
namespace unmoor::lua {
namespace {

/// Of each pattern and value, which bounds the work of a call.
constexpr size_t max_translated_bytes = 4096;
constexpr int max_translated_values = 16;

std::string bounded_message_text(const Value& value) {
    std::string words = value.string();
    if (words.size() > max_translated_bytes) value.reject(text("at most {} bytes", max_translated_bytes));
    return words;
}

/// `spec` is empty, or as in ".1f".
std::string message_value_of(const Value& value, std::string_view spec) {
    if (spec.empty() && value.is_string()) return bounded_message_text(value);
    if (!value.is_number()) value.reject(spec.empty() ? "text or a number" : "a number");
    const double number = value.number();
    if (!spec.empty()) return text("{:.{}f}", number, spec[1] - '0');
    return number == std::trunc(number) && std::abs(number) < 1e16 ? text("{:.0f}", number) : text("{:.14g}", number);
}

/// The values are the arguments from that position on.
int give_marked_message(Call& call, MessageId id, int first_value) {
    const int given = std::max(0, lua_gettop(call.state()) - first_value + 1);
    if (given > max_translated_values) {
        throw ScriptError(text("a message has at most {} values", max_translated_values));
    }
    std::vector<std::string> specs(static_cast<size_t>(given));
    for (const std::string* form : {&id.singular, &id.plural}) {
        const TextPattern pattern(*form);
        for (const auto& [index, spec] : pattern.placeholders) {
            if (index >= specs.size()) {
                throw ScriptError(text("\"{}\" needs {} values, and has {}", printable(*form), index + 1, given));
            }
            if (spec.empty()) continue;
            if (spec.size() != 3 || spec[0] != '.' || spec[1] < '0' || spec[1] > '9' || spec[2] != 'f') {
                throw ScriptError(text("{{:{}}} is no placeholder; write {{}}, {{0}} or {{:.1f}}", printable(spec)));
            }
            specs[index] = spec;
        }
    }
    // The names of a mod's files begin with its own.
    const std::string place = place_of(call.state());
    MarkedMessage message{
        scene_of(call).loading ? scene_of(call).loading->name : place.substr(0, place.find_first_of("/:")),
        std::move(id)};
    message.values.reserve(specs.size());
    for (int i = 0; i < given; ++i) {
        message.values.push_back(message_value_of(call.arg(first_value + i, "value"), specs[static_cast<size_t>(i)]));
    }
    return call.give(marked(message));
}

int translate_message(Call& call) {
    const Value pattern = call.arg(1, "pattern");
    // A title may be a marked message already.
    if (has_marks(pattern.string()) && lua_gettop(call.state()) == 1) return call.give(bounded_message_text(pattern));
    return give_marked_message(call, {.singular = bounded_message_text(pattern)}, 2);
}

int translate_message_in(Call& call) {
    return give_marked_message(
        call, {bounded_message_text(call.arg(1, "context")), bounded_message_text(call.arg(2, "pattern"))}, 3);
}

int translate_plural_message(Call& call) {
    MessageId id{"", bounded_message_text(call.arg(1, "singular")), bounded_message_text(call.arg(2, "plural"))};
    if (const Value count = call.arg(3, "count"); !count.is_number()) count.reject("a number");
    return give_marked_message(call, std::move(id), 3);
}

}  // namespace

std::span<const Function> text_functions() {
    static constexpr Function functions[]{
        {"translate", translate_message},
        {"translate_in", translate_message_in},
        {"translate_plural", translate_plural_message},
        {"untranslated", [](Call& call) { return call.give(untranslated(bounded_message_text(call.arg(1, "text")))); }},
    };
    return functions;
}

}  // namespace unmoor::lua
