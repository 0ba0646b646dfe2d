#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/types.hpp"

namespace unmoor {

using Bytes = std::vector<u8>;
using ByteSpan = std::span<const u8>;

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

/// `size_t` and `long` are narrower in a browser than on its server, so there they cannot be written or read.
template <class T>
concept Scalar = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<T, bool> &&
                 (sizeof(long) == sizeof(u64) || (!std::is_same_v<T, long> && !std::is_same_v<T, unsigned long>));

/// Appends little-endian values to a buffer.
class ByteWriter {
public:
    template <Scalar T>
    void put(T value) {
        put_array(std::span<const T>(&value, 1));
    }
    template <Scalar T>
    void put_array(std::span<const T> values) {
        if (values.empty()) return;
        const size_t at = bytes_.size();
        bytes_.resize(at + values.size_bytes());
        std::memcpy(bytes_.data() + at, values.data(), values.size_bytes());
    }
    /// Seven bits a byte, lowest first.
    void put_varint(u64 value);
    void put_text(std::string_view value);

    bool empty() const { return bytes_.empty(); }
    size_t size() const { return bytes_.size(); }
    /// What has been written, until the next write.
    ByteSpan bytes() const { return bytes_; }
    /// Starts afresh, and keeps its memory.
    void clear() { bytes_.clear(); }
    /// Hands over what was written and starts afresh.
    Bytes take() { return std::exchange(bytes_, {}); }

    /// What is written goes over a connection, so a value leaves out what only the server may know.
    bool is_for_peer = false;

private:
    Bytes bytes_;
};

/// Reads what `ByteWriter` wrote, and never past the end. After the first failure every read gives
/// zero, so a caller may read a whole record and check `ok` once.
class ByteReader {
public:
    explicit ByteReader(ByteSpan bytes) : rest_(bytes) {}

    template <Scalar T>
    T get() {
        T value{};
        get_array(std::span<T>(&value, 1));
        return value;
    }
    template <Scalar T>
    void get_array(std::span<T> values) {
        const ByteSpan source = take(values.size_bytes());
        if (!source.empty()) std::memcpy(values.data(), source.data(), source.size());
    }
    u64 get_varint();
    /// A count of items that take at least a byte each. One that the rest cannot hold fails, before any allocation.
    size_t get_count();
    std::string get_text();
    /// The next `size` bytes, or none if there are fewer.
    ByteSpan take(size_t size);

    /// Marks the input as malformed.
    void fail();
    bool ok() const { return ok_; }
    size_t remaining() const { return rest_.size(); }
    /// Whether everything was read and nothing failed.
    bool finished() const { return ok_ && rest_.empty(); }

private:
    ByteSpan rest_;
    bool ok_ = true;
};

inline std::string_view as_text(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace unmoor
