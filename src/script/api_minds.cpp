#include "script/api_moving.hpp"
#include "systems/creatures/mind.hpp"
#include "systems/creatures/scripted_mind.hpp"
#include "world/actors.hpp"
#include "world/islands.hpp"

// Registering a mind, and giving a creature its moves.
namespace unmoor::lua {
namespace {

/// In the order of `MindEvent::What`.
constexpr std::array<const char*, MindEvent::kinds> mind_callback_names{
    "on_spawn", "on_think", "on_hurt", "on_died", "on_seen", "on_arrived", "on_failed", "on_use"};

/// A name, or a list of up to 64.
std::vector<std::string> kind_names_of(const Value& value) {
    constexpr size_t most = 64;
    if (value.is_string()) return {value.string()};
    std::vector<std::string> names;
    value.for_each_item([&](const Value& name) {
        if (names.size() == most) value.reject(text("at most {} names", most));
        names.push_back(name.string());
    });
    return names;
}

int register_mind(Call& call) {
    SceneState& scene = scene_of(call);
    const std::string name = name_to_register(call);
    if (scene.moving.minds.contains(name)) throw ScriptError(text("there is a mind \"{}\" already", name));
    const Value definition = call.arg(2, "definition");
    if (!definition.is_table()) definition.reject("a table of fields");
    definition.options({"interval", "notices", "on_spawn", "on_think", "on_hurt", "on_died", "on_seen", "on_arrived",
                        "on_failed", "on_use"});
    MovingScripts::Mind mind{.author = &scene.lua.author()};
    if (const Value interval = definition["interval"]; interval.given()) {
        mind.rule.interval = static_cast<int>(interval.integer(1, 1'000'000));
    }
    const Value notices = definition["notices"];
    mind.rule.notices = notices.given() ? kind_names_of(notices) : std::vector<std::string>{"player"};
    for (size_t what = 0; what < MindEvent::kinds; ++what) {
        const Value callback = definition[mind_callback_names[what]];
        if (callback.given()) mind.callbacks[what] = scene.lua.keep(callback);
        mind.rule.hears[what] = callback.given();
    }
    scene.moving.minds[name] = std::move(mind);
    return 0;
}

int creature_mind(Call& call) {
    const ActorSelf self(call);
    const std::string& name = mind_name_of(self.world, self.actor);
    return name.empty() ? call.give_nil() : call.give(name);
}

int set_creature_mind(Call& call) {
    const ActorSelf self(call);
    const Value name = call.arg(2, "name");
    if (name.given() && !scene_of(call).moving.minds.contains(name.string())) name.reject("the name of a mind");
    auto& state = self.creature().get<MindState>();
    if (state.name == name.string("")) return 0;
    state = {.name = name.string(""), .is_waiting = state.is_waiting};
    give_move(self.world, self.actor, {});
    return 0;
}

int creature_move(Call& call) {
    const ActorSelf self(call);
    const MoveOrder& order = std::as_const(self.actor).get<CreatureMove>().order;
    if (order.kind == MoveKind::none) return call.give_nil();
    call.give(move_names[raw(order.kind)]);
    return 1 + give_actor(call, self.stage, self.world.find_actor(order.target));
}

int creature_looks_around(Call& call) {
    const ActorSelf self(call);
    const Value kinds = call.arg(2, "kinds");
    const std::optional<ActorFilter> filter = kinds.given() ? filter_of(*self.world.content, kind_names_of(kinds))
                                                            : ActorFilter{.players = true, .all_creatures = true};
    if (!filter) kinds.reject(R"("player", "creature", the name of a kind of entity, or a list of those)");
    call.give_table();
    for (const Actor* other : look_around(self.world, self.creature(), *filter)) {
        give_actor(call, self.stage, other);
        call.append();
    }
    return 1;
}

/// Reads the arguments of a move, and gives it to the creature.
class MoveCall {
public:
    MoveCall(const Call& call, MoveKind kind) : self_(call), creature_(self_.creature()) { order.kind = kind; }

    /// False if it is neither a player nor an entity.
    bool take_actor(const Value& value) {
        const auto* player = static_cast<const Handle*>(value.userdata(player_type));
        const auto* handle = player ? player : static_cast<const Handle*>(value.userdata(entity_type));
        if (!handle) return false;
        if (handle->stage != self_.stage) value.reject("of this world");
        order.target =
            player ? self_.world.players.at(player->name.data()).record.id : static_cast<ActorId>(handle->id);
        if (order.target == creature_.record.id) value.reject("another than the creature itself");
        return true;
    }

    /// An actor, a group, or a position in the world or in the grid of `on`.
    void take_target(const Value& value, const Value& on) {
        if (take_actor(value)) return;
        if (value.userdata(group_type)) {
            order.volume = volume_named_by(value, self_.stage);
            const std::optional<GroupSummary> group = summary_of(self_.world, order.volume);
            if (group) order.place = group->outline.center;
            return;
        }
        if (!value.is_table()) value.reject("a position, a player, an entity or a group");
        order.place = GridPos(value.vector());
        if (on.given()) order.volume = volume_named_by(on, self_.stage);
    }

    /// The role of the target, unless it is a place or has gone.
    std::optional<EntityRole> target_role() const {
        const Actor* target = self_.world.find_actor(order.target);
        return target ? std::optional(role_of(self_.world, *target)) : std::nullopt;
    }

    /// Takes the options that all moves share, and begins the move.
    int begin(const Value& options, double usual_range = 0.0, double usual_pace = 1.0) {
        const Value pace = options["pace"];
        const Value range = options["range"];
        const Value timeout = options["timeout"];
        order.pace = pace.given() ? number_within(pace, 0.01, 1) : usual_pace;
        order.range = range.given() ? number_within(range, 0.1, max_move_range) : usual_range;
        if (timeout.given()) order.deadline = self_.world.record.tick + static_cast<u64>(timeout.integer(1, INT32_MAX));
        give_move(self_.world, creature_, order);
        return 0;
    }

    const ActorSelf& self() const { return self_; }

    MoveOrder order;

private:
    ActorSelf self_;
    Actor& creature_;
};

/// The ranges are the defaults for a place and for an actor, in metres.
int move_by_target(const Call& call, MoveKind kind, double place_range, double actor_range) {
    MoveCall move(call, kind);
    const Value options = call.arg(3, "options").options({"on", "pace", "range", "timeout"});
    move.take_target(call.arg(2, "target"), options["on"]);
    return move.begin(options, move.order.target == ActorId::none ? place_range : actor_range);
}

int move_to_wander(Call& call) {
    MoveCall move(call, MoveKind::wander);
    const Value options = call.arg(2, "options").options({"around", "on", "pace", "range", "timeout"});
    const Actor& creature = move.self().actor;
    if (const Value around = options["around"]; around.given()) {
        move.take_target(around, options["on"]);
    } else if (const MoveOrder& now = creature.get<CreatureMove>().order; now.kind == MoveKind::wander) {
        move.order = {now.kind, now.target, now.volume, now.place};
    } else {
        move.order.volume = creature.record.footing.frame;
        move.order.place = creature.record.footing.feet;
    }
    return move.begin(options, mind_rules.roam, mind_rules.stroll);
}

int move_to_actor(const Call& call, MoveKind kind) {
    MoveCall move(call, kind);
    const Value target = call.arg(2, "target");
    const bool is_attack = kind == MoveKind::attack;
    const bool is_actor = move.take_actor(target);
    const std::optional<EntityRole> role = move.target_role();
    if (!is_actor || (role && (*role == EntityRole::creature) != is_attack)) {
        target.reject(is_attack ? "a player or a creature" : "a dropped item or a projectile");
    }
    return move.begin(call.arg(3, "options").options({"pace", "timeout"}));
}

int move_to_block(const Call& call, MoveKind kind) {
    MoveCall move(call, kind);
    const Value cell = call.arg(3, "cell");
    const VolumeId volume = move.order.volume = volume_named_by(call.arg(2, "volume"), move.self().stage);
    move.order.place =
        center_of(kind == MoveKind::take_seat ? seat_named_by(move.self().world, volume, cell) : cell.cell());
    return move.begin(call.arg(4, "options").options({"pace", "timeout"}));
}

int move_to_steer(Call& call) {
    MoveCall move(call, MoveKind::steer);
    const Value keys = call.arg(2, "keys").options({"throttle", "steer", "climb", "timeout"});
    const auto key = [&](const char* name) {
        const Value value = keys[name];
        return value.given() ? static_cast<float>(number_within(value, -1, 1)) : 0.0F;
    };
    move.order.keys = {key("throttle"), key("steer"), key("climb")};
    return move.begin(keys);
}

}  // namespace

std::span<const Function> mind_functions() {
    static constexpr Function functions[]{{"register_mind", register_mind}};
    return functions;
}

std::span<const Function> mind_methods() {
    static constexpr Function functions[]{
        {"mind", creature_mind},
        {"set_mind", set_creature_mind},
        {"move", creature_move},
        {"look_around", creature_looks_around},
        {"stop", [](Call& call) { return MoveCall(call, MoveKind::none).begin(Value(call.state(), 0, "options")); }},
        {"go_to", [](Call& call) { return move_by_target(call, MoveKind::go_to, 0.2, 1.0); }},
        {"follow", [](Call& call) { return move_by_target(call, MoveKind::follow, 2.0, 2.0); }},
        {"flee", [](Call& call) { return move_by_target(call, MoveKind::flee, 16.0, 16.0); }},
        {"steer_to", [](Call& call) { return move_by_target(call, MoveKind::steer_to, 10.0, 10.0); }},
        {"wander", move_to_wander},
        {"attack", [](Call& call) { return move_to_actor(call, MoveKind::attack); }},
        {"pick_up", [](Call& call) { return move_to_actor(call, MoveKind::pick_up); }},
        {"use", [](Call& call) { return move_to_block(call, MoveKind::use); }},
        {"dig", [](Call& call) { return move_to_block(call, MoveKind::dig); }},
        {"take_seat", [](Call& call) { return move_to_block(call, MoveKind::take_seat); }},
        {"steer", move_to_steer},
    };
    return functions;
}

}  // namespace unmoor::lua
