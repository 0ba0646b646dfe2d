#include "model/waves.hpp"

#include <algorithm>
#include <numbers>

namespace unmoor {
namespace {

constexpr double wave_turn = 2.0 * std::numbers::pi;

struct SwellTrain {
    glm::dvec2 heading;
    /// Metres and seconds.
    double length;
    double period;
};
constexpr std::array<SwellTrain, Waves::swell_trains> swell_table{
    {{{0.94, 0.34}, 19.0, 4.1}, {{-0.42, 0.91}, 31.0, 6.3}}};

struct WindTrain {
    /// Radians off the sea's heading.
    double veer;
    /// Metres and seconds. The periods are those of deep water.
    double length;
    double period;
    /// Metres in a storm.
    double amplitude;
    /// The amplitude goes with this power of the roughness, so a light sea is short and a heavy one long.
    int power;
};
constexpr std::array<WindTrain, Waves::train_count - Waves::swell_trains> wind_table{{
    {0.0, 73.0, 6.84, 0.62, 2},
    {0.45, 47.0, 5.49, 0.40, 1},
    {-0.6, 28.0, 4.23, 0.20, 1},
    {0.2, 15.0, 3.10, 0.09, 1},
}};
constexpr double storm_sharpness = 0.2;

double phase_after(double seconds, double period) {
    return -wave_turn * std::fmod(seconds / period, 1.0);
}

double phase_of(const WaveTrain& train, double x, double z) {
    return train.wave_vector.x * x + train.wave_vector.y * z + train.phase;
}

/// The shape of a train, from the sine of its phase: cos 2p is 1 - 2 sin² p.
double profile_of(const WaveTrain& train, double sine) {
    return sine - train.sharpness * (1.0 - 2.0 * sine * sine);
}

}  // namespace

double SeaState::roughness_at(double tick) const {
    const auto last = static_cast<double>(knots.size() - 1);
    const double place = std::clamp((tick - static_cast<double>(since)) / ticks_per_knot, 0.0, last);
    const size_t knot = std::min(static_cast<size_t>(place), knots.size() - 2);
    return std::lerp(knots[knot], knots[knot + 1], place - static_cast<double>(knot));
}

bool SeaState::is_plausible() const {
    return std::abs(heading) <= wave_turn &&
           std::ranges::all_of(knots, [](double knot) { return knot >= 0.0 && knot <= max_roughness; });
}

Waves Waves::at_tick(const SeaState& state, double tick) {
    const double seconds = tick * tick_seconds;
    Waves waves{.roughness = state.roughness_at(tick)};
    for (size_t index = 0; index < swell_trains; ++index) {
        const SwellTrain& train = swell_table[index];
        waves.trains[index] = {train.heading * (wave_turn / train.length), phase_after(seconds, train.period),
                               wave_turn / train.period, gentle_swell / swell_trains};
    }
    if (waves.roughness == 0.0) return waves;
    for (size_t index = 0; index < wind_table.size(); ++index) {
        const WindTrain& train = wind_table[index];
        const double way = state.heading + train.veer;
        waves.trains[swell_trains + index] = {glm::dvec2(std::cos(way), std::sin(way)) * (wave_turn / train.length),
                                              phase_after(seconds, train.period), wave_turn / train.period,
                                              train.amplitude * std::pow(waves.roughness, train.power),
                                              storm_sharpness * std::min(waves.roughness, 1.0)};
    }
    return waves;
}

Waves Waves::seen_from(double x, double z) const {
    Waves moved = *this;
    for (WaveTrain& train : moved.trains) train.phase = std::fmod(phase_of(train, x, z), wave_turn);
    return moved;
}

Waves Waves::scaled(double swell, double wind) const {
    Waves other = *this;
    for (size_t index = 0; index < train_count; ++index) {
        other.trains[index].amplitude *= index < swell_trains ? swell : wind;
    }
    return other;
}

double Waves::rise(double x, double z) const {
    double sum = 0.0;
    for (const WaveTrain& train : trains) {
        if (train.amplitude != 0.0) sum += train.amplitude * profile_of(train, std::sin(phase_of(train, x, z)));
    }
    return sum;
}

WaveMotion Waves::motion(double x, double z) const {
    WaveMotion sum;
    for (const WaveTrain& train : trains) {
        if (train.amplitude == 0.0) continue;
        const double phase = phase_of(train, x, z);
        const double sine = std::sin(phase);
        const double per_radian = train.amplitude * std::cos(phase) * (1.0 + 4.0 * train.sharpness * sine);
        const glm::dvec2 onward = glm::normalize(train.wave_vector) * (train.amplitude * train.frequency * sine);
        sum.rise += train.amplitude * profile_of(train, sine);
        sum.slope += train.wave_vector * per_radian;
        sum.velocity += Vec3(onward.x, -train.frequency * per_radian, onward.y);
    }
    return sum;
}

double Waves::reach() const {
    double sum = 0.0;
    for (const WaveTrain& train : trains) sum += std::abs(train.amplitude) * (1.0 + train.sharpness);
    return sum;
}

u8 ExposureGrid::node(int i, int j) const {
    return nodes.size() == 1 ? nodes[0] : nodes[std::clamp(i, 0, side - 1) + std::clamp(j, 0, side - 1) * side];
}

double ExposureGrid::at(double x, double z) const {
    const auto from = [](int index, i32 first) {
        return static_cast<int>(std::clamp<i64>(i64{index} - first, 0, side));
    };
    return blend_exposure(x, z, [&](int i, int j) { return node(from(i, first_x), from(j, first_z)); });
}

}  // namespace unmoor
