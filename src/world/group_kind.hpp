#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include "world/cause.hpp"

#include "model/effects.hpp"
#include "physics/space.hpp"
#include "voxel/connectivity.hpp"

namespace unmoor {

struct World;
struct Group;

/// Of a `physics_block`. Other kinds may give them a meaning of their own.
struct GroupFlags {
    bool collision = false;
    bool floats = false;

    auto operator<=>(const GroupFlags&) const = default;
    UNMOOR_FIELDS(collision, floats)
};

/// Something that has happened to a group.
struct GroupEvent {
    enum class What : u8 {
        joined,
        left,
        pose,
        awake,
        settle,
        end_of_tick,
        impact,
        cells_removed,
        bonds_broken,
        piece_spawned
    };
    What what{};
    VolumeId group{};
    /// The piece, or what it hit.
    VolumeId other{};
    Reason cause{};
    std::vector<Cell> cells;
    std::vector<Crack> cracks;
    /// Of an impact, whose `cells` hold the group's own block.
    std::optional<physics::Impact> impact;
};

/// What is heard and seen of one side of an impact.
struct Thud {
    Timbre timbre{};
    /// From 0, which is silent, to 1.
    double loudness = 0.0;
    /// Metres. A larger thing sounds deeper.
    double size = 1.0;
    /// How many motes of the block fly.
    int dust = 0;
};

/// What becomes of blocks that no solid block holds.
enum class Remains : u8 { drop, vanish, stay };

/// How a group hurts what it comes down on. Speeds in m/s, damage in health points, masses in kg.
struct CrushRules {
    double min_closing_speed = 4.0;
    double base_damage = 2.0;
    double damage_per_speed = 1.5;
    double max_damage = 20.0;
    double standard_mass = 1000.0;
    double least_share = 0.25;
    double most_share = 2.0;
    /// Whoever held the group this many ticks ago still gets the credit.
    u64 credit_ticks = 200;
};
constexpr CrushRules crush_rules;

/// All that can differ between groups. A kind extends another by copying it and changing what it likes.
struct GroupKind {
    /// With every hook at its default.
    explicit GroupKind(std::string kind_name);

    std::string name;
    /// Changes the other hooks for a group that has flags. May be empty.
    std::function<void(GroupKind&, GroupFlags)> apply_flags;

    // These are pure functions of a block, and are baked into a table.
    template <class T>
    using PerBlock = std::function<T(const BlockState&)>;
    PerBlock<CellKind> cell_kind;
    /// kg/m³.
    PerBlock<double> density;
    /// The kg of water that it displaces. It is given the block's mass in this kind.
    std::function<double(const BlockState&, double mass)> buoyancy;
    /// As a multiple of the usual: the block's mass times the fluid's `drag`.
    PerBlock<double> fluid_drag;
    PerBlock<bool> flammable;
    PerBlock<bool> can_strip;
    PerBlock<double> bond_strength;

    physics::BodySettings body;
    /// Its moments of inertia are this many times those of its blocks.
    double inertia_factor = 1.0;
    GroupTraits traits;
    /// m/s in a river, and metres of swell.
    double current_speed = 0.0;
    double sway = 0.0;
    /// It sways only while a player is this near (m).
    double sway_range = std::numeric_limits<double>::infinity();
    /// The air inside its hull lifts it.
    bool floats_on_air = false;
    /// Fluid drags it by its wetted shape, and not by the mass of its blocks.
    bool drags_by_shape = false;

    double rider_weight_share = 1.0;
    double landing_share = 1.0;
    /// N·s, from someone who pushes with that share of a player's strength.
    std::function<double(const Group&, double share)> push_impulse;
    bool crushes = true;
    /// It also hurts what it runs into from the side.
    bool hits_from_any_side = false;
    std::function<double(const Group&, double closing_speed)> crush_damage;
    /// The name of the player, if any, who is credited with what it crushes.
    std::function<std::string(const World&, const Group&)> crush_credit;

    bool burns = true;
    bool fire_spreads_to_world = true;

    bool explosions_affect = true;
    /// Its blocks shield its other blocks from a blast.
    bool shields_own_blocks = false;
    /// How likely a blast's damage is to break a block, and how much it wears one that it does not.
    std::function<double(const BlockState&, double damage)> blast_breaks;
    std::function<double(const BlockState&, double damage)> blast_wear;
    bool bears_load = false;

    /// Asked for its own block in an impact, and for the block of the ground that it hits.
    std::function<Thud(const BlockState&, const physics::Impact&)> thud;

    /// The kind of its pieces: empty for its own. With none, their blocks stay.
    std::optional<std::string> new_piece = "";
    /// Without one it becomes a piece, which has no solids left.
    std::optional<Remains> part_without_solids;
    /// If they `stay` here, they vanish.
    Remains no_solids_left = Remains::drop;

    /// Runs on the tick thread at the end of the tick, when the group may be gone already. May be empty.
    std::function<void(World&, const GroupEvent&)> on_event;
    /// `on_event` is told of the end of every tick, so groups of this kind never leave memory.
    bool hears_ticks = true;
};

/// The hooks that Lua and the public headers can set: `HOOK(name, member, least, most)`. The bounds are for a number,
/// or for the number that a function gives. Both bindings are generated from this list, by the type of the member.
#define UNMOOR_KIND_HOOKS(HOOK)                                              \
    HOOK(cell_kind, cell_kind, 0, 2)                                         \
    HOOK(density, density, 0, 1e6)                                           \
    HOOK(buoyancy, buoyancy, 0, 1e8)                                         \
    HOOK(fluid_drag, fluid_drag, 0, 100)                                     \
    HOOK(flammable, flammable, 0, 1)                                         \
    HOOK(can_strip, can_strip, 0, 1)                                         \
    HOOK(bond_strength, bond_strength, 0, 1e6)                               \
    HOOK(friction, body.friction, 0, 10)                                     \
    HOOK(restitution, body.restitution, 0, 1)                                \
    HOOK(linear_damping, body.linear_damping, 0, 10)                         \
    HOOK(angular_damping, body.angular_damping, 0, 10)                       \
    HOOK(gravity_factor, body.gravity_factor, -10, 10)                       \
    HOOK(passes_leaves, body.passes_leaves, 0, 1)                            \
    HOOK(inertia_factor, inertia_factor, 0.1, 1000)                          \
    HOOK(solid_to_entities, traits.solid_to_entities, 0, 1)                  \
    HOOK(soft_blocks_stop_entities, traits.soft_stops_entities, 0, 1)        \
    HOOK(cull_soft_faces, traits.cull_soft_faces, 0, 1)                      \
    HOOK(casts_shade, traits.casts_shade, 0, 1)                              \
    HOOK(smoke, traits.smoke, 0, 100)                                        \
    HOOK(current_speed, current_speed, 0, 100)                               \
    HOOK(sway, sway, 0, 2)                                                   \
    HOOK(sway_range, sway_range, 0, std::numeric_limits<double>::infinity()) \
    HOOK(floats_on_air, floats_on_air, 0, 1)                                 \
    HOOK(drags_by_shape, drags_by_shape, 0, 1)                               \
    HOOK(rider_weight_share, rider_weight_share, 0, 100)                     \
    HOOK(landing_share, landing_share, 0, 100)                               \
    HOOK(push_impulse, push_impulse, 0, 1e15)                                \
    HOOK(crushes, crushes, 0, 1)                                             \
    HOOK(hits_from_any_side, hits_from_any_side, 0, 1)                       \
    HOOK(crush_damage, crush_damage, 0, 1e9)                                 \
    HOOK(crush_credit, crush_credit, 0, 0)                                   \
    HOOK(burns, burns, 0, 1)                                                 \
    HOOK(fire_spreads_to_world, fire_spreads_to_world, 0, 1)                 \
    HOOK(explosions_affect, explosions_affect, 0, 1)                         \
    HOOK(shields_own_blocks, shields_own_blocks, 0, 1)                       \
    HOOK(blast_breaks, blast_breaks, 0, 1)                                   \
    HOOK(blast_wear, blast_wear, 0, 1e6)                                     \
    HOOK(bears_load, bears_load, 0, 1)                                       \
    HOOK(thud, thud, 0, 0)                                                   \
    HOOK(new_piece, new_piece, 0, 0)                                         \
    HOOK(part_without_solids, part_without_solids, 0, 0)                     \
    HOOK(no_solids_left, no_solids_left, 0, 0)

}  // namespace unmoor
