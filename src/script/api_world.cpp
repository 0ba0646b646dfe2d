#include "script/api.hpp"
#include "script/api_builds.hpp"
#include "script/open_tables.hpp"
#include "script/reader_language.hpp"
#include "server/commands.hpp"
#include "systems/blasts/explosion.hpp"
#include "systems/creatures/summon.hpp"
#include "systems/lightning/lightning.hpp"
#include "systems/weather/weather.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/hash.hpp"
#include "world/islands.hpp"
#include "world/saving.hpp"
#include "world/sea_query.hpp"

namespace unmoor::lua {
namespace {

constexpr i64 max_latency_ms = 60'000;

const Handle& self(const Call& call) {
    return self_of(call, world_type);
}

World& world_of(const Call& call) {
    return stage_of(call, self(call)).world();
}

Quat rotation_of(const Value& value) {
    if (!value.given()) return Pose().rotation;
    const Quat rotation(value.item(4).number(), value.item(1).number(), value.item(2).number(), value.item(3).number());
    if (glm::length(rotation) < 1e-6 || glm::length(rotation) > 1e6) {
        value.reject("a quaternion {x, y, z, w} of about length 1");
    }
    return glm::normalize(rotation);
}

int step(Call& call) {
    Stage& stage = stage_of(call, self(call));
    const Value ticks = call.arg(2, "ticks");
    for (i64 left = ticks.given() ? ticks.integer(0, INT32_MAX) : 1; left > 0; --left) must(stage.step());
    return 0;
}

int tick(Call& call) {
    return call.give(static_cast<i64>(world_of(call).record.tick));
}

int hash(Call& call) {
    return call.give(text("{:016x}", hash_world(world_of(call))));
}

int load(Call& call) {
    World& world = world_of(call);
    must(readable(world, VolumeId::world, box_of(call, 2)));
    world.light.settle();
    return 0;
}

int save(Call& call) {
    must(save_now(world_of(call)));
    return 0;
}

int close(Call& call) {
    std::unique_ptr<Stage>& stage = scene_of(call).stages[self(call).stage];
    if (stage) must(stage->close());
    stage.reset();
    return 0;
}

int surface(Call& call) {
    const auto x = static_cast<int>(call.arg(2, "x").integer(world_limits.min.x, world_limits.max.x));
    const auto z = static_cast<int>(call.arg(3, "z").integer(world_limits.min.z, world_limits.max.z));
    const Surface found = world_of(call).generator->surface(x, z);
    call.give(found.ground);
    call.give(found.biome);
    return 2;
}

int assemble_box(Call& call) {
    World& world = world_of(call);
    const Value options = call.arg(4, "options").options({"kind", "trim", "collision", "float"});
    const AssembleOptions chosen{
        options["kind"].string("build"), options["trim"].boolean(), flags_of(options), {agent_of(call)}};
    return give_group(call, self(call), must(assemble(world, box_of(call, 2), chosen)));
}

int spawn_group(Call& call) {
    World& world = world_of(call);
    const Value options =
        call.arg(3, "options").options({"kind", "at", "rotation", "velocity", "spin", "collision", "float"});
    GroupDef def{options["kind"].string("build"),
                 {WorldPos(options["at"].vector(Vec3(0.0))), rotation_of(options["rotation"])},
                 velocity_of(options["velocity"], options["spin"]),
                 {},
                 flags_of(options)};
    def.ownership.owner = agent_of(call).player;
    Grid grid(*world.content);
    call.arg(2, "cells").for_each_item([&](const Value& entry) {
        const Cell cell = entry.item(1).cell();
        must(check_group_size(CellBox::at(cell), grid.block_count()));
        grid.set(cell, must(world.content->parse(entry.item(2).string())));
    });
    return give_group(call, self(call), must(add_group(world, std::move(grid), def)));
}

int groups(Call& call) {
    const World& world = world_of(call);
    call.give_table();
    std::vector<VolumeId> ids;
    for_each_group(world, [&](const GroupSummary& each) { ids.push_back(each.id); });
    for (const VolumeId id : ids) {
        give_group(call, self(call), id);
        call.append();
    }
    return 1;
}

int group(Call& call) {
    const auto id = static_cast<VolumeId>(call.arg(2, "id").integer(0, INT64_MAX));
    return id != VolumeId::world && world_of(call).has_volume(id) ? give_group(call, self(call), id) : call.give_nil();
}

EntityKind kind_of(const Content& content, const Value& value) {
    const std::optional<EntityKind> kind = content.find_entity_kind(value.string());
    if (!kind) value.reject(R"(the name of a creature or a projectile, "tnt" or "item")");
    return *kind;
}

int spawn(Call& call) {
    World& world = world_of(call);
    const Content& content = *world.content;
    const EntityKind kind = kind_of(content, call.arg(2, "kind"));
    const WorldPos at(call.arg(3, "p").vector());
    const Value velocity = call.arg(4, "velocity");
    if (glm::length(velocity.vector(Vec3(0.0))) > max_entity_speed / 2.0) {
        velocity.reject(text("at most {} m/s", max_entity_speed / 2.0));
    }
    const Value options = call.arg(5, "options").options({"item", "count"});
    ItemStack stack;
    if (kind == EntityKind::item) {
        const Value count = options["count"];
        stack.item = options["item"].given() ? item_of(content, options["item"]) : static_cast<ItemId>(1);
        stack.count = static_cast<u8>(count.given() ? count.integer(1, content[stack.item].max_stack) : 1);
    }
    must(readable(world, VolumeId::world, CellBox::at(cell_of(at)).grown(8)));
    Actor& entity = summon(world, kind, at, velocity.vector(Vec3(0.0)));
    if (stack) entity.record.stack = stack;
    return give_handle(call, entity_type, {self(call).stage, raw(entity.record.id)});
}

int entities(Call& call) {
    const World& world = world_of(call);
    const Value kind = call.arg(2, "kind");
    const std::optional<EntityKind> wanted = kind.given() ? std::optional(kind_of(*world.content, kind)) : std::nullopt;
    call.give_table();
    for (const auto& [id, entity] : world.entities) {
        if (wanted.value_or(entity.record.kind) != entity.record.kind || !entity.record.health.alive()) continue;
        give_handle(call, entity_type, {self(call).stage, raw(id)});
        call.append();
    }
    return 1;
}

int explode_at(Call& call) {
    const Value options = call.arg(4, "options").options({"incendiary"});
    // Rubble takes the data that its block has.
    write_open_tables(world_of(call), TablesToWrite::asked_for);
    must(explode(world_of(call), {WorldPos(call.arg(2, "p").vector()), call.arg(3, "radius").number(Charge().radius),
                                  options["incendiary"].boolean(), "", agent_of(call).player}));
    return 0;
}

int weather(Call& call) {
    World& world = world_of(call);
    if (const Value name = call.arg(2, "weather"); name.given()) {
        const auto* found = std::ranges::find(weather_names, name.string());
        if (found == weather_names.end()) name.reject(R"("clear", "rain" or "storm")");
        set_weather(world, static_cast<Weather>(found - weather_names.begin()));
    }
    return call.give(weather_names[raw(weather_of(world))]);
}

int wind(Call& call) {
    World& world = world_of(call);
    if (const Value velocity = call.arg(2, "velocity"); velocity.given()) {
        const bool is_held = velocity.is_table() || velocity.boolean();
        if (is_held && glm::length(velocity.vector()) > max_wind) velocity.reject(text("at most {} m/s", max_wind));
        world.get<WeatherState>().held_wind = is_held ? std::optional(velocity.vector()) : std::nullopt;
    }
    return call.give(wind_of(world));
}

int sea_height(Call& call) {
    const World& world = world_of(call);
    const auto coordinate = [](const Value& value) {
        if (!is_in_range(Vec3(value.number()))) value.reject("within 100,000,000 of 0");
        return value.number();
    };
    const double x = coordinate(call.arg(2, "x"));
    const double z = coordinate(call.arg(3, "z"));
    return call.give(sea_of(world).height(x, z));
}

int is_raining(Call& call) {
    World& world = world_of(call);
    const WorldPos at(call.arg(2, "p").vector());
    must(readable(world, VolumeId::world, CellBox::at(cell_of(at))));
    return call.give(is_raining_at(world, at));
}

int lightning(Call& call) {
    World& world = world_of(call);
    const WorldPos at(call.arg(2, "p").vector());
    must(readable(world, VolumeId::world, CellBox::at(cell_of(at)).grown(8)));
    strike_lightning(world, at, agent_of(call));
    return 0;
}

int command(Call& call) {
    return call.give(must(run_command({world_of(call)}, call.arg(2, "text").string())));
}

int rule(Call& call) {
    WorldRules& rules = world_of(call).record.rules;
    const Rule which = must(world_of(call).registry.find_rule(call.arg(2, "name").string()));
    const i32 most = which.most;
    if (const Value value = call.arg(3, "value"); value.given()) {
        rules.set(which, most == 1 ? i32{value.boolean()} : static_cast<i32>(value.integer(0, most)));
    }
    return most == 1 ? call.give(rules[which] != 0) : call.give(rules[which]);
}

int time(Call& call) {
    u32& clock = world_of(call).record.day_tick;
    if (const Value value = call.arg(2, "time"); value.given()) {
        if (value.number() < 0.0 || value.number() > 1.0) value.reject("from 0 to 1, with 0.5 for noon");
        clock = static_cast<u32>(std::lround(value.number() * ticks_per_day)) % ticks_per_day;
    }
    return call.give(time_of_day(clock));
}

int join(Call& call) {
    Stage& stage = stage_of(call, self(call));
    const std::string name = call.arg(2, "name").string();
    const Value options = call.arg(3, "options").options({"at", "latency_ms", "operator", "language"});
    const Value at = options["at"];
    const Value latency = options["latency_ms"];
    const Value is_operator = options["operator"];
    Stage::Arrival arrival;
    if (at.given()) arrival.at = WorldPos(at.vector());
    if (latency.given()) arrival.latency_ms = latency.integer(0, max_latency_ms);
    if (is_operator.given()) arrival.is_operator = is_operator.boolean();
    const std::string language = options["language"].given() ? language_named_by(options["language"]) : "";
    Stage::Puppet* actor = must(stage.join(name, arrival));
    actor->language = language;
    Handle handle{self(call).stage, actor->visit};
    name.copy(handle.name.data(), handle.name.size() - 1);
    return give_handle(call, player_type, handle);
}

}  // namespace

std::span<const Function> world_methods() {
    static constexpr Function functions[]{
        {"step", step},
        {"tick", tick},
        {"hash", hash},
        {"load", load},
        {"save", save},
        {"close", close},
        {"surface", surface},
        {"assemble", assemble_box},
        {"paste", paste_file},
        {"export", export_file},
        {"groups", groups},
        {"group", group},
        {"spawn_group", spawn_group},
        {"join", join},
        {"spawn", spawn},
        {"entities", entities},
        {"rule", rule},
        {"command", command},
        {"time", time},
        {"explode", explode_at},
        {"weather", weather},
        {"wind", wind},
        {"sea_height", sea_height},
        {"is_raining", is_raining},
        {"lightning", lightning},
    };
    return functions;
}

}  // namespace unmoor::lua
