#include "systems/places/places.hpp"

#include "systems/places/state.hpp"
#include "systems/places/structure_builder.hpp"
#include "systems/places/structure_fitting.hpp"
#include "world/actors.hpp"
#include "world/streaming.hpp"
#include "world/terrain_events.hpp"

namespace unmoor {
namespace {

/// A tile is 2³ columns a side. Beyond so many tiles, they are forgotten.
constexpr int site_tile_shift = 3;
constexpr size_t max_site_tiles = 4096;

Places::Tile& start_site_tile(World& world, Cell pos, int priority) {
    const auto [tile, is_new] = world.get<Places>().tiles.try_emplace(pos);
    if (is_new) {
        constexpr int side = 1 << site_tile_shift;
        const ColumnPos first{pos.x * side, 0, pos.z * side};
        const SectionBox columns{first, first + Int3(side - 1, 0, side - 1)};
        tile->second.job.emplace(world.workers, priority,
                                 [planner = &site_planner_of(world), columns] { return planner->sites_over(columns); });
    }
    return tile->second;
}

/// Null while they are being looked for.
const std::vector<StructureSite>* sites_near_column(World& world, ColumnPos column, bool is_urgent) {
    auto& tiles = world.get<Places>().tiles;
    const Cell pos{column.x >> site_tile_shift, 0, column.z >> site_tile_shift};
    if (tiles.size() > max_site_tiles) tiles.clear();
    Places::Tile& tile = start_site_tile(world, pos, -1);
    if (!tile.job) return &tile.sites;
    if (!is_urgent && !tile.job->ready()) return nullptr;
    tile.sites = tile.job->take();
    tile.job.reset();
    // On a live server the land beyond is looked over ahead of need, so that its columns are not held back.
    if (!world.options.lockstep) {
        for (const Cell next : CellBox{pos - Int3(1, 0, 1), pos + Int3(1, 0, 1)}) start_site_tile(world, next, 0);
    }
    return &tile.sites;
}

bool is_site_ready(const SiteInWork& work) {
    return std::ranges::all_of(work.columns, &Job<LoadedColumn>::ready);
}

void note_generated(Places& places, const StructureSite& site) {
    auto sites = std::ranges::lower_bound(places.generated, site.kind->name, {}, &GeneratedSites::kind);
    if (sites == places.generated.end() || sites->kind != site.kind->name) {
        sites = places.generated.insert(sites, {site.kind->name});
    }
    sites->origins.insert(std::ranges::lower_bound(sites->origins, site.origin), site.origin);
}

Result<> admit_site(World& world, Cell origin) {
    auto& places = world.get<Places>();
    SiteInWork work = std::move(places.in_work.at(origin));
    places.in_work.erase(origin);
    std::vector<LoadedColumn> columns;
    for (Job<LoadedColumn>& job : work.columns) {
        if (LoadedColumn column = job.take(); !column.parts.empty()) columns.push_back(std::move(column));
    }
    note_generated(places, work.draft->site);
    queue_finishing(world, work.draft);
    return admit_columns(world, columns);
}

/// Returns false if the site is not to be.
Result<bool> start_site(World& world, const StructureSite& site) {
    UNMOOR_LET(is_ahead, is_site_ahead(world, site));
    if (!is_ahead) return false;
    Result<StructureDraft> drawn = draft_structure(world, site);
    if (!drawn) {
        site.kind->on_fault(drawn.error());
        return false;
    }
    SiteInWork& work = world.get<Places>().in_work[site.origin];
    work.draft = std::make_shared<const StructureDraft>(*std::move(drawn));
    work.columns.reserve(static_cast<size_t>(columns_in_reach(site).count()));
    for (const ColumnPos pos : columns_in_reach(site)) {
        work.columns.emplace_back(world.workers, -1, [generator = world.generator.get(), draft = work.draft, pos] {
            return generate_with_structure(*generator, *draft, pos);
        });
    }
    return true;
}

Result<> generate_site_over(World& world, NewColumnRequest& request) {
    const std::vector<StructureSite>* sites = sites_near_column(world, request.pos, request.is_urgent);
    request.is_held_back = sites == nullptr;
    if (!sites) return {};
    const auto found = std::ranges::find_if(
        *sites, [&](const StructureSite& each) { return columns_in_reach(each).contains(request.pos); });
    if (found == sites->end()) return {};
    const StructureSite site = *found;
    const auto& in_work = world.get<Places>().in_work;
    if (!in_work.contains(site.origin)) {
        UNMOOR_LET(has_started, start_site(world, site));
        if (!has_started) return {};
    }
    request.is_held_back = !request.is_urgent && !is_site_ready(in_work.at(site.origin));
    return request.is_held_back ? Result<>() : admit_site(world, site.origin);
}

/// Has idle workers find the sites round each player, so that `locate_structure` need not hold up a tick for those.
void scout_sites(World& world) {
    constexpr int square_shift = 9;
    constexpr int reach = 1536;
    // Terrain and charts come first.
    constexpr int priority = 2000;
    auto& places = world.get<Places>();
    std::erase_if(places.scouting, [](const Job<bool>& job) { return job.ready(); });
    if (!places.scouting.empty()) return;
    if (places.scouted.size() > max_site_tiles) places.scouted.clear();
    for (const Actor& player : world.online_players()) {
        const Cell feet = cell_of(position_of(world, player));
        if (!places.scouted.insert({feet.x >> square_shift, 0, feet.z >> square_shift}).second) continue;
        for (const StructureKind& kind : world.registry.get<StructureKinds>().all) {
            const CellBox around = CellBox::at(feet).grown(std::min(reach, 2 * kind.where.spacing));
            for (const Cell square : SitePlanner::squares_over(kind, around)) {
                places.scouting.emplace_back(world.workers, priority,
                                             [planner = &site_planner_of(world), &kind, square] {
                                                 return planner->site_in(kind, square).has_value();
                                             });
            }
        }
        return;
    }
}

Result<> advance_places(World& world) {
    if (!world.options.lockstep && world.record.tick % ticks_per_second == 0) scout_sites(world);
    const auto& in_work = world.get<Places>().in_work;
    const auto ready = std::ranges::find_if(in_work, [](const auto& entry) { return is_site_ready(entry.second); });
    if (ready != in_work.end()) UNMOOR_TRY(admit_site(world, ready->first));
    finish_a_site(world);
    return {};
}

}  // namespace

const SitePlanner& site_planner_of(World& world) {
    std::unique_ptr<SitePlanner>& planner = world.get<Places>().planner;
    if (!planner) {
        planner = std::make_unique<SitePlanner>(*world.generator, world.record.settings.seed,
                                                world.registry.get<StructureKinds>().all);
    }
    return *planner;
}

Result<bool> is_site_ahead(World& world, const StructureSite& site) {
    const std::vector<GeneratedSites>& generated = world.get<Places>().generated;
    const auto sites = std::ranges::find(generated, site.kind->name, &GeneratedSites::kind);
    if (sites != generated.end() && std::ranges::binary_search(sites->origins, site.origin)) return false;
    for (const ColumnPos pos : columns_in_reach(site)) {
        if (world.columns.find(pos)) return false;
        if (!world.storage) continue;
        UNMOOR_LET(sections, world.storage->saved_sections(pos));
        if (sections != 0) return false;
        // Older formats have the columns that were seen, and only the sections that were edited.
        UNMOOR_LET(column, world.storage->read_column(pos));
        if (column) return false;
    }
    return true;
}

void install_places(Registry& registry) {
    registry.add_component<Places>();
    registry.listen<NewColumnRequest>([](World& world, NewColumnRequest& request) {
        if (!world.registry.get<StructureKinds>().all.empty()) request.outcome = generate_site_over(world, request);
    });
}

void add_structure_kinds(Registry& registry, std::span<const StructureKind> kinds) {
    if (kinds.empty() || !registry.has_system("places")) return;
    std::vector<StructureKind>& all = registry.get<StructureKinds>().all;
    // A world with no structures has no step for them.
    if (all.empty()) registry.every_tick(Phase::players, "advance_places", advance_places);
    all.insert(all.end(), kinds.begin(), kinds.end());
}

}  // namespace unmoor
