#include "model/view.hpp"
#include "script/player_self.hpp"
#include "sim/players/players.hpp"

namespace unmoor::lua {
namespace {

constexpr i64 max_picture_side = 8192;
constexpr int picture_view_distance = 160;

int position(Call& call) {
    const PlayerSelf self(call);
    return call.give(position_of(self.world, self.player).xyz);
}

int teleport(Call& call) {
    const PlayerSelf self(call);
    place_player(self.world, self.player, footing_at(self.world, WorldPos(call.arg(2, "p").vector())));
    return self.changed();
}

int look_at(Call& call) {
    const PlayerSelf self(call);
    self.actor.client.set_look(
        Look::along(WorldPos(call.arg(2, "p").vector()) - eye_above(position_of(self.world, self.player))));
    return 0;
}

int standing_on(Call& call) {
    const PlayerSelf self(call);
    const VolumeId frame = self.player.record.footing.frame;
    return self.player.grounded && frame != VolumeId::world ? give_group(call, self.handle, frame) : call.give_nil();
}

int seat(Call& call) {
    const PlayerSelf self(call);
    const std::optional<Cell> cell = self.player.record.seat;
    if (!cell) return call.give_nil();
    give_group(call, self.handle, self.player.record.footing.frame);
    return 1 + call.give(corner_of(*cell).xyz);
}

int gauges(Call& call) {
    const Client& client = PlayerSelf(call).actor.client;
    if (!client.seating()) return call.give_nil();
    const auto set = [&](const char* key, const auto& value) {
        call.give(value);
        call.set_field(key);
    };
    call.give_table();
    set("speed", double{client.gauges().speed});
    set("height", double{client.gauges().height});
    set("readings", client.gauges().readings);
    set("trouble", client.gauges().trouble);
    return 1;
}

int input(Call& call) {
    const PlayerSelf self(call);
    const Value held = call.arg(2, "input").options({"forward", "right", "jump", "sneak", "sprint", "attack", "use"});
    const Controls controls{
        {std::clamp(held["forward"].number(0.0), -1.0, 1.0), std::clamp(held["right"].number(0.0), -1.0, 1.0),
         held["jump"].boolean(), held["sneak"].boolean(), held["sprint"].boolean()},
        held["attack"].boolean(),
        held["use"].boolean()};
    if (controls.walk.jump && !self.actor.controls.walk.jump) {
        self.actor.client.tap_jump(static_cast<double>(self.world.record.tick) * tick_seconds);
    }
    self.actor.controls = controls;
    return 0;
}

int give(Call& call) {
    const PlayerSelf self(call);
    const ItemId item = self.item(call.arg(2, "item"));
    const int amount = amount_of(call.arg(3, "n"));
    Inventory& inventory = self.player.record.inventory;
    if (const int room = inventory.room_for(*self.world.content, item); amount > room) {
        throw ScriptError(text("there is room for only {}", room));
    }
    inventory.add(*self.world.content, item, amount);
    return self.changed();
}

int hold(Call& call) {
    const PlayerSelf self(call);
    const Value item = call.arg(2, "item");
    if (!self.player.record.inventory.hold(self.item(item))) {
        throw ScriptError(text("{} has no {}", self.name, item.string()));
    }
    return self.changed();
}

int count_carried(Call& call) {
    const PlayerSelf self(call);
    return call.give(self.player.record.inventory.count(self.item(call.arg(2, "item"))));
}

int set_player_mode(Call& call) {
    const PlayerSelf self(call);
    set_mode(self.world, self.player, mode_of(call.arg(2, "mode")));
    return self.changed();
}

int corrections(Call& call) {
    const PlayerSelf self(call);
    const Session* session = self.stage.server().find_session(self.name);
    if (!session) throw ScriptError(self.name + " was dropped by the server");
    return call.give(session->corrections());
}

int leave(Call& call) {
    const PlayerSelf self(call);
    must(self.stage.leave(self.name));
    return 0;
}

int screenshot(Call& call) {
    const PlayerSelf self(call);
    const auto& make_camera = scene_of(call).options.make_camera;
    if (!make_camera) throw ScriptError("this program has no graphics: run the scene with `unmoor sim`");
    const Value options =
        call.arg(3, "options")
            .options({"width", "height", "hud", "distance", "shadows", "lod", "view", "map", "textures"});
    const auto whole = [&](const char* key, int fallback, i64 low, i64 high) {
        const Value value = options[key];
        return value.given() ? static_cast<int>(value.integer(low, high)) : fallback;
    };
    Shot shot{call.arg(2, "path").string(), whole("width", Shot().width, 1, max_picture_side),
              whole("height", Shot().height, 1, max_picture_side), options["hud"].boolean(true),
              whole("shadows", 0, 0, 3)};
    if (const Value view = options["view"]; view.given()) {
        constexpr std::array<std::string_view, 3> views{"first", "behind", "front"};
        shot.perspective = static_cast<int>(std::ranges::find(views, view.string()) - views.begin());
        if (shot.perspective == std::ssize(views)) view.reject("\"first\", \"behind\" or \"front\"");
    }
    if (options["map"].given()) shot.map = options["map"].number();
    if (options["textures"].given()) shot.textures = options["textures"].string();
    shot.exchange = [&] { return self.stage.catch_up(self.actor); };
    self.actor.client.set_view_distance(whole("distance", picture_view_distance, min_view_distance, max_view_distance),
                                        options["lod"].boolean());
    must(self.stage.catch_up(self.actor));
    if (!self.actor.camera) self.actor.camera = must(make_camera(self.actor.client));
    must(self.actor.camera->shoot(shot));
    return 0;
}

}  // namespace

std::span<const Function> player_methods() {
    static constexpr Function functions[]{
        {"position", position},
        {"teleport", teleport},
        {"look_at", look_at},
        {"standing_on", standing_on},
        {"seat", seat},
        {"gauges", gauges},
        {"input", input},
        {"give", give},
        {"hold", hold},
        {"count", count_carried},
        {"leave", leave},
        {"screenshot", screenshot},
        {"set_mode", set_player_mode},
        {"corrections", corrections},
    };
    return functions;
}

}  // namespace unmoor::lua
