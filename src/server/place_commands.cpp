#include "server/arguments.hpp"
#include "systems/places/places.hpp"
#include "world/actors.hpp"
#include "world/spawn_point.hpp"

namespace unmoor {
namespace {

Result<std::string> locate_command(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(word, args.word("structure"));
    const Actor* player = args.caller.player;
    UNMOOR_LET(near, !args.empty() ? args.position()
                                   : Result<WorldPos>(player ? position_of(world, *player)
                                                             : in_world(corner_of(spawn_cell(world)))));
    UNMOOR_TRY(args.finish());
    UNMOOR_LET(found, locate_structure(world, word, cell_of(near)));
    if (!found) {
        const std::vector<StructureKind>& kinds = world.registry.get<StructureKinds>().all;
        const auto is_meant = [&](const StructureKind& kind) { return is_called(kind, word); };
        if (std::ranges::none_of(kinds, is_meant)) UNMOOR_TRY(find_structure_kind(world, word));
        return text("There is no {} within {} times its spacing", word, locating_squares);
    }
    const WorldPos origin = in_world(corner_of(found->origin));
    const Vec3 way = origin - near;
    return text("The nearest {} is at {}, {:.0f} blocks away", found->kind, describe_place(origin),
                std::hypot(way.x, way.z));
}

Result<std::string> structure_command(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(word, args.word("structure"));
    UNMOOR_LET(kind, find_structure_kind(world, word));
    std::optional<u8> quarters;
    for (const Face face : horizontal_faces) {
        if (args.take(name_of(face))) {
            quarters = static_cast<u8>(std::ranges::find(horizontal_faces, face) - horizontal_faces.begin());
        }
    }
    UNMOOR_LET(at, args.position_or_aim(aim_reach));
    UNMOOR_TRY(args.finish());
    // A point on the top of a block belongs to the cell over it, however it was rounded.
    const Cell cell = cell_of(at + Vec3(0.0, 0.001, 0.0));
    StructureSite site = structure_site_at(*kind, world.record.settings.seed, cell - one_up * kind->sink);
    site.turn.quarters = quarters.value_or(site.turn.quarters);
    UNMOOR_TRY(place_structure(world, site, args.caller.agent()));
    return text("Placed {} at {}", kind->name, describe_place(in_world(corner_of(cell))));
}

}  // namespace

std::span<const Command> place_commands() {
    static constexpr Command commands[]{
        {"locate", "<structure> [<x> <y> <z>]", "Says where the nearest structure of a kind is", locate_command},
        {"structure", "<structure> [north|east|south|west] [<x> <y> <z>]",
         "Builds a mod's structure over what is there", structure_command},
    };
    return commands;
}

}  // namespace unmoor
