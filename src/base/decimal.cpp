#include "base/decimal.hpp"

#include <locale>
#include <sstream>

namespace unmoor {

/// Emscripten's library has no `from_chars` for these.
std::optional<double> read_decimal(std::string_view written) {
    std::istringstream stream{std::string(written)};
    stream.imbue(std::locale::classic());
    double number = 0.0;
    stream >> std::noskipws >> number;
    const bool is_decimal = written.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
    return is_decimal && !stream.fail() && stream.eof() ? std::optional(number) : std::nullopt;
}

}  // namespace unmoor
