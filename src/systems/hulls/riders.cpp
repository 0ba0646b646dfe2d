#include "systems/hulls/riders.hpp"

#include "world/pushing.hpp"

namespace unmoor {
void weigh_riders(World& world) {
    if (world.riders.empty() && world.get<HullLists>().burdens.empty()) return;
    std::map<VolumeId, Burden> burdens;
    const auto add = [&](const Footing& footing, double mass, u64 who) {
        const Group* group = std::as_const(world).find_group(footing.frame);
        if (!group || !is_in_fluid(*group)) return;
        const double share = mass * group->kind->rider_weight_share;
        Burden& burden = burdens[footing.frame];
        burden.mass += share;
        burden.moment += footing.feet.xyz * share;
        burden.roster = keyed(burden.roster, who);
    };
    for (const Actor& player : world.online_players()) {
        if (player.active() && player.grounded) {
            add(player.record.footing, push_rules.player_mass, fnv1a(player.record.name));
        }
    }
    for (const auto& [frame, id] : world.riders) {
        if (raw(id) >= player_id_base) continue;
        const Actor& entity = std::as_const(world.entities).at(id);
        if (entity.grounded) add(entity.record.footing, mass_of((*world.content)[entity.record.kind]), raw(id));
    }

    for (auto& [id, burden] : burdens) {
        const Group& group = world.groups.at(id);
        const Burden before = burden_on(world, group);
        const bool stirred = burden.roster != before.roster ||
                             glm::distance(burden.moment, before.settled_moment) > waking_shift * group.mass.mass;
        burden.settled_moment = stirred || !group.record.asleep ? burden.moment : before.settled_moment;
        if (stirred) world.space.wake(group.body);
    }
    for (const auto& [id, burden] : world.get<HullLists>().burdens) {
        const Group* left = burdens.contains(id) ? nullptr : world.find_group(id);
        if (left) world.space.wake(left->body);
    }
    world.get<HullLists>().burdens = std::move(burdens);
}

Burden burden_on(const World& world, const Group& group) {
    const auto found = world.get<HullLists>().burdens.find(group.record.id);
    return found == world.get<HullLists>().burdens.end() ? Burden() : found->second;
}

}  // namespace unmoor
