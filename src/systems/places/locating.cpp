#include "systems/places/places.hpp"
#include "systems/places/state.hpp"

namespace unmoor {
namespace {

bool is_short_for(std::string_view word, std::string_view name) {
    return word == name || word == name.substr(name.find(':') + 1);
}

class NearestSite {
public:
    NearestSite(Cell near, std::optional<double> beyond, std::optional<double> within)
        : near_(near), beyond_(beyond), squared_(within ? static_cast<i64>(*within * *within) + 1 : INT64_MAX) {}

    bool is_nearer(i64 distance) const { return distance * distance < squared_; }
    bool is_nearer(Cell origin) const {
        if (beyond_ && std::sqrt(static_cast<double>(squared_to(origin))) <= *beyond_) return false;
        return found ? std::pair(squared_to(origin), origin) < std::pair(squared_, found->origin)
                     : squared_to(origin) < squared_;
    }
    void take(const std::string& kind, Cell origin) {
        found = {kind, origin};
        squared_ = squared_to(origin);
    }

    std::optional<LocatedStructure> found;

private:
    i64 squared_to(Cell origin) const {
        const i64 x = i64{origin.x} - near_.x;
        const i64 z = i64{origin.z} - near_.z;
        return x * x + z * z;
    }

    Cell near_;
    std::optional<double> beyond_;
    /// Of the one that is found, or else just past the furthest that counts.
    i64 squared_;
};

Result<> look_for_sites_ahead(World& world, const StructureKind& kind, Cell near, NearestSite& nearest) {
    const Cell middle = SitePlanner::squares_over(kind, CellBox::at(near)).min;
    for (int ring = 0; ring <= locating_squares; ++ring) {
        if (ring > 0 && !nearest.is_nearer(i64{ring - 1} * kind.where.spacing + kind.where.reach())) break;
        for (const Cell step : CellBox{{-ring, 0, -ring}, {ring, 0, ring}}) {
            if (std::max(std::abs(step.x), std::abs(step.z)) != ring) continue;
            const std::optional<StructureSite> site = site_planner_of(world).site_in(kind, middle + (step - Cell{}));
            if (!site || !nearest.is_nearer(site->origin)) continue;
            UNMOOR_LET(is_ahead, is_site_ahead(world, *site));
            if (is_ahead) nearest.take(kind.name, site->origin);
        }
    }
    return {};
}

}  // namespace

bool is_called(const StructureKind& kind, std::string_view word) {
    return is_short_for(word, kind.name) || std::ranges::count(kind.tags, word) > 0;
}

Result<std::optional<LocatedStructure>> locate_structure(World& world, std::string_view word, Cell near,
                                                         std::optional<double> beyond, std::optional<double> within) {
    const std::vector<StructureKind>& kinds = world.registry.get<StructureKinds>().all;
    NearestSite nearest(near, beyond, within);
    for (const GeneratedSites& sites : world.get<Places>().generated) {
        const auto kind = std::ranges::find(kinds, sites.kind, &StructureKind::name);
        if (kind == kinds.end() ? !is_short_for(word, sites.kind) : !is_called(*kind, word)) continue;
        for (const Cell origin : sites.origins) {
            if (nearest.is_nearer(origin)) nearest.take(sites.kind, origin);
        }
    }
    for (const StructureKind& kind : kinds) {
        if (is_called(kind, word)) UNMOOR_TRY(look_for_sites_ahead(world, kind, near, nearest));
    }
    return nearest.found;
}

Result<const StructureKind*> find_structure_kind(const World& world, std::string_view word) {
    std::vector<const StructureKind*> found;
    std::string all;
    std::string called;
    for (const StructureKind& kind : world.registry.get<StructureKinds>().all) {
        if (kind.name == word) return &kind;
        all += text("{}{}", all.empty() ? "" : ", ", kind.name);
        if (!is_called(kind, word)) continue;
        called += text("{}{}", called.empty() ? "" : ", ", kind.name);
        found.push_back(&kind);
    }
    if (found.size() == 1) return found.front();
    if (!found.empty()) return fail("\"{}\" could be any of {}", word, called);
    return fail("there is no structure \"{}\": {}", word, all.empty() ? "no mod defines any" : "choose one of " + all);
}

}  // namespace unmoor
