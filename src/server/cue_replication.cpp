#include "server/cue_replication.hpp"

#include "systems/cues/cues.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"

namespace unmoor {
namespace {

/// m/s. Smoke shows no smaller change.
constexpr float noticed_wind_change = 1.5F;

bool is_cue_for(const PlacedCue& placed, const Actor& player) {
    return placed.target.listener == ActorId::none || placed.target.listener == player.record.id;
}

protocol::Cues::Started cue_as_sent(const World& world, const PlacedCue& placed, const Actor& player) {
    protocol::Cues::Started sent{placed.cue, placed.target.place, placed.at};
    CuePlace& place = sent.place;
    if (place.actor == player.record.id) {
        place = {CuePlace::Kind::own_player};
    } else if (const auto name = world.player_names.find(place.actor); name != world.player_names.end()) {
        place = {.kind = CuePlace::Kind::other_player,
                 .actor = static_cast<ActorId>(world.players.at(name->second).visit)};
    }
    return sent;
}

/// The cues of this tick that the player would notice most.
std::vector<protocol::Cues::Started> cues_noticed_by(const World& world, const Actor& player) {
    const WorldPos feet = position_of(world, player);
    // With the distance as a share of the range.
    std::vector<std::pair<double, const PlacedCue*>> noticed;
    for (const PlacedCue& placed : world.get<CueState>().once) {
        const double distance =
            placed.target.place.kind == CuePlace::Kind::everywhere
                ? 0.0
                : glm::length(placed.at - feet) - glm::length(placed.cue.offset) - player_rules.eye_height;
        if (is_cue_for(placed, player) && distance < placed.cue.range()) {
            noticed.emplace_back(distance / placed.cue.range(), &placed);
        }
    }
    if (noticed.size() > protocol::Cues::max_once) {
        std::ranges::stable_sort(noticed, {}, &std::pair<double, const PlacedCue*>::first);
        noticed.resize(protocol::Cues::max_once);
    }
    std::vector<protocol::Cues::Started> sent;
    sent.reserve(noticed.size());
    for (const auto& [share, placed] : noticed) sent.push_back(cue_as_sent(world, *placed, player));
    return sent;
}

}  // namespace

void CueReplication::update(const World& world, const Actor& player, ByteWriter& packet) {
    if (!wind_ || world.record.tick % ticks_per_second == 0) {
        if (const glm::vec3 wind(wind_of(world)); !wind_ || glm::distance(wind, *wind_) > noticed_wind_change) {
            wind_ = wind;
            protocol::write(packet, protocol::WindData{wind});
        }
    }

    const auto& state = world.get<CueState>();
    protocol::Cues message;
    const auto tell_of = [&](u64 id) {
        const auto found = state.loose.find(id);
        if (found != state.loose.end() && is_cue_for(found->second, player)) {
            sent_.insert(id);
            message.lasting.push_back(cue_as_sent(world, found->second, player));
        } else if (sent_.erase(id) > 0) {
            message.ended.push_back(id);
        }
    };
    if (std::exchange(has_begun_, true)) {
        std::ranges::for_each(state.changed, tell_of);
    } else {
        std::ranges::for_each(std::views::keys(state.loose), tell_of);
    }
    if (!state.once.empty()) message.once = cues_noticed_by(world, player);
    if (!message.ended.empty() || !message.lasting.empty() || !message.once.empty()) protocol::write(packet, message);
}

}  // namespace unmoor
