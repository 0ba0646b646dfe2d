#include "model/stacks.hpp"
#include "systems/coupling/alignment.hpp"
#include "systems/coupling/coupling.hpp"
#include "systems/machines/machines.hpp"
#include "systems/menus/menus.hpp"
#include "systems/menus/slots.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// Places in a connector's memory: 1 while it has a weld; 1 while it is parting; the ticks for which it has been
/// drawing its mate; and the tick before which it hands no more cargo over.
constexpr size_t dock_is_welded = 0;
constexpr size_t dock_is_parting = 1;
constexpr size_t dock_drawn_ticks = 2;
constexpr size_t dock_hands_over_at = 3;
/// Two that have not come into line in half a minute give up, so that their craft can rest.
constexpr double dock_patience_ticks = 600.0;
constexpr int dock_cargo_ticks = 5;
constexpr int dock_slots = 9;
/// Metres beyond its reach that a mate must have gone before the two dock again.
constexpr double dock_parting_margin = 0.5;
/// Nominal microseconds: for each waiting block that is looked at, and for a tick of drawing.
constexpr double dock_looking_cost = 1.0;
constexpr double dock_drawing_cost = 10.0;
constexpr std::array<std::string_view, 4> dock_channels{"a", "b", "c", "d"};

double dock_reach(const Device& dock) {
    return std::min(dock.figure("reach"), longest_grip_reach - 1.0);
}

std::optional<JointRecord> dock_weld_of(const Site& dock) {
    for (const JointId id : joints_in(dock.world, dock.volume, CellBox::at(dock.cell))) {
        const JointRecord& joint = std::as_const(dock.world.joints.all).at(id).record;
        const auto is_on_connector = [&](const JointEnd& end) {
            return end.block && Site(dock.world, end.volume, *end.block).type().has(behaviour::docking);
        };
        if (joint.role == JointRole::device && std::ranges::all_of(joint.ends, is_on_connector)) return joint;
    }
    return std::nullopt;
}

/// Each must be open to all, or be one that the other's player may use.
bool may_dock(const Device& first, const Device& second) {
    const auto admits = [](const Device& host, const Device& guest) {
        return host.setting("guests") > 0.0 || may_change(host.world, guest.site().by, host.volume(), host.cell());
    };
    return admits(first, second) && admits(second, first);
}

bool is_dock_willing(const Device& dock) {
    return dock.value("on") > 0.0 && dock.memory(dock_is_parting) == 0.0;
}

/// The connector of the same volume that it stands face to face with, as after mooring at a quay.
std::optional<Device> dock_built_against(const Site& dock) {
    const Face face = facing_of(dock.content(), dock.state());
    const Site other = dock.beside(face);
    const bool faces_it =
        other.type().has(behaviour::docking) && facing_of(dock.content(), other.state()) == opposite(face);
    return faces_it ? Device::at(other) : std::nullopt;
}

/// The connector that it is docked with.
std::optional<Device> dock_mate_of(const Device& dock) {
    const Site site = dock.site();
    if (const std::optional<JointRecord> weld = dock_weld_of(site)) {
        const JointEnd& end = weld->ends[weld->ends[0].volume == site.volume ? 1 : 0];
        return Device::at({dock.world, end.volume, end.block.value_or(Cell())});
    }
    const std::optional<Device> other = dock_built_against(site);
    return other && is_dock_willing(dock) && is_dock_willing(*other) && may_dock(dock, *other) ? other : std::nullopt;
}

/// The nearest waiting connector of another volume that faces it, and that `wanted` takes.
template <class Wanted>
std::optional<Device> nearest_dock(Device dock, double reach, Wanted wanted) {
    const Site site = dock.site();
    const WorldPos face = grip_face_of(site).point;
    std::optional<Device> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const Site& other : waiting_grips_in(dock.world, WorldBounds{face, face}.grown(reach))) {
        dock.spend(dock_looking_cost);
        const double distance = glm::length(grip_face_of(other).point - face);
        if (other.volume == site.volume || !other.type().has(behaviour::docking) || distance >= least ||
            !are_facing(site, other, reach)) {
            continue;
        }
        if (const std::optional<Device> found = Device::at(other); found && wanted(*found)) {
            nearest.emplace(*found);
            least = distance;
        }
    }
    return nearest;
}

/// The connector before it, whether or not the two would dock.
std::optional<Device> dock_before(const Device& dock) {
    if (std::optional<Device> other = dock_built_against(dock.site())) return other;
    return nearest_dock(dock, dock_reach(dock) + dock_parting_margin, [](const Device&) { return true; });
}

std::optional<Device> dock_suitor_of(const Device& dock) {
    return nearest_dock(dock, dock_reach(dock), [&](const Device& other) {
        return is_dock_willing(other) && !dock_weld_of(other.site()) && may_dock(dock, other);
    });
}

void lock_docks(Device& first, Device& second) {
    const Site own = first.site();
    const Site other = second.site();
    if (!adopt_gripped(own, other.volume) || !adopt_gripped(other, own.volume)) return;
    if (!add_built_joint(
            own.world,
            {.ends = ends_in_line(own, other), .settings = {physics::JointKind::weld}, .role = JointRole::device})) {
        return;
    }
    second.wake_in(1);
}

/// One tick of looking for a mate, or of drawing it near.
void seek_dock_mate(Device& dock) {
    std::optional<Device> other = dock_suitor_of(dock);
    const std::optional<Device> chosen = other ? dock_suitor_of(*other) : std::nullopt;
    const auto place_of_dock = [](const Device& each) { return std::pair(each.volume(), each.cell()); };
    const double drawn = dock.memory(dock_drawn_ticks);
    dock.remember(dock_drawn_ticks, 0.0);
    if (!other || !chosen || place_of_dock(*chosen) != place_of_dock(dock)) return;
    // One of the two does the work for both.
    if (place_of_dock(*other) < place_of_dock(dock)) return other->wake_in(1);
    if (are_in_line(dock.site(), other->site())) return lock_docks(dock, *other);
    if (drawn >= dock_patience_ticks) return dock.remember(dock_is_parting, 1.0);
    dock.spend(dock_drawing_cost);
    draw_into_line(dock.site(), other->site(), 1000.0 * std::min(dock.setting("force"), other->setting("force")));
    dock.remember(dock_drawn_ticks, drawn + 1.0);
    dock.wake_in(1);
}

/// Taking cargo needs leave to open the other connector, even if that docks with anyone. Anyone could have brought an
/// unclaimed craft there, so one takes only what anyone may.
bool may_fetch_cargo(const Device& from, const Device& to) {
    const World& world = from.world;
    const Group* craft = world.find_group(to.volume());
    const bool is_anyones = craft && !craft->record.ownership.claimed;
    return may_change(world, to.site().by, from.volume(), from.cell()) &&
           (!is_anyones || keeper_of(world, from.volume(), from.cell()).empty());
}

bool does_cargo_flow(const Device& from, const Device& to) {
    const std::string_view own = from.words("cargo");
    const std::string_view other = to.words("cargo");
    return own != other && (own == "send" || (other == "fetch" && may_fetch_cargo(from, to)));
}

void hand_cargo_over(Device& from, const Device& to) {
    if (!does_cargo_flow(from, to)) return;
    const auto now = static_cast<double>(from.world.record.tick);
    if (const double wait = from.memory(dock_hands_over_at) - now; wait > 0.0 && wait <= dock_cargo_ticks) {
        return from.wake_in(static_cast<int>(wait));
    }
    Site source = from.site();
    Site target = to.site();
    std::vector<ItemStack> given = source.data().slots;
    std::vector<ItemStack> taken = target.data().slots;
    const int most =
        static_cast<int>(std::clamp(from.figure("items_per_second") * dock_cargo_ticks * tick_seconds, 1.0, 4096.0));
    int left = most;
    for (ItemStack& stack : given) {
        if (!stack || left == 0) continue;
        ItemStack part = take(stack, left);
        left -= part.count;
        pour(source.content(), part, taken);
        if (!part) continue;
        left += part.count;
        part.count = static_cast<u8>(part.count + stack.count);
        stack = std::move(part);
    }
    if (left == most) return;
    store_slots(source, std::move(given));
    store_slots(target, std::move(taken));
    from.remember(dock_hands_over_at, now + dock_cargo_ticks);
}

/// The connector stays parting until its mate has gone, or it is told to dock again.
void undock(Device& dock) {
    if (std::optional<Device> mate = dock_mate_of(dock)) {
        mate->remember(dock_is_welded, 0.0);
        mate->wake_in(0);
    }
    if (const std::optional<JointRecord> weld = dock_weld_of(dock.site())) remove_joint(dock.world, weld->id);
    dock.remember(dock_is_welded, 0.0);
    dock.remember(dock_is_parting, 1.0);
}

void dock_again(Device& dock) {
    dock.remember(dock_is_parting, 0.0);
    dock.wake_in(0);
    if (std::optional<Device> other = dock_before(dock);
        other && may_change(dock.world, dock.site().by, other->volume(), other->cell())) {
        other->remember(dock_is_parting, 0.0);
        other->wake_in(0);
    }
}

void update_dock(Device& dock) {
    const bool is_on = dock.value("on") > 0.0;
    if (!is_on || dock.is_on("release")) undock(dock);
    // A weld that has gone by itself has been torn apart, unless mooring has made one build of the two.
    if (dock.memory(dock_is_welded) > 0.0 && !dock_mate_of(dock)) dock.remember(dock_is_parting, 1.0);
    // In the tick in which the two part, its mate is not yet among the waiting connectors.
    const bool has_parted = dock.site().property("status") == grip_status::parting && !dock.is_on("release");
    if (!is_on || (has_parted && !dock_before(dock))) {
        dock.remember(dock_is_parting, 0.0);
    }
    if (is_dock_willing(dock) && !dock_mate_of(dock)) seek_dock_mate(dock);

    std::optional<Device> mate = dock_mate_of(dock);
    const bool is_welded = dock_weld_of(dock.site()).has_value();
    dock.remember(dock_is_welded, is_welded ? 1.0 : 0.0);
    if (mate.has_value() != (dock.site().property("status") == grip_status::holding)) {
        make_grip_sound(dock.site(), mate.has_value());
        if (std::optional<Device> other = dock_built_against(dock.site())) other->wake_in(1);
    }
    dock.set_output("docked", mate ? 1.0 : 0.0);
    for (const std::string_view channel : dock_channels) {
        dock.set_output(channel, mate ? mate->input(channel) : 0.0);
        if (mate) mate->set_output(channel, dock.input(channel));
    }
    if (mate) {
        hand_cargo_over(dock, *mate);
        hand_cargo_over(*mate, dock);
        // Two that are built against each other can be set loose from each other.
        if (!is_welded) dock.wake_on_motion();
    }
    show_grip_status(dock, mate                    ? grip_status::holding
                           : !is_on                ? grip_status::open
                           : is_dock_willing(dock) ? grip_status::ready
                                                   : grip_status::parting);
}

std::string dock_report(const Device& dock) {
    if (const std::optional<Device> mate = dock_mate_of(dock)) {
        const std::string_view cargo = dock.words("cargo");
        if (cargo != "keep" && cargo == mate->words("cargo")) {
            return "Docked, but both are set to move cargo the same way";
        }
        return cargo == "fetch" && !does_cargo_flow(*mate, dock) ? "Docked, but you may not take the other's cargo"
                                                                 : "Docked";
    }
    if (dock.value("on") <= 0.0) return "It is off";
    if (!is_dock_willing(dock)) return "It has let go, and waits for the other to leave";
    const std::optional<Device> other = dock_before(dock);
    if (!other) return text("No connector that is on faces it within {:.2g} m", dock_reach(dock));
    if (!may_dock(dock, *other)) return "The other is a stranger's. Both must dock with anyone.";
    return is_dock_willing(*other) ? "It draws the other into line"
                                   : "The other has let go, or could not come into line";
}

void describe_dock(const Device& dock, Form& form) {
    add_panel_line(form, "report", dock_report(dock));
    const bool is_docked = dock_mate_of(dock).has_value();
    form.widgets.push_back({.type = WidgetType::row});
    form.widgets.push_back(
        {.type = WidgetType::button, .depth = 1, .id = "undock", .text = "Undock", .disabled = !is_docked});
    form.widgets.push_back(
        {.type = WidgetType::button, .depth = 1, .id = "dock", .text = "Dock again", .disabled = is_docked});
    form.widgets.push_back({.type = WidgetType::button, .depth = 1, .id = "cargo", .text = "Open its slots"});
}

void answer_dock(Device& dock, Actor& player, const Widget& widget, bool /*is_press*/) {
    if (widget.id == "undock") {
        undock(dock);
        dock.wake_in(0);
    } else if (widget.id == "dock") {
        dock_again(dock);
    } else if (widget.id == "cargo") {
        Site site = dock.site();
        open_menu(site, player);
    }
}

void watch_dock_face(Site& site, Face side) {
    if (side == facing_of(site.content(), site.state())) wake_device(site);
}

}  // namespace

void install_docking(Registry& registry) {
    using Type = DeviceSetting::Type;
    registry.behaviours[behaviour::docking] = {.scheduled_tick = [](Site& site) { wake_device(site); },
                                               .neighbour_change = watch_dock_face,
                                               .slots = dock_slots,
                                               .holds_items = true,
                                               .works_on_items = true,
                                               .screen = screen::storage};
    add_device_kind(
        registry, behaviour::docking,
        {.inputs =
             {{"on", "On"}, {"release", "Undock"}, {"a", "Send A"}, {"b", "Send B"}, {"c", "Send C"}, {"d", "Send D"}},
         .outputs =
             {{"docked", "Docked"}, {"a", "Received A"}, {"b", "Received B"}, {"c", "Received C"}, {"d", "Received D"}},
         .settings =
             {{.name = "on", .title = "On, unless it is wired", .type = Type::toggle, .standard = 1.0},
              {.name = "guests",
               .title = "Dock with anyone",
               .type = Type::toggle,
               .tooltip = "Otherwise it docks only with those who share your claims."},
              {.name = "force", .title = "Pull (kN)", .standard = 300.0, .least = 1.0, .most = 1000.0, .step = 1.0},
              {.name = "cargo",
               .title = "Cargo",
               .type = Type::choice,
               .choices = {{"keep", "Leave it to the other"},
                           {"send", "Send to the other"},
                           {"fetch", "Fetch from the other"}}}},
         .update = update_dock,
         .describe = describe_dock,
         .answer = answer_dock});
}

}  // namespace unmoor
