#pragma once

#include "systems/vehicles/craft.hpp"

// Parts that push with a force of their own: the blocks that have a `Thrust`. One follows the controls as a propeller
// does, unless a script says how hard it pushes.
namespace unmoor {

/// What a script has last said of one part.
struct ThrustSetting {
    Cell cell;
    /// From -1 to 1, away from where the part faces.
    double power = 0.0;
    /// Besides that: a share of its strength in the world's axes, whose length is at most 1.
    Vec3 push{0.0};
    /// The last tick in which it holds.
    u64 until = 0;

    UNMOOR_FIELDS(cell, power, push, until)
};

/// A component of a group: the settings of its parts that are running, in order of cell.
struct ThrustSettings {
    static constexpr std::string_view component_name = "thrust";

    std::vector<ThrustSetting> running;

    bool is_plausible() const;

    UNMOOR_TAGGED(1, running)
};

/// A component of the registry: the names of the blocks whose power a script sets.
struct ScriptedThrust {
    std::set<std::string, std::less<>> blocks;
};

/// A component of the world: the groups in memory that have such parts. An entry may be out of date.
struct ThrustGroups {
    std::set<VolumeId> groups;
};

/// How things stand with one part. Vectors are in the world's axes.
struct ThrustReading {
    /// The way that it pushes.
    Vec3 direction{0.0};
    /// The velocity of the water or the air past it, in m/s.
    Vec3 flow{0.0};
    bool is_wet = false;
    /// It is in what it pushes against.
    bool can_push = false;
    /// What the controls ask of a part in its place, from -1 to 1.
    double power = 0.0;
};
ThrustReading read_thrust_part(const World& world, const Group& group, const VehiclePart& part);

/// Sets a part's power for the next two seconds, and wakes the group if the part can push. Values are cut to length 1.
void set_thrust(World& world, VolumeId id, const VehiclePart& part, double power, Vec3 push);

/// Adds the forces of all such parts.
void run_thrust_parts(World& world, Handling& handling, Steering& steering, Craft& craft);
/// Whether a script keeps one of them running.
bool is_under_thrust(const World& world, const Group& group);

/// What those that work in the air could give along a craft's length.
struct AirThrust {
    /// At rest, and the newtons by which that falls for each m/s.
    double newtons = 0.0;
    double loss = 0.0;
};
AirThrust air_thrust_of(const Handling& handling);
/// Whether one of them pushes up or down.
bool has_upright_thrust(const Craft& craft);
/// Why none of them pushes. Empty if one does, or could.
std::string trouble_with_thrust(const Handling& handling);

void install_thrust(Registry& registry);

}  // namespace unmoor
