#pragma once

#include <mutex>

#include "systems/places/structure_kind.hpp"

namespace unmoor {

/// Says where a seed puts structures, whatever has been generated. Any thread may ask.
class SitePlanner {
public:
    /// The generator and the kinds must outlive it.
    SitePlanner(const Generator& generator, u64 seed, std::span<const StructureKind> kinds)
        : generator_(generator), seed_(seed), kinds_(kinds) {}

    /// The squares of a kind that a box touches, with a y of 0.
    static CellBox squares_over(const StructureKind& kind, const CellBox& box);

    /// None if the square has no place for it, or if a rarer kind has one that shares a column with it.
    std::optional<StructureSite> site_in(const StructureKind& kind, Cell square) const;
    /// Those of all kinds whose reach has a column of that box.
    std::vector<StructureSite> sites_over(const SectionBox& columns) const;

private:
    std::optional<StructureSite> candidate_in(const StructureKind& kind, Cell square) const;
    /// Whether it gives way to a rarer kind that shares a column with it, or to a site of its own kind that is too
    /// near.
    bool is_displaced(const StructureSite& site) const;
    /// The generator's. It is looked for when it is first needed.
    Cell spawn() const;

    const Generator& generator_;
    u64 seed_;
    std::span<const StructureKind> kinds_;
    mutable std::once_flag spawn_found_;
    mutable Cell spawn_;
    mutable std::mutex mutex_;
    mutable std::map<std::pair<const StructureKind*, Cell>, std::optional<StructureSite>> candidates_;
};

}  // namespace unmoor
