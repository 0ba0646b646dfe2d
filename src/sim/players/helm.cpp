#include "sim/players/helm.hpp"

#include "sim/claims.hpp"
#include "sim/fluids/holds.hpp"
#include "sim/groups/assemble.hpp"
#include "sim/groups/groups.hpp"
#include "sim/groups/moor.hpp"
#include "sim/groups/survey.hpp"
#include "sim/players/menus.hpp"
#include "sim/vehicles/seats.hpp"
#include "sim/vehicles/vehicles.hpp"

namespace unmoor {

namespace {

/// A preview stays this many ticks, so that the player can walk round it.
constexpr u64 preview_ticks = 600;
constexpr size_t max_preview_boxes = 8192;
/// A ship with less metacentric height (m) heels easily.
constexpr double steady_height = 0.5;

/// Few boxes that hold just those cells, or if they are too many, ever coarser ones that hold more.
std::vector<CellBox> boxes_around(std::span<const Cell> cells) {
    for (int shift = 0;; ++shift) {
        std::set<Cell> left;
        for (const Cell cell : cells) left.insert({cell.x >> shift, cell.y >> shift, cell.z >> shift});
        std::vector<CellBox> boxes;
        while (!left.empty() && boxes.size() <= max_preview_boxes) {
            CellBox box = CellBox::at(*left.begin());
            for (const int axis : {2, 0, 1}) {
                for (bool whole = true; whole;) {
                    CellBox sheet = box;
                    sheet.min[axis] = ++sheet.max[axis];
                    for (const Cell cell : sheet) whole = whole && left.contains(cell);
                    if (whole) ++box.max[axis];
                }
            }
            for (const Cell cell : box) left.erase(cell);
            const int side = 1 << shift;
            boxes.push_back({Cell{} + (box.min - Cell{}) * side, Cell{} + ((box.max - Cell{} + 1) * side - 1)});
        }
        if (left.empty()) return boxes;
    }
}

Preview preview_of(World& world, Cell helm) {
    const Result<std::vector<Cell>> cells = connected_build(world, helm);
    if (!cells) return {.summary = cells.error().message};
    double mass = 0.0;
    for (const Cell cell : *cells) mass += (*world.content)[world.terrain.block(cell)].mass();
    return {boxes_around(*cells), describe_size(std::ssize(*cells), mass), world.record.tick + preview_ticks};
}

/// Lines for its draught, its stability and the fluid aboard, where it has any.
std::string describe_floating(const World& world, const Group& ship) {
    std::string lines;
    const std::optional<Waterline> sea = sea_around(world, ship);
    const GridPos keel(ship.mass.center.xyz.x, ship.grid.bounds().min.y, ship.mass.center.xyz.z);
    if (sea && ship.afloat) {
        const double height = ship.afloat->metacentric_height;
        lines = text("\nDraught {:.1f} m\nStability {:.1f} m: {}",
                     std::max(0.0, sea->height - ship.record.pose.to_world(keel).xyz.y), height,
                     height >= steady_height ? "steady"
                     : height > 0.0          ? "tender"
                                             : "unstable");
    }
    double flooded = 0.0;
    for (const Pool& pool : ship.grid.hold.pools) flooded += pool.volume;
    return flooded < 0.5 ? lines : lines + text("\nFlooded {:.0f} m³", flooded);
}

}  // namespace

bool take_helm(Site& site, Player& player) {
    player.preview =
        site.volume == VolumeId::world ? std::make_shared<const Preview>(preview_of(site.world, site.cell)) : nullptr;
    // Its readings are taken while it is awake.
    if (const Group* ship = site.world.find_group(site.volume)) site.world.space.wake(ship->body);
    const bool sits_down = take_seat(site, player);
    if (sits_down && player.record.seat != site.cell) return true;
    open_menu(site, player);
    player.menu.quiet = sits_down;
    return true;
}

Result<std::string> give_order(World& world, Player& player, HelmOrder order) {
    review_menu(world, player);
    const OpenMenu helm = player.menu;
    if (helm.kind != MenuKind::helm) return fail("there is no helm at hand");
    const OnBehalf doing(world, player.record.name);
    UNMOOR_TRY(check_leave(world, helm.volume, helm.cell));
    Group* group = world.find_group(helm.volume);
    if (order == HelmOrder::assemble || order == HelmOrder::assemble_as_built) {
        if (group) return fail("it is loose already");
        UNMOOR_TRY(check_room_to_assemble(world, player));
        UNMOOR_LET(cells, connected_build(world, helm.cell));
        for (const Cell cell : cells) UNMOOR_TRY(check_leave(world, VolumeId::world, cell));
        const bool is_boat = std::ranges::none_of(cells, [&](Cell cell) {
            return Craft::is_for_land_or_air((*world.content)[world.terrain.block(cell)].type->vehicle_part);
        });
        UNMOOR_LET(id, assemble(world, cells, {.trim = order == HelmOrder::assemble && is_boat}));
        player.preview = nullptr;
        note_assembled(world, player, world.groups.at(id));
        return "Assembled " + describe_size(world.groups.at(id).grid.block_count(), world.groups.at(id).mass.mass);
    }
    if (!group) return fail("it is moored already");
    if (order == HelmOrder::trim) {
        trim(world, *group);
        return std::string("Trimmed to float level");
    }
    const bool loses_claim = group->record.ownership.claimed && !claim_at(world, cell_of(group->center()));
    UNMOOR_TRY(order == HelmOrder::undo ? undo_assembly(world, helm.volume) : moor(world, helm.volume));
    close_menu(world, player);
    return text("{}{}", order == HelmOrder::undo ? "Put back where it was" : "Moored",
                loses_claim ? ". It is land now, and nobody's until you /claim it" : "");
}

void describe_helm(const World& world, const Player& player, MenuView& view) {
    const auto group = world.groups.find(player.menu.volume);
    if (group == world.groups.end()) {
        view.text = player.preview ? player.preview->summary : "";
        view.orders = {HelmOrder::assemble, HelmOrder::assemble_as_built};
        return;
    }
    view.text = describe_size(group->second.grid.block_count(), group->second.mass.mass) +
                describe_floating(world, group->second);
    if (const std::string trouble = gauges_of(world, group->second).trouble; !trouble.empty()) {
        view.text += "\n" + replace_all(replace_all(trouble, ": ", ":\n"), ". ", ".\n");
    }
    view.orders = {HelmOrder::moor, HelmOrder::trim};
    if (can_undo(world, group->second)) view.orders.push_back(HelmOrder::undo);
}

}  // namespace unmoor
