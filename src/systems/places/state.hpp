#pragma once

#include <deque>
#include <set>

#include "systems/places/site_planner.hpp"
#include "systems/places/structure_draft.hpp"
#include "world/world.hpp"

namespace unmoor {

/// The sites of one kind that have been generated.
struct GeneratedSites {
    std::string kind;
    /// Sorted.
    std::vector<Cell> origins;

    UNMOOR_FIELDS(kind, origins)
};

/// A site whose blocks are in the world, and whose groups and hook are still to come.
struct UnfinishedSite {
    std::string kind;
    Cell origin;
    BuildTurn turn;
    u32 layout = 0;

    UNMOOR_FIELDS(kind, origin, turn, layout)
};

/// The columns of a site, on their way through the workers.
struct SiteInWork {
    std::shared_ptr<const StructureDraft> draft;
    std::vector<Job<LoadedColumn>> columns;
};

/// A component of the world. It is saved in one transaction with the sections and groups that it speaks of.
struct Places {
    static constexpr std::string_view component_name = "places";
    /// The sites of one square of land, which are found on a worker.
    struct Tile {
        std::optional<Job<std::vector<StructureSite>>> job;
        std::vector<StructureSite> sites;
    };

    /// In order of kind.
    std::vector<GeneratedSites> generated;
    /// In the order in which they came.
    std::vector<UnfinishedSite> unfinished;

    /// The jobs come after it, and so end before it does.
    std::unique_ptr<SitePlanner> planner;
    std::map<Cell, Tile> tiles;
    /// The squares of land in which players have been, and the searches for the sites round those that are under way.
    std::set<Cell> scouted;
    std::deque<Job<bool>> scouting;
    /// By origin.
    std::map<Cell, SiteInWork> in_work;
    /// Those of unfinished sites, by kind and origin. One that is missing is drawn again.
    std::map<std::pair<std::string, Cell>, std::shared_ptr<const StructureDraft>> drafts;

    bool is_plausible() const {
        const auto is_near_world = [](Cell cell) { return world_limits.grown(1024).contains(cell); };
        const auto is_sound = [&](const GeneratedSites& sites) {
            return std::ranges::is_sorted(sites.origins) && std::ranges::all_of(sites.origins, is_near_world);
        };
        return std::ranges::all_of(generated, is_sound) &&
               std::ranges::all_of(unfinished, is_near_world, &UnfinishedSite::origin);
    }

    UNMOOR_TAGGED(1, generated, 2, unfinished)
};

const SitePlanner& site_planner_of(World& world);

/// Whether a site has yet to be generated, and will be: the world has had none of the columns in its reach.
Result<bool> is_site_ahead(World& world, const StructureSite& site);

/// Has a site's groups made and its hook called at the end of a tick, if it has any.
void queue_finishing(World& world, std::shared_ptr<const StructureDraft> draft);
/// Finishes the first site that is ready for it.
void finish_a_site(World& world);

}  // namespace unmoor
