#pragma once

#include <atomic>
#include <memory>

#include "net/link.hpp"

namespace unmoor::net {

/// Delays packets by a clock that the caller advances, so that a slow connection repeats exactly.
struct Latency {
    /// The clock and the round trip are in milliseconds. With a null clock there is no delay.
    std::shared_ptr<const std::atomic<u64>> clock;
    u64 round_trip = 0;
};

/// The two ends of a connection within the process. Each may be used by its own thread.
std::pair<std::unique_ptr<Link>, std::unique_ptr<Link>> make_loopback(const Latency& latency = {});

}  // namespace unmoor::net
