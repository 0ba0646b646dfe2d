#pragma once

#include <array>
#include <atomic>

#include "base/types.hpp"

namespace unmoor {

/// The profile zones that one thread is in. That thread changes it with plain stores, and any may read it.
class ZoneStack {
public:
    /// Null-terminated text.
    using Path = std::array<char, 256>;

    /// The stack lasts as long as the thread.
    static ZoneStack& of_this_thread();

    /// `name` must last as long as the program.
    void push(const char* name) {
        const u32 depth = depth_.load(std::memory_order_relaxed);
        if (depth == 0) stays_.store(stays_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
        if (depth < names_.size()) names_[depth].store(name, std::memory_order_relaxed);
        depth_.store(depth + 1, std::memory_order_release);
    }
    void pop() { depth_.store(depth_.load(std::memory_order_relaxed) - 1, std::memory_order_release); }

    /// A number that is new each time the thread enters an outermost zone, and 0 while it is in none.
    u64 current_stay() const { return depth_ == 0 ? 0 : stays_.load(); }
    /// As in "server tick > tick_world > tick_fluids". It allocates nothing, so a signal handler may call it.
    Path path() const;

private:
    std::array<std::atomic<const char*>, 12> names_{};
    std::atomic<u32> depth_ = 0;
    std::atomic<u64> stays_ = 0;
};

/// Whether this thread's zones are being totalled or shown in Tracy. If not, a `ProfileZone` only pushes and pops its
/// name, which a hot caller can do by itself.
bool zones_are_measured();

}  // namespace unmoor
