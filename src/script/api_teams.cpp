#include <charconv>

#include "script/api_rules.hpp"
#include "script/player_self.hpp"
#include "systems/teams/teams.hpp"
#include "world/spawn_point.hpp"

// Teams, and the spawns of the world, a team and a player.
namespace unmoor::lua {
namespace {

constexpr size_t max_teams = 256;
constexpr size_t max_team_name_bytes = 64;

World& world_of_teams(const Call& call) {
    return stage_of(call, self_of(call, world_type)).world();
}

u32 team_colour_of(const Value& value) {
    const std::string words = value.string();
    const char* const end = words.data() + words.size();
    u32 colour = 0;
    if (words.size() != 7 || words[0] != '#' || std::from_chars(words.data() + 1, end, colour, 16).ptr != end) {
        value.reject("a colour such as \"#e04040\"");
    }
    return colour;
}

/// None for nil and false. `aboard` is a group, in whose grid the place is, or nil.
std::optional<Footing> given_spawn_of(const World& world, const Value& place, const Value& aboard) {
    if (!place.given() || (place.is_boolean() && !place.boolean())) return std::nullopt;
    const auto* group = static_cast<const Handle*>(aboard.userdata(group_type));
    if (!group && aboard.given() && !aboard.userdata(world_type)) aboard.reject("a group");
    const Footing spawn{group ? static_cast<VolumeId>(group->id) : VolumeId::world, GridPos(place.vector())};
    if (!world.has_volume(spawn.frame)) throw ScriptError("the group is gone");
    if (!world_limits.contains(cell_of(world.position_of(spawn)))) place.reject("inside the world");
    return spawn;
}

int set_world_team(Call& call) {
    World& world = world_of_teams(call);
    const Value name = call.arg(2, "name");
    if (name.string().empty() || name.string().size() > max_team_name_bytes) {
        name.reject(text("of 1 to {} bytes", max_team_name_bytes));
    }
    const Value options = call.arg(3, "options").options({"colour", "friendly_fire", "spawn", "aboard"});
    auto& teams = world.get<Teams>();
    const Team* known = teams.find(name.string());
    if (!known && teams.all.size() == max_teams) throw ScriptError(text("a world has at most {} teams", max_teams));
    Team team = known ? *known : Team{name.string()};
    if (const Value colour = options["colour"]; colour.given()) team.colour = team_colour_of(colour);
    team.friendly_fire = options["friendly_fire"].boolean(team.friendly_fire);
    if (const Value spawn = options["spawn"]; spawn.given()) {
        team.spawn = given_spawn_of(world, spawn, options["aboard"]);
    }
    const auto place = std::ranges::lower_bound(teams.all, team.name, {}, &Team::name);
    if (known) {
        *place = std::move(team);
    } else {
        teams.all.insert(place, std::move(team));
    }
    return 0;
}

int remove_world_team(Call& call) {
    World& world = world_of_teams(call);
    const std::string name = call.arg(2, "name").string();
    for (const auto& [player_name, player] : world.players) {
        if (player.get<TeamMember>().team == name) world.players.at(player_name).get<TeamMember>().team.clear();
    }
    return call.give(std::erase_if(world.get<Teams>().all, [&](const Team& team) { return team.name == name; }) > 0);
}

int give_team_facts(Call& call, const World& world, const Team& team) {
    const size_t stage = self_of(call, world_type).stage;
    call.give_table();
    call.set("name", team.name);
    call.set("colour", text("#{:06x}", team.colour));
    call.set("friendly_fire", team.friendly_fire);
    if (team.spawn && world.has_volume(team.spawn->frame)) call.set("spawn", world.position_of(*team.spawn).xyz);
    call.give_table();
    for (const auto& [name, player] : world.players) {
        if (player.get<TeamMember>().team != team.name) continue;
        give_actor(call, stage, player);
        call.append();
    }
    call.set_field("players");
    return 1;
}

int world_team_named(Call& call) {
    const World& world = world_of_teams(call);
    const Team* team = world.get<Teams>().find(call.arg(2, "name").string());
    return team ? give_team_facts(call, world, *team) : call.give_nil();
}

int list_world_teams(Call& call) {
    const World& world = world_of_teams(call);
    call.give_table();
    for (const Team& team : world.get<Teams>().all) {
        give_team_facts(call, world, team);
        call.append();
    }
    return 1;
}

Vec3 middle_of_spawn_cell(const World& world) {
    return corner_of(spawn_cell(world)).xyz + Vec3(0.5, 0.0, 0.5);
}

int spawn_point_of_world(Call& call) {
    return call.give(middle_of_spawn_cell(world_of_teams(call)));
}

int set_spawn_of_world(Call& call) {
    World& world = world_of_teams(call);
    const std::optional<Footing> spawn = given_spawn_of(world, call.arg(2, "p"), {call.state(), 0, "aboard"});
    world.record.spawn = spawn ? std::optional(cell_of(spawn->feet)) : std::nullopt;
    return 0;
}

int team_of_member(Call& call) {
    const PlayerSelf self(call);
    const Team* team = team_of(self.world, self.player);
    return team ? call.give(team->name) : call.give_nil();
}

int set_team_of_member(Call& call) {
    const PlayerSelf self(call);
    const Value name = call.arg(2, "name");
    if (name.given() && !self.world.get<Teams>().find(name.string())) {
        name.reject("the name of a team that world:set_team has made");
    }
    self.player.get<TeamMember>().team = name.string("");
    return 0;
}

int spawn_point_of_member(Call& call) {
    const PlayerSelf self(call);
    const std::optional<Footing> spawn = given_spawn(self.world, self.player);
    return spawn ? call.give(self.world.position_of(*spawn).xyz) : call.give_nil();
}

int set_spawn_of_member(Call& call) {
    const PlayerSelf self(call);
    self.player.get<TeamMember>().spawn = given_spawn_of(self.world, call.arg(2, "p"), call.arg(3, "aboard"));
    return 0;
}

}  // namespace

std::span<const Function> team_methods() {
    static constexpr Function functions[]{
        {"set_team", set_world_team}, {"remove_team", remove_world_team},    {"team", world_team_named},
        {"teams", list_world_teams},  {"spawn_point", spawn_point_of_world}, {"set_spawn", set_spawn_of_world},
    };
    return functions;
}

std::span<const Function> member_methods() {
    static constexpr Function functions[]{{"team", team_of_member},
                                          {"set_team", set_team_of_member},
                                          {"spawn_point", spawn_point_of_member},
                                          {"set_spawn", set_spawn_of_member}};
    return functions;
}

}  // namespace unmoor::lua
