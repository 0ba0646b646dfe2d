#pragma once

#include <algorithm>
#include <string>

namespace unmoor {

/// A line that shows for as long as it takes to read, and again whenever it changes.
class FadingHint {
public:
    /// Call it in every frame. `is_wanted` brings the line back. `seconds` is any steady clock.
    float opacity(const std::string& words, double seconds, bool is_wanted) {
        if (words != words_ || is_wanted) {
            words_ = words;
            until_ = seconds + least_seconds + static_cast<double>(words.size()) * seconds_per_byte;
        }
        return static_cast<float>(std::clamp(until_ + 1.0 - seconds, 0.0, 1.0));
    }

private:
    static constexpr double least_seconds = 2.0;
    static constexpr double seconds_per_byte = 0.1;

    std::string words_;
    double until_ = 0.0;
};

}  // namespace unmoor
