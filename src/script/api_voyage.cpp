#include "script/api_voyage.hpp"

#include "script/api_moving.hpp"
#include "script/player_self.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/exploring/exploring.hpp"
#include "world/islands.hpp"

namespace unmoor::lua {
namespace {

/// Blocks.
constexpr double widest_charting = 2048.0;

const WorldSettings& settings_of_self(const Call& call) {
    return stage_of(call, self_of(call, world_type)).world().record.settings;
}

int generator_of_world(Call& call) {
    return call.give(settings_of_self(call).generator);
}

int seed_of_world(Call& call) {
    return call.give(static_cast<i64>(settings_of_self(call).seed));
}

WorldPos place_on_map(const Value& value) {
    const Vec3 place = value.vector();
    if (!is_in_range(place)) value.reject("a place in the world");
    return WorldPos(place);
}

int chart_for_player(Call& call) {
    const PlayerSelf self(call);
    const WorldPos centre = place_on_map(call.arg(2, "p"));
    const Value radius = call.arg(3, "radius");
    if (radius.number() < 0.0 || radius.number() > widest_charting) {
        radius.reject(text("from 0 to {:g}", widest_charting));
    }
    chart_around(self.player, centre, radius.number());
    return self.changed();
}

int has_player_charted(Call& call) {
    const PlayerSelf self(call);
    return call.give(std::as_const(self.player).get<Explored>().area.has(place_on_map(call.arg(2, "p"))));
}

int owner_of_group(Call& call) {
    const Handle& handle = self_of(call, group_type);
    const World& world = stage_of(call, handle).world();
    const std::optional<GroupSummary> group = summary_of(world, static_cast<VolumeId>(handle.id));
    if (!group) throw ScriptError("the group is gone");
    const auto owner = world.players.find(group->ownership.owner);
    give_actor(call, handle.stage, owner == world.players.end() ? nullptr : &owner->second);
    call.give(group->ownership.claimed);
    return 2;
}

int set_owner_of_group(Call& call) {
    const Handle& handle = self_of(call, group_type);
    World& world = stage_of(call, handle).world();
    const Value player = call.arg(2, "player");
    const auto* owner = static_cast<const Handle*>(player.userdata(player_type));
    if (player.given() && (!owner || owner->stage != handle.stage)) player.reject("a player of this world, or nil");
    const Value counts = call.arg(3, "options").options({"counts"})["counts"];
    const bool is_exempt = counts.given() && !counts.boolean();
    Group* group = must(load_group(world, static_cast<VolumeId>(handle.id)));
    if (!group) throw ScriptError("the group is gone");
    hand_over_group(world, *group, owner ? owner->name.data() : "");
    if (is_exempt) group->record.ownership.counts = false;
    return 0;
}

int keep_creature(Call& call) {
    ActorRecord& record = ActorSelf(call).creature().record;
    if (const Value keeps = call.arg(2, "keeps"); keeps.given()) record.kept = keeps.boolean();
    return call.give(record.kept);
}

}  // namespace

std::span<const Function> origin_methods() {
    static constexpr Function functions[]{{"generator", generator_of_world}, {"seed", seed_of_world}};
    return functions;
}

std::span<const Function> charting_methods() {
    static constexpr Function functions[]{{"chart", chart_for_player}, {"has_charted", has_player_charted}};
    return functions;
}

std::span<const Function> owning_methods() {
    static constexpr Function functions[]{{"owner", owner_of_group}, {"set_owner", set_owner_of_group}};
    return functions;
}

std::span<const Function> keeping_methods() {
    static constexpr Function functions[]{{"keep", keep_creature}};
    return functions;
}

}  // namespace unmoor::lua
