#pragma once

#include <cstddef>
#include <cstdint>

namespace unmoor {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using std::size_t;

/// Names a volume. Groups count up from 1 and an id is never reused.
enum class VolumeId : u64 { world = 0 };

/// Names a creature or a dropped item. They count up from 1 and an id is never reused.
enum class ActorId : u64 { none = 0 };

/// Names a connected player while the server runs.
enum class PlayerId : u32 {};

/// The number behind an id or an enumerator.
template <class Enum>
constexpr auto raw(Enum value) {
    return static_cast<__underlying_type(Enum)>(value);
}

constexpr int ticks_per_second = 20;
constexpr double tick_seconds = 1.0 / ticks_per_second;

/// Makes one visitor for `std::visit` from several lambdas.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

}  // namespace unmoor
