#include "systems/debris/strays.hpp"

#include "base/log.hpp"
#include "model/turning.hpp"
#include "systems/debris/debris.hpp"
#include "systems/sleep/sleep.hpp"
#include "systems/structure/state.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/behaviours.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

struct StrayRules {
    /// A larger one stays a group, since its return would be felt in the tick.
    i64 max_blocks = 4096;
    /// So many are looked at in a tick, of which one returns.
    int per_tick = 8;
    /// Ticks until another try: if someone or something is in the way, and if the land there has to be loaded.
    u64 busy_wait = 1200;
    u64 loading_wait = 10;
};
constexpr StrayRules stray_rules;

/// Whether it is of use to someone as a group.
bool is_worth_keeping(const World& world, const Group& group) {
    const std::string& kind = group.record.kind;
    const bool is_ours = kind == "build" || kind == tree_kind || kind == physics_block_kind;
    const bool holds_fluid =
        std::ranges::any_of(group.grid.hold.pools, [](const Pool& pool) { return pool && !pool.awash; });
    return !is_ours || !group.record.data.empty() || group.record.driven || holds_fluid || holds_items(group.grid) ||
           group.grid.block_count() > stray_rules.max_blocks || facts_of(world, group).has_helm ||
           !joints_of(world, group.record.id).empty();
}

/// Whether it burns, carries anyone, or may lie on or against a group that has to stay free to move.
bool is_busy(World& world, const Group& group) {
    const VolumeId id = group.record.id;
    const WorldBounds around = group.grid.world_bounds().grown(1.0);
    for (const auto& [name, sleeper] : std::as_const(world).players) {
        const std::optional<Footing>& bed = sleeper.get<Sleep>().bed;
        if (sleeper.record.footing.frame == id || (bed && bed->frame == id)) return true;
    }
    for (const VolumeId other : world.group_index.near(around)) {
        const GroupRecord& record = world.groups.at(other).record;
        if (!record.debris && !record.stray) return true;
    }
    return !group.grid.flames.empty() || !living_near(world, around).empty();
}

/// The nearest pose at which the group's cells are cells of the world.
Pose nearest_square_pose(const Group& group) {
    const Quat& rotation = group.record.pose.rotation;
    const Vec3 up(offset_of(nearest_face(rotation * Vec3(0, 1, 0))));
    const Vec3 east(offset_of(nearest_face(rotation * Vec3(1, 0, 0) * (1.0 - glm::abs(up)))));
    const Quat square = glm::normalize(glm::quat_cast(Mat3(east, up, glm::cross(east, up))));
    return {WorldPos(glm::round(group.center().xyz - square * group.mass.center.xyz)), square};
}

/// A log on its side lies along the ground. Other blocks cannot be tipped, and stand upright.
StateId as_it_lies(const Content& content, StateId state, const Quat& rotation) {
    constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
    if (const auto axis = std::ranges::find(axes, content.property(state, "axis")); axis != axes.end()) {
        Vec3 along(0.0);
        along[static_cast<int>(axis - axes.begin())] = 1.0;
        return content.with(state, "axis", axes[axis_of(nearest_face(rotation * along))]).value_or(state);
    }
    return turned(content, state, -static_cast<int>(std::lround(heading_of(rotation) / glm::half_pi<double>())));
}

Result<> put_back(World& world, const Group& group) {
    const Content& content = *world.content;
    const Pose pose = nearest_square_pose(group);
    const Agent owner{group.record.ownership.owner};
    CellEdits edits;
    std::vector<std::pair<Cell, BlockData>> data;
    std::vector<Cell> dropped;
    group.grid.for_each_block([&](Cell cell, StateId state) {
        // A long trunk that lies askew keeps to its line, in steps.
        const bool is_tree = group.record.kind == tree_kind;
        const Cell to = cell_of((is_tree ? group.record.pose : pose).to_world(center_of(cell)));
        const CellValue there = world.terrain.value(to);
        const bool has_room = world_limits.contains(to) && content[there.state].type->replaceable &&
                              std::ranges::count(edits, to, &CellEdit::cell) == 0 &&
                              may_change(world, owner, VolumeId::world, to, Access::build);
        if (!has_room) return dropped.push_back(cell);
        const StateId lying = as_it_lies(content, state, pose.rotation);
        edits.push_back({to, {lying, content[lying].geometry->model_is_cube ? Fluid() : there.fluid}});
        if (const BlockData* kept = group.grid.data(cell)) {
            data.emplace_back(to, BlockData{.text = kept->text, .components = kept->components});
        }
    });
    UNMOOR_TRY(write_edits(world, VolumeId::world, edits, owner));
    for (auto& [cell, kept] : data) Site(world, VolumeId::world, cell).store(std::move(kept));
    for (const Cell cell : dropped) {
        Site site(world, group.record.id, cell, owner);
        drop_block(site, {});
    }
    remove_group(world, group.record.id);
    return follow_edits(world, VolumeId::world, edits, {owner});
}

/// Asks for what is missing.
bool is_ground_loaded(World& world, const Group& group) {
    const double radius = glm::length(bounds_of(group.grid.bounds()).half_size());
    const CellBox box = cells_of(group.grid.world_bounds().grown(radius)).grown(behaviour_reach + 1);
    bool is_loaded = true;
    for (const SectionPos pos : sections_touching(box)) {
        if (world.terrain.find(pos)) continue;
        world.loader.request(pos, 0);
        is_loaded = false;
    }
    return is_loaded;
}

}  // namespace

void return_strays(World& world) {
    auto& sleepers = world.get<DebrisLists>().sleeping_strays;
    if (sleepers.empty()) return;
    const auto lifetime = static_cast<u64>(world.record.rules[rule::stray_lifetime]);
    const u64 now = world.record.tick;
    if (lifetime == 0 || world.record.rules[rule::paused] != 0) return;
    for (int left = stray_rules.per_tick; left > 0 && !sleepers.empty(); --left) {
        if (sleepers.begin()->first + lifetime > now) return;
        const auto [since, id] = sleepers.extract(sleepers.begin()).value();
        const Group* group = world.find_group(id);
        if (!group || !group->record.stray || !group->record.asleep || group->record.slept_at > since ||
            is_worth_keeping(world, *group)) {
            continue;
        }
        if (is_busy(world, *group)) {
            sleepers.emplace(now - lifetime + stray_rules.busy_wait, id);
        } else if (!is_ground_loaded(world, *group)) {
            sleepers.emplace(now - lifetime + stray_rules.loading_wait, id);
        } else {
            if (const Result<> done = put_back(world, *group); !done) {
                log::warning("group {} could not go back into the world: {}", raw(id), done.error().message);
            }
            return;
        }
    }
}

}  // namespace unmoor
