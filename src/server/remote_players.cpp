#include "server/remote_players.hpp"

#include <set>
#include "systems/actions/hands.hpp"
#include "systems/teams/teams.hpp"
#include "world/actors.hpp"

namespace unmoor {
namespace {

EntityView view_of(const World& world, const Actor& player, bool knows_frame) {
    const ActorRecord& record = player.record;
    const Footing footing =
        knows_frame ? record.footing : Footing{VolumeId::world, GridPos(position_of(world, player).xyz)};
    const double heading = heading_of(world.find_volume(footing.frame)->pose().rotation);
    const ItemId held = record.inventory.slots[record.inventory.selected].item;
    return {.id = static_cast<ActorId>(player.visit),
            .footing = footing,
            .look = {record.look.yaw - heading, record.look.pitch},
            .stack = held == ItemId::none ? ItemStack() : ItemStack{held, 1},
            .hurt = record.health.immune_ticks > 0,
            .burning = record.health.burning > 0,
            .striking = is_swinging(world, player),
            .dead = !record.health.alive(),
            .sitting = player.seating && player.seating->sits,
            .seated = player.seating.has_value()};
}

bool looks_alike(const EntityView& a, const EntityView& b) {
    const auto all = [](const EntityView& view) {
        return std::tie(view.footing.frame, view.footing.feet, view.look.yaw, view.look.pitch, view.stack, view.hurt,
                        view.burning, view.striking, view.dead, view.sitting, view.seated);
    };
    return all(a) == all(b);
}

}  // namespace

void RemotePlayerReplication::list(const World& world, const Actor& viewer, const std::set<VolumeId>& groups,
                                   protocol::Tick& tick) {
    const WorldPos feet = position_of(world, viewer);
    std::map<ActorId, protocol::Tick::RemotePlayer> earlier = std::exchange(sent_, {});
    for (const auto& [name, other] : world.players) {
        if (&other == &viewer || !other.online() ||
            glm::length(position_of(world, other) - feet) > std::min(range, viewer.view_distance)) {
            continue;
        }
        const EntityView view = view_of(world, other, groups.contains(other.record.footing.frame));
        const Team* team = team_of(world, other);
        const protocol::Tick::RemotePlayer now{view, std::nullopt, team ? team->colour : Team::white};
        auto known = earlier.extract(view.id);
        if (known.empty()) {
            tick.remote_players.push_back({view, name, now.colour});
            sent_.emplace(view.id, now);
            continue;
        }
        if (const auto was = std::exchange(known.mapped(), now);
            !looks_alike(was.view, view) || was.colour != now.colour) {
            tick.remote_players.push_back(now);
        }
        sent_.insert(std::move(known));
    }
    for (const auto& [id, view] : earlier) tick.remote_players_gone.push_back(id);
}

}  // namespace unmoor
