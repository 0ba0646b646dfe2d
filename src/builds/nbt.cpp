#include "builds/nbt.hpp"

#include <array>
#include <bit>
#include <limits>
#include <unordered_map>

namespace unmoor {
namespace {

using Type = Nbt::Type;

/// A list or a compound is put in the index if skipping it would take at least this many steps.
constexpr size_t least_indexed_steps = 64;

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

/// The sizes of the long lists and compounds, by where they begin. With it, finding a member never walks its siblings.
struct Nbt::Index {
    std::unordered_map<const u8*, size_t> sizes;
};

/// Walks values, and checks them against the format and the limits.
class Nbt::Scanner {
public:
    /// The scanner skips what is in `known`, and adds to `found`. Either may be null.
    Scanner(ByteReader& in, const Index* known, Index* found) : in_(in), known_(known), found_(found) {}

    /// Reads past one value, or fails the reader. Returns the steps that doing so again will take.
    size_t skip(Type type, int depth_left) {
        switch (type) {
        case Type::bytes: in_.take(read_length(in_, 4)); break;
        case Type::int32s: in_.take(read_length(in_, 4) * 4); break;
        case Type::int64s: in_.take(read_length(in_, 4) * 8); break;
        case Type::string:
            text_bytes_ += read_string(in_).size();
            if (text_bytes_ > nbt_limits.max_text_bytes) {
                reject(text("over the limit of {} MB of text", nbt_limits.max_text_bytes >> 20U));
            }
            break;
        case Type::list:
        case Type::compound: return skip_container(type, depth_left);
        default:
            if (number_size(type) == 0) reject("damaged: a value has an unknown type");
            in_.take(number_size(type));
        }
        return 1;
    }

    /// Why the reader has failed; empty if the data is cut off.
    std::string fault;

private:
    size_t skip_container(Type type, int depth_left) {
        const ByteSpan rest = ByteReader(in_).take(in_.remaining());
        if (known_) {
            if (const auto size = known_->sizes.find(rest.data()); size != known_->sizes.end()) {
                in_.take(size->second);
                return 1;
            }
        }
        if (depth_left == 0) reject("nested too deeply");
        size_t steps = 1;
        if (type == Type::list) {
            const auto item = in_.get<Type>();
            size_t count = read_length(in_, 4);
            // A reader may visit the numbers of a list one by one, so they count. Those of a short list, such as a
            // position, do not.
            if (number_size(item) == 0 || count > 4) count_values(count);
            if (number_size(item) > 0) in_.take(std::exchange(count, 0) * number_size(item));
            for (; count > 0 && in_.ok(); --count) steps += skip(item, depth_left - 1);
        } else {
            size_t members = 0;
            for (auto member = in_.get<Type>(); member != Type::none; member = in_.get<Type>()) {
                count_values(1);
                if (++members > nbt_limits.max_members) {
                    reject(text("over the limit of {} members in a compound", nbt_limits.max_members));
                }
                read_string(in_);
                steps += skip(member, depth_left - 1);
            }
        }
        if (!found_ || steps < least_indexed_steps) return steps;
        found_->sizes[rest.data()] = rest.size() - in_.remaining();
        return 1;
    }

    void count_values(size_t count) {
        values_ += count;
        if (values_ > nbt_limits.max_values) {
            reject(text("over the limit of {} million values", nbt_limits.max_values / 1'000'000));
        }
    }

    void reject(std::string why) {
        if (in_.ok()) fault = std::move(why);
        in_.fail();
    }

    ByteReader& in_;
    const Index* known_;
    Index* found_;
    size_t values_ = 0;
    size_t text_bytes_ = 0;
};

Nbt Nbt::next(ByteReader& in, Type type) const {
    ByteReader start = in;
    Scanner(in, index_.get(), nullptr).skip(type, std::numeric_limits<int>::max());
    Nbt value;
    value.type_ = type;
    value.payload_ = start.take(start.remaining() - in.remaining());
    if (value.payload_.size() >= least_indexed_steps) value.index_ = index_;
    return value;
}

Result<Nbt> Nbt::parse(ByteSpan data, int max_depth) {
    ByteReader in(data);
    Nbt root;
    root.type_ = in.get<Type>();
    read_string(in);
    ByteReader start = in;
    const auto index = std::make_shared<Index>();
    Scanner scanner(in, nullptr, index.get());
    scanner.skip(root.type_, max_depth);
    if (!in.ok()) return fail("its NBT data is {}", scanner.fault.empty() ? "cut off" : scanner.fault);
    root.payload_ = start.take(start.remaining() - in.remaining());
    root.index_ = index;
    return root;
}

Nbt Nbt::operator[](std::string_view name) const {
    if (type_ != Type::compound) return {};
    ByteReader in(payload_);
    Scanner scanner(in, index_.get(), nullptr);
    for (auto member = in.get<Type>(); member != Type::none; member = in.get<Type>()) {
        if (read_string(in) == name) return next(in, member);
        scanner.skip(member, std::numeric_limits<int>::max());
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
    if (type_ == Type::list) {
        const auto item = in.get<Type>();
        for (size_t count = read_length(in, 4); count > 0; --count) {
            UNMOOR_TRY(visit({}, next(in, item)));
        }
    } else if (type_ == Type::compound) {
        for (auto member = in.get<Type>(); member != Type::none; member = in.get<Type>()) {
            const std::string_view name = read_string(in);
            UNMOOR_TRY(visit(name, next(in, member)));
        }
    }
    return {};
}

}  // namespace unmoor
