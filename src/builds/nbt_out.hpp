#pragma once

#include <functional>

#include "builds/nbt.hpp"

namespace unmoor {

/// Writes the members of a compound, in big-endian NBT.
class NbtOut {
public:
    /// Returns a whole file, whose root compound has no name.
    static Bytes file(const std::function<void(NbtOut&)>& members);

    /// `type` is one of the four sizes of integer.
    void integer(std::string_view name, i64 value, Nbt::Type type = Nbt::Type::int32);
    void real(std::string_view name, double value);
    void reals(std::string_view name, std::initializer_list<double> values);
    void triple(std::string_view name, i32 x, i32 y, i32 z);
    /// At most 65,535 bytes.
    void string(std::string_view name, std::string_view value);
    void strings(std::string_view name, std::span<const std::string> values);
    void bytes(std::string_view name, ByteSpan values);
    /// Writes a compound, whose members are those that the callback `members` writes.
    void compound(std::string_view name, const std::function<void()>& members);
    void compounds(std::string_view name, size_t count, const std::function<void(size_t)>& members);

private:
    void put(u64 value, int size);
    void put_string(std::string_view value);
    void begin(Nbt::Type type, std::string_view name);
    void begin_list(Nbt::Type type, std::string_view name, size_t count);

    Bytes out_;
};

}  // namespace unmoor
