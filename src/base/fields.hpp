#pragma once

#include <optional>
#include <tuple>

#include "base/bytes.hpp"
#include "base/pose.hpp"

/// Lists a struct's fields once, for both `encode` and `decode`. The order is the format.
#define UNMOOR_FIELDS(...)            \
    auto fields() {                   \
        return std::tie(__VA_ARGS__); \
    }                                 \
    auto fields() const {             \
        return std::tie(__VA_ARGS__); \
    }

namespace unmoor {

/// The fields of a struct that lists them, and of the geometry types, which stay free of this header.
template <class T>
auto fields_of(T& v) {
    if constexpr (requires { v.fields(); }) {
        return v.fields();
    } else if constexpr (requires { v.w; }) {
        return std::tie(v.x, v.y, v.z, v.w);
    } else if constexpr (requires { v.z; }) {
        return std::tie(v.x, v.y, v.z);
    } else if constexpr (requires { v.xyz; }) {
        return std::tie(v.xyz);
    } else if constexpr (requires { v.min; }) {
        return std::tie(v.min, v.max);
    } else if constexpr (std::is_same_v<const T, const Pose>) {
        return std::tie(v.origin, v.rotation);
    } else if constexpr (std::is_same_v<const T, const Velocity>) {
        return std::tie(v.linear, v.spin);
    } else {
        static_assert(std::is_same_v<const T, const Look>, "list this type's fields with UNMOOR_FIELDS");
        return std::tie(v.yaw, v.pitch);
    }
}

template <class T>
void encode(ByteWriter& out, const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        out.put<u8>(value ? 1 : 0);
    } else if constexpr (Scalar<T>) {
        out.put(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        out.put_text(value);
    } else if constexpr (std::is_same_v<T, Bytes>) {
        out.put_text(as_text(value));
    } else if constexpr (requires { value.has_value(); }) {
        encode(out, value.has_value());
        if (value) encode(out, *value);
    } else if constexpr (requires { value.data(); }) {
        if constexpr (requires { value.capacity(); }) out.put_varint(value.size());
        for (const auto& item : value) encode(out, item);
    } else {
        std::apply([&](const auto&... field) { (encode(out, field), ...); }, fields_of(value));
    }
}

/// Fails the reader on input that is cut short, and on a number that is not finite.
template <class T>
void decode(ByteReader& in, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        value = in.get<u8>() != 0;
    } else if constexpr (Scalar<T>) {
        value = in.get<T>();
        if constexpr (std::is_floating_point_v<T>) {
            if (!std::isfinite(value)) in.fail();
        }
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = in.get_text();
    } else if constexpr (std::is_same_v<T, Bytes>) {
        const ByteSpan bytes = in.take(in.get_count());
        value.assign(bytes.begin(), bytes.end());
    } else if constexpr (requires { value.has_value(); }) {
        value.reset();
        if (in.get<u8>() != 0) decode(in, value.emplace());
    } else if constexpr (requires { value.capacity(); }) {
        value.clear();
        for (size_t left = in.get_count(); left > 0 && in.ok(); --left) decode(in, value.emplace_back());
    } else if constexpr (requires { value.data(); }) {
        for (auto& item : value) decode(in, item);
    } else {
        std::apply([&](auto&... field) { (decode(in, field), ...); }, fields_of(value));
    }
}

template <class T>
Bytes encoded(const T& value) {
    ByteWriter out;
    encode(out, value);
    return out.take();
}

/// The value that fills `bytes` exactly, if they hold one.
template <class T>
std::optional<T> decoded(ByteSpan bytes) {
    ByteReader in(bytes);
    T value{};
    decode(in, value);
    return in.finished() ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace unmoor
