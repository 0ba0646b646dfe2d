#include "systems/pistons/pistons.hpp"

#include <numeric>

#include "model/stroke_marks.hpp"
#include "systems/coupling/coupling.hpp"
#include "systems/devices/network.hpp"
#include "systems/pistons/shoving.hpp"
#include "world/actors.hpp"
#include "world/drops.hpp"
#include "world/events.hpp"

namespace unmoor {
namespace {

/// Places in a piston's memory. The first is 1 while it was last seen on, and the second from then until it has
/// retracted: one that was saved or imported extended has never been on, and stays as it is. Then come the tries that
/// have failed since it was switched, and the tick at which its last stroke ends.
constexpr size_t piston_was_on = 0;
constexpr size_t piston_is_driven = 1;
constexpr size_t piston_failures = 2;
constexpr size_t piston_free_at = 3;
constexpr int piston_busy_ticks = 2;
/// It shoves a group for so many ticks. After that, and against another piston, it only looks once a second.
constexpr double piston_shoving_ticks = 40.0;
/// Nominal microseconds: for an update, for a plan, for each block that moves, and for the new shape of a group.
constexpr double piston_update_cost = 1.0;
constexpr double piston_plan_cost = 15.0;
constexpr double piston_block_cost = 25.0;
constexpr double piston_reshape_cost = 300.0;
/// Metres from which blocks are seen to slide.
constexpr double stroke_view_range = 48.0;

/// A component of the world, which is empty between ticks.
struct PistonRequests {
    PistonPlaces pistons;
};

using PlaceOfCell = std::pair<VolumeId, Cell>;

double cost_of_stroke(const Stroke& stroke) {
    return piston_block_cost * static_cast<double>(stroke.moved.size() + 1) +
           (stroke.piston.volume == VolumeId::world ? 0.0 : piston_reshape_cost);
}

void update_piston(Device& piston) {
    piston.spend(piston_update_cost);
    const bool is_on = piston.value("on") > 0.0;
    if (is_on != (piston.memory(piston_was_on) > 0.0)) piston.remember(piston_failures, 0.0);
    piston.remember(piston_was_on, is_on ? 1.0 : 0.0);
    const bool is_extended = piston.site().property("extended") == "true";
    if (piston.fell("on")) piston.remember(piston_is_driven, 1.0);
    if (is_on || !is_extended) piston.remember(piston_is_driven, is_on ? 1.0 : 0.0);
    if (is_on == is_extended || piston.memory(piston_is_driven) == 0.0) return;
    const double wait = piston.memory(piston_free_at) - static_cast<double>(piston.world.record.tick);
    if (wait > 0.0 && wait <= piston_busy_ticks) return piston.wake_in(static_cast<int>(wait));
    piston.world.get<PistonRequests>().pistons.emplace(piston.volume(), piston.cell());
    const Result<Stroke> likely = plan_stroke(piston.site());
    reserve_in_pass(piston.world, piston.node().pace, piston_plan_cost + (likely ? cost_of_stroke(*likely) : 0.0));
    // What blocks it may be another piston that moves in this same tick, so a first try has a second.
    if (piston.memory(piston_failures) == 0.0) piston.wake_in(piston_busy_ticks);
}

/// With 0 ticks it waits for a neighbour to change.
void note_piston_failure(const Site& site, int retry_ticks) {
    std::optional<Device> piston = Device::find(site);
    if (!piston) return;
    const double failures = std::clamp(piston->memory(piston_failures), 0.0, piston_shoving_ticks);
    piston->remember(piston_failures, failures + 1.0);
    if (retry_ticks > 0) piston->wake_in(failures < piston_shoving_ticks ? retry_ticks : ticks_per_second);
}

void drop_stroke_load(Stroke& stroke) {
    stroke.moved.clear();
    stroke.broken.clear();
}

/// Those that nothing but another piston can still stop.
std::vector<Stroke> plan_requested_strokes(World& world) {
    std::vector<Stroke> strokes;
    const PistonPlaces switching = std::exchange(world.get<PistonRequests>().pistons, {});
    for (const auto& [volume, cell] : switching) {
        const Site site(world, volume, cell);
        std::optional<Device> piston = site.type().has(behaviour::piston) ? Device::find(site) : std::nullopt;
        if (!piston) continue;
        Result<Stroke> stroke = plan_stroke(piston->site(), switching);
        piston->spend(piston_plan_cost);
        if (!stroke) {
            note_piston_failure(site, 0);
            continue;
        }
        const std::vector<StrokeObstacle> obstacles = obstacles_of(*stroke);
        if (!obstacles.empty() && stroke->extends) {
            if (piston->memory(piston_failures) < piston_shoving_ticks) shove_obstacles(*stroke, obstacles);
            note_piston_failure(site, 1);
            continue;
        }
        if (!obstacles.empty()) drop_stroke_load(*stroke);
        strokes.push_back(*std::move(stroke));
    }
    return strokes;
}

/// For each cell, the strokes that take a block from it or put one there.
std::map<PlaceOfCell, std::vector<size_t>> cells_of_strokes(const std::vector<Stroke>& strokes) {
    std::map<PlaceOfCell, std::vector<size_t>> users;
    for (size_t index = 0; index < strokes.size(); ++index) {
        const Stroke& stroke = strokes[index];
        for (const Cell cell : stroke.moved) users[{stroke.piston.volume, cell}].push_back(index);
        for (const Cell cell : stroke.entered()) users[{stroke.piston.volume, cell}].push_back(index);
    }
    return users;
}

/// Those that extend wait, and those that retract leave their load.
void hold_strokes_back(std::vector<Stroke>& strokes, const std::set<size_t>& held) {
    std::vector<Stroke> rest;
    for (size_t index = 0; index < strokes.size(); ++index) {
        Stroke& stroke = strokes[index];
        if (held.contains(index) && stroke.extends) {
            note_piston_failure(stroke.piston, piston_busy_ticks);
            continue;
        }
        if (held.contains(index)) drop_stroke_load(stroke);
        rest.push_back(std::move(stroke));
    }
    strokes = std::move(rest);
}

/// A piston that another is about to move waits. Of those that then want one cell and go different ways, none gets it.
void settle_contending_strokes(std::vector<Stroke>& strokes) {
    const auto before = cells_of_strokes(strokes);
    std::set<size_t> held;
    for (size_t index = 0; index < strokes.size(); ++index) {
        if (before.contains({strokes[index].piston.volume, strokes[index].piston.cell})) held.insert(index);
    }
    hold_strokes_back(strokes, std::exchange(held, {}));
    for (const auto& [cell, users] : cells_of_strokes(strokes)) {
        const Face way = strokes[users.front()].way;
        if (std::ranges::any_of(users, [&](size_t index) { return strokes[index].way != way; })) {
            held.insert(users.begin(), users.end());
        }
    }
    hold_strokes_back(strokes, held);
}

/// Strokes that share a cell are carried out as one.
std::vector<std::vector<const Stroke*>> teams_of_strokes(const std::vector<Stroke>& strokes) {
    std::vector<size_t> leaders(strokes.size());
    std::iota(leaders.begin(), leaders.end(), size_t{0});
    const auto leader_of = [&](size_t index) {
        while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
        return index;
    };
    for (const auto& [cell, users] : cells_of_strokes(strokes)) {
        for (const size_t index : users) leaders[leader_of(index)] = leader_of(users.front());
    }
    std::vector<std::vector<const Stroke*>> teams(strokes.size());
    for (size_t index = 0; index < strokes.size(); ++index) teams[leader_of(index)].push_back(&strokes[index]);
    std::erase_if(teams, [](const auto& team) { return team.empty(); });
    return teams;
}

/// Call it before the stroke is written.
void show_stroke(const Stroke& stroke) {
    const Site& piston = stroke.piston;
    World& world = piston.world;
    const WorldPos place = piston.center();
    const Sound sound{Sound::What::thud, Timbre::wood, stroke.extends ? 0.3F : 0.22F, stroke.extends ? 0.7F : 1.1F};
    world.emit(EffectMade{{.sound = sound, .frame = piston.volume, .at = center_of(piston.cell)}, place});
    for (Actor& player : world.online_players()) {
        if (glm::length(position_of(world, player) - place) > stroke_view_range) continue;
        std::vector<StrokeMark>& marks = player.get<StrokeMarks>().blocks;
        const auto add = [&](Cell from, StateId state) {
            if (marks.size() < StrokeMarks::most) {
                marks.push_back({piston.volume, from, stroke.way, state, world.record.tick});
            }
        };
        if (stroke.extends) add(piston.cell, head_for_piston(piston));
        if (has_piston_head(piston)) add(stroke.head(), piston.at(stroke.head()).state());
        for (const Cell cell : stroke.moved) add(cell, piston.at(cell).state());
    }
}

void forget_old_strokes(World& world) {
    for (Actor& player : world.online_players()) {
        auto* marks = player.find<StrokeMarks>();
        if (!marks) continue;
        std::erase_if(marks->blocks,
                      [&](const StrokeMark& mark) { return mark.tick + stroke_ticks <= world.record.tick; });
        if (marks->blocks.empty()) player.erase<StrokeMarks>();
    }
}

void move_pistons(World& world) {
    forget_old_strokes(world);
    if (world.get<PistonRequests>().pistons.empty()) return;
    std::vector<Stroke> strokes = plan_requested_strokes(world);
    settle_contending_strokes(strokes);
    for (const Stroke& stroke : strokes) {
        show_stroke(stroke);
        std::optional<Device> piston = Device::find(stroke.piston);
        if (!piston) continue;
        piston->remember(piston_free_at, static_cast<double>(world.record.tick + piston_busy_ticks));
        piston->spend(cost_of_stroke(stroke));
    }
    const std::vector<std::vector<const Stroke*>> teams = teams_of_strokes(strokes);
    for (const auto& team : teams) shove_actors(team);
    std::vector<CellEdits> edits;
    edits.reserve(teams.size());
    for (const auto& team : teams) edits.push_back(write_strokes(team));
    for (size_t index = 0; index < teams.size(); ++index) follow_strokes(teams[index].front()->piston, edits[index]);
}

std::string piston_report(const Device& piston) {
    if (piston.site().property("extended") == "true") return "It is extended";
    const Result<Stroke> stroke = plan_stroke(piston.site());
    if (!stroke) return stroke.error().message;
    if (!obstacles_of(*stroke).empty()) return "Something that is not part of its build is in its way";
    return piston.value("on") > 0.0 ? "Another piston is after the same place" : "It waits for a signal";
}

Site behind_piston_head(const Site& head) {
    return head.beside(opposite(facing_of(head.content(), head.state())));
}

bool is_on_its_piston(const Site& head) {
    const Site piston = behind_piston_head(head);
    return has_piston_head(piston) && piston.property("facing") == head.property("facing");
}

/// A piston breaks with its head, in the next tick.
void note_broken_piston_head(World& /*world*/, BlockBroken& event) {
    if (event.block.type().has(behaviour::piston_head) && is_on_its_piston(event.block)) {
        Site piston = behind_piston_head(event.block);
        if (piston.allows(Access::dig)) piston.schedule(1);
    }
}

void break_headless_piston(Site& piston) {
    if (piston.property("extended") == "true" && !has_piston_head(piston)) std::ignore = destroy_block(piston);
}

void watch_piston_head(Site& head, Face side) {
    if (side == opposite(facing_of(head.content(), head.state())) && !is_on_its_piston(head)) head.schedule(1);
}

}  // namespace

void install_pistons(Registry& registry) {
    registry.behaviours[behaviour::piston] = {
        .scheduled_tick = break_headless_piston,
        .neighbour_change =
            [](Site& piston, Face /*side*/) {
                if (piston.property("extended") != "true") wake_device(piston);
            },
        // A plain right click builds on it, and leaves the panel to a sneaking one.
        .use = [](Site& /*piston*/, Actor& /*player*/) { return false; }};
    registry.behaviours[behaviour::piston_head] = {.scheduled_tick =
                                                       [](Site& head) {
                                                           if (!is_on_its_piston(head)) head.set(StateId::air);
                                                       },
                                                   .neighbour_change = watch_piston_head};
    add_device_kind(
        registry, behaviour::piston,
        {.inputs = {{"on", "On"}},
         .settings = {{.name = "on", .title = "On, unless it is wired", .type = DeviceSetting::Type::toggle}},
         .update = update_piston,
         .describe = [](const Device& piston, Form& form) { add_panel_line(form, "report", piston_report(piston)); }});
    registry.add_component<StrokeMarks>();
    registry.every_tick(Phase::control, "move_pistons", move_pistons);
    registry.listen<BlockBroken>(note_broken_piston_head);
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { event.player.erase<StrokeMarks>(); });
}

}  // namespace unmoor
