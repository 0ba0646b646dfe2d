#include "systems/teams/teams.hpp"

#include "world/before.hpp"
#include "world/events.hpp"
#include "world/relocation.hpp"

namespace unmoor {
namespace {

void stop_friendly_fire(World& world, BeforeDamage& damage) {
    const Actor* attacker = std::as_const(world).find_player(damage.harm.agent.player);
    if (attacker && damage.answer) damage.answer = check_friendly_fire(world, *attacker, damage.victim);
}

/// A spawn goes with the blocks that it stands on.
void move_given_spawns(World& world, BlocksRelocated& event) {
    const Relocation& move = event.move;
    const auto moved = [&](const std::optional<Footing>& spawn) -> std::optional<Footing> {
        if (!spawn || spawn->frame != move.from || event.is_abandoned) return std::nullopt;
        if (event.takes && !stands_on_taken(*world.find_volume(move.from), spawn->feet, event.takes)) {
            return std::nullopt;
        }
        return Footing{move.to, move.apply(spawn->feet)};
    };
    for (Team& team : world.get<Teams>().all) {
        if (const std::optional<Footing> place = moved(team.spawn)) team.spawn = place;
    }
    for (const auto& [name, player] : world.players) {
        if (const std::optional<Footing> place = moved(player.get<TeamMember>().spawn)) {
            world.players.at(name).get<TeamMember>().spawn = place;
        }
    }
}

}  // namespace

const Team* Teams::find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(all, name, std::less<>(), &Team::name);
    return found != all.end() && found->name == name ? &*found : nullptr;
}

bool Teams::is_plausible() const {
    return std::ranges::is_sorted(all, {}, &Team::name) &&
           std::ranges::all_of(all, [](const Team& team) { return !team.spawn || is_in_range(team.spawn->feet.xyz); });
}

const Team* team_of(const World& world, const Actor& player) {
    const auto* member = player.find<TeamMember>();
    return member ? world.get<Teams>().find(member->team) : nullptr;
}

Result<> check_friendly_fire(const World& world, const Actor& attacker, const Actor& victim) {
    const Team* team = team_of(world, victim);
    if (!team || team->friendly_fire || &attacker == &victim || team_of(world, attacker) != team) return {};
    return fail("they are in the same team");
}

std::optional<Footing> given_spawn(const World& world, const Actor& player) {
    const Team* team = team_of(world, player);
    for (const std::optional<Footing>& spawn : {player.get<TeamMember>().spawn, team ? team->spawn : std::nullopt}) {
        if (spawn && world.has_volume(spawn->frame)) return spawn;
    }
    return std::nullopt;
}

void install_teams(Registry& registry) {
    registry.add_component<Teams>();
    registry.add_component<TeamMember>();
    registry.listen<BeforeDamage>(stop_friendly_fire);
    registry.listen<BlocksRelocated>(move_given_spawns);
}

}  // namespace unmoor
