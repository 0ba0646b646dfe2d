#pragma once

#include "systems/devices/device.hpp"

// Lines of text reach a display over a wire from an output named `text`, whose number changes whenever they do.
namespace unmoor {

constexpr Port text_port{"text", "Text, for a display"};

/// A component of a block that has that output.
struct SignalText {
    static constexpr std::string_view component_name = "signal_text";

    std::string lines;

    UNMOOR_TAGGED(1, lines)
};

/// Keeps as much of the text as a display has room for, and tells the displays that are wired to the device.
void give_text(Device& device, std::string_view lines);

/// The start of a player's text, as well-formed UTF-8 with no marks and no controls but the ends of lines.
std::string plain_text(std::string_view untrusted, size_t max_bytes);

}  // namespace unmoor
