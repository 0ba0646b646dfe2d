#include "server/arguments.hpp"
#include "server/build_importer.hpp"
#include "server/server.hpp"
#include "systems/creatures/summon.hpp"
#include "systems/drag/drag.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/build_search.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"
#include "world/moor.hpp"

namespace unmoor {

namespace {

/// Metres, and m/s.
constexpr double spawn_reach = 6.0;
constexpr double blast_knockback = 35.0;
constexpr size_t max_listed = 15;

/// Solid to entities unless it is a ghost.
GroupFlags take_flags(Arguments& args) {
    GroupFlags flags{.collision = true};
    while (true) {
        if (args.take("float")) {
            flags.floats = true;
        } else if (args.take("ghost")) {
            flags.collision = false;
        } else {
            return flags;
        }
    }
}

std::string describe(const GroupSummary& group) {
    return text("build {}: {}", raw(group.id), describe_size(group.outline.blocks, group.outline.mass));
}

std::string describe(const World& world, VolumeId id) {
    const Group& group = world.groups.at(id);
    return describe({group.record, outline_of(world, group)});
}

std::string report_made(const Arguments& args, VolumeId id) {
    if (args.caller.player) args.caller.player->assembled = id;
    return "Made " + describe(args.caller.world, id);
}

Result<std::string> spawn(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(name, args.word("block"));
    UNMOOR_LET(size, args.numbers_ahead() % 3 == 1 ? args.number("size", 1, 64) : Result<double>(1.0));
    const bool aimed = args.numbers_ahead() == 0;
    UNMOOR_LET(at, args.position_or_aim(spawn_reach + size));
    const GroupFlags flags = take_flags(args);
    UNMOOR_TRY(args.finish());
    const int side = static_cast<int>(size);
    // Clear of the surface that is aimed at.
    if (aimed) at = at - args.caller.player->record.look.direction() * (side * 0.5) + Vec3(0, side * 0.5, 0);
    UNMOOR_TRY(check_world_box(CellBox::at(cell_of(at))));
    if (const auto kind = world.content->find_entity_kind(name); kind && *kind != EntityKind::item) {
        summon(world, *kind, at, Vec3(0.0));
        return text("Made a {} at {}", name, describe_place(at));
    }
    UNMOOR_LET(value, world.content->parse(name));
    Grid grid(*world.content);
    grid.fill({Cell{}, Cell{} + Int3(side - 1)}, {value.state});
    UNMOOR_LET(id, add_group(world, std::move(grid),
                             {.kind = std::string(physics_block_kind),
                              .pose = {at - Vec3(side * 0.5)},
                              .flags = flags,
                              .ownership = {args.caller.agent().player}}));
    return "Made " + describe(world, id);
}

Result<Cell> take_block(Arguments& args) {
    if (args.numbers_ahead() > 0 || !args.caller.player) {
        UNMOOR_LET(at, args.position());
        return cell_of(at);
    }
    const std::optional<RayHit> hit = args.aim(aim_reach);
    if (!hit || hit->volume != VolumeId::world) return fail("look at a block of the world, or give its place");
    return hit->cell;
}

Result<std::string> physicify(Arguments& args) {
    UNMOOR_LET(cell, take_block(args));
    const AssembleOptions options{
        .kind = std::string(physics_block_kind), .flags = take_flags(args), .cause = {args.caller.agent()}};
    UNMOOR_TRY(args.finish());
    UNMOOR_LET(id, assemble(args.caller.world, CellBox::at(cell), options));
    return report_made(args, id);
}

Result<std::string> assemble_build(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(first, take_block(args));
    const bool boxed = args.numbers_ahead() > 0;
    UNMOOR_LET(second, boxed ? take_block(args) : Result<Cell>(first));
    const AssembleOptions options{.trim = args.take("trim"), .cause = {args.caller.agent()}};
    UNMOOR_TRY(args.finish());
    UNMOOR_TRY(check_world_box(CellBox::between(first, second)));
    UNMOOR_LET(cells, boxed ? Result(std::vector<Cell>()) : connected_build(world, first));
    UNMOOR_LET(id, boxed ? assemble(world, CellBox::between(first, second), options) : assemble(world, cells, options));
    return report_made(args, id);
}

Result<std::string> moor_group(Arguments& args) {
    UNMOOR_LET(group, args.group());
    UNMOOR_TRY(args.finish());
    std::string reply = "Moored " + describe(args.caller.world, group->record.id);
    UNMOOR_TRY(moor(args.caller.world, group->record.id, args.caller.agent()));
    return reply;
}

Result<std::string> undo(Arguments& args) {
    UNMOOR_LET(player, args.player());
    UNMOOR_TRY(args.finish());
    const Session* session = args.caller.server ? args.caller.server->find_session(player->record.name) : nullptr;
    if (session && session->importer()->has_latest_deed()) {
        UNMOOR_TRY(session->importer()->undo());
        return std::string("Taking back the build that you placed last");
    }
    UNMOOR_TRY(undo_assembly(args.caller.world, player->assembled, player->agent()));
    return std::string("Put back where it was");
}

Result<std::string> drag(Arguments& args) {
    UNMOOR_LET(player, args.player());
    const bool on = args.take("on") || (!args.take("off") && !player->get<DragState>().on);
    UNMOOR_TRY(args.finish());
    set_drag_mode(args.caller.world, *player, on);
    return std::string(on ? "Drag mode is on: right-click a build to pick it up, and left-click to throw or shove"
                          : "Drag mode is off");
}

Result<std::string> explode(Arguments& args) {
    World& world = args.caller.world;
    UNMOOR_LET(radius, args.numbers_ahead() % 3 == 1 ? args.number("radius", 0.5, 64) : Result<double>(4.0));
    UNMOOR_LET(at, args.position_or_aim(aim_reach));
    UNMOOR_TRY(args.finish());
    int pushed = 0;
    UNMOOR_TRY(load_islands_over(world, WorldBounds{at, at}.grown(2.0 * radius)));
    for (const VolumeId id : world.group_index.near(WorldBounds{at, at}.grown(2.0 * radius))) {
        Group& group = world.groups.at(id);
        const double strength = 1.0 - group.grid.world_bounds().distance_to(at) / (2.0 * radius);
        if (strength <= 0.0 || !group.kind->explosions_affect) continue;
        const Vec3 away = group.center() - at;
        knock_back(world, group,
                   (glm::length(away) < 1e-6 ? Vec3(0, 1, 0) : glm::normalize(away)) * (strength * blast_knockback));
        ++pushed;
    }
    return text("Pushed {} build{}", pushed, pushed == 1 ? "" : "s");
}

Result<std::string> clear(Arguments& args) {
    World& world = args.caller.world;
    const bool all = args.take("all");
    std::vector<VolumeId> doomed;
    if (args.numbers_ahead() > 0) {
        UNMOOR_LET(group, args.group());
        doomed.push_back(group->record.id);
    } else {
        for_each_group(world, [&](const GroupSummary& group) {
            if (all || group.debris || group.kind == physics_block_kind) doomed.push_back(group.id);
        });
    }
    UNMOOR_TRY(args.finish());
    for (const VolumeId id : doomed) {
        UNMOOR_LET(group, load_group(world, id));
        if (group) remove_group(world, id);
    }
    return text("Removed {} build{}; {} left", doomed.size(), doomed.size() == 1 ? "" : "s", group_count(world));
}

Result<std::string> list(Arguments& args) {
    const World& world = args.caller.world;
    UNMOOR_LET(page, args.empty() ? Result<double>(1.0) : args.number("page", 1, 1e6));
    UNMOOR_TRY(args.finish());
    // The blocks of each, negated so that the largest come first, and its id.
    std::vector<std::pair<i64, VolumeId>> groups;
    for_each_group(world, [&](const GroupSummary& group) { groups.emplace_back(-group.outline.blocks, group.id); });
    std::ranges::sort(groups);
    std::string lines;
    const size_t first = (static_cast<size_t>(page) - 1) * max_listed;
    for (size_t i = first; i < std::min(groups.size(), first + max_listed); ++i) {
        const std::optional<GroupSummary> found = summary_of(world, groups[i].second);
        if (!found) continue;
        const GroupSummary& group = *found;
        lines += text("{}, {} at {}", describe(group), group.kind, describe_place(group.center()));
        if (args.caller.player) {
            lines += text(", {:.0f} m away", glm::length(group.center() - position_of(world, *args.caller.player)));
        }
        lines += "\n";
    }
    return lines + text("{} in all, the largest first; page {} of {}", groups.size(), static_cast<size_t>(page),
                        std::max<size_t>(1, (groups.size() + max_listed - 1) / max_listed));
}

}  // namespace

std::span<const Command> group_commands() {
    static constexpr Command commands[]{
        {"spawn", "<block>|<creature> [<size>] [<x> <y> <z>] [float|ghost]",
         "Makes a loose cube or a creature where you look", spawn},
        {"physicify", "[<x> <y> <z>] [float|ghost]", "Sets the block that you look at loose", physicify},
        {"assemble", "[<x> <y> <z>] [<x> <y> <z>] [trim]", "Sets a box loose, or the build that you look at",
         assemble_build},
        {"moor", "[<group>]", "Sets a build back into the world", moor_group},
        {"undo", "", "Takes back the build that you last placed, or what you last assembled", undo},
        {"drag", "[on|off]", "Lets you pick builds up and throw them", drag},
        {"explode", "[<radius>] [<x> <y> <z>]", "Pushes builds away from a place, and breaks nothing", explode},
        {"clear", "[all|<group>]", "Removes loose blocks and debris, or all builds, or one", clear},
        {"list", "[<page>]", "Says where the builds are", list, true, Cheating::never},
    };
    return commands;
}

}  // namespace unmoor
