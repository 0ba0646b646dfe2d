#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "model/effects.hpp"
#include "physics/space.hpp"
#include "voxel/connectivity.hpp"

namespace unmoor {

struct World;
struct Group;

/// Why cells leave a group.
enum class RemovalCause : u8 { edit, mining, fire, blast, collapse, impact };
constexpr std::array<std::string_view, 6> removal_cause_names{"edit", "mining", "fire", "blast", "collapse", "impact"};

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
    RemovalCause cause{};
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

    double rider_weight_share = 1.0;
    double landing_share = 1.0;
    /// N·s, from someone who pushes with that share of a player's strength.
    std::function<double(const Group&, double share)> push_impulse;
    bool crushes = true;
    std::function<double(const Group&, double closing_speed)> crush_damage;
    /// The name of the player, if any, who is credited with what it crushes.
    std::function<std::string(const World&, const Group&)> crush_credit;

    bool burns = true;
    bool fire_spreads_to_world = true;

    bool explosions_affect = true;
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
};

}  // namespace unmoor
