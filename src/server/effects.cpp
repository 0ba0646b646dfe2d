#include "server/effects.hpp"

namespace unmoor {
namespace {

/// Dust is seen from this far (m), however quiet it is.
constexpr double dust_range = 48.0;

}  // namespace

void send_effects(std::span<const Event> events, u64 tick, WorldPos feet, const std::set<VolumeId>& known,
                  ByteWriter& packet) {
    // With the distance as a share of the range.
    std::vector<std::pair<double, const Effect*>> noticed;
    for (const Event& event : events) {
        const auto* made = std::get_if<EffectMade>(&event);
        if (!made) continue;
        const Effect& effect = made->effect;
        const double range = std::max(effect.sound.range(), effect.dust > 0 ? dust_range : 0.0);
        const double distance = glm::length(made->at - feet);
        if (distance < range && (effect.frame == VolumeId::world || known.contains(effect.frame))) {
            noticed.emplace_back(distance / range, &effect);
        }
    }
    if (noticed.empty()) return;
    std::ranges::stable_sort(noticed, {}, &std::pair<double, const Effect*>::first);
    noticed.resize(std::min(noticed.size(), protocol::Effects::max_count));
    protocol::Effects message{tick};
    for (const auto& [share, effect] : noticed) message.effects.push_back(*effect);
    protocol::write(packet, message);
}

}  // namespace unmoor
