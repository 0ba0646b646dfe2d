#include "audio/air_synth.hpp"

#include <numbers>

#include "audio/synth.hpp"

// Each sound is noise through a few filters whose pitch and level wander. All that wanders makes whole cycles in the
// loop, and the filters run round it once before they are heard, so that it ends as it begins.

namespace unmoor::audio {
namespace {

constexpr double full_turn = 2.0 * std::numbers::pi;
/// The root of the mean square, as a share of full scale. It leaves room for gusts and breakers.
constexpr double air_level = 0.1;
constexpr double air_peak = 0.85;
/// By `AirSound::Kind`. They differ, so that together the loops do not seem to repeat.
constexpr std::array<int, AirSound::kind_count> air_seconds{13, 17, 11, 5};
/// The samples for which a filter keeps one pitch and level.
constexpr size_t air_block = 32;

/// The pitch (Hz), the width as a share of that, and the level of a band of noise at one moment.
struct NoiseBand {
    double pitch;
    double width;
    double level;
};

/// Adds a band, which `shape` gives for each share of the loop.
template <class Shape>
void add_noise_band(std::vector<double>& wave, u64 key, Shape shape) {
    Random random(key);
    std::vector<double> white(wave.size());
    for (double& sample : white) sample = 2.0 * random.unit() - 1.0;
    double low = 0.0;
    double band = 0.0;
    double smooth = 0.0;
    for (size_t first = wave.size() - sample_rate; first < 2 * wave.size(); first += air_block) {
        const size_t start = first % wave.size();
        const NoiseBand now = shape(static_cast<double>(start) / static_cast<double>(wave.size()));
        const double step = 2.0 * std::sin(std::numbers::pi * now.pitch / sample_rate);
        // This gives the same power at any pitch and width.
        const double gain = first < wave.size() ? 0.0 : now.level * std::sqrt(now.width / step);
        for (size_t at = start; at < start + air_block; ++at) {
            low += step * band;
            band += step * (white[at] - low - now.width * band);
            smooth += std::min(1.0, step) * (band - smooth);
            wave[at] += smooth * gain;
        }
    }
}

/// From 0 to 1, rising and falling unevenly about `times` times in the loop.
double wander(double along, int times, double shift) {
    return 0.5 + 0.3 * std::sin(full_turn * along * times + shift) +
           0.2 * std::sin(full_turn * along * (2 * times + 1) + 2.3 * shift + 1.0);
}

/// Rises to 1 over the share `rise` of its cycle, and dies away to 0 by its end.
double surge(double cycles, double rise, double sharpness) {
    const double along = glm::fract(cycles);
    return along < rise ? glm::smoothstep(0.0, rise, along) : std::pow((1.0 - along) / (1.0 - rise), sharpness);
}

void add_wind(std::vector<double>& wave) {
    add_noise_band(wave, 1, [](double at) { return NoiseBand{110.0, 1.0, 0.4 + 0.5 * wander(at, 3, 0.0)}; });
    add_noise_band(wave, 2, [](double at) {
        const double gust = wander(at, 2, 1.0);
        return NoiseBand{260.0 + 380.0 * gust, 0.5, 0.25 + 0.75 * gust};
    });
    add_noise_band(wave, 3, [](double at) {
        const double gust = wander(at, 2, 0.8);
        return NoiseBand{900.0 + 900.0 * gust, 0.9, 0.35 * gust * gust};
    });
}

/// Three waves of different sizes. Each booms as it breaks, and then hisses up the beach and back.
void add_surf(std::vector<double>& wave) {
    const auto breaker = [](double at, double delay, double rise, double sharpness) {
        const double cycles = 3.0 * at + 0.12 * std::sin(full_turn * at) - delay;
        return surge(cycles, rise, sharpness) * (0.8 + 0.2 * std::sin(full_turn * at + 1.0));
    };
    add_noise_band(wave, 4, [&](double at) { return NoiseBand{130.0, 1.0, 0.15 + breaker(at, 0.0, 0.2, 4.0)}; });
    add_noise_band(wave, 5, [&](double at) {
        const double height = breaker(at, 0.04, 0.2, 2.5);
        return NoiseBand{450.0 + 600.0 * height, 1.0, 0.12 + height};
    });
    add_noise_band(wave, 6, [&](double at) {
        const double height = breaker(at, 0.1, 0.25, 1.3);
        return NoiseBand{2400.0 + 1500.0 * height, 0.9, 0.04 + 0.45 * height};
    });
}

/// The wind sings in three stays, and a rope under strain creaks in its block.
void add_rigging(std::vector<double>& wave) {
    for (int stay = 0; stay < 3; ++stay) {
        add_noise_band(wave, 7 + stay, [&](double at) {
            const double gust = wander(at, 2, 0.5 * stay);
            return NoiseBand{(430.0 + 290.0 * stay) * (0.85 + 0.3 * gust), 0.025, gust * gust / (1.5 + stay)};
        });
    }
    for (const double mode : {1.0, 2.4}) {
        add_noise_band(wave, 10, [&](double at) {
            const double cycles = 4.0 * at + 0.2 * std::sin(full_turn * at);
            const double strain = std::max(0.0, std::sin(full_turn * cycles) - 0.6) / 0.4;
            const double slip = surge(330.0 * at + 3.0 * std::sin(full_turn * cycles), 0.15, 4.0);
            return NoiseBand{(340.0 + 70.0 * strain) * mode, 0.12, 2.2 * strain * slip / mode};
        });
    }
}

/// Cloth thuds as it flaps, some four times a second, and rustles in between.
void add_canvas(std::vector<double>& wave) {
    const auto flap = [](double at, double sharpness) {
        const double cycles = 19.0 * at + 1.2 * wander(at, 3, 2.0);
        return surge(cycles, 0.08, sharpness) * (0.25 + 0.75 * wander(at, 2, 0.0));
    };
    add_noise_band(wave, 11, [&](double at) { return NoiseBand{120.0, 0.8, flap(at, 4.0)}; });
    add_noise_band(wave, 12, [&](double at) { return NoiseBand{600.0, 1.0, 0.6 * flap(at, 7.0)}; });
    add_noise_band(wave, 13, [&](double at) { return NoiseBand{2200.0, 1.0, 0.03 + 0.15 * flap(at, 3.0)}; });
}

}  // namespace

std::vector<i16> synthesise_air(AirSound::Kind kind) {
    std::vector<double> wave(size_t{sample_rate} * air_seconds[raw(kind)]);
    std::array{add_wind, add_surf, add_rigging, add_canvas}[raw(kind)](wave);
    double squares = 0.0;
    for (const double sample : wave) squares += sample * sample;
    const double highest = std::max(std::ranges::max(wave), -std::ranges::min(wave));
    const double gain = std::min(air_level / std::sqrt(squares / static_cast<double>(wave.size())), air_peak / highest);
    std::vector<i16> samples(wave.size());
    std::ranges::transform(wave, samples.begin(), [&](double each) { return static_cast<i16>(each * gain * 32767.0); });
    return samples;
}

}  // namespace unmoor::audio
