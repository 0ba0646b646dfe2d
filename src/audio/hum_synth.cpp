#include "audio/hum_synth.hpp"

#include <numbers>

#include "audio/synth.hpp"

// A hum is a tone with overtones and two bands of noise, which all throb to one beat. Each frequency makes a whole
// number of cycles in the loop.
namespace unmoor::audio {
namespace {

constexpr size_t hum_samples = size_t{2} * sample_rate;
/// The root of the mean square, as a share of full scale. It leaves room for the peaks of a beat.
constexpr double hum_level = 0.16;
constexpr double hum_peak = 0.9;

/// Frequencies are in Hz, at half pace.
struct HumRecipe {
    double tone;
    double tone_level;
    /// Each overtone has this share of the level of the one below.
    double overtones;
    double low_noise;
    double low_level;
    double high_noise;
    double high_level;
    double beat;
    /// How far the sound dies away between two beats, and how quickly.
    double throb;
    double sharpness;
};

/// By `Hum::Kind`.
constexpr std::array<HumRecipe, Hum::kind_count> hum_recipes{{
    {60, 1.0, 0.7, 260, 0.9, 1900, 0.3, 7.5, 0.88, 5.0},    // An engine chuffs.
    {0, 0.0, 0.0, 170, 1.0, 1100, 0.35, 1.5, 0.12, 1.0},    // A burner roars.
    {44, 0.7, 0.5, 330, 1.0, 900, 0.3, 5.5, 0.55, 2.0},     // A propeller churns.
    {92, 1.0, 0.8, 500, 0.25, 2200, 0.1, 23.0, 0.4, 2.0},   // An air propeller drones.
    {1650, 0.08, 0.4, 210, 1.0, 2600, 0.8, 0.5, 0.0, 1.0},  // A thruster rushes and whines.
    {130, 0.3, 0.55, 140, 1.0, 750, 0.25, 4.0, 0.25, 2.0},  // A wheel rumbles.
}};

/// Noise around a frequency, with a mean square of 1. The filter goes round twice, so that it ends as it begins.
std::vector<double> looped_noise(double frequency, Random& random) {
    std::vector<double> white(hum_samples);
    for (double& sample : white) sample = 2.0 * random.unit() - 1.0;
    const double step = 2.0 * std::sin(std::numbers::pi * frequency / sample_rate);
    std::vector<double> noise(hum_samples);
    double low = 0.0;
    double band = 0.0;
    double smooth = 0.0;
    for (size_t at = 0; at < 2 * hum_samples; ++at) {
        low += step * band;
        band += step * (white[at % hum_samples] - low - band);
        smooth += step * (band - smooth);
        noise[at % hum_samples] = smooth;
    }
    double squares = 0.0;
    for (const double sample : noise) squares += sample * sample;
    for (double& sample : noise) sample /= std::sqrt(squares / hum_samples);
    return noise;
}

}  // namespace

std::vector<i16> synthesise_hum(Hum::Kind kind) {
    constexpr int overtone_count = 8;
    /// The share of a beat in which it swells.
    constexpr double attack = 0.06;
    const HumRecipe& recipe = hum_recipes[raw(kind)];
    Random random(raw(kind));
    std::vector<double> wave = looped_noise(recipe.low_noise, random);
    const std::vector<double> high = looped_noise(recipe.high_noise, random);
    double squares = 0.0;
    for (size_t at = 0; at < hum_samples; ++at) {
        const double seconds = static_cast<double>(at) / sample_rate;
        double tone = 0.0;
        double level = recipe.tone_level;
        for (int mode = 1; mode <= overtone_count; ++mode) {
            tone += level * std::sin(2.0 * std::numbers::pi * recipe.tone * mode * seconds + mode * mode);
            level *= recipe.overtones;
        }
        const double along = std::fmod(seconds * recipe.beat, 1.0);
        const double pulse = std::min(1.0, along / attack) * std::pow(1.0 - along, recipe.sharpness);
        wave[at] =
            (tone + wave[at] * recipe.low_level + high[at] * recipe.high_level) * std::lerp(1.0, pulse, recipe.throb);
        squares += wave[at] * wave[at];
    }
    // A sharp beat is turned down rather than squashed.
    const double highest = std::max(std::ranges::max(wave), -std::ranges::min(wave));
    const double gain = std::min(hum_level / std::sqrt(squares / hum_samples), hum_peak / highest);
    std::vector<i16> samples(hum_samples);
    std::ranges::transform(wave, samples.begin(),
                           [&](double each) { return static_cast<i16>(std::tanh(each * gain) * 32767.0); });
    return samples;
}

}  // namespace unmoor::audio
