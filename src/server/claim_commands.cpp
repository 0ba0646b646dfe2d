#include "server/arguments.hpp"
#include "server/known_names.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/claims/places.hpp"
#include "systems/claims/state.hpp"
#include "world/actors.hpp"
#include "world/islands.hpp"

namespace unmoor {
namespace {

/// Blocks from the player to each side.
constexpr double usual_claim_reach = 16.0;
constexpr double most_claim_reach = 1024.0;
constexpr size_t listed_claims = 12;

std::string describe_lines(const CellBox& lines) {
    return text("x {} to {}, z {} to {}", lines.min.x, lines.max.x, lines.min.z, lines.max.z);
}

Result<std::string> stake_claim(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(player, args.player());
    if (args.take("ship")) {
        UNMOOR_TRY(args.finish());
        UNMOOR_LET(group, args.group());
        UNMOOR_TRY(claim_group(world, *player, *group));
        return text("Ship {} is yours", raw(group->record.id));
    }
    UNMOOR_LET(reach, args.empty() ? Result<double>(usual_claim_reach) : args.number("reach", 2, most_claim_reach));
    UNMOOR_TRY(args.finish());
    const Cell feet = cell_of(position_of(world, *player));
    const Int3 half(static_cast<int>(reach), 0, static_cast<int>(reach));
    const CellBox lines{Cell{feet.x, 0, feet.z} - half, Cell{feet.x, 0, feet.z} + half};
    UNMOOR_TRY(claim_land(world, *player, lines));
    return "This land is yours: " + describe_lines(lines);
}

Result<std::string> give_up_claim(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(player, args.player());
    const bool is_ship = args.take("ship");
    UNMOOR_TRY(args.finish());
    const Cell feet = cell_of(position_of(world, *player));
    const bool is_moored = player->record.footing.frame == VolumeId::world && mooring_at(world, feet);
    UNMOOR_LET(group, is_ship && !is_moored ? args.group() : Result<Group*>(nullptr));
    UNMOOR_TRY(group ? give_up_group(*player, *group) : give_up_place(world, *player, feet));
    return std::string("It is not claimed any more");
}

template <bool Holds>
Result<std::string> share_claims(Arguments& args) {
    UNMOOR_LET(player, args.player());
    if (args.empty()) return fail("the player is missing");
    const std::string written = args.rest();
    const std::string name = KnownNames(args.caller.world).find(written).value_or(written);
    UNMOOR_TRY(set_trust(args.caller.world, {player->record.name, name}, Holds));
    return text("{} {} your claims", name, Holds ? "shares" : "does not share");
}

Result<std::string> choose_combat(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(player, args.player());
    const bool turns_on = args.take("on");
    const bool turns_off = !turns_on && args.take("off");
    UNMOOR_TRY(args.finish());
    if (turns_on || turns_off) set_fighting(world, *player, turns_on);
    return std::string(std::ranges::count(world.get<Claims>().fighters, player->record.name) > 0
                           ? "Combat is on: your ships, and those of others who have it on, can damage one another"
                           : "Combat is off: no other player can damage your ships, nor you theirs");
}

Result<std::string> list_claims(Arguments& args) {
    const World& world = args.caller.world;
    UNMOOR_LET(player, args.player());
    UNMOOR_TRY(args.finish());
    const std::string& name = player->record.name;
    std::vector<std::string> lines;
    for (const Claim& claim : world.get<Claims>().land) {
        if (claim.owner == name) lines.push_back("Your land: " + describe_lines(claim.lines));
    }
    for (const Mooring& mooring : world.get<Claims>().moorings) {
        if (mooring.owner == name) lines.push_back("Your moored ship: " + describe_lines(mooring.box));
    }
    for_each_group(world, [&](const GroupSummary& group) {
        const auto& [owner, claimed, counts] = group.ownership;
        if (owner != name || !counts) return;
        lines.push_back(
            text("Your ship {}{}: {}", raw(group.id), claimed ? "" : ", not claimed", describe_place(group.center())));
    });
    for (const Trust& trust : world.get<Claims>().trusts) {
        if (trust.owner == name) lines.push_back("Shared with " + trust.trusted);
    }
    const std::string* keeper = keeper_at(world, cell_of(position_of(world, *player)));
    std::string reply = keeper ? text("The land here is {}'s", *keeper) : "The land here is nobody's";
    for (size_t index = 0; index < std::min(lines.size(), listed_claims); ++index) reply += "\n" + lines[index];
    return lines.size() > listed_claims ? text("{}\nand {} more", reply, lines.size() - listed_claims) : reply;
}

}  // namespace

std::span<const Command> claim_commands() {
    static constexpr Command commands[]{
        {"claim", "[ship|<reach>]", "Makes the land around you yours, or the ship that you look at", stake_claim,
         false},
        {"unclaim", "[ship]", "Gives up your claim here, or on the ship that you look at", give_up_claim, false},
        {"share", "<player>", "Lets a player change and use all that you have claimed", share_claims<true>, false},
        {"unshare", "<player>", "Stops sharing your claims with a player", share_claims<false>, false},
        {"claims", "", "Says whose land this is, and lists what is yours", list_claims, false},
        {"combat", "[on|off]", "Lets your ships fight those of others who want to", choose_combat, false},
    };
    return commands;
}

}  // namespace unmoor
