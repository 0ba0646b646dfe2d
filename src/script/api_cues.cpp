#include "script/api_cues.hpp"

#include "content/media_index.hpp"
#include "script/cue_options.hpp"
#include "script/player_self.hpp"
#include "systems/cues/cues.hpp"
#include "world/edit.hpp"
#include "world/islands.hpp"

namespace unmoor::lua {
namespace {

/// The actor that a player's or an entity's handle names. It must be in the world of `self`.
Actor& cue_actor_of(const Call& call, const Handle& self, const Value& value, bool takes_entities) {
    const auto* const player = static_cast<const Handle*>(value.userdata(player_type));
    const auto* const entity = takes_entities ? static_cast<const Handle*>(value.userdata(entity_type)) : nullptr;
    if (!player && !entity) value.reject(takes_entities ? "a player or an entity" : "a player");
    if ((player ? player : entity)->stage != self.stage) value.reject("of the same world");
    World& world = stage_of(call, self).world();
    Actor* const actor =
        player ? world.find_player(player->name.data()) : must(load_entity(world, static_cast<ActorId>(entity->id)));
    if (!actor) throw ScriptError("the entity is gone");
    return *actor;
}

/// `self`, which is a world or a group, and the target that some options give there.
struct CueCall {
    CueCall(const Call& call, const Value& options)
        : self(self_of(call, call.arg(1, "self").userdata(group_type) ? group_type : world_type)),
          world(stage_of(call, self).world()) {
        const auto volume = static_cast<VolumeId>(self.id);
        must(load_group(world, volume));
        const Value at = options["at"];
        const Value block = options["block"];
        const Value on = options["on"];
        if (int{at.given()} + int{block.given()} + int{on.given()} > 1) {
            throw ScriptError(R"(give only one of "at", "block" and "on")");
        }
        if (at.given()) {
            target.place = {CuePlace::Kind::point, volume, GridPos(at.vector())};
        } else if (block.given()) {
            must(readable(world, volume, CellBox::at(block.cell())));
            target.place = {CuePlace::Kind::block, volume, center_of(block.cell())};
        } else if (on.given()) {
            target.place = {.kind = CuePlace::Kind::actor, .actor = id_of(cue_actor_of(call, self, on, true))};
        } else if (volume != VolumeId::world) {
            throw ScriptError(R"(on a group, say where with "at" or "block")");
        }
        if (const Value to = options["to"]; to.given()) target.listener = id_of(cue_actor_of(call, self, to, false));
    }

    ActorId id_of(const Actor& actor) {
        is_for_nobody = is_for_nobody || (actor.is_player() && !actor.online());
        return actor.record.id;
    }

    /// Gives the handle of a cue that lasts.
    int start(Call& call, Cue cue, bool lasts) const {
        if (lasts) {
            return give_handle(call, cue_type,
                               {self.stage, is_for_nobody ? 0 : must(start_cue(world, std::move(cue), target))});
        }
        if (!is_for_nobody) play_cue_once(world, std::move(cue), target);
        return 0;
    }

    const Handle& self;
    World& world;
    CueTarget target;
    /// It is on or for a player who has left, as one may have by the time that a callback runs.
    bool is_for_nobody = false;
};

int play_sound_cue(Call& call) {
    const Value options = call.arg(3, "options");
    check_cue_options(options, CueKind::sound, true);
    const CueCall where(call, options);
    const Value sound = call.arg(2, "sound");
    const std::string name = cue_name_of(sound);
    if (!where.world.content->media_index().sounds.contains(name) && !game_sound_named(name)) {
        sound.reject(R"(a sound such as "thud_wood", or "demo:a" for sounds/a.ogg in the mod demo)");
    }
    Cue cue{.name = options["name"].given() ? cue_name_of(options["name"]) : name, .sound = SoundCue{name}};
    read_cue_options(options, *where.world.content, where.world.record.tick, cue);
    const bool loops = options["loop"].boolean();
    if (!loops && cue.until != 0) throw ScriptError(R"("seconds" goes with "loop")");
    return where.start(call, std::move(cue), loops);
}

int emit_particle_cue(Call& call) {
    const Value options = call.arg(2, "options");
    if (!options.is_table()) options.reject("a table");
    check_cue_options(options, CueKind::particles, true);
    const CueCall where(call, options);
    if (where.target.place.kind == CuePlace::Kind::everywhere) {
        throw ScriptError(R"(say where with "at", "block" or "on")");
    }
    const bool lasts = options["rate"].given();
    if (lasts && options["count"].given()) throw ScriptError(R"(give "count" for a burst, or "rate" for an emitter)");
    if (!lasts && options["seconds"].given()) throw ScriptError(R"("seconds" goes with "rate")");
    Cue cue{.name = "particles", .particles = particles_like(options["like"])};
    for (const char* key : {"texture", "like", "name"}) {
        if (const Value name = options[key]; name.given()) cue.name = cue_name_of(name);
    }
    read_cue_options(options, *where.world.content, where.world.record.tick, cue);
    return where.start(call, std::move(cue), lasts);
}

int stop_cues_of_kind(Call& call, CueKind kind) {
    const Value options = call.arg(2, "where");
    const CueCall where(call, options.options({"at", "block", "on", "to", "name"}));
    const Value name = options["name"];
    return call.give(
        stop_cues(where.world, where.target, kind, name.given() ? std::optional(name.string()) : std::nullopt));
}

/// None once the cue of `self` has ended.
std::optional<PlacedCue> cue_of_handle(const Call& call) {
    const Handle& handle = self_of(call, cue_type);
    const std::unique_ptr<Stage>& stage = scene_of(call).stages[handle.stage];
    return stage ? find_cue(stage->world(), handle.id) : std::nullopt;
}

int change_cue_handle(Call& call) {
    std::optional<PlacedCue> placed = cue_of_handle(call);
    if (!placed) return call.give(false);
    World& world = stage_of(call, self_of(call, cue_type)).world();
    const Value options = call.arg(2, "options");
    check_cue_options(options, placed->cue.kind(), false);
    read_cue_options(options, *world.content, world.record.tick, placed->cue);
    must(start_cue(world, placed->cue, placed->target));
    return call.give(true);
}

int stop_cue_handle(Call& call) {
    if (const std::optional<PlacedCue> placed = cue_of_handle(call)) {
        stop_cues(stage_of(call, self_of(call, cue_type)).world(), placed->target, placed->cue.kind(),
                  placed->cue.name);
    }
    return 0;
}

int play_animation_cue(Call& call) {
    const Handle& self = self_of(call, entity_type);
    World& world = stage_of(call, self).world();
    const Value given = call.arg(1, "self");
    const Actor& entity = cue_actor_of(call, self, given, true);
    const CreatureMedia* const media = world.content->media_index().find_creature(entity.record.kind);
    if (!media || !media->model) throw ScriptError(text("{} has no model", (*world.content)[entity.record.kind].name));
    const Value name = call.arg(2, "animation");
    const ModelAnimation* const animation = media->model->find_animation(cue_name_of(name));
    if (!animation) {
        std::string all;
        for (const ModelAnimation& each : media->model->animations) {
            all += text("{} {}", all.empty() ? ":" : ",", each.name);
        }
        name.reject(text("one of the model's animations{}", all.empty() ? ", of which it has none" : all));
    }
    const Value options = call.arg(3, "options");
    options.options({"speed", "loop"});
    const Value speed = options["speed"];
    const Value loop = options["loop"];
    const bool loops = loop.boolean(animation->ending == ModelAnimation::Ending::loop);
    Cue cue{.animation = AnimationCue{
                name.string(),
                speed.given() ? static_cast<float>(number_within(speed, 0.01, AnimationCue::max_speed)) : 1.0F, loops}};
    const CueTarget target{{.kind = CuePlace::Kind::actor, .actor = entity.record.id}};
    if (loops || (!loop.given() && animation->ending == ModelAnimation::Ending::hold)) {
        must(start_cue(world, std::move(cue), target));
    } else {
        play_cue_once(world, std::move(cue), target);
    }
    return 0;
}

int stop_animation_cue(Call& call) {
    const Handle& self = self_of(call, entity_type);
    stop_cues(stage_of(call, self).world(), {{.kind = CuePlace::Kind::actor, .actor = static_cast<ActorId>(self.id)}},
              CueKind::animation, std::nullopt);
    return 0;
}

int sounds_heard_by(Call& call) {
    Client& client = PuppetSelf(call).actor.client;
    const WorldPos ear = client.viewpoint(1.0).eye;
    call.give_table();
    const auto list = [&](const CueSound& heard) {
        if (heard.gain_at(ear) <= 0.0) return;
        call.give_table();
        call.set("sound", heard.sound.sound);
        call.set("gain", double{heard.sound.gain});
        call.set("pitch", double{heard.sound.pitch});
        call.set("loop", heard.key != 0);
        if (heard.place.kind != CuePlace::Kind::everywhere) call.set("position", heard.at.xyz);
        call.append();
    };
    for (const SoundAt& heard : client.effects().take_sounds()) {
        const SoundCue usual{game_sound_name(heard.sound), heard.sound.loudness, 1.0F,
                             static_cast<float>(heard.sound.range())};
        list(own_sound_of_block(client.replica()->content(), heard)
                 .value_or(CueSound{.sound = usual, .place = {CuePlace::Kind::point}, .at = heard.at}));
    }
    std::ranges::for_each(client.cues().take_sounds(), list);
    std::ranges::for_each(client.cues().loops(), list);
    return 1;
}

int particles_seen_by(Call& call) {
    Client& client = PuppetSelf(call).actor.client;
    call.give_table();
    for (const auto& [name, seen] : client.cues().take_seen()) {
        call.give_table();
        call.set("count", static_cast<i64>(seen.count));
        call.set("position", seen.at.xyz);
        call.set_field(name);
    }
    return 1;
}

int animations_seen_by(Call& call) {
    const PuppetSelf self(call);
    const Value entity = call.arg(2, "entity");
    const auto* const handle = static_cast<const Handle*>(entity.userdata(entity_type));
    if (!handle) entity.reject("an entity");
    call.give_table();
    const Animator* const animator = self.actor.client.cues().find_animator(static_cast<ActorId>(handle->id));
    for (const std::string& name : animator ? animator->playing() : std::vector<std::string>()) {
        call.give(name);
        call.append();
    }
    return 1;
}

}  // namespace

std::span<const Function> volume_cue_methods() {
    static constexpr Function functions[]{
        {"play_sound", play_sound_cue},
        {"particles", emit_particle_cue},
        {"stop_sounds", [](Call& call) { return stop_cues_of_kind(call, CueKind::sound); }},
        {"stop_particles", [](Call& call) { return stop_cues_of_kind(call, CueKind::particles); }},
    };
    return functions;
}

std::span<const Function> entity_cue_methods() {
    static constexpr Function functions[]{{"play_animation", play_animation_cue},
                                          {"stop_animation", stop_animation_cue}};
    return functions;
}

std::span<const Function> player_cue_methods() {
    static constexpr Function functions[]{
        {"heard", sounds_heard_by}, {"seen_particles", particles_seen_by}, {"seen_animations", animations_seen_by}};
    return functions;
}

std::span<const Function> cue_methods() {
    static constexpr Function functions[]{
        {"alive", [](Call& call) { return call.give(cue_of_handle(call).has_value()); }},
        {"set", change_cue_handle},
        {"stop", stop_cue_handle},
    };
    return functions;
}

}  // namespace unmoor::lua
