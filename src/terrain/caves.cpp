#include "terrain/caves.hpp"

namespace unmoor {
namespace {

/// A cave closes over this many blocks below its ceiling.
constexpr float taper = 7.0F;
constexpr float closed = -1.0F;

float ramp(int y, int zero, int one) {
    return std::clamp(static_cast<float>(y - zero) / static_cast<float>(one - zero), 0.0F, 1.0F);
}

}  // namespace

CaveSample sample_caves(const Streams& streams, Knot knot) {
    const Cell place = cells_of(knot).min;
    const auto field = [&](u64 which, double width, double height) {
        return solid_noise(streams[Stream::caves] * (2 * which + 1), place, width, height);
    };
    const float rough = field(0, 13.0, 11.0);
    if (place.y < cave_rules.divide) {
        const float off_middle = static_cast<float>(std::abs(place.y - cave_rules.underworld_middle)) /
                                 static_cast<float>(cave_rules.underworld_half_height);
        if (off_middle > 1.15F) return {0.0F, 0.0F, closed, 4.0F * closed};
        const float hall = 0.3F - 0.95F * off_middle * off_middle + field(4, 56.0, 70.0) + 0.17F * rough;
        return {0.0F, 0.0F, closed, 4.0F * hall};
    }

    const float above_divide = ramp(place.y, cave_rules.divide + 8, cave_rules.divide + 24);
    const float broad = field(3, 78.0, 40.0);
    // Caverns are rare under the hills, and commoner and larger further down.
    const float threshold = 0.85F - 0.33F * ramp(place.y, 10, -30) - 0.14F * ramp(place.y, -30, -100);
    const float cavern = 9.0F * (broad + 0.16F * rough - threshold);
    // Tunnels widen as they near a cavern, and pinch out far from any.
    const float girth = std::min(1.0F + 2.2F * broad + 0.9F * rough, 2.2F);
    return {15.0F * field(1, 84.0, 52.0), 15.0F * field(2, 84.0, 40.0), glm::mix(closed, girth, above_divide),
            glm::mix(closed, cavern, above_divide)};
}

bool may_be_hollow(CaveSample least, CaveSample most) {
    constexpr float rounding = 1e-3F;
    const CaveSample nearest = glm::clamp(CaveSample(0.0F), least, most);
    return std::max(most.z - nearest.x * nearest.x - nearest.y * nearest.y, most.w) > -rounding;
}

unsigned hollow_cells(CaveSample low, CaveSample high, int y, float ceiling) {
    unsigned cells = 0;
    for (int step = 0; step < Lattice::side; ++step) {
        const CaveSample at = low + (high - low) * (static_cast<float>(step) / Lattice::side);
        const float headroom = ceiling - static_cast<float>(y + step);
        const float openness = std::max(at.z - at.x * at.x - at.y * at.y, at.w);
        if (headroom > 0.0F && openness > 2.0F * std::max(0.0F, 1.0F - headroom / taper)) cells |= 1U << step;
    }
    return cells;
}

}  // namespace unmoor
