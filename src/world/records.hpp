#pragma once

#include <optional>
#include "content/weather.hpp"
#include "model/craft.hpp"
#include "model/daytime.hpp"
#include "model/inventory.hpp"
#include "model/player.hpp"
#include "model/statistics.hpp"
#include "model/vitals.hpp"
#include "physics/space.hpp"
#include "sim/groups/kind.hpp"
#include "sim/rules.hpp"

// The parts of the simulation's state that are saved field by field. Their order is the file format.
namespace unmoor {

/// Fixed when a world is made.
struct WorldSettings {
    std::string generator = "terrain";
    u64 seed = 0;
    /// What a new player starts in.
    GameMode mode = GameMode::survival;

    UNMOOR_FIELDS(generator, seed, mode)
};

/// Land that is a player's, at every height.
struct Claim {
    std::string owner;
    /// At y = 0.
    CellBox lines;

    UNMOOR_FIELDS(owner, lines)
};

/// The box around a claimed ship that is moored, which stays its owner's.
struct Mooring {
    std::string owner;
    CellBox box;

    UNMOOR_FIELDS(owner, box)
};

/// One player may do as they like with all that another has claimed.
struct Trust {
    std::string owner;
    std::string trusted;

    bool operator==(const Trust&) const = default;
    UNMOOR_FIELDS(owner, trusted)
};

/// Whose a group is.
struct Ownership {
    /// The player who set it loose, or what it broke from, or who has claimed it. Empty for nobody.
    std::string owner;
    bool claimed = false;
    /// It counts toward the groups that its owner may have.
    bool counts = false;

    UNMOOR_FIELDS(owner, claimed, counts)
};

struct WorldRecord {
    WorldSettings settings;
    u64 tick = 0;
    u64 last_group_id = 0;
    u64 last_entity_id = 0;
    /// Ticks since midnight.
    u32 day_tick = morning_tick;
    WorldRules rules;
    Weather weather = Weather::clear;
    /// The ticks that it is still to last; 0 if that has yet to be drawn.
    u32 weather_left = 0;
    std::vector<Claim> claims;
    std::vector<Trust> trusts;
    u64 last_joint_id = 0;
    /// The table that scripts keep with it, in their own form.
    std::string data;
    std::vector<Mooring> moorings;
    /// The players whose ships may damage one another.
    std::vector<std::string> fighters;
    /// The shares that hosts have given their guests by inviting them. Each is given once, so it can be taken back.
    std::vector<Trust> invitations;
    /// Where an operator has put the spawn.
    std::optional<Cell> spawn;

    UNMOOR_FIELDS(settings, tick, last_group_id, last_entity_id, day_tick, rules, weather, weather_left, claims, trusts,
                  last_joint_id, data, moorings, fighters, invitations, spawn)
};

/// What makes a group seaworthy as it was built. It stays fixed afterwards.
struct Trim {
    double density_scale = 1.0;
    /// A box that has mass (kg) and nothing else.
    double ballast_mass = 0.0;
    GridBounds ballast;
    /// The ballast belongs in equal shares to the solid blocks up to this layer: how many they are, and their middle.
    i32 bilge_top = 0;
    i64 bilge_blocks = 0;
    GridPos bilge_center;

    UNMOOR_FIELDS(density_scale, ballast_mass, ballast, bilge_top, bilge_blocks, bilge_center)
};

/// The fluid in one compartment, which is named by two of its cells: compartments follow from the blocks.
struct Flood {
    Cell first_cell;
    Cell last_cell;
    std::string fluid;
    /// As in `Pool`.
    double volume = 0.0;
    GridPos surface;
    bool awash = false;

    UNMOOR_FIELDS(first_cell, last_cell, fluid, volume, surface, awash)
};

/// Whether a group has had the judgement that makes it stand as built.
enum class Proof : u8 {
    /// It has not, and counts as built the way that it is now. Groups of format 1 are like this.
    as_found,
    /// It has not, and the blocks that it has lost count as part of it.
    as_built,
    proven
};

/// How a vehicle's controls stand.
struct Steering {
    /// They follow the driver's orders, with some lag.
    Orders controls;
    /// The way that the last driver faced, in the grid.
    std::optional<Face> ahead;
    /// It has been driven, and has not yet parked itself.
    bool under_way = false;
    /// From 0 to 1: how far its wheels have lifted it, and how full its ballast tanks are.
    double stance = 0.0;
    double flooded = 0.0;
    u8 gear = 0;
    /// The height that its centre of mass is held at, and the m/s² that it has been found to need beyond its own
    /// weight.
    std::optional<double> height;
    double extra_lift = 0.0;

    UNMOOR_FIELDS(controls, ahead, under_way, stance, flooded, gear, height, extra_lift)
};

struct GroupRecord {
    VolumeId id{};
    std::string kind = "build";
    Pose pose;
    /// Of the centre of mass.
    Velocity velocity;
    /// From the fluid around it, in the last tick that it was awake.
    physics::Load load;
    Trim trim;
    bool asleep = false;
    bool driven = false;
    /// The tick at which it was made.
    u64 born = 0;
    /// For how many ticks it has been all but still.
    u32 calm_ticks = 0;
    GroupFlags flags;
    /// It crumbles once it has slept for long enough, which it has since that tick.
    bool debris = false;
    u64 slept_at = 0;
    /// It has just been broken off, and slides away easily.
    bool slippery = false;
    std::vector<Flood> floods;
    Proof proof = Proof::as_found;
    /// Its load is to be judged, or is being judged.
    bool needs_load_check = false;
    /// These are saved after the group's flames, and so are not among the fields.
    Ownership ownership;
    Steering steering;
    /// As `WorldRecord::data`.
    std::string data;
    /// Nobody meant to make it, and it goes back into the world once it has slept for long enough since `slept_at`.
    bool stray = false;
    /// The group that it has been dropped or driven on to, and which carries it although it is claimed.
    VolumeId stowed_on{};

    UNMOOR_FIELDS(id, kind, pose, velocity, load, trim, asleep, driven, born, calm_ticks, flags, debris, slept_at,
                  slippery, floods, proof, needs_load_check)
};

struct JointEnd {
    VolumeId volume{};
    /// The block that it goes and ends with. Only one in the world may have none.
    std::optional<Cell> block;
    physics::Anchor anchor;

    UNMOOR_FIELDS(volume, block, anchor)
};

/// Which kind of block, at its second end, works a joint.
enum class JointRole : u8 { plain, bearing, winch, anchor };

struct JointRecord {
    JointId id{};
    /// On two different volumes.
    std::array<JointEnd, 2> ends;
    physics::JointSettings settings;
    JointRole role{};
    /// m/s by which a winch lets its rope out.
    double reel = 0.0;
    /// The way that its bearing or winch last ran.
    bool ran_forward = false;

    UNMOOR_FIELDS(id, ends, settings, role, reel, ran_forward)
};

struct PlayerRecord {
    std::string name;
    Footing footing;
    Look look;
    GameMode mode = GameMode::survival;
    bool flying = false;
    Inventory inventory;
    Health health;
    Hunger hunger;
    /// Where they come back to, if a bed is still under it.
    std::optional<Footing> bed;
    /// While they are dead, how they died.
    std::string death;
    Statistics statistics;
    /// The seat or the helm that they are at, in the frame of their footing.
    std::optional<Cell> seat;

    UNMOOR_FIELDS(name, footing, look, mode, flying, inventory, health, hunger, bed, death, statistics, seat)
};

/// m/s. No entity is made or saved with more.
constexpr double max_entity_speed = 500.0;

/// What a projectile is doing.
enum class Flight : u8 { flying, lodged, returning };

struct EntityRecord {
    EntityId id{};
    EntityKind kind{};
    Footing footing;
    /// Relative to its frame, in the world's axes.
    Vec3 velocity{0.0};
    Look look;
    Health health;
    /// What a dropped item or lit TNT is, or a projectile gives when it is picked up; and for how many ticks it has
    /// been as it is.
    ItemStack stack;
    i32 age = 0;
    /// The ticks until an item can be picked up, TNT goes off, or a dead creature is gone.
    i32 wait = 0;
    /// A creature that a player has led, taken aboard or made. It never despawns.
    bool kept = false;
    Flight flight = Flight::flying;
    /// The way that a projectile points, in its frame's grid.
    Vec3 heading{0.0, 0.0, -1.0};
    /// The player who shot it, or else the creature.
    std::string owner;
    EntityId shooter{};

    UNMOOR_FIELDS(id, kind, footing, velocity, look, health, stack, age, wait, kept, flight, heading, owner, shooter)
};

}  // namespace unmoor
