#include "systems/helm/chalk_boxes.hpp"

#include "systems/vehicles/craft.hpp"
#include "world/access.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

constexpr ptrdiff_t chalk_boxes_per_player = 16;
constexpr int longest_chalk_box = 256;
/// A box of more cells is not searched for what is left in it.
constexpr i64 most_swept_chalk_cells = 32'768;

/// A component of a group that was assembled out of a box. It gets a box again when it is moored.
struct FromChalkBox {
    static constexpr std::string_view component_name = "from_chalk_box";

    bool is_set = false;

    UNMOOR_TAGGED(1, is_set)
};

bool has_built_block(const World& world, const CellBox& box) {
    if (box.count() > most_swept_chalk_cells) return true;
    for (const Cell cell : box) {
        if (world.terrain.is_built(cell)) return true;
    }
    return false;
}

/// A box has served once a helm has left it, or all that was built in it. Until then a turret may go before its truck.
void use_up_chalk_box(World& world, AssemblyDone& event) {
    if (std::as_const(world).get<ChalkBoxes>().all.empty() || event.group.record.stray) return;
    const CellBox taken = cells_of(event.group.grid.world_bounds().grown(-0.25));
    const CellBox box = chalk_box_at(world, cell_of(in_world(bounds_of(taken).center())));
    if (!box.contains(taken)) return;
    event.group.get<FromChalkBox>().is_set = true;
    bool has_helm = false;
    event.group.grid.for_each_block(
        [&](Cell, StateId state) { has_helm |= (*world.content)[state].type->has(behaviour::helm); });
    if (has_helm || !has_built_block(world, box)) {
        std::erase_if(world.get<ChalkBoxes>().all, [&](const ChalkBoxes::Entry& entry) { return entry.box == box; });
    }
}

/// A craft that is moored while it is docked or latched lies against what it is not part of.
void box_moored_build(World& world, MooringBegun& event) {
    const Group& group = event.group;
    const auto is_coupling = [&](JointId id) {
        const JointRecord& joint = std::as_const(world.joints.all).at(id).record;
        return joint.role == JointRole::device && joint.settings.kind == physics::JointKind::weld;
    };
    if (group.get<FromChalkBox>().is_set || std::ranges::any_of(joints_of(world, group.record.id), is_coupling)) {
        std::ignore = redraw_chalk_box(world, {group.record.ownership.owner}, {}, event.box);
    }
}

}  // namespace

Result<> redraw_chalk_box(World& world, const Agent& by, const CellBox& before, const CellBox& after) {
    if (!after.empty()) {
        if (!world_limits.contains(after)) return fail("that is outside the world");
        if (glm::any(glm::greaterThan(after.size(), Int3(longest_chalk_box)))) {
            return fail("a chalk box is at most {} blocks long", longest_chalk_box);
        }
        UNMOOR_TRY(check_access(world, by, VolumeId::world, after, Access::move));
    }
    std::vector<ChalkBoxes::Entry>& all = world.get<ChalkBoxes>().all;
    if (const auto old = std::ranges::find(all, before, &ChalkBoxes::Entry::box); old != all.end()) {
        // Whoever has since claimed any of its land can be rid of it.
        const auto is_on_own_land = [&](Cell cell) { return keeper_of(world, VolumeId::world, cell) == by.player; };
        if (old->owner != by.player && !is_on_own_land(cell_of(in_world(bounds_of(before).center())))) {
            UNMOOR_TRY(check_access(world, by, VolumeId::world, before, Access::move));
        }
        all.erase(old);
    }
    if (after.empty() || std::ranges::count(all, after, &ChalkBoxes::Entry::box) > 0) return {};
    if (std::ranges::count(all, by.player, &ChalkBoxes::Entry::owner) >= chalk_boxes_per_player) {
        all.erase(std::ranges::find(all, by.player, &ChalkBoxes::Entry::owner));
    }
    all.push_back({by.player, after});
    return {};
}

void install_chalk_boxes(Registry& registry) {
    registry.add_component<ChalkBoxes>();
    registry.add_component<Chalked>();
    registry.add_component<FromChalkBox>();
    registry.listen<AssemblyDone>(use_up_chalk_box);
    registry.listen<MooringBegun>(box_moored_build);
}

}  // namespace unmoor
