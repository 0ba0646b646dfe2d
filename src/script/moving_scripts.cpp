#include "script/moving_scripts.hpp"

#include "base/process.hpp"
#include "script/api.hpp"
#include "script/api_moving.hpp"
#include "script/event_tables.hpp"
#include "script/stack_tables.hpp"
#include "systems/vehicles/thrust.hpp"

namespace unmoor::lua {
namespace {

/// Shares out a tick. Each mod's minds may take what its events may, and so may its parts; the rest of them wait.
class ScriptTurns {
public:
    ScriptTurns(SceneState& scene, const World& world)
        : scene_(scene), key_(world.random_key()), seconds_(world.options.lockstep ? 0.5 : 0.03) {}

    bool has_time(const Author& author) {
        const Spent& spent = spent_[author.rank];
        return !author.is_mod() || (spent.steps < steps && spent.seconds < seconds_);
    }

    /// `subject` keys the random numbers. A fault is reported.
    void call(const Callback& callback, u64 subject, const std::function<void(Call&)>& give,
              const std::function<void(const Call&)>& take = {}) {
        if (callback.author->stopped) return;
        Spent& spent = spent_[callback.author->rank];
        if (spent.steps == 0) callback.author->lines = 0;
        scene_.dispatcher.random = Random(keyed(key_, subject));
        const i64 steps_before = scene_.lua.steps_taken();
        const Result<> done = scene_.lua.call(callback, {}, give, take);
        spent.steps += scene_.lua.steps_taken() - steps_before + steps_for_a_call;
        const double began = std::exchange(last_reading_, thread_seconds());
        spent.seconds += last_reading_ - began;
        if (!done) scene_.dispatcher.report(callback, done.error());
    }

private:
    static constexpr i64 steps = 5'000'000;
    static constexpr i64 steps_for_a_call = 100;
    struct Spent {
        i64 steps = 0;
        double seconds = 0.0;
    };

    SceneState& scene_;
    u64 key_;
    double seconds_;
    double last_reading_ = thread_seconds();
    /// By the rank of the author.
    std::map<size_t, Spent> spent_;
};

void give_mind_event(Call& call, World& world, size_t stage, const MindEvent& event) {
    using enum MindEvent::What;
    call.give_table();
    const bool is_harm = event.what == hurt || event.what == died;
    if (event.other != ActorId::none) {
        give_actor(call, stage, world.find_actor(event.other));
        call.set_field(is_harm ? "by" : event.what == used ? "player" : "target");
    }
    if (const Actor* user = event.what == used ? world.find_actor(event.other) : nullptr) {
        give_stack(call, *world.content, user->record.inventory.held());
        call.set_field("stack");
    }
    if (is_harm) call.set("points", event.points);
    if (event.move != MoveKind::none) call.set("move", move_names[raw(event.move)]);
    if (event.what == failed) call.set("reason", move_failure_names[raw(event.failure)]);
}

void run_minds(SceneState& scene, World& world, size_t stage) {
    std::deque<ActorId>& waiting = world.get<WaitingMinds>().creatures;
    if (waiting.empty()) return;
    ScriptTurns turns(scene, world);
    // What they cause now is told in the next tick, and after those that have had to wait.
    std::vector<ActorId> put_back;
    for (const ActorId id : std::exchange(waiting, {})) {
        Actor* creature = world.entities.get(id);
        if (!creature) continue;
        const auto mind = scene.moving.minds.find(mind_name_of(world, *creature));
        if (mind != scene.moving.minds.end() && !turns.has_time(*mind->second.author)) {
            put_back.push_back(id);
            continue;
        }
        creature->get<MindState>().is_waiting = false;
        const std::vector<MindEvent> events = std::exchange(creature->get<MindState>().events, {});
        u64 subject = raw(id);
        for (const MindEvent& event : events) {
            // A callback may end any creature, and give it another mind.
            creature = world.entities.get(id);
            if (!creature || mind == scene.moving.minds.end() || mind_name_of(world, *creature) != mind->first) break;
            const Callback& callback = mind->second.callbacks[raw(event.what)];
            const bool needs_other = event.what == MindEvent::What::seen || event.what == MindEvent::What::used;
            const bool is_void = (!creature->active() && event.what != MindEvent::What::died) ||
                                 (needs_other && !world.find_actor(event.other));
            if (!callback || is_void) continue;
            subject = scramble(subject);
            turns.call(callback, subject, [&](Call& call) {
                give_handle(call, world_type, {stage});
                give_handle(call, entity_type, {stage, raw(id)});
                Call with_scene(call.state(), &scene);
                give_mind_event(with_scene, world, stage, event);
            });
        }
    }
    waiting.insert(waiting.begin(), put_back.begin(), put_back.end());
}

struct ThrustQuestion {
    VolumeId group{};
    VehiclePart part;
    const BlockType* type = nullptr;
    Callback callback;
    /// Since it was last asked.
    int ticks = 0;
};

std::vector<ThrustQuestion> thrust_questions(const SceneState& scene, const World& world) {
    std::vector<ThrustQuestion> questions;
    for (const VolumeId id : world.get<ThrustGroups>().groups) {
        const Group* group = world.find_group(id);
        const Craft* craft = group ? group->find<Craft>() : nullptr;
        const u64 beat = world.record.tick + raw(id);
        if (!craft || (group->record.asleep && beat % ticks_per_second != 0)) continue;
        for (const VehiclePart& part : craft->of(vehicle_part::thrust)) {
            const BlockType* type = (*world.content)[group->grid.block(part.cell)].type;
            const int ticks = group->record.asleep ? ticks_per_second : type->thrust.value_or(Thrust()).interval;
            if (beat % static_cast<u64>(ticks) != 0) continue;
            const auto script = scene.moving.thrust.find(type->name);
            if (script != scene.moving.thrust.end()) questions.push_back({id, part, type, script->second, ticks});
        }
    }
    return questions;
}

void give_thrust_event(Call& call, const World& world, size_t stage, const Group& group, const ThrustQuestion& asked) {
    const ThrustReading reading = read_thrust_part(world, group, asked.part);
    call.give_table();
    give_volume(call, stage, asked.group);
    call.set_field("volume");
    call.set("cell", asked.part.cell);
    call.set("position", group.record.pose.to_world(center_of(asked.part.cell)).xyz);
    call.set("block", asked.type->name);
    give_properties(call, (*world.content)[group.grid.block(asked.part.cell)]);
    call.set_field("properties");
    call.set("power", reading.power);
    give_keys(call, group.get<Steering>().controls);
    call.set_field("controls");
    call.set("direction", reading.direction);
    call.set("flow", reading.flow);
    call.set("wet", reading.is_wet);
    call.set("seconds", asked.ticks * tick_seconds);
}

void run_thrust_scripts(SceneState& scene, World& world, size_t stage) {
    std::vector<ThrustQuestion> questions = thrust_questions(scene, world);
    if (questions.empty()) return;
    // If there is not time for all, it is not always the same ones that miss their turn.
    std::ranges::rotate(questions, questions.begin() + static_cast<ptrdiff_t>(world.random_key() % questions.size()));
    ScriptTurns turns(scene, world);
    for (const ThrustQuestion& asked : questions) {
        const Group* group = std::as_const(world).find_group(asked.group);
        if (!group || (*world.content)[group->grid.block(asked.part.cell)].type != asked.type) continue;
        if (!turns.has_time(*asked.callback.author)) continue;
        double power = 0.0;
        Vec3 push(0.0);
        const auto give = [&](Call& call) {
            give_handle(call, world_type, {stage});
            give_thrust_event(call, world, stage, *group, asked);
        };
        turns.call(asked.callback, keyed(raw(asked.group), asked.part.cell), give, [&](const Call& results) {
            const Value answer = results.arg(1, "the answer of on_thrust");
            if (answer.is_table()) {
                push = answer.vector();
            } else if (answer.given() && !(answer.is_boolean() && !answer.boolean())) {
                power = answer.number();
            }
        });
        set_thrust(world, asked.group, asked.part, power, push);
    }
}

std::set<std::string> biome_names_in(const Content& content) {
    std::set<std::string> names;
    for (const ContentFile& file : content.files()) {
        const Result<Json> document = Json::parse(file.data);
        if (!document) continue;
        Members members(*document);
        for (const Json& biome : members.array("biomes")) names.insert(Members(biome).string("name", ""));
    }
    return names;
}

}  // namespace

bool keep_thrust_callback(SceneState& scene, std::string_view list, const std::string& name, std::string_view key,
                          const Value& function) {
    if (list != "blocks" || key != "on_thrust") return false;
    scene.moving.thrust[name] = scene.lua.keep(function);
    return true;
}

void install_moving_scripts(const SceneState& scene, Registry& registry) {
    for (const auto& [name, mind] : scene.moving.minds) registry.get<MindRegistry>().all[name] = mind.rule;
    for (const auto& [name, callback] : scene.moving.thrust) registry.get<ScriptedThrust>().blocks.insert(name);
}

void check_moving_scripts(SceneState& scene, const World& world) {
    const Content& content = *world.content;
    Dispatcher& dispatcher = scene.dispatcher;
    std::set<std::string> biomes;
    for (size_t id = 1; id < content.entity_kind_count(); ++id) {
        const CreatureType& type = content[static_cast<EntityKind>(id)];
        if (!type.mind.empty() && !scene.moving.minds.contains(type.mind)) {
            dispatcher.announce(
                text("the creature {} has the mind \"{}\", which nobody registers", type.name, type.mind));
        }
        for (const std::string& biome : type.spawns.value_or(SpawnPlaces()).biomes) {
            if (biomes.empty()) biomes = biome_names_in(content);
            if (biomes.contains(biome)) continue;
            dispatcher.announce(text("the creature {} spawns in \"{}\", which is no biome", type.name, biome));
        }
    }
    for (const auto& [name, mind] : scene.moving.minds) {
        for (const std::string& kind : mind.rule.notices) {
            if (filter_of(content, {&kind, 1})) continue;
            dispatcher.announce(text("the mind {} notices \"{}\", which is no kind of entity", name, kind));
        }
    }
    for (const auto& [name, callback] : scene.moving.thrust) {
        const std::optional<BlockId> block = content.find_block(name);
        if (!block || content[*block].thrust) continue;
        dispatcher.announce(text("the block {} has an on_thrust, which needs the key \"thrust\"", name));
    }
}

void run_moving_scripts(SceneState& scene, World& world, size_t stage) {
    if (!scene.moving.minds.empty()) run_minds(scene, world, stage);
    if (!scene.moving.thrust.empty()) run_thrust_scripts(scene, world, stage);
}

}  // namespace unmoor::lua
