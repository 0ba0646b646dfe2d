#include "builds/nbt_out.hpp"

#include <bit>

#include "base/unicode.hpp"

namespace unmoor {

Bytes NbtOut::file(const std::function<void(NbtOut&)>& members) {
    NbtOut out;
    out.compound("", [&] { members(out); });
    return std::move(out.out_);
}

void NbtOut::put(u64 value, int size) {
    for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) out_.push_back(static_cast<u8>(value >> shift));
}

/// A character beyond the first plane is written as two halves of three bytes each.
void NbtOut::put_string(std::string_view value) {
    std::string written;
    while (!value.empty()) {
        const auto [code, bytes] = take_character(value);
        if (code.value_or(0) <= 0xffff) {
            written += bytes;
            continue;
        }
        const char32_t beyond = *code - 0x10000;
        written += encode_utf8(std::u32string{0xd800 + (beyond >> 10U), 0xdc00 + (beyond & 1023U)});
    }
    written.resize(std::min<size_t>(written.size(), 0xffff));
    put(written.size(), 2);
    out_.insert(out_.end(), written.begin(), written.end());
}

void NbtOut::begin(Nbt::Type type, std::string_view name) {
    put(raw(type), 1);
    put_string(name);
}

void NbtOut::begin_list(Nbt::Type type, std::string_view name, size_t count) {
    begin(Nbt::Type::list, name);
    put(raw(type), 1);
    put(count, 4);
}

void NbtOut::integer(std::string_view name, i64 value, Nbt::Type type) {
    begin(type, name);
    put(value, 1 << (raw(type) - 1));
}

void NbtOut::real(std::string_view name, double value) {
    begin(Nbt::Type::float64, name);
    put(std::bit_cast<u64>(value), 8);
}

void NbtOut::reals(std::string_view name, std::initializer_list<double> values) {
    begin_list(Nbt::Type::float64, name, values.size());
    for (const double value : values) put(std::bit_cast<u64>(value), 8);
}

void NbtOut::triple(std::string_view name, i32 x, i32 y, i32 z) {
    begin(Nbt::Type::int32s, name);
    for (const i32 value : {3, x, y, z}) put(value, 4);
}

void NbtOut::string(std::string_view name, std::string_view value) {
    begin(Nbt::Type::string, name);
    put_string(value);
}

void NbtOut::strings(std::string_view name, std::span<const std::string> values) {
    begin_list(Nbt::Type::string, name, values.size());
    for (const std::string& value : values) put_string(value);
}

void NbtOut::bytes(std::string_view name, ByteSpan values) {
    begin(Nbt::Type::bytes, name);
    put(values.size(), 4);
    out_.insert(out_.end(), values.begin(), values.end());
}

void NbtOut::compound(std::string_view name, const std::function<void()>& members) {
    begin(Nbt::Type::compound, name);
    members();
    put(0, 1);
}

void NbtOut::compounds(std::string_view name, size_t count, const std::function<void(size_t)>& members) {
    begin_list(Nbt::Type::compound, name, count);
    for (size_t index = 0; index < count; ++index) {
        members(index);
        put(0, 1);
    }
}

}  // namespace unmoor
