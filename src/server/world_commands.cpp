#include "server/arguments.hpp"
#include "server/known_names.hpp"
#include "systems/claims/state.hpp"
#include "world/actors.hpp"
#include "world/islands.hpp"
#include "world/players.hpp"
#include "world/spawn_point.hpp"

namespace unmoor {

namespace {

Result<std::string> gravity(Arguments& args) {
    World& world = args.caller.world;
    if (!args.empty()) {
        UNMOOR_LET(value, args.take("reset") ? Result<double>(physics::standard_gravity)
                                             : args.number("gravity", 0, rule::gravity.most / 100.0));
        UNMOOR_TRY(args.finish());
        world.record.rules.set(rule::gravity, static_cast<i32>(std::lround(value * 100.0)));
    }
    return text("Builds fall at {} m/s²", world.gravity());
}

template <bool Paused>
Result<std::string> set_paused(Arguments& args) {
    UNMOOR_TRY(args.finish());
    args.caller.world.record.rules.set(rule::paused, Paused ? 1 : 0);
    return std::string(Paused ? "Builds stand still until /resume" : "Builds move again");
}

Result<std::string> stats(Arguments& args) {
    UNMOOR_TRY(args.finish());
    const World& world = args.caller.world;
    i64 blocks = 0;
    for_each_group(world, [&](const GroupSummary& group) { blocks += group.outline.blocks; });
    return text("Builds: {}, of which {} awake{}; {} blocks in {} regions\nEntities: {}\nSections: {}\nTick: {}",
                group_count(world), world.space.awake_bodies().size(),
                world.record.rules[rule::paused] != 0 ? " and paused" : "", blocks, world.space.region_count(),
                world.entities.size(), world.terrain.section_count(), world.record.tick);
}

/// On top of a group: on the lowest of its surfaces under open sky that lie near its middle.
Footing deck_of(const Group& group) {
    const NamedVolume named{group.record.id, &group.grid};
    const WorldBounds bounds = group.grid.world_bounds();
    std::optional<RayHit> best;
    for (const Cell step : CellBox{{-3, 0, -3}, {3, 0, 3}}) {
        const Vec3 aside = Vec3(step - Cell{}) * glm::min(bounds.half_size() / 6.0, 1.0);
        const WorldPos over(group.center().xyz.x + aside.x, bounds.max.xyz.y + 1.0, group.center().xyz.z + aside.z);
        const std::optional<RayHit> hit = cast_ray({&named, 1}, over, {0, -1, 0}, 2.0 * bounds.half_size().y + 2.0);
        if (hit && (!best || hit->distance > best->distance + 0.5)) best = hit;
    }
    return {group.record.id,
            best ? best->point : group.record.pose.to_grid(bounds.center() + Vec3(0, bounds.half_size().y, 0))};
}

Result<std::string> teleport(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(player, args.player());
    Footing footing;
    if (args.numbers_ahead() == 1) {
        UNMOOR_LET(group, args.group());
        footing = deck_of(*group);
    } else {
        UNMOOR_LET(at, args.position());
        if (!world_limits.contains(cell_of(at))) return fail("that is outside the world");
        footing = footing_at(world, at);
    }
    UNMOOR_TRY(args.finish());
    place_actor(world, *player, footing);
    return "You are at " + describe_place(position_of(world, *player));
}

/// The switch itself, the limits on guests and how hard the game is are administration. To set any other rule is a
/// cheat.
constexpr std::array administrative_rules{rule::cheats,
                                          rule::max_awake_groups,
                                          rule::max_groups_per_player,
                                          rule::max_claimed_area,
                                          rule::spawn_protection,
                                          rule::difficulty,
                                          rule::raids,
                                          rule::guidance};

/// The difficulty may be given by its name.
Result<double> number_for_rule(Arguments& args, const Rule& which) {
    for (size_t at = 0; which.name == rule::difficulty.name && at < difficulty_names.size(); ++at) {
        if (args.take(difficulty_names[at])) return static_cast<double>(at);
    }
    return args.number("value", 0, which.most);
}

Result<std::string> show_or_set_rule(Arguments& args) {
    WorldRules& rules = args.caller.world.record.rules;
    UNMOOR_LET(name, args.word("rule"));
    UNMOOR_LET(which, args.caller.world.registry.find_rule(name));
    const i32 most = which.most;
    if (!args.empty()) {
        if (std::ranges::count(administrative_rules, which.name, &Rule::name) == 0) {
            UNMOOR_TRY(check_cheats(args.caller));
        }
        UNMOOR_LET(value, most == 1 && args.take("toggle") ? Result<double>(1 - rules[which])
                          : args.take("on")                ? Result<double>(1.0)
                          : args.take("off")               ? Result<double>(0.0)
                                                           : number_for_rule(args, which));
        UNMOOR_TRY(args.finish());
        rules.set(which, static_cast<i32>(value));
    }
    if (which.name == rule::difficulty.name) return text("{} is {}", name, difficulty_names[rules[which]]);
    return most == 1 ? text("{} is {}", name, rules[which] != 0 ? "on" : "off") : text("{} is {}", name, rules[which]);
}

Result<std::string> time(Arguments& args) {
    u32& clock = args.caller.world.record.day_tick;
    if (!args.empty()) {
        UNMOOR_LET(hour, args.take("day")     ? Result<double>(8.0)
                         : args.take("night") ? Result<double>(21.0)
                                              : args.number("hour", 0, 24));
        UNMOOR_TRY(args.finish());
        clock = static_cast<u32>(hour * ticks_per_day / 24.0) % ticks_per_day;
    }
    const u32 minutes = clock * 24 * 60 / ticks_per_day;
    return text("It is {:02}:{:02}", minutes / 60, minutes % 60);
}

Result<std::string> give(Arguments& args) {
    const Content& content = *args.caller.world.content;
    UNMOOR_LET(player, args.player());
    UNMOOR_LET(name, args.word("item"));
    const std::optional<ItemId> item = content.find_item(name);
    if (!item) return fail("there is no item \"{}\"", name);
    UNMOOR_LET(count, args.empty() ? Result<double>(1.0) : args.number("count", 1, 2304));
    UNMOOR_TRY(args.finish());
    const int left = player->record.inventory.add(content, *item, static_cast<int>(count));
    return text("Gave you {} {}", static_cast<int>(count) - left, name);
}

Result<std::string> game_mode(Arguments& args) {
    const bool creative = args.take("creative");
    if (!creative && !args.take("survival")) return fail("the mode is creative or survival");
    const std::string written = args.rest();
    const std::string name = KnownNames(args.caller.world).find(written).value_or(written);
    Actor* player = name.empty() ? args.caller.player : args.caller.world.find_player(name);
    if (!player) return name.empty() ? fail("the player is missing") : fail("{} has never been here", name);
    set_mode(*player, creative ? GameMode::creative : GameMode::survival);
    return text("{} is in {} mode", player->record.name, creative ? "creative" : "survival");
}

Result<std::string> move_spawn(Arguments& args) {
    World& world = args.caller.world;
    std::optional<Cell> wanted;
    if (args.numbers_ahead() > 0) {
        UNMOOR_LET(place, args.position());
        wanted = cell_of(place);
    } else if (!args.take("reset")) {
        UNMOOR_LET(player, args.player());
        wanted = cell_of(position_of(world, *player) + Vec3(0.0, 0.1, 0.0));
    }
    UNMOOR_TRY(args.finish());
    if (wanted && !world_limits.contains(*wanted)) return fail("that is outside the world");
    world.record.spawn = wanted;
    return "The spawn is at " + describe_place(in_world(corner_of(spawn_cell(world))));
}

}  // namespace

std::span<const Command> world_commands() {
    static constexpr Command commands[]{
        {"gravity", "[<m/s²>|reset]", "Shows or sets how fast builds fall", gravity, true, Cheating::with_arguments},
        {"pause", "", "Stops all builds where they are", set_paused<true>},
        {"resume", "", "Lets builds move again", set_paused<false>},
        {"stats", "", "Counts builds, entities and terrain", stats, false},
        {"teleport", "<group>|<x> [<y> <z>]", "Takes you aboard a ship, or to a place", teleport},
        {"rule", "<rule> [on|off|toggle|<number>]", "Shows or sets a rule of the world", show_or_set_rule, true,
         Cheating::never},
        {"time", "[day|night|<hour>]", "Shows or sets the time of day", time, true, Cheating::with_arguments},
        {"give", "<item> [<count>]", "Gives you items", give},
        {"mode", "creative|survival [<player>]", "Sets a player's mode", game_mode},
        {"spawnpoint", "[reset|<x> <y> <z>]", "Moves the spawn to where you stand, or to that place", move_spawn},
    };
    return commands;
}

}  // namespace unmoor
