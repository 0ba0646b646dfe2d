#include "base/random.hpp"

#include <charconv>
#include <cstring>
#include <random>

#include "base/text.hpp"

namespace unmoor {

u64 fnv1a(std::string_view bytes) {
    u64 hash = 0xcbf29ce484222325ULL;
    for (const char c : bytes) hash = (hash ^ static_cast<u8>(c)) * 0x100000001b3ULL;
    return hash;
}

u64 hash_bytes(u64 hash, std::span<const std::byte> bytes) {
    for (size_t at = 0; at < bytes.size(); at += 8) {
        u64 word = 0;
        std::memcpy(&word, bytes.data() + at, std::min<size_t>(8, bytes.size() - at));
        hash = keyed(hash, word);
    }
    return keyed(hash, bytes.size());
}

u64 seed_from_text(std::string_view seed) {
    seed = trimmed(seed);
    if (seed.empty()) {
        std::random_device device;
        return u64{device()} << 32U | device();
    }
    u64 number = 0;
    const auto [end, error] = std::from_chars(seed.data(), seed.data() + seed.size(), number);
    return error == std::errc() && end == seed.data() + seed.size() ? number : fnv1a(seed);
}

}  // namespace unmoor
