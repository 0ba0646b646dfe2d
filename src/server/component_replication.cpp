#include "server/component_replication.hpp"

#include "systems/sea/sea.hpp"
#include "world/actors.hpp"

#include "server/looks.hpp"

namespace unmoor {

void ComponentReplication::update(const World& world, const Actor& player, const std::set<VolumeId>& groups,
                                  const std::map<ActorId, u32>& entities, ByteWriter& packet) {
    if (std::ranges::none_of(world.registry.component_types, &ComponentType::is_shown)) return;
    // There may be thousands of groups and entities, so only the player's own are looked at in every tick.
    constexpr u64 ticks_per_update = 5;
    const bool shows_all = (world.record.tick + raw(player.record.id)) % ticks_per_update == 0;
    decltype(sent_) earlier;
    if (shows_all) {
        earlier.swap(sent_);
    } else {
        earlier.insert(sent_.extract({.actor = player.record.id}));
    }
    const auto show = [&](protocol::ComponentOwner owner, const Components* components, SavedComponent extra = {}) {
        std::vector<SavedComponent> shown = components ? components->shown() : std::vector<SavedComponent>();
        if (!extra.bytes.empty()) shown.push_back(std::move(extra));
        if (components == &world.components) show_outfits(world, player, shown);
        if (components && owner.volume != VolumeId::world) show_sails(world, *world.find_group(owner.volume), shown);
        if (shown.empty()) return;
        const auto known = earlier.extract(owner);
        if (known.empty() || known.mapped() != shown) protocol::write(packet, protocol::ComponentsShown{owner, shown});
        sent_[owner] = std::move(shown);
    };
    show({.actor = player.record.id}, &player);
    if (shows_all) {
        // Each client is shown its own part of the sea as one of the world's.
        show({}, &world.components,
             {std::string(ExposureGrid::component_name), exposure_around(world, position_of(world, player))});
        for (const VolumeId id : groups) show({id}, world.find_group(id));
        for (const auto& [id, revision] : entities) show({.actor = id}, world.entities.get(id));
    }
    for (const auto& [owner, components] : earlier) protocol::write(packet, protocol::ComponentsShown{owner});
}

}  // namespace unmoor
