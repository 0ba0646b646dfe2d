#include "script/api_screens.hpp"
#include "script/player_self.hpp"
#include "systems/menus/hud_board.hpp"

namespace unmoor::lua {
namespace {

/// Seconds. It keeps a count of ticks far from overflowing.
constexpr double longest_hud_time = 1e9;

/// By `HudType`.
constexpr std::array<std::string_view, hud_type_names.size()> hud_keys{
    "anchor order offset text colour size",
    "anchor order offset text colour value max width",
    "anchor order offset text colour size seconds counts paused",
    "anchor order offset text colour size picture width",
    "text colour picture position follow shown",
    "anchor order",
    "zoom",
    "item"};

/// `self`, which is a world or a player.
struct HudOwner {
    explicit HudOwner(const Call& call)
        : player(call.arg(1, "self").userdata(player_type) ? std::optional(PlayerSelf(call)) : std::nullopt),
          handle(player ? player->handle : self_of(call, world_type)),
          world(stage_of(call, handle).world()) {}

    /// Null for a player who is away.
    HudBoard* board() const {
        if (!player) return &world.get<HudBoard>();
        return player->player.online() ? &player->player.get<HudBoard>() : nullptr;
    }

    std::optional<PlayerSelf> player;
    const Handle& handle;
    World& world;
};

MarkerTarget read_marker_target(const HudOwner& owner, const Value& follow, const Value& position) {
    const auto handle_of = [&](const char* type) {
        const auto* handle = static_cast<const Handle*>(follow.userdata(type));
        if (handle && handle->stage != owner.handle.stage) follow.reject("of the same world");
        return handle;
    };
    if (const Handle* entity = handle_of(entity_type)) return {.actor = static_cast<ActorId>(entity->id)};
    if (const Handle* player = handle_of(player_type)) {
        return {.actor = std::as_const(owner.world.players).at(player->name.data()).record.id, .is_player = true};
    }
    if (const Handle* group = handle_of(group_type)) {
        return {static_cast<VolumeId>(group->id), GridPos(position.vector(Vec3(0.0))), !position.given()};
    }
    if (follow.given() && !handle_of(world_type)) follow.reject("a group, an entity or a player");
    const Vec3 place = position.vector();
    return {.point = GridPos(place), .place = WorldPos(place)};
}

void read_hud_field(HudElement& element, u64 now, std::string_view key, const Value& value) {
    constexpr std::array<std::string_view, 2> directions{"down", "up"};
    const double most = form_limits.size;
    if (key == "anchor") element.anchor = choice_of<HudAnchor>(value, hud_anchor_names);
    if (key == "order") element.order = static_cast<i32>(value.integer(-1'000'000, 1'000'000));
    if (key == "offset") element.x = static_cast<float>(number_within(value.item(1), -most, most));
    if (key == "offset") element.y = static_cast<float>(number_within(value.item(2), -most, most));
    if (key == "text") element.text = caption_of(value);
    if (key == "shown") element.shown = choice_of<MarkerShown>(value, marker_shown_names);
    if (key == "zoom") element.value = value.number();
    if (key == "picture" || key == "item") element.picture = caption_of(value);
    if (key == "colour") element.colour = screen_colour_of(value);
    if (key == "size") element.size = text_size_of(value);
    if (key == "width") element.width = static_cast<float>(number_within(value, 0, most));
    if (key == "value") element.value = value.number();
    if (key == "max") element.max = value.number();
    if (key == "seconds") element.value = number_within(value, 0, longest_hud_time);
    if (key == "counts") element.counts_up = choice_of<int>(value, directions) == 1;
    if (key == "paused") element.paused = value.boolean();
    if (key == "hidden") element.hidden = value.boolean();
    if (key == "lasts") {
        element.until = now + 1 + static_cast<u64>(number_within(value, 0, longest_hud_time) * ticks_per_second);
    }
}

void read_hud_fields(const HudOwner& owner, const Value& fields, bool is_new, HudElement& element) {
    const u64 now = owner.world.record.tick;
    if (element.type == HudType::timer &&
        (is_new || fields["seconds"].given() || fields["counts"].given() || fields["paused"].given())) {
        element.value = element.seconds_at(static_cast<double>(now));
        element.since = now;
    }
    const std::string known = std::string(trimmed(text("{} hidden lasts", hud_keys[raw(element.type)])));
    fields.for_each_field([&](const std::string& key, const Value& value) {
        if (is_new && key == "type") return;
        if (std::ranges::count(split(known, ' '), key) == 0) {
            throw ScriptError(text("a {} has no field \"{}\"; it has {}", hud_type_names[raw(element.type)], key,
                                   replace_all(known, " ", ", ")));
        }
        read_hud_field(element, now, key, value);
    });
    if (element.type == HudType::marker && (is_new || fields["follow"].given() || fields["position"].given())) {
        element.target = read_marker_target(owner, fields["follow"], fields["position"]);
    }
}

int set_hud(Call& call) {
    const HudOwner owner(call);
    HudElement element{call.arg(2, "id").string()};
    HudBoard* board = owner.board();
    if (const Value fields = call.arg(3, "element"); fields.given()) {
        element.type = choice_of<HudType>(fields["type"], hud_type_names);
        read_hud_fields(owner, fields, true, element);
        if (board) must(board->set(owner.world, std::move(element)));
    } else if (board) {
        board->remove(element.id);
    }
    return 0;
}

int update_hud(Call& call) {
    const HudOwner owner(call);
    const std::string id = call.arg(2, "id").string();
    HudBoard* board = owner.board();
    if (!board || !board->elements.contains(id)) return call.give(false);
    HudElement element = board->elements.at(id);
    read_hud_fields(owner, call.arg(3, "changes"), false, element);
    must(board->set(owner.world, std::move(element)));
    return call.give(true);
}

}  // namespace

std::span<const Function> hud_methods() {
    static constexpr Function functions[]{{"set_hud", set_hud}, {"update_hud", update_hud}};
    return functions;
}

}  // namespace unmoor::lua
