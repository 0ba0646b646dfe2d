#pragma once

#include <map>

#include "protocol/messages.hpp"

namespace unmoor {

/// The client's cache of charts. It requests those that are wanted, and evicts those that have gone unused the longest.
class Charts {
public:
    static constexpr size_t max_kept = 2048;

    /// Returns a chart, and requests it if it is missing or outdated. The result is null until the chart first arrives,
    /// and the old chart until a new one does. Requests go out in the order of the calls.
    std::shared_ptr<const Chart> want(ChartKey key);
    /// Returns a chart if it is cached, without requesting it.
    std::shared_ptr<const Chart> find(ChartKey key) const;
    /// Returns the latest list of ships, and requests a new one for the area around `around`.
    const std::vector<protocol::Ships::Ship>& want_ships(WorldPos around);

    const ChartedArea& charted() const { return charted_; }

    /// Appends the requests that have been made since the last call.
    void send_requests(ByteWriter& packet);
    /// Whether all that was wanted is here and up to date.
    bool idle() const { return requests_.empty() && open_ == 0; }

    Result<> handle_message(const protocol::ChartData& message);
    Result<> handle_message(const protocol::LandChanged& message);
    Result<> handle_message(const protocol::Charted& message);
    Result<> handle_message(const protocol::Ships& message);

private:
    struct Kept {
        std::shared_ptr<const Chart> chart;
        bool stale = true;
        bool asked = false;
        /// The value of `wants_` when the chart was last wanted.
        u64 wanted_at = 0;
    };

    void forget_oldest();

    std::map<ChartKey, Kept> kept_;
    std::vector<ChartKey> requests_;
    size_t open_ = 0;
    u64 wants_ = 0;
    std::vector<protocol::Ships::Ship> ships_;
    std::optional<WorldPos> ships_wanted_near_;
    bool ships_asked_ = false;
    ChartedArea charted_;
};

}  // namespace unmoor
