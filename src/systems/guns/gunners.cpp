#include "systems/guns/gunners.hpp"

#include <numbers>

#include "systems/actions/seat_reach.hpp"
#include "systems/devices/wires.hpp"
#include "systems/guns/firing.hpp"
#include "systems/menus/menus.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Metres from a gunner's feet to the gun. It is a little more than the hand reaches.
constexpr double manning_reach = 6.5;
/// A gunner lets go on walking this many metres from where they took hold.
constexpr double manning_play = 2.5;
/// Degrees. A seat between two guns works the one that its gunner looks along.
constexpr double gunner_field = 75.0;
/// How many devices are searched for guns, along the wires from a seat.
constexpr size_t most_followed_devices = 64;

/// A component of a player who mans a gun.
struct MannedGun {
    VolumeId volume{};
    Cell cell;
    /// In the gun's grid.
    GridPos stand;
};

std::optional<Device> gun_at(const Site& block) {
    return block.type().has(behaviour::cannon) ? Device::at(block) : std::nullopt;
}

/// Where the gunner looks, as that gun would have to point. It may be past its limits.
GunAim aim_along_look(const Device& gun, const Actor& gunner) {
    const Site site = gun.site();
    const Look look = Look::along(glm::conjugate(site.find_volume()->pose().rotation) * gunner.record.look.direction());
    const double ahead = Look::along(Vec3(offset_of(facing_of(site.content(), site.state())))).yaw;
    const auto degrees = [](double radians) { return std::round(glm::degrees(radians) * 100.0) / 100.0; };
    return {degrees(look.pitch), degrees(std::remainder(ahead - look.yaw, 2.0 * std::numbers::pi))};
}

/// The guns that follow a player's look now.
std::vector<Device> guns_in_hand(World& world, const Actor& player) {
    std::vector<Device> guns;
    if (!player.active()) return guns;
    const auto add = [&](VolumeId volume, Cell cell) {
        const Site block(world, volume, cell, player.agent());
        const std::optional<Device> gun = gun_at(block);
        if (gun && block.allows(Access::use)) guns.push_back(*gun);
    };
    if (const auto* manned = player.find<MannedGun>()) add(manned->volume, manned->cell);
    const std::optional<Cell> seat = player.record.seat;
    if (!seat || !player.seating.value_or(Seating()).sits) return guns;
    for (const Cell cell : CellBox::at(*seat).grown(1)) add(player.record.footing.frame, cell);
    std::vector<Device> bearing;
    for (const Device& gun : guns) {
        if (gun.setting("crewed") > 0.0 && std::abs(aim_along_look(gun, player).traverse) <= gunner_field) {
            bearing.push_back(gun);
        }
    }
    return bearing;
}

void lay_gun(Device& gun, const Actor& gunner) {
    const GunAim aim = limited_aim(aim_along_look(gun, gunner));
    if (aim == GunAim{gun.setting("elevation"), gun.setting("traverse")}) return;
    std::ignore = gun.configure("elevation", aim.elevation);
    std::ignore = gun.configure("traverse", aim.traverse);
    gun.adopt(gunner.agent());
}

void review_manning(World& world, Actor& player) {
    const auto* manned = player.find<MannedGun>();
    if (!manned) return;
    const Site gun(world, manned->volume, manned->cell);
    if (!player.active() || player.sneaking || player.record.seat || !gun.type().has(behaviour::cannon) ||
        glm::length(gun.find_volume()->pose().to_world(manned->stand) - position_of(world, player)) > manning_play ||
        glm::length(gun.center() - position_of(world, player)) > manning_reach) {
        player.erase<MannedGun>();
    }
}

void lay_guns(World& world) {
    for (Actor& player : world.online_players()) {
        review_manning(world, player);
        if (!player.record.seat && !player.find<MannedGun>()) continue;
        // While a screen is open, the look is only what it took to click the block.
        const OpenMenu& menu = std::as_const(player).get<OpenMenu>();
        if (menu.has_block() && !menu.quiet) continue;
        for (Device& gun : guns_in_hand(world, player)) lay_gun(gun, player);
    }
}

void fire_guns_in_hand(World& world, TriggerPulled& event) {
    std::string trouble;
    bool has_fired = false;
    for (Device& gun : guns_in_hand(world, event.actor)) {
        lay_gun(gun, event.actor);
        const Result<> fired = fire_gun(gun, event.actor.agent());
        has_fired |= static_cast<bool>(fired);
        if (!fired) trouble = fired.error().message;
    }
    if (!has_fired && !trouble.empty()) tell(world, event.actor, trouble);
}

/// The guns that a seat's signals reach, also through other devices.
std::vector<Device> guns_wired_to_seat(World& world, const Actor& player) {
    std::vector<Device> guns;
    const std::optional<Cell> cell = player.record.seat;
    const std::optional<Device> seat = cell ? Device::find({world, player.record.footing.frame, *cell}) : std::nullopt;
    if (!seat) return guns;
    std::vector<Device> reached{*seat};
    std::set<std::pair<VolumeId, Cell>> known{{seat->volume(), seat->cell()}};
    for (size_t next = 0; next < std::min(reached.size(), most_followed_devices); ++next) {
        for (const WireInfo& wire : wires_of(reached[next])) {
            if (wire.is_incoming || !wire.other || !known.emplace(wire.other->volume(), wire.other->cell()).second) {
                continue;
            }
            (wire.other->site().type().has(behaviour::cannon) ? guns : reached).push_back(*wire.other);
        }
    }
    return guns;
}

void show_gun_sights(World& world, Actor& player) {
    const OpenMenu& menu = std::as_const(player).get<OpenMenu>();
    if (!player.record.seat && !player.find<MannedGun>() && !menu.has_block()) return player.erase<GunSights>();
    std::vector<Device> guns = guns_in_hand(world, player);
    GunSights sights{.gravity = world.gravity(), .has_trigger = !guns.empty()};
    if (sights.has_trigger) sights.status = gun_status(guns.front(), player.agent());
    if (const auto open = menu.has_block() ? gun_at({world, menu.volume, menu.cell}) : std::nullopt) {
        guns.push_back(*open);
    }
    std::ranges::copy(guns_wired_to_seat(world, player), std::back_inserter(guns));
    for (const Device& gun : guns) {
        const MarkedBlock place{gun.volume(), gun.cell()};
        const auto is_same = [&](const GunSight& other) {
            return other.gun.volume == place.volume && other.gun.cell == place.cell;
        };
        if (sights.guns.size() == GunSights::most_guns || std::ranges::any_of(sights.guns, is_same)) continue;
        const GunLoad load = load_of_gun(gun, player.agent());
        sights.guns.push_back({place, muzzle_speed_of(gun, load), load.is_block,
                               reload_ticks_left(gun) == 0 && static_cast<bool>(check_gun(gun, load))});
    }
    if (sights.guns.empty()) return player.erase<GunSights>();
    player.get<GunSights>() = std::move(sights);
}

}  // namespace

void man_gun(const Device& gun, Actor& player) {
    if (player.record.seat) return tell(gun.world, player, "Get up first, or sit in a seat beside the gun");
    const Site site = gun.site();
    player.get<MannedGun>() = {site.volume, site.cell,
                               site.find_volume()->pose().to_grid(position_of(gun.world, player))};
}

void install_gunners(Registry& registry) {
    registry.add_component<GunSights>();
    // This comes before the signals, so that a barrel follows in the same tick.
    registry.every_tick(Phase::begin, "lay_guns", lay_guns);
    registry.every_tick(Phase::players, "show_gun_sights", [](World& world) {
        for (Actor& player : world.online_players()) show_gun_sights(world, player);
    });
    registry.listen<TriggerPulled>(fire_guns_in_hand);
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) {
        event.player.erase<MannedGun>();
        event.player.erase<GunSights>();
    });
}

}  // namespace unmoor
