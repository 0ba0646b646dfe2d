#include "server/component_replication.hpp"

namespace unmoor {

void ComponentReplication::update(const World& world, const Actor& player, const std::set<VolumeId>& groups,
                                  const std::map<ActorId, u32>& entities, ByteWriter& packet) {
    if (std::ranges::none_of(world.registry.component_types, &ComponentType::is_shown)) return;
    // There may be thousands of groups and entities, so this is not done in every tick.
    constexpr u64 ticks_per_update = 5;
    if ((world.record.tick + raw(player.record.id)) % ticks_per_update != 0) return;
    decltype(sent_) earlier = std::exchange(sent_, {});
    const auto show = [&](protocol::ComponentOwner owner, const Components* components) {
        std::vector<SavedComponent> shown = components ? components->shown() : std::vector<SavedComponent>();
        if (shown.empty()) return;
        const auto known = earlier.extract(owner);
        if (known.empty() || known.mapped() != shown) protocol::write(packet, protocol::ComponentsShown{owner, shown});
        sent_[owner] = std::move(shown);
    };
    show({}, &world.components);
    show({.actor = player.record.id}, &player);
    for (const VolumeId id : groups) show({id}, world.find_group(id));
    for (const auto& [id, revision] : entities) show({.actor = id}, world.entities.get(id));
    for (const auto& [owner, components] : earlier) protocol::write(packet, protocol::ComponentsShown{owner});
}

}  // namespace unmoor
