#pragma once

#include <compare>
#include <string_view>
#include "base/fields.hpp"

namespace unmoor {

/// A name from an open set, such as a block's behaviour, kept as a hash so that comparing two is one instruction.
/// Any file can declare one as a constant, and data can name one that no code knows. `Tag` keeps the sets apart.
template <class Tag>
struct Symbol {
    /// Stands for no name.
    constexpr Symbol() = default;
    /// The hash is 64-bit FNV-1a.
    explicit constexpr Symbol(std::string_view name) : hash(0xcbf29ce484222325U) {
        for (const char letter : name) hash = (hash ^ static_cast<u8>(letter)) * 0x100000001b3U;
    }

    explicit constexpr operator bool() const { return hash != 0; }
    constexpr auto operator<=>(const Symbol&) const = default;

    u64 hash = 0;

    UNMOOR_FIELDS(hash)
};

}  // namespace unmoor
