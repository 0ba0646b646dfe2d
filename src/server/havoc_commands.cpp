#include "server/arguments.hpp"
#include "systems/blasts/explosion.hpp"
#include "systems/lightning/lightning.hpp"
#include "systems/weather/weather.hpp"
#include "world/edit.hpp"

namespace unmoor {
namespace {

Result<std::string> weather(Arguments& args) {
    World& world = args.caller.world;
    if (!args.empty()) {
        UNMOOR_LET(name, args.word("weather"));
        const auto* found = std::ranges::find(weather_names, name);
        if (found == weather_names.end()) return fail("there is no weather \"{}\": choose clear, rain or storm", name);
        UNMOOR_LET(seconds, args.empty() ? Result<double>(0.0) : args.number("seconds", 1, 1'000'000));
        UNMOOR_TRY(args.finish());
        set_weather(world, static_cast<Weather>(found - weather_names.begin()),
                    static_cast<u32>(seconds * ticks_per_second));
    }
    return text("The weather is {}", weather_names[raw(weather_of(world))]);
}

Result<std::string> lightning(Arguments& args) {
    UNMOOR_LET(at, args.position_or_aim(aim_reach));
    UNMOOR_TRY(args.finish());
    UNMOOR_TRY(readable(args.caller.world, VolumeId::world, CellBox::at(cell_of(at)).grown(8)));
    strike_lightning(args.caller.world, at, args.caller.agent());
    return "Lightning struck " + describe_place(at);
}

Result<std::string> blast(Arguments& args) {
    const bool fiery = args.take("fiery");
    UNMOOR_LET(radius, args.numbers_ahead() % 3 == 1 ? args.number("radius", 0.5, Charge::max_radius)
                                                     : Result<double>(Charge().radius));
    UNMOOR_LET(at, args.position_or_aim(aim_reach));
    UNMOOR_TRY(args.finish());
    UNMOOR_TRY(explode(args.caller.world, {at, radius, fiery, "", args.caller.agent().player}));
    return "Set off a blast at " + describe_place(at);
}

}  // namespace

std::span<const Command> havoc_commands() {
    static constexpr Command commands[]{
        {"weather", "[clear|rain|storm] [<seconds>]", "Shows or sets the weather", weather, true,
         Cheating::with_arguments},
        {"lightning", "[<x> <y> <z>]", "Makes lightning strike", lightning},
        {"blast", "[fiery] [<radius>] [<x> <y> <z>]", "Sets off an explosion that breaks and hurts", blast},
    };
    return commands;
}

}  // namespace unmoor
