#pragma once

#include "model/build_turn.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/paste.hpp"
#include "world/groups.hpp"
#include "world/world.hpp"

// A build on its way into a world. It is planned on any thread, and carried out whole on the tick thread.
namespace unmoor {

struct PasteOrder {
    /// Of its lowest corner, once it has been turned. Blocks go into the cell that holds it.
    WorldPos corner;
    BuildTurn turn;
    bool as_group = false;
    /// Of the first group.
    bool trim = false;
};

struct Placement {
    struct Body {
        Grid grid;
        /// Its pose counts from `corner`.
        GroupDef def;
    };

    WorldPos corner;
    /// What goes into the world as blocks.
    std::optional<Overlay> overlay;
    std::vector<Body> bodies;
    /// The volume of an end is the number of its body, counting from 1. An end in the world counts from `corner`.
    std::vector<JointRecord> joints;
};

/// What a placement has done, which is enough to take it back.
struct Pasted {
    std::vector<VolumeId> groups;
    /// What was laid over the world, without its patches, and the world just before.
    std::optional<Overlay> overlay;
};

Result<Placement> plan_placement(const Blueprint& blueprint, const PasteOrder& order, const Content& content);

/// The cells that `find_rest` may read, for a build that would fill that box.
CellBox ground_for(const CellBox& box);
/// Moves groups to where they can begin: afloat at their waterline if they are over water, and then up until they are
/// clear of the ground. With `seaworthy`, the first group on water gets a helm and a trim, unless it has its own.
Result<> find_rest(Placement& placement, const CellBox& box, const Volume& ground, bool seaworthy);

/// The agent comes to own its groups. A refusal changes nothing.
Result<Pasted> carry_out(World& world, Placement placement, const Agent& by = {});

/// The cells that a paste has covered, as they were. It has an overlay. For any thread.
Overlay plan_restoring(const Pasted& pasted);
/// Removes its groups, and what has broken off them.
void remove_pasted_groups(World& world, const Pasted& pasted);

}  // namespace unmoor
