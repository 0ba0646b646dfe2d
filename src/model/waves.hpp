#pragma once

#include <array>
#include <vector>

#include "base/pose.hpp"
#include "base/tagged.hpp"

// The surface of the sea, as one function of place and time for the server, the client and the shaders:
//
//     height(x, z) = still_sea_height + exposure(x, z) * Σ amplitude * (sin p - sharpness * cos 2p)
//     p = dot(wave_vector, (x, z)) + phase
//
// Only the sea has waves: a fluid that `swells`, whose top cell is a source at `sea_top_cell`. Any other surface is
// flat.
//
// A client calls `waves_seen` and `exposure_seen` in client/sea_view.hpp, which give the trains at the moment that the
// groups are drawn at and the exposure round the player. The server calls `sea_of` in world/sea_query.hpp.
namespace unmoor {

constexpr int sea_top_cell = -1;
constexpr double still_sea_height = sea_top_cell + 8.0 / 9.0;

/// Metres. The amplitude of the swell that open water has in any weather.
constexpr double gentle_swell = 0.08;
/// A storm's sea has a roughness of 1.
constexpr double max_roughness = 1.25;
/// Metres. No crest or trough is further from the still surface.
constexpr double max_wave_height = 2.5;

/// A component of the world: how rough the open sea is. It is settled some seconds ahead, so a client that hears of it
/// late still works out the same waves as the server.
struct SeaState {
    static constexpr std::string_view component_name = "sea";
    static constexpr bool is_shown = true;
    static constexpr u64 ticks_per_knot = 40;

    /// The tick of the first knot.
    u64 since = 0;
    /// The roughness at ticks that are `ticks_per_knot` apart. It is linear between them, and constant beyond them.
    std::array<double, 4> knots{};
    /// The way that the wind's waves run, in radians from +x toward +z. It changes only while there are none.
    double heading = 0.0;

    double roughness_at(double tick) const;
    bool is_plausible() const;

    UNMOOR_TAGGED(1, since, 2, knots, 3, heading)
};

/// One train of waves at one moment.
struct WaveTrain {
    /// Radians per metre along x and z.
    glm::dvec2 wave_vector{0.0};
    /// Radians at the origin of its `Waves`, within one turn of 0.
    double phase = 0.0;
    /// Radians per second by which the phase falls.
    double frequency = 0.0;
    /// Metres, in open water.
    double amplitude = 0.0;
    /// From 0 to 0.25: how much its crests are raised and its troughs flattened.
    double sharpness = 0.0;
};

/// The water at one place.
struct WaveMotion {
    /// Metres over the still surface.
    double rise = 0.0;
    /// Of the surface, along x and z.
    glm::dvec2 slope{0.0};
    /// m/s, of the water at the surface.
    Vec3 velocity{0.0};
};

/// The waves of open water at one moment.
struct Waves {
    /// The first trains are the gentle swell. The wind raises the others, of which the longest comes first.
    static constexpr size_t swell_trains = 2;
    static constexpr size_t train_count = 6;

    std::array<WaveTrain, train_count> trains{};
    double roughness = 0.0;

    /// `tick` is the server's, and may lie between two.
    static Waves at_tick(const SeaState& state, double tick);

    /// The same waves with x and z counted from that point. Floats are exact enough near it, wherever it is, so this is
    /// what a shader is given.
    Waves seen_from(double x, double z) const;
    /// The same waves with the amplitudes of the swell and of the wind's trains multiplied.
    Waves scaled(double swell, double wind) const;

    /// Metres over the still surface. Multiply it by the exposure.
    double rise(double x, double z) const;
    WaveMotion motion(double x, double z) const;
    /// Metres. No `rise` is further from 0.
    double reach() const;
};

/// How much of the open sea's waves reach each place in a square, from 0 to 1. It follows from the depth and the
/// openness of the water, and is bilinear between nodes, as a texture with linear filtering is.
struct ExposureGrid {
    static constexpr std::string_view component_name = "sea_exposure";
    /// Metres between nodes. Node (i, j) of the world lies at x = i * pitch, z = j * pitch.
    static constexpr int pitch = 16;
    /// Nodes along each edge. A client's grid reaches at least 320 m from its player each way.
    static constexpr int side = 49;

    /// The world's node that is the grid's first.
    i32 first_x = 0;
    i32 first_z = 0;
    /// In 255ths, with x varying fastest: `side * side` values, or a single one that holds everywhere.
    Bytes nodes{0};

    /// Counted from the grid's first. Beyond an edge it is the value at that edge.
    u8 node(int i, int j) const;
    double at(double x, double z) const;
    bool is_plausible() const { return nodes.size() == 1 || nodes.size() == size_t{side} * side; }

    bool operator==(const ExposureGrid&) const = default;
    UNMOOR_TAGGED(1, first_x, 2, first_z, 3, nodes)
};

/// The exposure at a place, given `node(i, j)` for the world's nodes in 255ths.
template <class Node>
double blend_exposure(double x, double z, Node node) {
    const glm::dvec2 place = glm::dvec2(x, z) / double{ExposureGrid::pitch};
    const glm::dvec2 low = glm::floor(place);
    const glm::dvec2 share = place - low;
    const glm::ivec2 at(low);
    const auto row = [&](int j) { return glm::mix<double>(node(at.x, j), node(at.x + 1, j), share.x); };
    return glm::mix(row(at.y), row(at.y + 1), share.y) / 255.0;
}

}  // namespace unmoor
