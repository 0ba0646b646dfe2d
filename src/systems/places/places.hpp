#pragma once

#include "systems/places/structure_kind.hpp"
#include "world/world.hpp"

// Structures in the land. A site is generated whole, in one tick, when the first column in its reach is asked for, and
// only if the world has had none of them. From then on it is saved land like any other, and needs its kind no more.
namespace unmoor {

struct LocatedStructure {
    std::string kind;
    Cell origin;
};

/// How many squares out from a place `locate_structure` looks for sites that have not been generated.
constexpr int locating_squares = 8;

/// Whether a word is a kind's name, its name without the prefix, or one of its tags.
bool is_called(const StructureKind& kind, std::string_view word);

/// The nearest site over the ground, be it generated or still to be, of the kinds that are so called. It loads nothing.
/// With `beyond`, only those count that are more than so many metres away, and with `within` no more than that.
Result<std::optional<LocatedStructure>> locate_structure(World& world, std::string_view word, Cell near,
                                                         std::optional<double> beyond = std::nullopt,
                                                         std::optional<double> within = std::nullopt);

/// The one kind that is so called.
Result<const StructureKind*> find_structure_kind(const World& world, std::string_view word);

/// Builds a structure over whatever is there, without regard to its rules, and returns the box around it. Its groups
/// and its hook follow at the end of a tick. A refusal changes nothing.
Result<CellBox> place_structure(World& world, const StructureSite& site, const Agent& by);

void install_places(Registry& registry);
/// After the systems have been installed.
void add_structure_kinds(Registry& registry, std::span<const StructureKind> kinds);

}  // namespace unmoor
