#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "unmoor/group.hpp"

namespace unmoor::engine {

class World;

/// What a hook is told of a block. The texts last as long as the world.
struct Block {
    std::string_view name;
    /// Such as "wood" or "stone".
    std::string_view material;
    /// Its own, in kg/m³.
    double density = 0.0;
    /// Of its collision boxes, in m³.
    double volume = 0.0;
    /// Against tools, and against blasts.
    double hardness = 0.0;
    double resistance = 0.0;
};

/// A `solid` block collides and weighs, a `soft` one only weighs, and a `loose` one does neither.
enum class CellKind { solid, soft, loose };

/// What becomes of blocks that no solid block holds.
enum class Remains { drop, vanish, stay };

/// A blow, at 1 m/s or more.
struct Impact {
    /// In the world.
    Vec3 point;
    /// m/s along the normal, just before the blow.
    double speed = 0.0;
    /// kg: the reduced mass of the two sides, which against the ground is the group's own.
    double mass = 0.0;
};

/// What is heard and seen of one side of an impact.
struct Thud {
    /// What it sounds like: stone, wood, soil, sand, snow, ice, wool, glass, metal, plant, organic, water or lava.
    std::string timbre{};
    /// From 0, which is silent, to 1.
    double loudness = 0.0;
    /// Metres. A larger thing sounds deeper.
    double size = 1.0;
    /// How many motes of the block fly.
    int dust = 0;
};

/// Something that has happened to a group.
struct GroupEvent {
    enum class What {
        /// It was made, or its world has opened.
        joined,
        left,
        /// It has moved.
        pose,
        awake,
        /// It has come to rest, or only bobs on the swell.
        settle,
        end_of_tick,
        impact,
        cells_removed,
        bonds_broken,
        piece_spawned
    };
    enum class Cause { edit, mining, fire, blast, collapse, impact };

    What what;
    /// It may be gone already.
    Group group;
    /// The new piece, or the group that it hit.
    std::optional<Group> other{};
    /// Of `cells_removed`, `bonds_broken` and `piece_spawned`.
    Cause cause = Cause::edit;
    /// In the group's grid: those removed, or the one that took the blow.
    std::vector<Cell> cells{};
    std::vector<std::pair<Cell, Cell>> bonds{};
    std::optional<Impact> impact{};
};

/// How a kind of group differs from the one that it extends. What is left empty is inherited, and the last argument of
/// a function, `usual`, is the inherited answer.
///
/// If a hook throws, or answers outside its range, `usual` stands in. The call that led to it finishes its edit or its
/// tick, and then throws that exception, or an `Error` that names the hook.
struct GroupKind {
    /// With a prefix, as in "demo:crate". Groups are saved with it.
    std::string name{};
    /// "build", "physics_block", "tree", or a kind that is listed before this one. Empty for the plain defaults, with
    /// which a group sinks and bears no load.
    std::string extends{};

    // Pure functions of a block. They may be called at any time, on any thread, and must not use the world.

    /// Asked only of blocks that have a collision box, as the next three are.
    std::function<CellKind(const Block&, CellKind usual)> cell_kind{};
    /// kg/m³, up to 1,000,000.
    std::function<double(const Block&, double usual)> density{};
    /// The kg of water that it displaces when it is right under. `mass` is its own in this kind.
    std::function<double(const Block&, double mass, double usual)> buoyancy{};
    /// From 0 to 100, as a multiple of what its mass and the fluid give.
    std::function<double(const Block&, double usual)> fluid_drag{};
    std::function<bool(const Block&, bool usual)> flammable{};
    /// Whether an axe strips its bark.
    std::function<bool(const Block&, bool usual)> can_strip{};
    /// Up to 1,000,000. Stone has 1.
    std::function<double(const Block&, double usual)> bond_strength{};
    /// From 0 to 1: how likely a blast's damage is to break it.
    std::function<double(const Block&, double damage, double usual)> blast_breaks{};
    /// How much a blast wears it otherwise, if the kind bears load. A wear of 1 breaks it.
    std::function<double(const Block&, double damage, double usual)> blast_wear{};
    std::function<Thud(const Block&, const Impact&, const Thud& usual)> thud{};

    // The body.

    /// From 0 to 10, in place of each block's own.
    std::optional<double> friction{};
    /// From 0 to 1.
    std::optional<double> restitution{};
    /// From 0 to 10, per second.
    std::optional<double> linear_damping{};
    std::optional<double> angular_damping{};
    /// From -10 to 10.
    std::optional<double> gravity_factor{};
    std::optional<bool> passes_leaves{};
    std::optional<bool> bears_load{};

    // Afloat.

    /// Whether the air inside its hull lifts it.
    std::optional<bool> floats_on_air{};
    std::optional<bool> drags_by_shape{};
    std::optional<bool> hits_from_any_side{};
    std::optional<bool> shields_own_blocks{};
    /// m/s in a river, up to 100.
    std::optional<double> current_speed{};
    /// Metres of swell, up to 2, while a player is within `sway_range` metres. That may be infinite.
    std::optional<double> sway{};
    std::optional<double> sway_range{};

    // Players and creatures. The functions run in the middle of a tick: they may read groups, and change nothing.

    std::optional<bool> solid_to_entities{};
    std::optional<bool> soft_blocks_stop_entities{};
    /// From 0 to 100: how much it feels of the weight of those who stand on it, and of their landing.
    std::optional<double> rider_weight_share{};
    std::optional<double> landing_share{};
    /// N·s, from someone who pushes with that share of a player's strength.
    std::function<double(const Group&, double share, double usual)> push_impulse{};
    std::optional<bool> crushes{};
    /// Health points, of which a player has 20. The speed is in m/s.
    std::function<double(const Group&, double closing_speed, double usual)> crush_damage{};
    /// The name of the player who is credited with what it crushes. Empty for nobody.
    std::function<std::string(const Group&, const std::string& usual)> crush_credit{};

    // Fire, blasts and looks.

    std::optional<bool> burns{};
    std::optional<bool> fire_spreads_to_world{};
    /// From 0 to 100, as a multiple of the usual.
    std::optional<double> smoke{};
    std::optional<bool> explosions_affect{};
    std::optional<bool> cull_soft_faces{};
    std::optional<bool> casts_shade{};

    // Breaking up.

    /// Whether what is cut off becomes a new group. If not, its blocks stay in this one.
    std::optional<bool> splits{};
    /// The kind of those pieces, if not its own.
    std::optional<std::string> new_piece{};
    /// By default it becomes a piece, which has no solids left.
    std::optional<Remains> part_without_solids{};
    /// It happens after the hooks at the end of the tick, or before a save. Here `stay` means `vanish`.
    std::optional<Remains> no_solids_left{};

    /// Runs at the end of a tick, after the inherited one. It may change the world, but not step, save or destroy it.
    /// What it causes is told in the next tick.
    std::function<void(World&, const GroupEvent&)> on_event{};
};

}  // namespace unmoor::engine
