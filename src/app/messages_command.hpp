#pragma once

#include "app/cli.hpp"

namespace unmoor {

/// Prints a gettext template, or the entries of it that a catalogue has yet to translate.
Result<> run(const MessagesCommand& command);

}  // namespace unmoor
