#pragma once

#include "world/site.hpp"

// One stroke of a piston: which blocks it moves and breaks, and doing that.
namespace unmoor {

namespace behaviour {
inline constexpr Behaviour piston{"piston"};
inline constexpr Behaviour piston_head{"piston_head"};
}  // namespace behaviour

/// How a block takes to pistons. The tags are in `docs/coupling.md`.
struct PushTraits {
    bool is_immovable = false;
    bool breaks = false;
    bool is_push_only = false;
    bool is_sticky = false;
    bool is_bouncy = false;
};
PushTraits push_traits_of(World& world, StateId state);

using PistonPlaces = std::set<std::pair<VolumeId, Cell>>;

/// All its cells are of the piston's volume.
struct Stroke {
    Site piston;
    bool extends = false;
    /// The way that the blocks go.
    Face way{};
    /// Where they are before it.
    std::set<Cell> moved;
    std::set<Cell> broken;

    Cell head() const { return piston.cell + offset_of(extends ? way : opposite(way)); }
    /// The cells that it fills with a block or its head, and that held no moved block before.
    std::vector<Cell> entered() const;
};

/// Whether a piston is extended, and has its head.
bool has_piston_head(const Site& piston);

StateId head_for_piston(const Site& piston);

/// What a piston would do now. The error says why it cannot extend. It can always retract, if need be with no load.
/// `switching` are the pistons that try to move in this tick.
Result<Stroke> plan_stroke(const Site& piston, const PistonPlaces& switching = {});

/// Carries out strokes of one volume that go one way, and may share blocks. Nothing reacts yet. Returns the edits.
CellEdits write_strokes(std::span<const Stroke* const> strokes);
/// Lets the blocks react to those edits. Nothing comes loose.
void follow_strokes(const Site& piston, const CellEdits& edits);

}  // namespace unmoor
