#pragma once

#include "base/tagged.hpp"
#include "model/inventory.hpp"

namespace unmoor {

/// A component of a player: the name of the skin that they have chosen, if they have.
struct ChosenSkin {
    static constexpr std::string_view component_name = "skin";

    std::string name;

    UNMOOR_TAGGED(1, name)
};

/// How a player looks.
struct PlayerOutfit {
    /// As in the player's `EntityView`. It is 0 for the player who is sent it.
    ActorId player{};
    /// An index into `player_skins`.
    u16 skin = 0;
    /// By `ArmourSlot`.
    std::array<ItemId, armour_slot_count> armour{};

    bool operator==(const PlayerOutfit&) const = default;
    UNMOOR_FIELDS(player, skin, armour)
};

/// The outfits of the players near one client. It is sent among the world's components, and is never stored.
struct Outfits {
    static constexpr std::string_view component_name = "outfits";

    std::vector<PlayerOutfit> all;

    UNMOOR_TAGGED(1, all)
};

/// The creatures that players may be drawn as: those of the roles `player_skin_1`, `player_skin_2` and so on. If the
/// role `player_figure` names another creature, that is the only one.
inline std::vector<const CreatureType*> player_skins(const Content& content) {
    const auto creature_of = [&](std::string_view role) -> const CreatureType* {
        const std::optional<EntityKind> kind = content.find_entity_kind(content.role(role));
        return kind ? &content[*kind] : nullptr;
    };
    const CreatureType* const figure = creature_of("player_figure");
    if (!figure) return {};
    std::vector<const CreatureType*> skins;
    while (const CreatureType* skin = creature_of("player_skin_" + std::to_string(skins.size() + 1))) {
        skins.push_back(skin);
    }
    return std::ranges::count(skins, figure) > 0 ? skins : std::vector{figure};
}

}  // namespace unmoor
