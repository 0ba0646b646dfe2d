#include "systems/guns/guns.hpp"

#include "systems/actions/seat_reach.hpp"
#include "systems/devices/wires.hpp"
#include "systems/fire/state.hpp"
#include "systems/guns/firing.hpp"
#include "systems/guns/gun_screens.hpp"
#include "systems/guns/gunners.hpp"
#include "systems/guns/shots.hpp"
#include "systems/menus/slots.hpp"
#include "world/actors.hpp"
#include "world/item_events.hpp"
#include "world/players.hpp"

// The cannon as a device.
namespace unmoor {
namespace {

constexpr int cannon_slots = 5;

/// Whoever sits in a seat whose wire tells the gun to fire; null if the signal comes from anything else.
const Actor* gunner_behind_signal(const Device& gun) {
    for (const WireInfo& wire : wires_of(gun)) {
        if (!wire.is_incoming || wire.own_port != "fire" || !wire.other ||
            !place_of_name(wire.other->kind().outputs, wire.other_port) || wire.other->output(wire.other_port) <= 0.0) {
            continue;
        }
        for (const ActorId id : riders_of(gun.world, wire.other->volume())) {
            const Actor* rider = gun.world.find_actor(id);
            if (rider->active() && rider->record.seat == wire.other->cell()) return rider;
        }
    }
    return nullptr;
}

void fire_on_signal(Device& gun) {
    const Actor* gunner = gunner_behind_signal(gun);
    const Agent by = gunner ? gunner->agent() : gun.site().by;
    // Anyone may take a passenger's seat, but that gives them no gun.
    Result<> fired = gunner ? check_access(gun.world, by, gun.volume(), gun.cell()) : Result<>();
    if (fired) fired = fire_gun(gun, by);
    // The guns of a broadside reload together, and their arcs show that.
    if (!fired && gunner && reload_ticks_left(gun) == 0) tell(gun.world, *gunner, fired.error().message);
}

void update_gun(Device& gun) {
    if (gun.rose("fire")) fire_on_signal(gun);
    Site site = gun.site();
    const GunLoad load = load_of_gun(gun, site.by);
    const int rounds = std::min(load.rounds, load.charges);
    const int wait = reload_ticks_left(gun);
    gun.set_output("ready", rounds > 0 && wait == 0 ? 1.0 : 0.0);
    gun.set_output("rounds", rounds);
    if (wait > 0) gun.wake_in(wait);

    const GunPose pose{aim_of_gun(gun), site.get<GunPose>().fired_at};
    site.put(pose);
    // A barrel that has never moved is part of its block's mesh, which costs nothing to draw.
    const std::string_view barrel = site.property("barrel");
    if (barrel == "alone" || (barrel == "fixed" && (pose.aim != GunAim() || pose.fired_at != 0))) {
        site.set("barrel", "aimed");
    }
}

DeviceKind gun_device_kind() {
    using Type = DeviceSetting::Type;
    return {.inputs = {{"fire", "Fire"},
                       {"elevation", "Elevation (degrees)"},
                       {"traverse", "Traverse (degrees)"},
                       {"ammunition", "Ammunition (1 shot, 2 shell, 3 grape)"}},
            .outputs = {{"ready", "Ready"}, {"rounds", "Rounds left"}},
            .settings = {{.name = "elevation",
                          .title = "Elevation (degrees)",
                          .standard = GunAim().elevation,
                          .least = gun_limits.lowest,
                          .most = gun_limits.highest,
                          .step = 0.5},
                         {.name = "traverse",
                          .title = "Traverse (degrees)",
                          .least = -gun_limits.traverse,
                          .most = gun_limits.traverse,
                          .step = 0.5},
                         {.name = "ammunition",
                          .title = "Ammunition",
                          .type = Type::choice,
                          .choices = {gun_round_choices.begin(), gun_round_choices.end()}},
                         {.name = "crewed",
                          .title = "A seat beside it aims and fires it",
                          .type = Type::toggle,
                          .standard = 1.0}},
            .update = update_gun,
            .describe = describe_gun_panel,
            .answer = answer_gun_button};
}

/// A gun counts its rounds again when its own slots change, or those of a block beside it.
void wake_guns_at_slots(World& /*world*/, BlockItemsChanged& event) {
    const auto wake = [](const Site& block) {
        if (block.type().has(behaviour::cannon)) wake_device(block);
    };
    wake(event.block);
    for (const Face face : all_faces) wake(event.block.beside(face));
}

}  // namespace

void install_guns(Registry& registry) {
    registry.behaviours[behaviour::cannon] = {.neighbour_change = [](Site& block, Face) { wake_device(block); },
                                              .use = use_gun,
                                              .slots = cannon_slots,
                                              .holds_items = true,
                                              .screen = screen::storage};
    add_device_kind(registry, behaviour::cannon, gun_device_kind());
    registry.add_component<GunPose>();
    registry.listen<BlockItemsChanged>(wake_guns_at_slots);
    registry.listen<IgnitionRequest>([](World&, IgnitionRequest& request) {
        if (!request.block.type().has(behaviour::cannon)) return;
        std::optional<Device> gun = Device::at(request.block);
        request.answer = gun && static_cast<bool>(fire_gun(*gun, request.block.by, true));
    });
    install_shots(registry);
    install_gunners(registry);
    install_gun_screens(registry);
    install_seat_reach(registry);
}

}  // namespace unmoor
