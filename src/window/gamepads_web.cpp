#include "base/page.hpp"
#include "window/gamepads.hpp"

namespace unmoor {

struct PadDevices::State {};

PadDevices::PadDevices() = default;
PadDevices::~PadDevices() = default;

std::vector<PadReading> PadDevices::read() {
    // By `PadButton`, its number in the browsers' standard layout.
    constexpr std::array<size_t, pad_button_labels.size()> numbers{0, 1, 2,  3,  8,  9,  10, 11,
                                                                   4, 5, 12, 13, 14, 15, 6,  7};
    std::vector<PadReading> readings;
    for (const PageValue& pad : emscripten::vecFromJSArray<PageValue>(page("input").call<PageValue>("gamepads"))) {
        PadReading& reading = readings.emplace_back();
        for (size_t index = 0; index < numbers.size(); ++index) {
            reading.buttons[index] = pad["buttons"][numbers[index]]["value"].as<double>();
        }
        const std::vector<double> axes = numbers_of<double>(pad["axes"]);
        reading.sticks = {{axes[0], -axes[1]}, {axes[2], -axes[3]}};
    }
    return readings;
}

}  // namespace unmoor
