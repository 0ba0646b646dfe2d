#include "systems/structure/stress_gauge.hpp"

#include "model/stress_view.hpp"
#include "systems/structure/load.hpp"
#include "systems/structure/pile_snapshot.hpp"
#include "systems/structure/world_judging.hpp"
#include "voxel/raycast.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

constexpr std::string_view stress_gauge_role = "stress_gauge";
/// A gauge is read once in this many ticks, and in one more for each so many blocks of a group.
constexpr u64 gauge_ticks = 10;
constexpr i64 gauged_blocks_per_tick = 2048;
/// Metres.
constexpr double gauge_range = 48.0;
/// It comes after the judgements that change the world.
constexpr int gauge_priority = 1;

struct GaugeReading {
    u64 due = 0;
    Job<StressView> job;
};

/// A component of the world.
struct GaugeReadings {
    std::map<ActorId, GaugeReading> running;
};

/// Of the blocks that `is_wanted(cell)` accepts, takes the nearest that can be seen.
template <class IsWanted>
StressView view_of_strains(const NamedVolume& named, Cell origin, std::vector<StrainedBlock> strains,
                           IsWanted is_wanted) {
    const Volume& volume = *named.volume;
    const CellBox reach = CellBox::at(origin).grown(StressView::reach);
    std::erase_if(strains,
                  [&](const StrainedBlock& block) { return !reach.contains(block.cell) || !is_wanted(block.cell); });
    std::ranges::stable_sort(strains, {}, [&](const StrainedBlock& block) {
        const Int3 offset = block.cell - origin;
        return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    });
    StressView view{named.id, origin};
    for (const auto& [cell, strain] : strains) {
        u32 faces = 0;
        for (const Face face : all_faces) {
            if (!volume.content().optics(volume.block(cell + offset_of(face))).hides_all) faces |= 1U << raw(face);
        }
        if (faces != 0) view.add({cell, static_cast<u8>(faces), static_cast<u8>(std::min(strain * 100.0F, 255.0F))});
        if (view.size() == StressView::max_blocks) break;
    }
    return view;
}

std::function<StressView()> plan_group_reading(const World& world, const Group& group, Cell origin) {
    if (!group.kind->bears_load) return [] { return StressView(); };
    const auto load = std::make_shared<LoadCase>(load_case_of(world, group));
    load->lists_strains = true;
    return [load, origin] {
        const PileBody& body = load->pile.bodies.front();
        return view_of_strains({body.id, &body.grid}, origin, judge(*load).strains, [](Cell /*cell*/) { return true; });
    };
}

std::function<StressView()> plan_world_reading(World& world, Cell origin) {
    const CellBox reach = CellBox::at(origin).grown(StressView::reach);
    const auto judge =
        std::make_shared<WorldJudge>(world, CellBox::at(origin).grown(8), std::vector<LostBlock>(), true);
    judge->set_pile(pile_around(world, VolumeId::world, in_world(bounds_of(reach))));
    const auto terrain = std::static_pointer_cast<const WorldVolume>(world.terrain.snapshot(reach.grown(1)));
    return [judge, terrain, origin] {
        judge->gather();
        while (!judge->solve()) {
        }
        return view_of_strains({VolumeId::world, terrain.get()}, origin, std::move(judge->verdict.strains),
                               [&](Cell cell) { return terrain->is_built(cell); });
    };
}

/// It reads what the player looks at, or else what they stand on.
GaugeReading begin_reading(World& world, const Actor& player) {
    const WorldPos eye = eye_above(world.position_of(player.record.footing));
    const std::vector<NamedVolume> volumes = volumes_near(world, WorldBounds{eye, eye}.grown(gauge_range));
    const std::optional<RayHit> hit = cast_ray(volumes, eye, player.record.look.direction(), gauge_range);
    const Footing& footing = player.record.footing;
    const Cell origin = hit ? hit->cell : cell_of(footing.feet);
    const Group* group = std::as_const(world).find_group(hit ? hit->volume : footing.frame);
    const u64 due = world.record.tick + gauge_ticks + (group ? group->grid.solid_count() / gauged_blocks_per_tick : 0);
    return {due,
            Job<StressView>(world.workers, gauge_priority,
                            group ? plan_group_reading(world, *group, origin) : plan_world_reading(world, origin))};
}

void put_gauge_away(World& world, Actor& player) {
    world.get<GaugeReadings>().running.erase(player.record.id);
    player.erase<StressView>();
}

void read_stress_gauges(World& world) {
    for (Actor& player : world.online_players()) {
        const ItemStack& held = player.record.inventory.held();
        const Content& content = *world.content;
        if (held.count == 0 || !player.active() || content[held.item].name != content.role(stress_gauge_role)) {
            put_gauge_away(world, player);
            continue;
        }
        auto& running = world.get<GaugeReadings>().running;
        if (const auto found = running.find(player.record.id); found != running.end()) {
            GaugeReading& reading = found->second;
            if (world.record.tick < reading.due || !(world.options.lockstep || reading.job.ready())) continue;
            player.get<StressView>() = reading.job.take();
            running.erase(found);
        }
        running.emplace(player.record.id, begin_reading(world, player));
    }
}

}  // namespace

void install_stress_gauge(Registry& registry) {
    registry.add_component<StressView>();
    registry.every_tick(Phase::players, "read_stress_gauges", read_stress_gauges);
    registry.listen<PlayerLeaving>([](World& world, PlayerLeaving& event) { put_gauge_away(world, event.player); });
}

}  // namespace unmoor
