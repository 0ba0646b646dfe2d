#include "audio/instruments.hpp"

#include <cmath>
#include <numbers>

#include "audio/synth.hpp"
#include "base/random.hpp"

// A note is a few partials, of which the higher die sooner, and some noise.
namespace unmoor::audio {
namespace {

/// Hz: the F sharp above middle C.
constexpr double middle_note = 369.994;

struct NoteRecipe {
    /// The lowest partial as a multiple of the middle note, and all as multiples of that.
    double octave;
    std::array<double, 4> partials;
    std::array<double, 4> levels;
    /// Seconds to swell, and to die to 1/e.
    double attack;
    double decay;
    double noise;
    /// How much higher it starts, as a drum's skin does.
    double bend;
};

/// By `Instrument`.
constexpr std::array<NoteRecipe, instrument_sounds.size()> note_recipes{{
    {1.0, {1, 2, 3, 4}, {1, 0.4, 0.2, 0.08}, 0.003, 0.25, 0.0, 0.0},         // harp
    {0.25, {1, 2, 3, 5}, {1, 0.7, 0.35, 0.12}, 0.005, 0.2, 0.0, 0.0},        // bass
    {0.25, {1, 1.6, 2.3, 2.9}, {1, 0.3, 0.15, 0.1}, 0.001, 0.07, 0.1, 0.9},  // drum
    {0.5, {1, 1.6, 2.3, 2.9}, {0.5, 0.3, 0.2, 0.1}, 0.001, 0.05, 1.2, 0.3},  // snare
    {4.0, {1, 1.5, 2.6, 3.9}, {1, 0.6, 0.4, 0.3}, 0.0005, 0.012, 0.7, 0.0},  // sticks
    {0.5, {1, 2, 3, 4}, {0.8, 1, 0.6, 0.4}, 0.002, 0.22, 0.0, 0.0},          // guitar
    {2.0, {1, 2, 3, 4}, {1, 0.15, 0.1, 0.02}, 0.05, 0.2, 0.03, 0.0},         // flute
    {4.0, {1, 2.76, 4.1, 5.4}, {1, 0.35, 0.1, 0.08}, 0.001, 0.3, 0.0, 0.0},  // bell
    {4.0, {1, 1.004, 2, 3.01}, {1, 0.7, 0.3, 0.15}, 0.002, 0.5, 0.0, 0.0},   // chime
    {1.0, {1, 4, 6.3, 10}, {1, 0.45, 0.08, 0.12}, 0.002, 0.35, 0.0, 0.0},    // vibraphone
}};

}  // namespace

std::vector<i16> synthesise_note(Instrument instrument) {
    constexpr double decays_heard = 6.0;
    constexpr double bend_seconds = 0.02;
    constexpr double loudest_sample = 0.9 * 32767.0;
    const NoteRecipe& recipe = note_recipes[raw(instrument)];
    Random random(raw(instrument));
    std::vector<double> wave(static_cast<size_t>(recipe.decay * decays_heard * sample_rate));
    double phase = 0.0;
    double loudest = 0.0;
    for (size_t at = 0; at < wave.size(); ++at) {
        const double seconds = static_cast<double>(at) / sample_rate;
        const double frequency = middle_note * recipe.octave * (1.0 + recipe.bend * std::exp(-seconds / bend_seconds));
        phase += 2.0 * std::numbers::pi * frequency / sample_rate;
        double sample = recipe.noise * (2.0 * random.unit() - 1.0) * std::exp(-seconds / recipe.decay);
        for (size_t each = 0; each < recipe.partials.size(); ++each) {
            const double partial = recipe.partials[each];
            sample += recipe.levels[each] * std::sin(phase * partial) *
                      std::exp(-seconds * std::sqrt(partial) / recipe.decay);
        }
        const double left = 1.0 - static_cast<double>(at + 1) / static_cast<double>(wave.size());
        wave[at] = sample * std::min({1.0, seconds / recipe.attack, 10.0 * left});
        loudest = std::max(loudest, std::abs(wave[at]));
    }
    // At the same peak a note that holds is far louder than a tap, so its first tenth of a second is limited too.
    constexpr double loudest_level = 0.22;
    constexpr size_t onset = sample_rate / 10;
    double squares = 0.0;
    for (size_t at = 0; at < std::min(onset, wave.size()); ++at) squares += wave[at] * wave[at];
    loudest = std::max(loudest, 0.9 * std::sqrt(squares / onset) / loudest_level);
    std::vector<i16> samples(wave.size());
    std::ranges::transform(wave, samples.begin(),
                           [&](double each) { return static_cast<i16>(each / loudest * loudest_sample); });
    return samples;
}

}  // namespace unmoor::audio
