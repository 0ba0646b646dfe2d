#include "systems/claims/people.hpp"

#include "systems/claims/state.hpp"

namespace unmoor {
namespace {

/// Metres from a ship.
constexpr double crew_range = 64.0;
constexpr double stranger_range = 128.0;
/// A stranger counts for so long after leaving the server, which outlasts a fuse or a flow of lava.
constexpr u64 lingering_ticks = 120 * ticks_per_second;

}  // namespace

bool trusts(const World& world, const std::string& owner, const std::string& name) {
    return owner == name || std::ranges::any_of(world.get<Claims>().trusts, [&](const Trust& each) {
               return each.owner == owner && each.trusted == name;
           });
}

bool permits(const World& world, const std::string& owner, const std::string& name) {
    if (name.empty()) return false;
    const auto player = world.players.find(name);
    return (player != world.players.end() && player->second.is_operator) || trusts(world, owner, name);
}

bool are_fighting(const World& world, const std::string& first, const std::string& second) {
    const std::vector<std::string>& fighters = world.get<Claims>().fighters;
    return std::ranges::count(fighters, first) > 0 && std::ranges::count(fighters, second) > 0;
}

Company company_near(const World& world, const std::string& owner, const WorldBounds& place) {
    Company company;
    for (const auto& [player, tick] : world.get<Claims>().present) {
        const double distance = place.distance_to(world.position_of(player->record.footing));
        if (distance > stranger_range) continue;
        const std::string& name = player->record.name;
        if (trusts(world, owner, name)) {
            company.crew |= player->online() && distance <= crew_range;
        } else {
            company.strangers |= !player->is_operator && !are_fighting(world, owner, name);
        }
    }
    return company;
}

void note_present_players(World& world) {
    const u64 now = world.record.tick;
    for (const Actor& player : world.online_players()) {
        world.get<Claims>().present[&player] = now;
    }
    std::erase_if(world.get<Claims>().present, [&](const auto& entry) { return entry.second + lingering_ticks < now; });
}

}  // namespace unmoor
