#include "base/translation.hpp"
#include "client/gun_arcs.hpp"
#include "model/view.hpp"
#include "script/api_rules.hpp"
#include "script/player_self.hpp"
#include "script/reader_language.hpp"
#include "world/actors.hpp"

// What a scene does through the client of a player whom it has joined.
namespace unmoor::lua {
namespace {

constexpr i64 max_picture_side = 8192;
constexpr int picture_view_distance = 160;

int look_at(Call& call) {
    const PuppetSelf self(call);
    self.actor.client.set_look(
        Look::along(WorldPos(call.arg(2, "p").vector()) - eye_of_actor(self.world, self.player)));
    return 0;
}

int gauges(Call& call) {
    const Client& client = PuppetSelf(call).actor.client;
    if (!client.seating()) return call.give_nil();
    call.give_table();
    call.set("speed", double{client.gauges().speed});
    call.set("height", double{client.gauges().height});
    call.set("readings", client.gauges().readings);
    call.set("trouble", client.gauges().trouble);
    return 1;
}

int arcs_of_puppet(Call& call) {
    const Client& client = PuppetSelf(call).actor.client;
    call.give_table();
    for (const auto& [sight, flight] : gun_arcs(client)) {
        call.give_table();
        call.set("gun", sight.gun.cell);
        call.set("ready", sight.is_ready);
        call.set("lands", flight.points.back().xyz);
        if (flight.hit) {
            call.set("cell", flight.hit->cell);
            if (flight.hit->volume != VolumeId::world) call.set("group", static_cast<i64>(raw(flight.hit->volume)));
        }
        call.append();
    }
    return 1;
}

int set_puppet_view_distance(Call& call) {
    const PuppetSelf self(call);
    self.actor.client.set_view_distance(
        static_cast<int>(call.arg(2, "blocks").integer(min_view_distance, max_view_distance)));
    must(self.stage.catch_up(self.actor));
    return 0;
}

int input(Call& call) {
    const PuppetSelf self(call);
    const Value held =
        call.arg(2, "input").options({"forward", "right", "jump", "sneak", "sprint", "attack", "use", "keys"});
    Controls controls{
        {std::clamp(held["forward"].number(0.0), -1.0, 1.0), std::clamp(held["right"].number(0.0), -1.0, 1.0),
         held["jump"].boolean(), held["sneak"].boolean(), held["sprint"].boolean()},
        held["attack"].boolean(),
        held["use"].boolean()};
    if (held["keys"].given()) {
        held["keys"].for_each_item([&](const Value& key) {
            controls.number_keys |= static_cast<u16>(1U << static_cast<unsigned>(key.integer(1, seat_key_count) - 1));
        });
    }
    if (controls.walk.jump && !self.actor.controls.walk.jump) {
        self.actor.client.tap_jump(static_cast<double>(self.world.record.tick) * tick_seconds);
    }
    self.actor.controls = controls;
    return 0;
}

int corrections(Call& call) {
    const PuppetSelf self(call);
    const Session* session = self.stage.server().find_session(self.name);
    if (!session) throw ScriptError(self.name + " was dropped by the server");
    return call.give(session->corrections());
}

int leave(Call& call) {
    const PuppetSelf self(call);
    must(self.stage.leave(self.name));
    return 0;
}

int translated_for_puppet(Call& call) {
    const PuppetSelf self(call);
    const Value code = call.arg(3, "language");
    const ReaderLanguage language(self.actor.client, code.given() ? language_named_by(code) : self.actor.language);
    return call.give(tr(call.arg(2, "text").string()));
}

int screenshot(Call& call) {
    const PuppetSelf self(call);
    const auto& make_camera = scene_of(call).options.make_camera;
    if (!make_camera) throw ScriptError("this program has no graphics: run the scene with `unmoor sim`");
    const Value options = call.arg(3, "options")
                              .options({"width", "height", "hud", "distance", "shadows", "anisotropy", "msaa", "lod",
                                        "view", "map", "textures", "language", "water"});
    const auto whole = [&](const char* key, int fallback, i64 low, i64 high) {
        const Value value = options[key];
        return value.given() ? static_cast<int>(value.integer(low, high)) : fallback;
    };
    Shot shot{call.arg(2, "path").string(),
              whole("width", Shot().width, 1, max_picture_side),
              whole("height", Shot().height, 1, max_picture_side),
              options["hud"].boolean(true),
              whole("shadows", 0, 0, 3),
              whole("anisotropy", 0, 0, 16),
              whole("msaa", 1, 1, 8)};
    if (const Value view = options["view"]; view.given()) {
        constexpr std::array<std::string_view, 3> views{"first", "behind", "front"};
        shot.perspective = static_cast<int>(std::ranges::find(views, view.string()) - views.begin());
        if (shot.perspective == std::ssize(views)) view.reject("\"first\", \"behind\" or \"front\"");
    }
    shot.water = whole("water", 0, 0, 2);
    if (options["map"].given()) shot.map = options["map"].number();
    if (options["textures"].given()) shot.textures = options["textures"].string();
    shot.exchange = [&] { return self.stage.catch_up(self.actor); };
    self.actor.client.set_view_distance(whole("distance", picture_view_distance, min_view_distance, max_view_distance),
                                        options["lod"].boolean());
    must(self.stage.catch_up(self.actor));
    if (!self.actor.camera) self.actor.camera = must(make_camera(self.actor.client));
    const Value code = options["language"];
    const ReaderLanguage language(self.actor.client, code.given() ? language_named_by(code) : self.actor.language);
    must(self.actor.camera->shoot(shot));
    return 0;
}

}  // namespace

std::span<const Function> actor_methods() {
    static constexpr Function functions[]{
        {"look_at", look_at},
        {"gauges", gauges},
        {"arcs", arcs_of_puppet},
        {"set_view_distance", set_puppet_view_distance},
        {"input", input},
        {"leave", leave},
        {"screenshot", screenshot},
        {"corrections", corrections},
        {"translated", translated_for_puppet},
    };
    return functions;
}

}  // namespace unmoor::lua
