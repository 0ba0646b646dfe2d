#include "server/arguments.hpp"
#include "systems/hulls/pouring.hpp"

namespace unmoor {
namespace {

struct Place {
    VolumeId volume{};
    CellBox box;
};

/// One cell or two corners of the world, or else the cell before the block that the player looks at.
Result<Place> place_of(Arguments& args) {
    if (args.numbers_ahead() == 0) {
        const std::optional<RayHit> hit = args.aim(aim_reach);
        if (!hit) return fail("look at a block, or give a place");
        return Place{hit->volume, CellBox::at(hit->cell + offset_of(hit->face))};
    }
    UNMOOR_LET(from, args.position());
    UNMOOR_LET(to, args.numbers_ahead() >= 3 ? args.position() : Result<WorldPos>(from));
    return Place{VolumeId::world, CellBox::between(cell_of(from), cell_of(to))};
}

Result<std::string> fluid(Arguments& args) {
    World& world = args.caller.world;
    const Content& content = *world.content;
    Fluid wanted;
    if (!args.take("none")) {
        UNMOOR_LET(name, args.word("fluid"));
        const std::optional<FluidId> id = content.find_fluid(name);
        if (!id) return fail("there is no fluid \"{}\"", name);
        const int most = content[*id].max_level;
        UNMOOR_LET(level, args.numbers_ahead() % 3 == 1 ? args.number("level", 0, most) : Result<double>(most));
        wanted = {*id, static_cast<int>(level)};
    }
    UNMOOR_LET(place, place_of(args));
    UNMOOR_TRY(args.finish());
    UNMOOR_LET(count, set_fluid(world, place.volume, place.box, wanted, args.caller.agent()));
    if (count == 0) return fail("there is no room for fluid there");
    const std::string cells = text("{} cell{}", count, count == 1 ? "" : "s");
    return wanted ? text("Put {} of level {} in {}", content[wanted.id()].name, wanted.level(), cells)
                  : "Dried " + cells;
}

}  // namespace

std::span<const Command> fluid_commands() {
    static constexpr Command commands[]{
        {"fluid", "<fluid>|none [<level>] [<x> <y> <z>] [<x> <y> <z>]",
         "Puts a fluid where you look, in a cell, or in a box", fluid},
    };
    return commands;
}

}  // namespace unmoor
