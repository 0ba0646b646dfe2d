#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/bytes.hpp"
#include "base/result.hpp"

namespace unmoor {

/// Data that exceeds one of these is refused. A value may take one byte, which compresses to nearly nothing, so a limit
/// on bytes alone would not bound the time that reading takes.
struct NbtLimits {
    /// Limits the values in a file. An array counts as one, and so does a short list of numbers.
    size_t max_values = 32'000'000;
    /// Limits the members of one compound, since each lookup walks them.
    size_t max_members = 100'000;
    /// Limits all strings together.
    size_t max_text_bytes = size_t{64} << 20U;
};

constexpr NbtLimits nbt_limits;

/// A view of one value in big-endian NBT data. The data is checked once and never copied, so it must outlive the view.
/// An accessor for a type that the value does not have returns an empty result.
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
    /// Checks the data, and returns its root value.
    static Result<Nbt> parse(ByteSpan data, int max_depth);

    Type type() const { return type_; }
    explicit operator bool() const { return type_ != Type::none; }

    /// A member of a compound.
    Nbt operator[](std::string_view name) const;
    std::optional<i64> integer() const;
    /// Returns nothing unless the value is a 64-bit float.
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
    class Scanner;
    struct Index;

    /// Reads the next child of this value, which has already been checked.
    Nbt next(ByteReader& in, Type type) const;

    Type type_ = Type::none;
    ByteSpan payload_;
    /// Null for a value that is too small to contain any indexed value.
    std::shared_ptr<const Index> index_;
};

}  // namespace unmoor
