#include "systems/tools/belts.hpp"

#include "content/belt.hpp"
#include "systems/devices/panel.hpp"
#include "systems/tools/warrant.hpp"
#include "world/actors.hpp"
#include "world/dropped_items.hpp"
#include "world/item_events.hpp"

namespace unmoor {
namespace {

/// Metres, m/s and ticks.
struct BeltRules {
    double usual_speed = 2.0;
    double top_speed = 4.0;
    /// One setting reaches so many belts of a line, and each costs so many nominal microseconds.
    size_t longest_line = 256;
    double cost_per_belt = 40.0;
    /// An item is not laid this near to another.
    double spacing = 0.1;
    /// This far past a belt's middle, an item goes into the container at its end.
    double hand_over = 0.25;
    int pickup_wait = 10;
};
constexpr BeltRules belt_rules;

/// The places in a belt's memory: whether it has had an update, and what its panel and wires asked for then.
constexpr size_t belt_is_known = 0;
constexpr size_t belt_last_order = 1;
constexpr size_t belt_last_speed = 2;
constexpr size_t belt_last_on = 3;

bool is_belt_block(const Site& site) {
    return site.type().has(behaviour::belt);
}

Face facing_of_belt(const Site& belt) {
    return facing_of(belt.content(), belt.state());
}

/// The belt that this one runs on to while both run forward: ahead of it, a step up or a step down.
std::optional<Site> belt_after(const Site& belt) {
    const Face facing = facing_of_belt(belt);
    const Site ahead = belt.beside(facing);
    const auto is_open = [&](const Site& site) { return !site.content()[site.state()].collides(); };
    const auto follows = [&](const Site& next) {
        return is_belt_block(next) && facing_of_belt(next) != opposite(facing);
    };
    if (is_belt_block(ahead)) return follows(ahead) ? std::optional(ahead) : std::nullopt;
    if (is_open(belt.beside(Face::up)) && follows(ahead.beside(Face::up))) return ahead.beside(Face::up);
    if (is_open(ahead) && follows(ahead.beside(Face::down))) return ahead.beside(Face::down);
    return std::nullopt;
}

/// The belt that runs on to this one from that side.
std::optional<Site> belt_before(const Site& belt, Face side) {
    for (const int rise : {0, 1, -1}) {
        Site other = belt.at(belt.cell + offset_of(side) + one_up * rise);
        const std::optional<Site> next = is_belt_block(other) ? belt_after(other) : std::nullopt;
        if (next && next->cell == belt.cell) return other;
    }
    return std::nullopt;
}

std::vector<Site> belts_joined_to(const Site& belt) {
    std::vector<Site> joined;
    const Face facing = facing_of_belt(belt);
    for (const int quarters : {2, 1, 3, 0}) {
        const std::optional<Site> other =
            quarters == 0 ? belt_after(belt) : belt_before(belt, turned(facing, quarters));
        if (other && other->knows(0) && other->allows(Access::use)) joined.push_back(*other);
    }
    return joined;
}

/// Nearest first, from the belt itself.
std::vector<Device> line_of_belts(const Device& first) {
    std::vector<Site> sites{first.site()};
    std::set<Cell> seen{first.cell()};
    std::vector<Device> line;
    for (size_t next = 0; next < std::min(sites.size(), belt_rules.longest_line); ++next) {
        if (const std::optional<Device> belt = Device::at(sites[next])) line.push_back(*belt);
        for (const Site& other : belts_joined_to(sites[next])) {
            if (seen.insert(other.cell).second) sites.push_back(other);
        }
    }
    return line;
}

/// m/s.
double order_of_belt(const Device& belt) {
    return belt.value("on") > 0.0 ? std::clamp(belt.value("speed"), -belt_rules.top_speed, belt_rules.top_speed) : 0.0;
}

bool has_belt_signal(const Device& belt) {
    return belt.is_wired("on") || belt.is_wired("speed") || belt.is_on("on");
}

void note_belt_order(Device& belt) {
    belt.remember(belt_is_known, 1.0);
    belt.remember(belt_last_order, order_of_belt(belt));
    belt.remember(belt_last_speed, belt.setting("speed"));
    belt.remember(belt_last_on, belt.setting("on"));
}

void copy_belt_settings(const Device& from, Device& to) {
    for (const std::string_view name : {"on", "speed"}) {
        if (to.setting(name) != from.setting(name)) std::ignore = to.configure(name, from.setting(name));
    }
    note_belt_order(to);
}

void set_belt_speed(Site belt, double speed) {
    const auto pace = static_cast<int>(std::lround(speed / belt_pace_step));
    show_running(belt, pace != 0);
    if (!belt.set("pace", pace)) return;
    const WorldPos middle = belt.center();
    const World& seen = belt.world;
    for (const VolumeId id : seen.group_index.near(WorldBounds{middle, middle}.grown(1.0))) {
        if (id != belt.volume) belt.world.space.wake(seen.groups.at(id).body);
    }
}

/// A line has one panel, which any of its belts shows, and obeys the nearest belt that has a signal.
void set_belt_line(Device& belt) {
    std::vector<Device> line = line_of_belts(belt);
    for (Device& each : line) copy_belt_settings(belt, each);
    const auto driver = std::ranges::find_if(line, has_belt_signal);
    const double speed = order_of_belt(driver == line.end() ? belt : *driver);
    for (const Device& each : line) set_belt_speed(each.site(), speed);
    belt.spend(belt_rules.cost_per_belt * static_cast<double>(line.size()));
}

/// A new belt runs as the line that it is added to does.
void join_belt_line(Device& belt) {
    for (const Site& other : belts_joined_to(belt.site())) {
        const std::optional<Device> elder = Device::find(other);
        if (!elder || elder->memory(belt_is_known) == 0.0) continue;
        copy_belt_settings(*elder, belt);
        return set_belt_speed(belt.site(), belt_speed(other.content(), other.state()));
    }
    note_belt_order(belt);
    set_belt_speed(belt.site(), order_of_belt(belt));
}

void update_belt(Device& belt) {
    const bool is_new = belt.memory(belt_is_known) == 0.0;
    if (is_new && !has_belt_signal(belt) && order_of_belt(belt) == belt_rules.usual_speed) {
        join_belt_line(belt);
    } else if (is_new || belt.memory(belt_last_order) != order_of_belt(belt) ||
               belt.memory(belt_last_speed) != belt.setting("speed") ||
               belt.memory(belt_last_on) != belt.setting("on")) {
        set_belt_line(belt);
    }
    const Site site = belt.site();
    show_running(site, belt_speed(site.content(), site.state()) != 0.0);
    fit_belt(site);
    queue_tool(site, ToolShift::carriers);
}

void hand_over_from_belt(World& world, const DroppedItemOffered& event) {
    ActorRecord& item = event.item.record;
    if (!event.item.grounded || !item.stack) return;
    const Site belt(world, item.footing.frame, cell_of(item.footing.feet - Vec3(0, 0.05, 0)));
    if (!is_belt_block(belt) || belt_speed(belt.content(), belt.state()) == 0.0) return;
    const Face exit = belt_end(belt.content(), belt.state(), true);
    if (glm::dot(item.footing.feet - center_of(belt.cell), Vec3(offset_of(exit))) < belt_rules.hand_over) return;
    const std::optional<FacedBlock> target = container_facing(belt, exit);
    const std::optional<Device> device = target ? Device::at(belt) : std::nullopt;
    if (!target || !device || !Warrant(*device).permits_giving(target->site.volume, target->site.cell)) return;
    const u8 before = item.stack.count;
    put_into(*target, item.stack);
    if (item.stack.count != before) entity_changed(event.item);
}

/// Those of a group that a script has made were never placed.
void start_belts_aboard(World& world, const GroupAdded& event) {
    const Group* group = event.is_new ? std::as_const(world).find_group(event.group) : nullptr;
    if (!group) return;
    const auto is_belt = [](const BlockState& state) { return state.type->has(behaviour::belt); };
    bool has_belts = false;
    for (size_t slot = 0; slot < group->grid.brick_count() && !has_belts; ++slot) {
        has_belts = may_hold(*world.content, group->grid.brick(slot).states, is_belt);
    }
    if (!has_belts) return;
    group->grid.for_each_block([&](Cell cell, StateId state) {
        if (is_belt((*world.content)[state]) && !group->grid.data(cell)) wake_device(Site(world, event.group, cell));
    });
}

void describe_belt(const Device& belt, Form& form) {
    const Site site = belt.site();
    const double speed = belt_speed(site.content(), site.state());
    form.widgets.push_back({.type = WidgetType::label,
                            .id = "state",
                            .text = speed == 0.0 ? std::string("The line stands still")
                                                 : text("The line runs at {} m/s", signal_text(speed)),
                            .width = panel_width});
}

}  // namespace

bool load_belt(const Site& belt, const Site& container, ItemExchange& exchange) {
    if (belt_speed(belt.content(), belt.state()) == 0.0) return false;
    const double height = belt.content()[belt.state()].geometry->extent.max.y;
    const GridPos spot = corner_of(belt.cell) + Vec3(0.5, height + 0.01, 0.5);
    const WorldPos place = belt.find_volume()->pose().to_world(spot);
    const std::vector<Actor*> near = actors_near(belt.world, WorldBounds{place, place}.grown(belt_rules.spacing));
    const auto is_item = [](const Actor* actor) {
        return !actor->is_player() && actor->record.kind == EntityKind::item;
    };
    if (std::ranges::any_of(near, is_item)) return true;
    ItemStack one = exchange.take_one(container);
    if (!one) return false;
    drop_item(belt.world, {belt.volume, spot}, std::move(one), Vec3(0.0), belt_rules.pickup_wait);
    return true;
}

bool feed_belt(const Device& belt, ItemExchange& exchange) {
    const Site site = belt.site();
    if (belt_speed(site.content(), site.state()) == 0.0) return false;
    const std::optional<FacedBlock> source = container_facing(site, belt_end(site.content(), site.state(), false));
    // A hopper or a dropper gives up its items by its own rules.
    if (!source || source->site.type().has(behaviour::hopper) || source->site.type().has(behaviour::dropper)) {
        return false;
    }
    return !Warrant(belt).permits(source->site.volume, source->site.cell, Access::use) ||
           load_belt(site, source->site, exchange);
}

void fit_belt(Site belt) {
    if (!is_belt_block(belt)) return;
    const Face facing = facing_of_belt(belt);
    const std::optional<Site> after = belt_after(belt);
    const std::optional<Site> behind = belt_before(belt, opposite(facing));
    const bool is_fed_left = belt_before(belt, turned(facing, 3)).has_value();
    const bool is_fed_right = belt_before(belt, turned(facing, 1)).has_value();
    const bool is_start = is_container(belt.beside(opposite(facing)));
    std::string_view course = "level";
    if (after && after->cell.y > belt.cell.y) {
        course = "rising";
    } else if (behind && behind->cell.y > belt.cell.y) {
        course = "falling";
    } else if (!behind && !is_start && is_fed_left != is_fed_right) {
        course = is_fed_left ? "left" : "right";
    }
    belt.set("course", course);
}

void install_belts(Registry& registry) {
    add_device_kind(
        registry, behaviour::belt,
        {.inputs = {{"on", "On"}, {"speed", "Speed (m/s)"}},
         .settings =
             {{.name = "on", .title = "On, unless it is wired", .type = DeviceSetting::Type::toggle, .standard = 1.0},
              {.name = "speed",
               .title = "Speed (m/s)",
               .standard = belt_rules.usual_speed,
               .least = -belt_rules.top_speed,
               .most = belt_rules.top_speed,
               .step = belt_pace_step,
               .tooltip = "For the whole line of belts. Below 0 it runs backward."}},
         .update = update_belt,
         .describe = describe_belt});
    registry.listen<GroupAdded>(start_belts_aboard);
    registry.listen<DroppedItemOffered>(hand_over_from_belt);
}

}  // namespace unmoor
