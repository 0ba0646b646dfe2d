#include "systems/structure/moving_loads.hpp"

#include "systems/structure/footings.hpp"
#include "systems/structure/load.hpp"
#include "systems/structure/world_load.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

struct MovingLoadRules {
    /// An awake group is looked at once in so many ticks, and at most so many groups in one tick.
    u64 ticks = 5;
    size_t per_tick = 16;
    /// A single block that weighs less than this (kg) is noticed only when it comes to rest.
    double least_mass = 5000.0;
    /// It has moved if it has gone this far (m) on what is under it, or has passed this speed (m/s).
    double stride = 0.5;
    double speed = 0.3;
    /// Weight is followed down through so many groups or joints in a row.
    int depth = 8;
};
constexpr MovingLoadRules moving_load_rules;

/// A component of the world: the groups that have fallen asleep in this tick.
struct SettledGroups {
    std::vector<VolumeId> ids;
};

/// A group's bounds, with all that it can touch or reach with wheels.
WorldBounds reach_under(const Group& group) {
    return group.grid.world_bounds().grown(0.2).swept({0.0, -Footings::wheel_reach, 0.0});
}

void grow_over(WorldBounds& box, const WorldBounds& other) {
    box = {WorldPos(glm::min(box.min.xyz, other.min.xyz)), WorldPos(glm::max(box.max.xyz, other.max.xyz))};
}

/// A hash of where a group lies on each thing that may bear it; 0 if there is none.
u64 placing_of(const World& world, const Group& group) {
    const MovingLoadRules& rules = moving_load_rules;
    const WorldPos center = group.center();
    u64 placing = 0;
    const auto add = [&](VolumeId id) {
        const Group* under = world.find_group(id);
        const Vec3 slip = group.record.velocity.linear - (under ? under->velocity_at(center) : Vec3(0.0));
        // The offset keeps a group that lies square on the grid away from the steps.
        const Cell place = cell_of(GridPos(world.pose_of(id).to_grid(center).xyz / rules.stride + 0.37));
        placing = keyed(keyed(keyed(placing, raw(id)), place), u64{glm::length(slip) > rules.speed});
    };
    for (const JointId joint : joints_of(world, group.record.id)) {
        const auto& ends = world.joints.all.at(joint).record.ends;
        add(ends[ends[0].volume == group.record.id ? 1 : 0].volume);
    }
    if (facts_of(world, group).floats) return placing;
    const WorldBounds reach = reach_under(group);
    for (const VolumeId id : world.group_index.near(reach)) {
        if (id != group.record.id && world.groups.at(id).grid.world_bounds().min.xyz.y < center.xyz.y) add(id);
    }
    if (may_load_world(world, cells_of(reach))) add(VolumeId::world);
    return placing;
}

/// Has all judged that may bear the weight of those groups, directly or through others. `reached` has the groups that
/// have been followed in this tick, so that a heap is gone through only once.
void review_builds_under(World& world, const std::set<VolumeId>& loads, const std::string& handler,
                         std::set<VolumeId>& reached) {
    const World& seen = world;
    std::vector<VolumeId> level(loads.begin(), loads.end());
    for (int depth = 0; depth < moving_load_rules.depth && !level.empty(); ++depth) {
        std::optional<WorldBounds> reach;
        std::vector<VolumeId> under;
        for (const VolumeId id : level) {
            const Group& group = seen.groups.at(id);
            for (const JointId joint : joints_of(seen, id)) {
                const auto& ends = seen.joints.all.at(joint).record.ends;
                const JointEnd& other = ends[ends[0].volume == id ? 1 : 0];
                if (other.volume != VolumeId::world) under.push_back(other.volume);
                if (other.volume == VolumeId::world && other.block) {
                    note_world_load(world, CellBox::at(*other.block), handler);
                }
            }
            if (facts_of(seen, group).floats) continue;
            grow_over(reach ? *reach : reach.emplace(reach_under(group)), reach_under(group));
        }
        if (reach) {
            std::ranges::copy(seen.group_index.near(*reach), std::back_inserter(under));
            note_world_load(world, cells_of(*reach), handler);
        }
        level.clear();
        for (const VolumeId id : under) {
            if (loads.contains(id) || !reached.insert(id).second) continue;
            note_changed_load(world, id);
            level.push_back(id);
        }
    }
}

/// A whole heap falls asleep at once, so those in each section are taken together.
void review_settled_groups(World& world) {
    std::map<SectionPos, std::set<VolumeId>> heaps;
    for (const VolumeId id : std::exchange(world.get<SettledGroups>().ids, {})) {
        const Group* group = std::as_const(world).find_group(id);
        if (group) heaps[containing<Sections>(cell_of(group->center()))].insert(id);
    }
    std::set<VolumeId> reached;
    for (const auto& [pos, heap] : heaps) review_builds_under(world, heap, "", reached);
}

void watch_moving_loads(World& world) {
    if (!world.get<SettledGroups>().ids.empty()) review_settled_groups(world);
    if (world.moved.empty()) return;
    const MovingLoadRules& rules = moving_load_rules;
    const u64 now = world.record.tick;
    std::vector<const Group*> movers;
    for (const VolumeId id : world.moved) {
        const Group* group = (now + raw(id)) % rules.ticks == 0 ? std::as_const(world).find_group(id) : nullptr;
        if (!group || group->record.debris || group->record.driven || group->held) continue;
        if (group->grid.block_count() > 1 || group->mass.mass >= rules.least_mass) movers.push_back(group);
    }
    std::set<VolumeId> reached;
    // In a crowd they take turns.
    for (size_t turn = 0; turn < std::min(movers.size(), rules.per_tick); ++turn) {
        const Group& group = *movers[(now / rules.ticks * rules.per_tick + turn) % movers.size()];
        const VolumeId id = group.record.id;
        const u64 placing = placing_of(world, group);
        if (placing == group.get<LoadState>().placing) continue;
        world.groups.at(id).get<LoadState>().placing = placing;
        review_builds_under(world, {id}, handler_of(world, group), reached);
    }
}

}  // namespace

void install_moving_loads(Registry& registry) {
    registry.every_tick(Phase::after_physics, "watch_moving_loads", watch_moving_loads);
    registry.listen<GroupRestChanged>([](World& world, GroupRestChanged& event) {
        if (event.fell_asleep) world.get<SettledGroups>().ids.push_back(event.group.record.id);
    });
}

}  // namespace unmoor
