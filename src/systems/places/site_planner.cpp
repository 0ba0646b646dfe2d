#include "systems/places/site_planner.hpp"

#include "terrain/noise.hpp"
#include "terrain/sites.hpp"

namespace unmoor {
namespace {

/// About 6 MB. What is forgotten is worked out again.
constexpr size_t max_known_candidates = 65'536;

/// The rarer kind wins a place that two want, and of equally rare ones the first by name.
bool outranks(const StructureKind& a, const StructureKind& b) {
    return a.where.spacing != b.where.spacing ? a.where.spacing > b.where.spacing : a.name < b.name;
}

}  // namespace

StructureSite structure_site_at(const StructureKind& kind, u64 seed, Cell origin) {
    Random random(keyed(keyed(seed, fnv1a(kind.name)), origin));
    StructureSite site{.kind = &kind, .origin = origin, .key = random.next()};
    const auto quarters = static_cast<u8>(random.between(0, 3));
    const bool mirrored = random.chance(0.5);
    site.turn = {kind.turns ? quarters : u8{0}, kind.mirrors && mirrored};
    double total = 0.0;
    for (const StructureLayout& layout : kind.layouts) total += layout.weight;
    double left = random.unit() * total;
    while (site.layout + 1 < kind.layouts.size() && left >= kind.layouts[site.layout].weight) {
        left -= kind.layouts[site.layout++].weight;
    }
    return site;
}

SectionBox columns_in_reach(const StructureSite& site) {
    const Int3 reach(site.kind->where.reach(), 0, site.kind->where.reach());
    const Cell line{site.origin.x, 0, site.origin.z};
    return containing<Sections>(CellBox{line - reach, line + reach});
}

CellBox SitePlanner::squares_over(const StructureKind& kind, const CellBox& box) {
    const int spacing = kind.where.spacing;
    return {{floor_div(box.min.x, spacing), 0, floor_div(box.min.z, spacing)},
            {floor_div(box.max.x, spacing), 0, floor_div(box.max.z, spacing)}};
}

std::optional<StructureSite> SitePlanner::candidate_in(const StructureKind& kind, Cell square) const {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto known = candidates_.find({&kind, square}); known != candidates_.end()) return known->second;
    }
    std::optional<StructureSite> site;
    // The name goes in twice, so that the square's numbers are not those of a site at the same coordinates.
    const u64 key = keyed(keyed(seed_, fnv1a(kind.name)), fnv1a(kind.name));
    const auto home = [&] { return spawn(); };
    if (const std::optional<SitePlace> place = find_site_place(generator_, kind.where, square, key, home)) {
        site = structure_site_at(kind, seed_, place->origin - one_up * kind.sink);
        if (kind.where.on == SiteGround::shore) site->turn.quarters = place->seaward;
    }
    const std::scoped_lock lock(mutex_);
    if (candidates_.size() == max_known_candidates) candidates_.clear();
    candidates_.emplace(std::pair(&kind, square), site);
    return site;
}

Cell SitePlanner::spawn() const {
    std::call_once(spawn_found_, [&] { spawn_ = find_spawn(generator_); });
    return spawn_;
}

bool SitePlanner::is_displaced(const StructureSite& site) const {
    const StructureKind& kind = *site.kind;
    const SectionBox columns = columns_in_reach(site);
    for (const StructureKind& other : kinds_) {
        if (!outranks(other, kind)) continue;
        for (const Cell near : squares_over(other, cells_of(columns))) {
            const std::optional<StructureSite> rival = candidate_in(other, near);
            if (rival && columns_in_reach(*rival).overlaps(columns)) return true;
        }
    }
    for (const Cell near : squares_over(kind, CellBox::at(site.origin).grown(kind.where.apart))) {
        const std::optional<StructureSite> rival = candidate_in(kind, near);
        if (!rival || rival->key >= site.key) continue;
        if (glm::length(Vec3(rival->origin - site.origin) * Vec3(1, 0, 1)) < kind.where.apart) return true;
    }
    return false;
}

std::optional<StructureSite> SitePlanner::site_in(const StructureKind& kind, Cell square) const {
    const std::optional<StructureSite> site = candidate_in(kind, square);
    return site && !is_displaced(*site) ? site : std::nullopt;
}

std::vector<StructureSite> SitePlanner::sites_over(const SectionBox& columns) const {
    std::vector<StructureSite> sites;
    for (const StructureKind& kind : kinds_) {
        for (const Cell square : squares_over(kind, cells_of(columns))) {
            const std::optional<StructureSite> site = candidate_in(kind, square);
            if (site && columns_in_reach(*site).overlaps(columns) && !is_displaced(*site)) sites.push_back(*site);
        }
    }
    return sites;
}

}  // namespace unmoor
