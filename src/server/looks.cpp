#include "server/looks.hpp"

#include "base/random.hpp"
#include "model/outfits.hpp"
#include "model/sail_view.hpp"
#include "server/remote_players.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/untended_sails.hpp"
#include "world/actors.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

template <class T>
void show_view(const T& view, std::vector<SavedComponent>& shown) {
    if (Bytes bytes = tagged_bytes(view); !bytes.empty()) {
        shown.push_back({std::string(T::component_name), std::move(bytes)});
    }
}

/// A player who has chosen no skin, or one that is gone, has one that follows from their name.
size_t skin_index_of(std::span<const CreatureType* const> skins, const Actor& player) {
    const auto chosen = std::ranges::find(skins, player.get<ChosenSkin>().name, &CreatureType::name);
    return chosen != skins.end() ? chosen - skins.begin() : keyed(0, fnv1a(player.record.name)) % skins.size();
}

bool can_be_steered(const Group& group) {
    const auto* craft = group.find<Craft>();
    return craft && (craft->has(vehicle_part::helm) || craft->has(vehicle_part::seat));
}

/// The group whose throttle sets a group's sails: itself, or one that it is hinged or welded to. Null if there is none.
const Group* sail_setter_of(const World& world, const Group& group) {
    if (can_be_steered(group)) return &group;
    for (const JointId id : joints_of(world, group.record.id)) {
        const JointRecord& joint = world.joints.all.at(id).record;
        const Group* other = world.find_group(joint.ends[joint.ends[0].volume == group.record.id ? 1 : 0].volume);
        if (other && !is_line(joint.settings.kind) && can_be_steered(*other)) return other;
    }
    return nullptr;
}

Result<std::string> skin_command(Arguments& args) {
    UNMOOR_LET(player, args.player());
    const std::vector<const CreatureType*> skins = player_skins(*args.caller.world.content);
    if (skins.empty()) return fail("this world has no skins");
    std::string names;
    for (const CreatureType* skin : skins) names += (names.empty() ? "" : ", ") + skin->name;
    if (args.empty()) {
        return text("Your skin is {}. The skins are {}", skins[skin_index_of(skins, *player)]->name, names);
    }
    UNMOOR_LET(name, args.word("skin"));
    UNMOOR_TRY(args.finish());
    if (std::ranges::count(skins, name, &CreatureType::name) == 0) {
        return fail("there is no skin \"{}\"; the skins are {}", name, names);
    }
    player->get<ChosenSkin>().name = name;
    return text("Your skin is now {}", name);
}

}  // namespace

void show_outfits(const World& world, const Actor& viewer, std::vector<SavedComponent>& shown) {
    const std::vector<const CreatureType*> skins = player_skins(*world.content);
    if (skins.empty()) return;
    const WorldPos feet = position_of(world, viewer);
    Outfits outfits;
    for (const auto& [name, player] : world.players) {
        if (!player.online() || glm::length(position_of(world, player) - feet) > RemotePlayerReplication::range) {
            continue;
        }
        PlayerOutfit& outfit =
            outfits.all.emplace_back(&player == &viewer ? ActorId{} : static_cast<ActorId>(player.visit),
                                     static_cast<u16>(skin_index_of(skins, player)));
        std::ranges::transform(player.record.inventory.armour, outfit.armour.begin(), &ItemStack::item);
    }
    show_view(outfits, shown);
}

void show_sails(const World& world, const Group& group, std::vector<SavedComponent>& shown) {
    if (const auto* craft = group.find<Craft>(); !craft || !craft->has(vehicle_part::sail)) return;
    const Group* const setter = sail_setter_of(world, group);
    const float throttle = setter ? std::clamp(setter->get<Steering>().controls.forward, 0.0F, 1.0F) : 0.0F;
    SailView view;
    if (setter == &group && throttle > 0.0F) view.ahead = group.get<Craft>().ahead;
    const bool is_furled = group.get<UntendedSails>().state == UntendedSails::State::furled;
    if (view.ahead || (setter && setter != &group && !is_furled)) {
        view.spread = static_cast<u8>(std::lround(throttle * SailView::full));
    } else if (is_furled) {
        view.spread = 0;
    }
    show_view(view, shown);
}

std::span<const Command> skin_commands() {
    static constexpr Command commands[]{
        {"skin", "[<skin>]", "Chooses how you look to others, or lists the skins", skin_command, false},
    };
    return commands;
}

}  // namespace unmoor
