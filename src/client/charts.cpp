#include "client/charts.hpp"

namespace unmoor {

std::shared_ptr<const Chart> Charts::want(ChartKey key) {
    if (!key.is_in_world()) return nullptr;
    Kept& kept = kept_[key];
    kept.wanted_at = ++wants_;
    if (kept.stale && !kept.asked && requests_.size() < protocol::AskChart::max_open &&
        std::ranges::count(requests_, key) == 0) {
        requests_.push_back(key);
    }
    return kept.chart;
}

std::shared_ptr<const Chart> Charts::find(ChartKey key) const {
    const auto found = kept_.find(key);
    return found == kept_.end() ? nullptr : found->second.chart;
}

const std::vector<protocol::Ships::Ship>& Charts::want_ships(WorldPos around) {
    ships_wanted_near_ = around;
    return ships_;
}

void Charts::send_requests(ByteWriter& packet) {
    for (const ChartKey key : std::exchange(requests_, {})) {
        if (open_ == protocol::AskChart::max_open) break;
        ++open_;
        kept_.at(key).stale = false;
        kept_.at(key).asked = true;
        protocol::write(packet, protocol::AskChart{key});
    }
    if (ships_wanted_near_ && !std::exchange(ships_asked_, true)) {
        protocol::write(packet, protocol::AskShips{*ships_wanted_near_});
    }
    ships_wanted_near_.reset();
    if (kept_.size() > max_kept) forget_oldest();
}

void Charts::forget_oldest() {
    std::vector<u64> ages;
    ages.reserve(kept_.size());
    for (const auto& [key, kept] : kept_) ages.push_back(kept.wanted_at);
    const auto last = ages.end() - max_kept * 3 / 4;
    std::ranges::nth_element(ages, last);
    std::erase_if(kept_, [&](const auto& entry) { return entry.second.wanted_at < *last && !entry.second.asked; });
}

Result<> Charts::handle_message(const protocol::ChartData& message) {
    const auto kept = kept_.find(message.key);
    const std::optional<Chart> chart = decoded<Chart>(message.data);
    if (kept == kept_.end() || !kept->second.asked || !chart) return fail("the server sent a malformed chart");
    for (int last = -1; const Chart::Aloft& piece : chart->aloft) {
        if (piece.index <= std::exchange(last, piece.index) || piece.index >= Chart::sample_count) {
            return fail("the server sent a malformed chart");
        }
    }
    --open_;
    kept->second.asked = false;
    // Whoever draws it can tell from the pointer that nothing has changed.
    if (!kept->second.chart || *kept->second.chart != *chart) {
        kept->second.chart = std::make_shared<const Chart>(*chart);
    }
    return {};
}

Result<> Charts::handle_message(const protocol::LandChanged& message) {
    for (ChartKey key : message.charts) {
        for (; key.level <= ChartKey::edited_level; key = key.parent()) {
            if (const auto kept = kept_.find(key); kept != kept_.end()) kept->second.stale = true;
        }
    }
    return {};
}

Result<> Charts::handle_message(const protocol::Charted& message) {
    if (message.tiles.size() > ChartedArea::max_tiles) return fail("the server sent too much of the map");
    charted_.add(message.tiles);
    return {};
}

Result<> Charts::handle_message(const protocol::Ships& message) {
    if (message.ships.size() > protocol::Ships::max_count) return fail("the server sent too many ships");
    ships_ = message.ships;
    ships_asked_ = false;
    return {};
}

}  // namespace unmoor
