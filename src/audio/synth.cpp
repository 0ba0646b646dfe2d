#include "audio/synth.hpp"

#include <complex>
#include <numbers>

#include "base/random.hpp"

// A sound is a few strikes. Each rings the material's damped modes, and adds a burst of filtered noise for the contact
// itself, which in loose materials comes in grains.
namespace unmoor::audio {
namespace {

constexpr double turn = 2.0 * std::numbers::pi;
constexpr double peak = 0.9 * 32767.0;
/// A decay is followed for this many of its time constants.
constexpr double tail = 6.0;

/// Frequencies in Hz; decays in seconds, to 1/e.
struct Material {
    /// The lowest mode, and the others as multiples of it. Higher ones die sooner.
    double pitch;
    std::array<double, 4> modes;
    double ring_decay;
    double ring_level;
    double noise_pitch;
    double noise_decay;
    double noise_level;
    /// Grains a second; 0 for smooth noise.
    double grains;
};

/// By `Timbre`.
constexpr std::array<Material, timbre_names.size()> materials{{
    {420, {1, 1.71, 2.63, 3.9}, 0.014, 0.7, 1700, 0.022, 1.0, 1800},  // stone
    {210, {1, 2.57, 4.4, 6.9}, 0.045, 1.0, 1100, 0.010, 0.5, 0},      // wood
    {110, {1, 1.5, 2.2, 3.1}, 0.018, 0.5, 480, 0.040, 1.0, 900},      // soil
    {120, {1, 1.4, 2.1, 2.9}, 0.010, 0.15, 3200, 0.065, 1.0, 4000},   // sand
    {140, {1, 1.6, 2.3, 3.2}, 0.010, 0.15, 1300, 0.060, 1.0, 450},    // snow
    {980, {1, 1.83, 2.9, 4.3}, 0.030, 0.8, 3800, 0.016, 0.7, 1200},   // ice
    {85, {1, 1.5, 2.0, 2.7}, 0.022, 0.5, 240, 0.040, 1.0, 0},         // wool
    {1900, {1, 1.59, 2.32, 3.61}, 0.075, 1.0, 5500, 0.007, 0.5, 0},   // glass
    {390, {1, 2.76, 5.40, 8.93}, 0.200, 1.0, 3000, 0.006, 0.5, 0},    // metal
    {260, {1, 1.7, 2.5, 3.6}, 0.008, 0.08, 4300, 0.075, 1.0, 600},    // plant
    {150, {1, 1.9, 3.1, 4.4}, 0.028, 0.9, 750, 0.028, 0.7, 300},      // organic
    {520, {1, 1.33, 1.9, 2.6}, 0.016, 0.35, 2300, 0.085, 1.0, 1500},  // water
    {95, {1, 1.4, 2.0, 2.9}, 0.050, 0.8, 5200, 0.110, 0.5, 250},      // lava
}};

/// How the material is struck.
struct Gesture {
    /// Multiples of the material's own.
    double pitch;
    double decay;
    /// The low boom of a mass that stops.
    double boom;
    /// Lesser strikes that follow within `scatter` seconds, as of rubble that settles.
    int echoes;
    double scatter;
    double echo_level;
};

/// Indexed by `Sound::What`, for the sounds that depend on a material.
constexpr std::array<Gesture, Sound::material_count> gestures{{
    {0.6, 1.6, 1.3, 4, 0.22, 0.2},     // thud
    {1.15, 0.6, 0.0, 0, 0.0, 0.0},     // hit
    {1.0, 0.9, 0.25, 9, 0.24, 0.7},    // broken
    {0.8, 0.8, 0.45, 1, 0.04, 0.35},   // placed
    {0.7, 1.5, 0.35, 12, 0.45, 0.45},  // splash
    {0.72, 0.7, 0.12, 1, 0.07, 0.55},  // step
}};

class Track {
public:
    explicit Track(u64 key) : random_(key) {}

    double draw(double low, double high) { return std::lerp(low, high, random_.unit()); }

    void strike(const Material& material, double start, double level, double pitch, double decay) {
        for (const double mode : material.modes) {
            const double frequency = material.pitch * mode * pitch * draw(0.97, 1.03);
            const double share = draw(0.6, 1.0) / std::sqrt(mode);
            ring(start, frequency, material.ring_decay * decay / std::sqrt(mode), level * material.ring_level * share);
        }
        hiss(start, material.noise_pitch * pitch, material.noise_decay * decay, level * material.noise_level,
             material.grains);
    }

    /// A tone that drops as it dies.
    void boom(double level) {
        constexpr double decay = 0.07;
        double phase = 0.0;
        double seconds = 0.0;
        for (double& sample : stretch(0.0, decay)) {
            seconds += 1.0 / sample_rate;
            phase += turn * (62.0 + 70.0 * std::exp(-seconds / 0.025)) / sample_rate;
            sample += level * std::sin(phase) * std::exp(-seconds / decay);
        }
    }

    /// Noise that swells and dies away, made of so many bursts.
    void swell(double frequency, double seconds, double level, double grains, int bursts) {
        for (int burst = 0; burst < bursts; ++burst) {
            const double along = (burst + 0.5) / bursts;
            hiss(along * seconds, frequency * draw(0.8, 1.25), 1.5 * seconds / bursts,
                 level * std::sin(along * turn / 2.0), grains);
        }
    }

    /// Low noise that rolls on after a bang.
    void rumble(double seconds, int rolls) {
        for (int roll = 0; roll < rolls; ++roll) {
            const double along = (roll + draw(0.0, 0.8)) / rolls;
            hiss(along * seconds, draw(45.0, 160.0), 0.2, draw(0.4, 1.0) * (1.0 - 0.9 * along), 0.0);
        }
    }

    void ring(double start, double frequency, double decay, double level) {
        if (frequency > 0.45 * sample_rate) return;
        const std::complex<double> step = std::exp(std::complex(-1.0 / decay, turn * frequency) / double{sample_rate});
        std::complex<double> wave = level;
        for (double& sample : stretch(start, decay)) {
            sample += wave.imag();
            wave *= step;
        }
    }

    /// White noise through a two-pole band-pass filter, with the same power at any pitch.
    void hiss(double start, double frequency, double decay, double level, double grains) {
        const double angle = turn * std::min(frequency, 0.3 * sample_rate) / sample_rate;
        const double width = std::sin(angle) / 2.0;
        const double feedback = 2.0 * std::cos(angle);
        const double fade = std::exp(-1.0 / (decay * sample_rate));
        const double grain_fade = std::exp(-1.0 / (0.0012 * sample_rate));
        double envelope = level / std::sqrt(width);
        double grain = 1.0;
        std::array<double, 2> in{};
        std::array<double, 2> out{};
        for (double& sample : stretch(start, decay)) {
            if (grains > 0.0) grain = random_.chance(grains / sample_rate) ? draw(0.4, 1.6) : grain * grain_fade;
            const double noise = draw(-1.0, 1.0) * grain * envelope;
            const double passed =
                (width * (noise - in[1]) + feedback * out[0] - (1.0 - width) * out[1]) / (1.0 + width);
            in = {noise, in[0]};
            out = {passed, out[0]};
            sample += passed;
            envelope *= fade;
        }
    }

    std::vector<i16> finish() const {
        constexpr double rise = 0.0005 * sample_rate;
        constexpr double fall = 0.01 * sample_rate;
        std::vector<double> shaped = samples_;
        double loudest = 0.0;
        // A ring that starts upward is off centre. What lies under 25 Hz is taken out, since it only thumps a speaker.
        double offset = 0.0;
        for (size_t i = 0; i < shaped.size(); ++i) {
            offset += (shaped[i] - offset) * (turn * 25.0 / sample_rate);
            shaped[i] -= offset;
            shaped[i] *=
                std::min({1.0, static_cast<double>(i) / rise, static_cast<double>(shaped.size() - 1 - i) / fall});
            loudest = std::max(loudest, std::abs(shaped[i]));
        }
        std::vector<i16> made(shaped.size());
        std::ranges::transform(shaped, made.begin(),
                               [&](double each) { return static_cast<i16>(each / loudest * peak); });
        return made;
    }

private:
    std::span<double> stretch(double start, double decay) {
        const auto first = static_cast<size_t>(start * sample_rate);
        const auto length = static_cast<size_t>(decay * tail * sample_rate);
        samples_.resize(std::max(samples_.size(), first + length));
        return std::span(samples_).subspan(first, length);
    }

    Random random_;
    std::vector<double> samples_;
};

/// Synthesises one of the sounds that do not depend on a material.
std::vector<i16> synthesise_own(Sound::What what, int take) {
    using enum Sound::What;
    Track track(keyed(raw(what), take));
    if (what == blast || what == thunder) {
        track.boom(1.5);
        track.hiss(0.0, what == blast ? 900.0 : 2600.0, 0.07, 0.9, 0.0);
        track.hiss(0.03, 1500.0, 0.22, 0.3, 220.0);
        what == blast ? track.rumble(0.5, 4) : track.rumble(2.6, 16);
    } else if (what == crackle) {
        track.swell(260.0, 0.7, 0.2, 0.0, 6);
        for (int pop = 0; pop < 9; ++pop) {
            track.hiss(track.draw(0.02, 0.8), track.draw(1200.0, 5000.0), 0.003, track.draw(0.2, 1.0), 0.0);
        }
    } else if (what == twang) {
        const double pitch = track.draw(150.0, 175.0);
        for (int mode = 1; mode <= 5; ++mode) track.ring(0.0, pitch * mode, 0.06 / std::sqrt(mode), 1.0 / mode);
        track.swell(2400.0, 0.16, 0.15, 0.0, 4);
    } else if (what == creak) {
        // Timber sticks and slips, faster and then slower, and each slip rings it.
        const double seconds = track.draw(0.6, 1.1);
        const double pitch = track.draw(330.0, 480.0);
        for (double at = 0.0; at < seconds;) {
            const double strain = std::sin(at / seconds * turn / 2.0);
            for (const double mode : {1.0, 2.3, 3.7}) {
                track.ring(at, pitch * mode * (1.0 + 0.12 * at), 0.009, (0.15 + strain) * track.draw(0.6, 1.0) / mode);
            }
            at += track.draw(0.92, 1.08) / (18.0 + 75.0 * strain * strain);
        }
    } else if (what == fizz) {
        track.hiss(0.0, 6000.0, 0.13, 1.0, 0.0);
    } else if (what == fuse) {
        track.swell(5200.0, 1.3, 1.0, 2500.0, 14);
    } else {
        track.swell(3400.0, 1.2, 1.0, 1400.0, 12);
        track.swell(700.0, 1.2, 0.25, 0.0, 12);
    }
    return track.finish();
}

}  // namespace

std::vector<i16> synthesise(Sound::What what, Timbre timbre, int take) {
    if (raw(what) >= Sound::material_count) return synthesise_own(what, take);
    const Material& material = materials[raw(timbre)];
    const Gesture& gesture = gestures[raw(what)];
    Track track(keyed(keyed(raw(what), raw(timbre)), take));
    track.strike(material, 0.0, 1.0, gesture.pitch * track.draw(0.94, 1.06), gesture.decay);
    if (gesture.boom > 0.0) track.boom(gesture.boom);
    for (int echo = 0; echo < gesture.echoes; ++echo) {
        const double lateness = (echo + track.draw(0.3, 1.0)) / gesture.echoes;
        track.strike(material, lateness * gesture.scatter, gesture.echo_level * (1.0 - 0.75 * lateness),
                     gesture.pitch * track.draw(0.9, 1.7), gesture.decay * 0.6);
    }
    return track.finish();
}

}  // namespace unmoor::audio
