#pragma once

#include <map>

#include "protocol/messages.hpp"

namespace unmoor {

/// The charts that a client has. It asks for those that are wanted, and forgets those that have long not been.
class Charts {
public:
    static constexpr size_t max_kept = 2048;

    /// Null until it has come; after a change, the old one until the new has. Those that are wanted first come first.
    std::shared_ptr<const Chart> want(ChartKey key);
    /// The same, without asking for it.
    std::shared_ptr<const Chart> find(ChartKey key) const;
    /// The latest list. Those near that place are asked for.
    const std::vector<protocol::Ships::Ship>& want_ships(WorldPos around);

    /// Asks for what has been wanted since the last call.
    void send_wishes(ByteWriter& packet);
    /// Whether all that was wanted is here and up to date.
    bool idle() const { return wishes_.empty() && open_ == 0; }

    Result<> take_in(const protocol::ChartData& message);
    Result<> take_in(const protocol::LandChanged& message);
    Result<> take_in(const protocol::Ships& message);

private:
    struct Kept {
        std::shared_ptr<const Chart> chart;
        bool stale = true;
        bool asked = false;
        /// The value of `wants_` when it last was.
        u64 wanted_at = 0;
    };

    void forget_oldest();

    std::map<ChartKey, Kept> kept_;
    std::vector<ChartKey> wishes_;
    size_t open_ = 0;
    u64 wants_ = 0;
    std::vector<protocol::Ships::Ship> ships_;
    std::optional<WorldPos> ships_wished_;
    bool ships_asked_ = false;
};

}  // namespace unmoor
