#include "builds/nbt.hpp"

#include <array>
#include <bit>
#include <limits>

namespace unmoor {
namespace {

using Type = Nbt::Type;

constexpr int unlimited = std::numeric_limits<int>::max();

/// The size of a number of that type, or 0 if it is not a number.
size_t number_size(Type type) {
    return raw(type) <= raw(Type::float64) ? std::array<size_t, 7>{0, 1, 2, 4, 8, 4, 8}[raw(type)] : 0;
}

i64 big_endian(ByteSpan bytes) {
    u64 value = !bytes.empty() && bytes[0] >= 0x80 ? ~u64{0} : 0;
    for (const u8 byte : bytes) value = value << 8U | byte;
    return static_cast<i64>(value);
}

size_t read_length(ByteReader& in, size_t size) {
    return static_cast<u64>(big_endian(in.take(size))) & ((u64{1} << (8 * size)) - 1);
}

std::string_view read_string(ByteReader& in) {
    return as_text(in.take(read_length(in, 2)));
}

}  // namespace

Nbt Nbt::next(ByteReader& in, Type type, int depth_left, const char*& fault) {
    ByteReader start = in;
    const auto reject = [&](const char* why) {
        if (in.ok()) fault = why;
        in.fail();
    };
    if (depth_left == 0 && (type == Type::list || type == Type::compound)) reject("nested too deeply");
    switch (type) {
    case Type::bytes: in.take(read_length(in, 4)); break;
    case Type::int32s: in.take(read_length(in, 4) * 4); break;
    case Type::int64s: in.take(read_length(in, 4) * 8); break;
    case Type::string: read_string(in); break;
    case Type::list: {
        const auto item = in.get<Type>();
        size_t count = read_length(in, 4);
        if (number_size(item) > 0) in.take(std::exchange(count, 0) * number_size(item));
        for (; count > 0 && in.ok(); --count) next(in, item, depth_left - 1, fault);
        break;
    }
    case Type::compound:
        for (auto member = in.get<Type>(); member != Type::none; member = in.get<Type>()) {
            read_string(in);
            next(in, member, depth_left - 1, fault);
        }
        break;
    default:
        if (number_size(type) == 0) reject("damaged: a value has an unknown type");
        in.take(number_size(type));
    }
    return {type, start.take(start.remaining() - in.remaining())};
}

Result<Nbt> Nbt::parse(ByteSpan data, int max_depth) {
    ByteReader in(data);
    const auto type = in.get<Type>();
    read_string(in);
    const char* fault = "cut off";
    const Nbt root = next(in, type, max_depth, fault);
    if (!in.ok()) return fail("its NBT data is {}", fault);
    return root;
}

Nbt Nbt::operator[](std::string_view name) const {
    if (type_ != Type::compound) return {};
    ByteReader in(payload_);
    const char* fault = nullptr;
    for (auto member = in.get<Type>(); member != Type::none; member = in.get<Type>()) {
        const bool wanted = read_string(in) == name;
        if (const Nbt value = next(in, member, unlimited, fault); wanted) return value;
    }
    return {};
}

std::optional<i64> Nbt::integer() const {
    if (type_ == Type::none || raw(type_) > raw(Type::int64)) return std::nullopt;
    return big_endian(payload_);
}

std::optional<double> Nbt::real() const {
    return type_ == Type::float64 ? std::optional(std::bit_cast<double>(big_endian(payload_))) : std::nullopt;
}

ByteSpan Nbt::int64s() const {
    return type_ == Type::int64s ? payload_.subspan(4) : ByteSpan();
}

std::string_view Nbt::string() const {
    return type_ == Type::string ? as_text(payload_.subspan(2)) : std::string_view();
}

ByteSpan Nbt::bytes() const {
    return type_ == Type::bytes ? payload_.subspan(4) : ByteSpan();
}

std::optional<std::array<i64, 3>> Nbt::triple() const {
    if (type_ != Type::list && type_ != Type::int32s) return std::nullopt;
    ByteReader in(payload_);
    const Type item = type_ == Type::list ? in.get<Type>() : Type::int32;
    if (read_length(in, 4) != 3 || item == Type::none || raw(item) > raw(Type::int64)) return std::nullopt;
    std::array<i64, 3> values{};
    for (i64& value : values) value = big_endian(in.take(number_size(item)));
    return values;
}

Result<> Nbt::for_each(const std::function<Result<>(std::string_view, const Nbt&)>& visit) const {
    ByteReader in(payload_);
    const char* fault = nullptr;
    if (type_ == Type::list) {
        const auto item = in.get<Type>();
        for (size_t count = read_length(in, 4); count > 0; --count) {
            UNMOOR_TRY(visit({}, next(in, item, unlimited, fault)));
        }
    } else if (type_ == Type::compound) {
        for (auto member = in.get<Type>(); member != Type::none; member = in.get<Type>()) {
            const std::string_view name = read_string(in);
            UNMOOR_TRY(visit(name, next(in, member, unlimited, fault)));
        }
    }
    return {};
}

}  // namespace unmoor
