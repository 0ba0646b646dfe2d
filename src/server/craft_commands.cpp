#include "server/arguments.hpp"
#include "systems/machines/link_tool.hpp"
#include "systems/machines/spans.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/designs.hpp"
#include "world/actors.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

constexpr double usual_rope = 8.0;

/// Where the player's line of sight meets a block.
Result<std::pair<WorldPos, RayHit>> sighted(const Arguments& args, double reach) {
    UNMOOR_TRY(args.player());
    const std::optional<RayHit> hit = args.aim(reach);
    if (!hit) return fail("look at a block within {} blocks, or give places", reach);
    return std::pair(args.caller.world.position_of({hit->volume, hit->point}), *hit);
}

Result<std::string> link_mode(Arguments& args) {
    UNMOOR_LET(player, args.player());
    const bool ends = args.take("off");
    const std::vector<LinkMode>& modes = args.caller.world.registry.get<LinkModes>().all;
    const auto named = std::ranges::find_if(modes, [&](const LinkMode& mode) { return !ends && args.take(mode.name); });
    UNMOOR_TRY(args.finish());
    const bool is_named = named != modes.end();
    player->get<LinkState>().on = is_named || (!ends && !player->get<LinkState>().on);
    const std::string hint =
        set_link_mode(args.caller.world, *player,
                      is_named ? static_cast<size_t>(named - modes.begin()) : player->get<LinkState>().mode);
    return player->get<LinkState>().on ? hint + "\nRight clicks pick blocks until /link off"
                                       : "Right clicks are as usual again";
}

Result<std::string> unlink_group(Arguments& args) {
    UNMOOR_LET(group, args.group());
    UNMOOR_TRY(args.finish());
    World& world = args.caller.world;
    return text("Joints undone: {}", unlink(world, args.caller.agent(), joints_of(world, group->record.id)));
}

Result<std::string> rope(Arguments& args) {
    std::array<WorldPos, 2> ends;
    if (args.numbers_ahead() > 1) {
        for (WorldPos& end : ends) {
            UNMOOR_LET(place, args.position());
            end = place;
        }
    } else {
        UNMOOR_LET(length, args.empty() ? Result<double>(usual_rope) : args.number("length", 1, max_span));
        UNMOOR_LET(sight, sighted(args, aim_reach));
        const auto& [point, hit] = sight;
        const WorldPos top =
            point + args.caller.world.find_volume(hit.volume)->pose().rotation * Vec3(offset_of(hit.face)) * 0.1;
        ends = {top, top - Vec3(0, length, 0)};
    }
    UNMOOR_TRY(args.finish());
    UNMOOR_LET(links, hang_rope(args.caller.world, ends[0], ends[1], args.caller.agent()));
    return text("Made a rope of {} links", links);
}

Result<std::string> bridge(Arguments& args) {
    World& world = args.caller.world;
    std::array<WorldPos, 2> ends;
    if (args.empty()) {
        UNMOOR_LET(sight, sighted(args, max_span));
        const RayHit& hit = sight.second;
        ends = {position_of(world, *args.caller.player),
                world.position_of({hit.volume, center_of(hit.cell) + Vec3(0, 0.5, 0)})};
    } else {
        for (WorldPos& end : ends) {
            UNMOOR_LET(place, args.position());
            end = place;
        }
    }
    UNMOOR_TRY(args.finish());
    UNMOOR_LET(planks, build_bridge(world, ends[0], ends[1], args.caller.agent()));
    return text("Made a bridge of {} planks", planks);
}

Result<std::string> vehicle(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(name, args.word("vehicle"));
    const Actor* player = args.caller.player;
    // On the side of a hull or of a sail, it would only fall.
    const std::optional<RayHit> hit = args.numbers_ahead() > 0 ? std::nullopt : args.aim(aim_reach);
    if (hit && hit->volume != VolumeId::world && hit->face != world.find_volume(hit->volume)->up()) {
        return fail("look at open ground, a deck or the water");
    }
    UNMOOR_LET(at, args.position_or_aim(aim_reach));
    Face facing = player ? nearest_face(Look{player->record.look.yaw}.direction()) : Face::north;
    for (const Face face : all_faces) {
        if (axis_of(face) != 1 && args.take(name_of(face))) facing = face;
    }
    UNMOOR_TRY(args.finish());
    UNMOOR_LET(id, spawn_design(world, name, at, facing, args.caller.agent()));
    return text("Made build {}. Right-click its helm or its seat", raw(id));
}

Result<std::string> hold_helm(Arguments& args) {
    UNMOOR_TRY(args.finish());
    if (!args.caller.player) return fail("only a player can do that");
    return toggle_helm_hold(args.caller.world, *args.caller.player);
}

Result<std::string> switch_help(Arguments& args) {
    UNMOOR_TRY(args.finish());
    if (!args.caller.player) return fail("only a player can do that");
    return toggle_pilots_help(args.caller.world, *args.caller.player);
}

}  // namespace

std::span<const Command> craft_commands() {
    static constexpr Command commands[]{
        {"link", "[hinge|motor|weld|ball|rope|spring|unlink|wire|slider|limits|off]",
         "Has your right clicks join builds, as the link tool does", link_mode},
        {"unlink", "[<group>]", "Ends all the joints of a build", unlink_group},
        {"rope", "[<length>] [<x> <y> <z> <x> <y> <z>]",
         "Hangs a rope from where you look, or ties one between two places", rope},
        {"bridge", "[<x> <y> <z> <x> <y> <z>]", "Makes a rope bridge from your feet to where you look", bridge},
        {"vehicle", "<vehicle> [<x> <y> <z>] [north|east|south|west]",
         "Makes a car, a ship, an airship, a plane or a crane", vehicle},
        {"hold", "", "Has the craft that you drive hold its throttle, heading and height, or let go", hold_helm, false},
        {"assist", "", "Switches the pilot's help of the craft that you drive", switch_help, false},
    };
    return commands;
}

}  // namespace unmoor
