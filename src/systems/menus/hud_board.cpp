#include "systems/menus/hud_board.hpp"

#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/islands.hpp"

namespace unmoor {
namespace {

/// A client follows what it can see by itself. For the rest, half a second and a metre are close enough.
constexpr u64 ticks_per_marker_review = ticks_per_second / 2;
constexpr double marker_slack = 1.0;

const Actor* marked_actor(const World& world, ActorId id) {
    const auto name = world.player_names.find(id);
    return name == world.player_names.end() ? world.entities.get(id) : world.find_player(name->second);
}

/// Brings a marker up to date, unless it has moved by less than `slack`. False if what it follows is gone.
bool locate_marker(const World& world, MarkerTarget& target, double slack) {
    WorldPos place(target.point.xyz);
    if (target.actor != ActorId::none) {
        const Actor* actor = marked_actor(world, target.actor);
        // An entity that is not in memory does not move.
        if (!actor) return world.stored.entities.contains(target.actor);
        target.visit = actor->online() ? actor->visit : 0;
        if (actor->is_player() && !actor->online()) return true;
        const WorldPos feet = position_of(world, *actor);
        target.point = GridPos(0.0, std::round(8.0 * (bounds_of(world, *actor).max - feet).y) / 8.0 + 0.5, 0.0);
        place = feet + target.point.xyz;
    } else if (target.volume != VolumeId::world) {
        const std::optional<GroupSummary> group = summary_of(world, target.volume);
        if (!group) return false;
        if (target.is_centre) target.point = group->outline.center;
        place = group->pose.to_world(target.point);
    }
    if (glm::length(place - target.place) >= slack) target.place = place;
    return is_in_range(place.xyz) && is_in_range(target.point.xyz);
}

template <class Visit>
void for_each_hud_board(World& world, Visit visit) {
    visit(world.get<HudBoard>());
    for (Actor& player : world.online_players()) {
        if (auto* board = player.find<HudBoard>()) visit(*board);
    }
}

void review_hud_board(const World& world, HudBoard& board) {
    const u64 now = world.record.tick;
    for (auto entry = board.elements.begin(); entry != board.elements.end();) {
        HudElement& element = entry->second;
        bool stays = element.until == 0 || now < element.until;
        if (stays && element.type == HudType::marker && now % ticks_per_marker_review == 0) {
            const MarkerTarget before = element.target;
            stays = locate_marker(world, element.target, marker_slack);
            if (element.target != before) ++board.revision;
        }
        if (!stays) ++board.revision;
        entry = stays ? std::next(entry) : board.elements.erase(entry);
    }
}

void move_hud_markers(HudBoard& board, const BlocksRelocated& event) {
    for (auto& [id, element] : board.elements) {
        MarkerTarget& target = element.target;
        // A place in the world stays where it is, and a group's centre stays with the group while pieces leave it.
        if (target.volume == VolumeId::world || target.volume != event.move.from || event.is_abandoned ||
            (event.takes && (target.is_centre || !event.takes(cell_of(target.point))))) {
            continue;
        }
        target.volume = event.move.to;
        target.point = event.move.apply(target.point);
        ++board.revision;
    }
}

}  // namespace

Result<> HudBoard::set(const World& world, HudElement element) {
    if (element.type == HudType::marker && !locate_marker(world, element.target, marker_slack)) {
        return fail("what it follows is gone");
    }
    UNMOOR_TRY(check_hud_element(element));
    UNMOOR_TRY(check_picture_name(element.picture, *world.content));
    if (elements.size() >= hud_limits.elements && !elements.contains(element.id)) {
        return fail("a HUD may have at most {} elements", hud_limits.elements);
    }
    HudElement& kept = elements[element.id];
    if (kept != element) ++revision;
    kept = std::move(element);
    return {};
}

void install_hud_boards(Registry& registry) {
    registry.every_tick(Phase::players, "review_huds", [](World& world) {
        for_each_hud_board(world, [&](HudBoard& board) { review_hud_board(world, board); });
    });
    registry.listen<BlocksRelocated>([](World& world, BlocksRelocated& event) {
        for_each_hud_board(world, [&](HudBoard& board) { move_hud_markers(board, event); });
    });
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { event.player.erase<HudBoard>(); });
}

}  // namespace unmoor
