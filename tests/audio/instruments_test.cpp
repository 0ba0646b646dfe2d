#include "audio/instruments.hpp"

#include <complex>
#include <numbers>

#include "audio/synth.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

TEST(Instruments, ThoseWithAPitchSoundAnFSharp) {
    const std::map<std::string_view, double> pitches{{"note_harp", 370.0},   {"note_bass", 92.5},
                                                     {"note_guitar", 185.0}, {"note_flute", 740.0},
                                                     {"note_bell", 1480.0},  {"note_vibraphone", 370.0}};
    for (const auto& [name, hertz] : pitches) {
        const std::vector<i16> samples = audio::synthesise_note(instrument_named(name).value_or(Instrument::snare));
        const auto strength_at = [&](double frequency) {
            std::complex<double> sum;
            for (double phase = 0.0; const i16 sample : samples) {
                sum += static_cast<double>(sample) * std::polar(1.0, phase);
                phase += 2.0 * std::numbers::pi * frequency / audio::sample_rate;
            }
            return std::abs(sum);
        };
        const double semitone = std::exp2(1.0 / 12.0);
        EXPECT_GT(strength_at(hertz), 4.0 * std::max(strength_at(hertz * semitone), strength_at(hertz / semitone)))
            << name;
        EXPECT_EQ(samples.front(), 0);
        EXPECT_EQ(samples.back(), 0);
    }
}

}  // namespace unmoor::test
