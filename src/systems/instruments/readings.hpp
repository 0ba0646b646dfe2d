#pragma once

#include "systems/devices/device.hpp"

namespace unmoor {

/// A number for each output of a device, in their order.
using Readings = std::vector<double>;

/// To a thousandth, so that the trembling of a body at rest sends no signals.
inline double rounded_reading(double value) {
    return std::round(value * 1000.0) / 1000.0;
}

inline void give_readings(Device& device, const Readings& readings) {
    for (size_t port = 0; port < readings.size(); ++port) {
        device.set_output(device.kind().outputs[port].name, readings[port]);
    }
}

/// Asks for an update, unless its outputs are those already.
inline void wake_unless_it_gives(Device& device, const Readings& readings) {
    for (size_t port = 0; port < readings.size(); ++port) {
        if (device.output(device.kind().outputs[port].name) != readings[port]) return device.wake_in(0);
    }
}

/// Lower than any cell, to find the first of a volume in a sorted list.
constexpr Cell lowest_cell{INT32_MIN, INT32_MIN, INT32_MIN};

}  // namespace unmoor
