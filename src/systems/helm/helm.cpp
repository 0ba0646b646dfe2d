#include "systems/helm/helm.hpp"

#include "systems/claims/claiming.hpp"
#include "systems/fluids/fluid_probe.hpp"
#include "systems/fluids/sea_chart.hpp"
#include "systems/helm/chalk_tool.hpp"
#include "systems/helm/helm_screen.hpp"
#include "systems/helm/preview.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/hull_job.hpp"
#include "systems/hulls/hulls.hpp"
#include "systems/hulls/state.hpp"
#include "systems/menus/menus.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/hauling.hpp"
#include "systems/vehicles/helm_signals.hpp"
#include "systems/vehicles/parts.hpp"
#include "systems/vehicles/seats.hpp"
#include "systems/vehicles/vehicles.hpp"
#include "voxel/tying.hpp"
#include "world/access.hpp"
#include "world/assemble.hpp"
#include "world/build_search.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/moor.hpp"
#include "world/players.hpp"
#include "world/terrain_cursor.hpp"

namespace unmoor {

/// A click or an order that takes more than one tick can do, and is tried again in each tick.
struct HelmTask {
    /// None for the click that asks for a preview.
    std::optional<HelmOrder> order;
    /// The helm, or for a preview any block.
    VolumeId volume{};
    Cell cell;
    BuildSearch search{cell};
    /// What the search has found, while that is current, and whether it has no wheels, wings or balloons.
    std::optional<BuildCopy> build;
    bool is_boat = false;
    /// Null unless the build is large. A new one is started if the build has changed meanwhile.
    std::unique_ptr<HullJob> job;
    int jobs_started = 0;
};

namespace {

/// In one tick, a task loads no more sections than this.
constexpr int sections_per_tick = 16;
constexpr int max_jobs_per_task = 4;
/// A ship with less metacentric height (m) heels easily.
constexpr double steady_height = 0.5;

/// Lines for its draught, its stability and the fluid aboard, where it has any.
std::string describe_floating(const World& world, const Group& ship) {
    std::string lines;
    const std::optional<Waterline> sea = sea_around(world, ship);
    const GridPos keel(ship.mass.center.xyz.x, ship.grid.bounds().min.y, ship.mass.center.xyz.z);
    if (sea && ship.get<HullState>().afloat) {
        const double height = ship.get<HullState>().afloat->metacentric_height;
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

/// The line for the player to read, or none while the task is not done.
using Reply = Result<std::optional<std::string>>;

Reply done(std::string line) {
    return std::optional(std::move(line));
}

Reply not_yet() {
    return std::optional<std::string>();
}

Result<bool> search_build(World& world, Actor& player, HelmTask& task) {
    Result<bool> is_found = task.search.advance(world, sections_per_tick);
    player.pinned_terrain = task.search.bounds().grown(Bricks::side);
    return is_found;
}

/// Whether the task can go on with a grid. If that is large, this takes the task's job, whose result is then
/// `surveyed`.
Result<bool> survey_aside(const World& world, HelmTask& task, const Grid& grid, const TrimRules& rules,
                          std::optional<SurveyedHull>& surveyed) {
    if (!HullJob::is_needed_for(grid)) return true;
    if (task.job && task.job->holds_for(grid, rules)) {
        surveyed = std::exchange(task.job, nullptr)->take();
        return true;
    }
    if (++task.jobs_started > max_jobs_per_task) return fail("its blocks keep changing");
    task.job = std::make_unique<HullJob>(world, grid, rules);
    return false;
}

/// The same for a group, which then has its hull, so that `survey_now` has nothing to do.
Result<bool> prepare_hull(World& world, HelmTask& task, Group& group) {
    if (is_surveyed(world, group)) return true;
    std::optional<SurveyedHull> surveyed;
    UNMOOR_LET(is_ready, survey_aside(world, task, group.grid, {}, surveyed));
    if (!surveyed) return is_ready;
    group.get<HullState>().hull_stale = false;
    take_on_hull(world, group, std::move(surveyed->hull));
    return true;
}

Reply trim_ship(World& world, const Actor& player, HelmTask& task, Group& group) {
    if (!group.grid.has_body()) return fail("it has no solid block");
    const TrimRules rules = trim_rules_for(player, group.record.trim.density_scale);
    std::optional<SurveyedHull> surveyed;
    UNMOOR_LET(is_ready, survey_aside(world, task, group.grid, rules, surveyed));
    if (!is_ready) return not_yet();
    const TrimPlan plan = surveyed                    ? surveyed->plan
                          : is_surveyed(world, group) ? plan_trim(group.grid, *group.get<HullState>().hull, rules)
                                                      : plan_trim(group.grid, rules);
    set_trim(world, group, plan.trim);
    return done(plan.trouble.empty() ? "Trimmed to float level" : "Ballast is not enough. " + plan.trouble);
}

Reply launch_boat(World& world, const Actor& player, HelmTask& task, Group& group) {
    UNMOOR_LET(is_ready, prepare_hull(world, task, group));
    if (!is_ready) return not_yet();
    UNMOOR_TRY(start_haul(world, group, player));
    return done("Hauling it to the water");
}

/// A line on what has kept a search from going further, if anything has.
std::string describe_limits(const BuildSearch& search) {
    if (search.is_in_chalk_box()) return "\nA chalk box limits it";
    return search.stands_on_road() ? "\nWhat is under its wheels stays" : "";
}

Reply show_preview(World& world, Actor& player, HelmTask& task) {
    const Result<bool> is_found = search_build(world, player, task);
    if (is_found && *is_found) {
        preview_build(world, player, task.search.cells(), describe_limits(task.search));
    } else {
        player.get<HelmWork>().preview = std::make_shared<const Preview>(
            Preview{.summary = is_found ? "Measuring the build…" : is_found.error().message});
    }
    return is_found && !*is_found ? not_yet() : done("");
}

Result<> copy_found_build(World& world, HelmTask& task) {
    const std::vector<Cell> cells = task.search.cells();
    TerrainCursor terrain(world.terrain);
    task.is_boat = std::ranges::none_of(cells, [&](Cell cell) {
        return bears_vehicle(world, (*world.content)[terrain.block(cell)].type->vehicle_part);
    });
    UNMOOR_LET(build, copy_build(world, cells));
    if (build.grid.brick_count() > max_helm_bricks) {
        return fail("it is spread through over {} cubes of 8 blocks a side: use a wand", max_helm_bricks);
    }
    UNMOOR_TRY(prepare_group(world, build.grid, {}));
    // For a large build this is a tick before the one in which it changes hands.
    tie_parts(build.grid);
    build.is_tied = true;
    task.build = std::move(build);
    return {};
}

Reply assemble_build(World& world, Actor& player, HelmTask& task) {
    UNMOOR_TRY(check_room_to_assemble(world, player));
    if (!task.build || !task.search.is_current(world)) {
        task.build.reset();
        UNMOOR_LET(is_found, search_build(world, player, task));
        if (!is_found) return not_yet();
        UNMOOR_TRY(copy_found_build(world, task));
    }
    // This is asked early too, so that a refusal does not wait for the survey.
    UNMOOR_TRY(check_access(world, player.agent(), VolumeId::world, task.build->box, Access::move));
    std::optional<SurveyedHull> surveyed;
    const TrimRules rules = trim_rules_for(player);
    UNMOOR_LET(is_ready, survey_aside(world, task, task.build->grid, rules, surveyed));
    if (!is_ready) return not_yet();
    // The sections that the search holds would each be copied as their blocks are taken out.
    task.search = BuildSearch(task.cell);
    const AssembleOptions options{.trim = task.order == HelmOrder::assemble && task.is_boat,
                                  .cause = {player.agent(), Reason::edit, Access::move}};
    if (options.trim && !surveyed) surveyed = survey_and_trim(task.build->grid, rules);
    // Many a build is never meant to float, so this is told only of one that stands in the water.
    const std::string trouble =
        surveyed && options.trim && may_be_wet(world.terrain, task.build->box.grown(1)) ? surveyed->plan.trouble : "";
    if (surveyed) task.build->notes.get<SurveyedHull>() = *std::move(surveyed);
    UNMOOR_LET(id, assemble(world, std::move(*task.build), options));
    player.get<HelmWork>().preview = nullptr;
    Group& group = world.groups.at(id);
    note_assembled(world, player, group);
    return done("Assembled " + describe_size(group.grid.block_count(), group.mass.mass) +
                (trouble.empty() ? "" : ". " + trouble));
}

Reply moor_ship(World& world, Actor& player, HelmTask& task, Group& group) {
    const bool undoes = task.order == HelmOrder::undo;
    if (!undoes || can_undo(world, group)) {
        const std::optional<Pose> berth = undoes ? group.home : std::nullopt;
        player.pinned_terrain =
            cells_of(berth.value_or(group.record.pose).to_world(bounds_of(group.grid.bounds()))).grown(1);
        UNMOOR_LET(is_ready,
                   moors_in_the_dry(world, group, berth) ? Result<bool>(true) : prepare_hull(world, task, group));
        if (!is_ready) return not_yet();
        UNMOOR_LET(is_loaded, load_berth(world, task.volume, berth, sections_per_tick));
        if (!is_loaded) return not_yet();
    }
    UNMOOR_TRY(undoes ? undo_assembly(world, task.volume, player.agent()) : moor(world, task.volume, player.agent()));
    close_menu(world, player);
    return done(undoes ? "Put back where it was" : "Moored");
}

Reply attempt(World& world, Actor& player, HelmTask& task) {
    const Volume* volume = world.find_volume(task.volume);
    if (!task.order) return show_preview(world, player, task);
    if (!volume || !(*world.content)[volume->block(task.cell)].type->has(behaviour::helm)) {
        return fail("the helm is gone");
    }
    UNMOOR_TRY(check_access(world, player.agent(), task.volume, task.cell));
    Group* group = world.find_group(task.volume);
    if (task.order == HelmOrder::assemble || task.order == HelmOrder::assemble_as_built) {
        return group ? fail("it is loose already") : assemble_build(world, player, task);
    }
    if (!group) return fail("{}", task.order == HelmOrder::launch ? "assemble it first" : "it is moored already");
    if (task.order == HelmOrder::trim) return trim_ship(world, player, task, *group);
    if (task.order == HelmOrder::launch) return launch_boat(world, player, task, *group);
    return moor_ship(world, player, task, *group);
}

void drop_task(Actor& player) {
    player.get<HelmWork>().task = nullptr;
    player.pinned_terrain = {};
}

/// Works on the player's task, which is gone afterwards unless the reply is that it is not done.
Reply work_on_task(World& world, Actor& player) {
    const std::shared_ptr<HelmTask> task = player.get<HelmWork>().task;
    Reply reply = attempt(world, player, *task);
    if (!reply || *reply) drop_task(player);
    return reply;
}

void continue_task(World& world, Actor& player) {
    const Reply reply = work_on_task(world, player);
    if (!reply) return tell(world, player, refusal_of(reply.error()));
    if (*reply && !(*reply)->empty()) tell(world, player, **reply);
}

bool has_order_under_way(const Actor& player) {
    return player.get<HelmWork>().task && player.get<HelmWork>().task->order;
}

}  // namespace

void tick_helm_task(World& world, Actor& player) {
    if (!player.get<HelmWork>().task ||
        (player.get<HelmWork>().task->job && !player.get<HelmWork>().task->job->is_due(world))) {
        return;
    }
    player.active() ? continue_task(world, player) : drop_task(player);
}

void finish_helm_task(World& world, Actor& player) {
    while (player.get<HelmWork>().task) continue_task(world, player);
}

std::string refusal_of(const Error& error) {
    return "That cannot be done: " + error.message;
}

void preview_from(const Site& block, Actor& player) {
    player.get<HelmWork>().preview = nullptr;
    if (block.volume == VolumeId::world && !has_order_under_way(player)) {
        player.get<HelmWork>().task = std::make_shared<HelmTask>(HelmTask{std::nullopt, block.volume, block.cell});
        continue_task(block.world, player);
    }
}

bool take_helm(Site& site, Actor& player) {
    preview_from(site, player);
    // Its readings are taken while it is awake.
    if (const Group* ship = site.world.find_group(site.volume)) site.world.space.wake(ship->body);
    const bool sits_down = take_seat(site, player);
    if (sits_down && player.record.seat != site.cell) return true;
    open_menu(site, player);
    player.get<OpenMenu>().quiet = sits_down;
    return true;
}

Result<std::string> give_order(World& world, Actor& player, HelmOrder order) {
    review_menu(world, player);
    const OpenMenu helm = player.get<OpenMenu>();
    if (helm.kind != screen::helm) return fail("there is no helm at hand");
    if (has_order_under_way(player)) return fail("your last order is still under way");
    player.get<HelmWork>().task = std::make_shared<HelmTask>(HelmTask{order, helm.volume, helm.cell});
    UNMOOR_LET(reply, work_on_task(world, player));
    return reply.value_or("It is a large build, and will take a moment");
}

void describe_helm(const World& world, const Actor& player, HelmView& view) {
    const auto group = world.groups.find(player.get<OpenMenu>().volume);
    if (group == world.groups.end()) {
        view.text = player.get<HelmWork>().preview ? player.get<HelmWork>().preview->summary : "";
        view.orders = {HelmOrder::assemble, HelmOrder::assemble_as_built};
        return;
    }
    view.text = describe_size(group->second.grid.block_count(), group->second.mass.mass) +
                describe_floating(world, group->second);
    const bool can_launch = is_aground(world, group->second);
    if (can_launch) {
        view.text += "\nIt is aground.\nLaunch hauls it to the water.";
    } else if (const std::string trouble = gauges_of(world, group->second).trouble; !trouble.empty()) {
        view.text += "\n" + in_lines(trouble);
    }
    view.orders = {HelmOrder::moor, HelmOrder::trim};
    if (can_launch) view.orders.insert(view.orders.begin(), HelmOrder::launch);
    if (can_undo(world, group->second)) view.orders.push_back(HelmOrder::undo);
}

void install_helm(Registry& registry) {
    registry.behaviours[behaviour::helm] = {.use = take_helm, .marks_vehicle = true, .screen = screen::helm};
    add_helm_device(registry, behaviour::helm);
    install_chalk(registry);
    install_helm_screen(registry);
    registry.every_tick(Phase::players, "tick_helm_tasks", [](World& world) {
        finish_previews(world);
        for (Actor& player : world.online_players()) tick_helm_task(world, player);
        for (const auto& [id, crew] : world.entities) {
            if (const auto* work = crew.find<HelmWork>(); work && work->task) {
                tick_helm_task(world, world.entities.at(id));
            }
        }
    });
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { drop_task(event.player); });
}

}  // namespace unmoor
