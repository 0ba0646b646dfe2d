#pragma once

#include "base/random.hpp"
#include "client/particles.hpp"

// What a client hears and sees of engines, burners and the parts that they drive.
namespace unmoor {

/// A sound that lasts while something runs.
struct Hum {
    enum class Kind : u8 { engine, burner, propeller, air_propeller, thruster, wheel };
    static constexpr size_t kind_count = 6;
    /// It is at full strength within `near_distance` (m), and inaudible from `far_distance`.
    static constexpr double near_distance = 5.0;
    static constexpr double far_distance = 80.0;

    Kind kind{};
    VolumeId volume{};
    /// Of an engine or a burner. All the moving parts of one kind on a group make one hum, which has no cell.
    Cell cell;
    /// In the volume's grid.
    GridPos at;
    /// From 0 to 1: how hard it works, and how fast it runs.
    double load = 0.0;
    double pace = 0.0;
    /// How many parts make it.
    int count = 1;
};

/// Those within `Hum::far_distance` of the ear.
std::vector<Hum> hums_near(const Replica& replica, WorldPos ear);

/// So many ticks' worth of smoke and sparks from the engines and burners near the eye.
std::vector<ParticleCloud> firebox_smoke(const Replica& replica, WorldPos eye, int ticks, Random& random);

}  // namespace unmoor
