#pragma once

#include <cmath>
#include <span>
#include <string_view>

#include "base/cell.hpp"

namespace unmoor {

/// A bijection in which every input bit affects every output bit (the SplitMix64 finaliser).
constexpr u64 scramble(u64 x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebULL;
    return x ^ (x >> 31U);
}

/// Derives a new key from a key and a value.
constexpr u64 keyed(u64 key, u64 value) {
    return scramble(key + 0x9e3779b97f4a7c15ULL * (value + 1));
}

constexpr u64 keyed(u64 key, Cell place) {
    return keyed(keyed(key, u64{static_cast<u32>(place.x)} << 32U | static_cast<u32>(place.z)),
                 static_cast<u32>(place.y));
}

/// Random numbers that follow from a key alone, so that no result depends on the order of other work.
class Random {
public:
    explicit constexpr Random(u64 key) : key_(key) {}

    constexpr u64 next() { return keyed(key_, drawn_++); }
    /// From `low` to `high`, both included.
    constexpr int between(int low, int high) {
        return low + static_cast<int>((next() >> 32U) * static_cast<u64>(i64{high} - low + 1) >> 32U);
    }
    /// From 0 up to, and not including, 1.
    constexpr double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    constexpr float within(float low, float high) { return std::lerp(low, high, static_cast<float>(unit())); }
    constexpr bool chance(double probability) { return unit() < probability; }

private:
    u64 key_;
    u64 drawn_ = 0;
};

u64 fnv1a(std::string_view bytes);

/// Folds bytes into a running hash. Fast and not cryptographic.
u64 hash_bytes(u64 hash, std::span<const std::byte> bytes);

/// Converts a player's text to a seed: its value if it is a number that fits, else its hash, or a random seed if it is
/// blank.
u64 seed_from_text(std::string_view seed);

}  // namespace unmoor
