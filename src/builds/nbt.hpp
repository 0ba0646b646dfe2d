#pragma once

#include <functional>
#include <optional>

#include "base/bytes.hpp"
#include "base/result.hpp"

namespace unmoor {

/// A view of one value in big-endian NBT data. The data is checked once and never copied, so it must outlive the
/// view. Asking a value for something that it is not gives an empty answer.
class Nbt {
public:
    enum class Type : u8 {
        none,
        byte,
        int16,
        int32,
        int64,
        float32,
        float64,
        bytes,
        string,
        list,
        compound,
        int32s,
        int64s
    };

    Nbt() = default;
    /// The root value.
    static Result<Nbt> parse(ByteSpan data, int max_depth);

    Type type() const { return type_; }
    explicit operator bool() const { return type_ != Type::none; }

    /// A member of a compound.
    Nbt operator[](std::string_view name) const;
    std::optional<i64> integer() const;
    /// Of a 64-bit floating-point value.
    std::optional<double> real() const;
    std::string_view string() const;
    ByteSpan bytes() const;
    /// An array of 64-bit integers, eight bytes to each.
    ByteSpan int64s() const;
    /// A list or an array of exactly three integers.
    std::optional<std::array<i64, 3>> triple() const;

    /// Visits the members of a compound, or the items of a list with empty names, until one gives an error.
    Result<> for_each(const std::function<Result<>(std::string_view, const Nbt&)>& visit) const;

private:
    Nbt(Type type, ByteSpan payload) : type_(type), payload_(payload) {}
    /// Reads past one value of a type. Fails the reader if it is malformed, and says why in `fault`.
    static Nbt next(ByteReader& in, Type type, int depth_left, const char*& fault);

    Type type_ = Type::none;
    ByteSpan payload_;
};

}  // namespace unmoor
