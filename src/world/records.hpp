#pragma once

#include <optional>
#include "base/tagged.hpp"
#include "model/daytime.hpp"
#include "model/inventory.hpp"
#include "model/player.hpp"
#include "model/statistics.hpp"
#include "model/vehicle.hpp"
#include "model/vitals.hpp"
#include "physics/space.hpp"
#include "terrain/generator.hpp"
#include "world/group_kind.hpp"
#include "world/rules.hpp"

// What the core saves of the world, a group, a joint and an actor. In memory, a record's `components` are only those
// that no system has taken.
namespace unmoor {

/// Fixed when a world is made.
struct WorldSettings {
    std::string generator = "terrain";
    u64 seed = 0;
    /// What a new player starts in.
    GameMode mode = GameMode::survival;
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
    /// The world's land is for ever made by this version of its generator.
    u32 generator_version = 1;
    u64 tick = 0;
    u64 last_group_id = 0;
    u64 last_entity_id = 0;
    u64 last_joint_id = 0;
    /// How many players have been given an id.
    u64 player_count = 0;
    /// Ticks since midnight.
    u32 day_tick = morning_tick;
    WorldRules rules;
    /// The table that scripts keep with it, in their own form.
    std::string data;
    /// Where an operator has put the spawn.
    std::optional<Cell> spawn;
    std::vector<SavedComponent> components;

    UNMOOR_TAGGED(1, settings.generator, 2, settings.seed, 3, settings.mode, 4, generator_version, 5, tick, 6,
                  last_group_id, 7, last_entity_id, 8, last_joint_id, 9, player_count, 10, day_tick, 11, rules, 12,
                  data, 13, spawn, 14, components)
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

/// What follows from a group's blocks, saved so that it is known without reading them.
struct GroupOutline {
    CellBox bounds;
    i64 blocks = 0;
    u32 bricks = 0;
    /// kg.
    double mass = 0.0;
    GridPos center;
    /// It has a helm or a seat.
    bool takes_crew = false;

    UNMOOR_FIELDS(bounds, blocks, bricks, mass, center, takes_crew)
};

/// A flame of a group, as it is saved.
struct PlacedFlame {
    Cell cell;
    Flame flame;

    UNMOOR_FIELDS(cell, flame)
};

struct GroupRecord {
    VolumeId id{};
    std::string kind = "build";
    Pose pose;
    /// Of the centre of mass.
    Velocity velocity;
    /// The steady load that holds while it sleeps: that of the fluid around it.
    physics::Load load;
    Trim trim;
    bool asleep = false;
    bool driven = false;
    /// The tick at which it was made.
    u64 born = 0;
    /// For how many ticks it has been all but still.
    u32 calm_ticks = 0;
    GroupFlags flags;
    /// It is a small piece that something violent broke off, and is not meant to last.
    bool debris = false;
    /// Nobody meant to make it, as with a cannonball or a felled tree.
    bool stray = false;
    /// The tick at which debris or a stray last fell asleep.
    u64 slept_at = 0;
    /// It has just been broken off, and slides away easily.
    bool slippery = false;
    Ownership ownership;
    /// The group that it is a piece of, if any.
    VolumeId parent{};
    /// As `WorldRecord::data`.
    std::string data;
    std::vector<SavedComponent> components;
    /// These two are filled in only on the way to and from the world file. Older formats have no outline.
    std::vector<PlacedFlame> flames;
    std::optional<GroupOutline> outline;

    UNMOOR_TAGGED(1, id, 2, kind, 3, pose, 4, velocity, 5, load, 6, trim, 7, asleep, 8, driven, 9, born, 10, calm_ticks,
                  11, flags, 12, debris, 13, stray, 14, slept_at, 15, slippery, 16, ownership, 17, data, 18, components,
                  19, flames, 20, outline, 21, parent)
};

/// What stays in memory of a group that is not loaded. It serves the map, lists and limits.
struct GroupSummary {
    VolumeId id{};
    std::string kind;
    Pose pose;
    GroupOutline outline;
    Ownership ownership;
    VolumeId parent{};
    bool debris = false;
    bool asleep = false;

    GroupSummary(const GroupRecord& record, const GroupOutline& shape)
        : id(record.id),
          kind(record.kind),
          pose(record.pose),
          outline(shape),
          ownership(record.ownership),
          parent(record.parent),
          debris(record.debris),
          asleep(record.asleep) {}

    WorldPos center() const { return pose.to_world(outline.center); }
    WorldBounds world_bounds() const { return pose.to_world(bounds_of(outline.bounds)); }
};

struct JointEnd {
    VolumeId volume{};
    /// The block that it goes and ends with. Only one in the world may have none.
    std::optional<Cell> block;
    physics::Anchor anchor;

    UNMOOR_FIELDS(volume, block, anchor)
};

/// Which kind of block, at its second end, works a joint. A `fracture` holds a piece that is breaking off, and is not
/// drawn. `device` stands for any other block that works a joint, which knows its own.
enum class JointRole : u8 { plain, bearing, winch, anchor, fracture, device };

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
    /// Where one that `locks` is going, how fast at most, and how fast it gathers speed.
    double target = 0.0;
    double top_speed = 0.0;
    double acceleration = 0.0;
    /// The share of its speed that its motor or winch has the power for.
    double power = 1.0;
    /// As of the last tick in which it ran: its travel, what its motor pushed with, and for how long to no avail.
    double travel = 0.0;
    double effort = 0.0;
    u32 stalled_ticks = 0;
    /// A slider is drawn on a rail, and not with a rod.
    bool has_rail = false;

    UNMOOR_TAGGED(1, id, 2, ends, 3, settings.kind, 4, settings.length, 5, settings.frequency, 6, settings.damping, 7,
                  settings.least_angle, 8, settings.most_angle, 9, settings.speed, 10, settings.torque, 11, role, 12,
                  reel, 13, ran_forward, 14, settings.collides, 15, settings.clearance, 16, settings.strength, 20,
                  settings.is_guided, 21, settings.least_travel, 22, settings.most_travel, 23, settings.locks, 24,
                  settings.rest, 25, settings.stiffness, 26, settings.ratio, 27, settings.clears_frame, 28, target, 29,
                  top_speed, 30, acceleration, 31, power, 32, travel, 33, effort, 34, stalled_ticks, 35, has_rail)
};

/// m/s. No actor is made or saved with more.
constexpr double max_entity_speed = 500.0;
/// Players' ids count up from here, and those of entities from 1.
constexpr u64 player_id_base = u64{1} << 40U;

/// What a projectile is doing.
enum class Flight : u8 { flying, lodged, returning };

struct ActorRecord {
    ActorId id{};
    /// A player's name. Empty for an entity.
    std::string name;
    /// Means nothing for a player.
    EntityKind kind{};
    /// Names the `Driver` of an entity that does not have the usual one of its role.
    std::string driver;
    Footing footing;
    /// Relative to its frame, in the world's axes.
    Vec3 velocity{0.0};
    Look look;
    Health health;
    GameMode mode = GameMode::survival;
    bool flying = false;
    Inventory inventory;
    Statistics statistics;
    /// The seat or the helm that it is at, in the frame of its footing.
    std::optional<Cell> seat;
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
    /// The player who answers for an entity, as for their arrow; or what to call the creature that shot it.
    std::string owner;
    ActorId shooter{};
    std::vector<SavedComponent> components;

    UNMOOR_TAGGED(1, id, 2, name, 3, kind, 4, driver, 5, footing, 6, velocity, 7, look, 8, health, 9, mode, 10, flying,
                  11, inventory, 12, statistics, 13, seat, 14, stack, 15, age, 16, wait, 17, kept, 18, flight, 19,
                  heading, 20, owner, 21, shooter, 22, components)
};

}  // namespace unmoor
