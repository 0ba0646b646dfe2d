#pragma once

#include "base/result.hpp"
#include "base/types.hpp"

namespace unmoor {

/// What a client on the network may do. Times are in the server's rounds, of which there are 20 a second.
struct RateLimits {
    /// Until `Hello`, and from one packet to the next.
    u64 greeting_time = 10 * ticks_per_second;
    u64 longest_silence = 30 * ticks_per_second;
    /// Messages for each round, and how many may be saved up. A command or a line of chat counts for many.
    double messages = 12.0;
    double saved_messages = 2400.0;
    double line_cost = 100.0;
    /// Bytes that it may be behind, and for how long; and at any time.
    size_t long_backlog = size_t{1} << 20U;
    u64 backlog_time = 30 * ticks_per_second;
    size_t most_backlog = size_t{160} << 20U;
};
constexpr RateLimits rate_limits;

/// Tells a silent, a slow or a flooding client. An error is the reason to drop it.
class RateLimiter {
public:
    /// Once in each round.
    Result<> review(bool has_greeted, size_t backlog) {
        const RateLimits& rules = rate_limits;
        allowance_ = std::min(rules.saved_messages, allowance_ + rules.messages);
        behind_for_ = backlog > rules.long_backlog ? behind_for_ + 1 : 0;
        if (!has_greeted && ++age_ > rules.greeting_time) return fail("it never said hello");
        if (++silent_for_ > rules.longest_silence) {
            return fail("nothing has come for {} seconds", rules.longest_silence / ticks_per_second);
        }
        if (behind_for_ > rules.backlog_time || backlog > rules.most_backlog) return fail("the connection is too slow");
        return {};
    }

    Result<> hear(double cost) {
        silent_for_ = 0;
        allowance_ -= cost;
        return allowance_ < 0.0 ? fail("too many messages") : Result<>();
    }

private:
    double allowance_ = rate_limits.saved_messages;
    u64 age_ = 0;
    u64 silent_for_ = 0;
    u64 behind_for_ = 0;
};

}  // namespace unmoor
