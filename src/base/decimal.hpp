#pragma once

#include <optional>
#include <string_view>

namespace unmoor {

/// Reads a text that is one finite number, in the form that JSON and C share, whatever the locale.
std::optional<double> read_decimal(std::string_view written);

}  // namespace unmoor
