#pragma once

#include "systems/places/site_rules.hpp"

namespace unmoor {

class StructureBuilder;
struct StructureKind;
struct World;

/// One place of one kind of structure.
struct StructureSite {
    const StructureKind* kind = nullptr;
    /// The cell that its builder calls {0, 0, 0}, about which it is turned.
    Cell origin;
    BuildTurn turn;
    /// An index into the kind's layouts.
    size_t layout = 0;
    /// Of all its random numbers.
    u64 key = 0;
};

/// A structure whose blocks are in the world, and whose groups have been made.
struct FinishedStructure {
    StructureSite site;
    CellBox bounds;
    std::vector<VolumeId> groups;
    /// The cells of the world that its builder has named.
    std::map<std::string, std::vector<Cell>> marks;
};

struct StructureLayout {
    double weight = 1.0;
    /// It is called on the tick thread, perhaps in the middle of a change, and may only draw.
    std::function<Result<>(StructureBuilder&)> draw;
};

/// What is put between the lowest blocks of a structure and the ground.
enum class Foundation : u8 { none, ground, same, block };

struct StructureKind {
    std::string name;
    /// Other names that it is located by.
    std::vector<std::string> tags;
    SiteRules where;
    /// There is at least one.
    std::vector<StructureLayout> layouts;
    /// Its origin lies so far under the place that was found.
    int sink = 0;
    bool turns = true;
    bool mirrors = true;
    bool clears_ground = false;
    Foundation foundation = Foundation::none;
    /// For `Foundation::block`.
    std::string foundation_block;
    /// The table that fills the containers which are left empty. Empty for none.
    std::string loot;

    /// Whether groups may be made and `on_generated` be called now. Until then a site waits, also across a save.
    std::function<bool(World&)> is_ready;
    /// May be null.
    std::function<void(World&, const FinishedStructure&)> on_generated;
    /// Hears why a site could not be made.
    std::function<void(const Error&)> on_fault;
};

/// A component of the registry.
struct StructureKinds {
    std::vector<StructureKind> all;
};

/// A site with the turn and the layout that follow from the seed and that origin.
StructureSite structure_site_at(const StructureKind& kind, u64 seed, Cell origin);

/// The columns in which it can change anything. No two generated sites share one.
SectionBox columns_in_reach(const StructureSite& site);

}  // namespace unmoor
