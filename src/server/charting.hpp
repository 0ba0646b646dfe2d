#pragma once

#include <set>

#include "protocol/messages.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Makes the charts that one client asks for, on the world's workers, and tells it when they are out of date.
class Charting {
public:
    /// Fails on a request that no sound client makes.
    Result<> ask(World& world, ChartKey key);
    void ask_for_ships(WorldPos around) { ships_around_ = around; }
    /// Appends what is ready: in lockstep, all that has been asked for.
    void update(const World& world, Actor& player, ByteWriter& packet);

private:
    void send_changes(const World& world, ByteWriter& packet);

    std::vector<std::pair<ChartKey, Job<Bytes>>> jobs_;
    bool has_charts_ = false;
    std::set<ChartKey> changed_;
    std::optional<WorldPos> ships_around_;
    /// Calls of `update` until each may be sent again.
    int changes_wait_ = 0;
    int ships_wait_ = 0;
};

}  // namespace unmoor
