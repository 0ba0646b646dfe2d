#pragma once

#include "base/fields.hpp"

// Saved records whose fields carry numbers. A reader passes over a number that it does not know and leaves a field that
// is absent at its default, so a new field needs no new format.
namespace unmoor {

/// Lists a record's saved fields, each after its tag: `UNMOOR_TAGGED(1, name, 2, pose)`. A tag is never used again for
/// anything else. A field that has its default is not written, so the default is part of the format too.
#define UNMOOR_TAGGED(...)                      \
    auto tagged() {                             \
        return ::unmoor::tag_list(__VA_ARGS__); \
    }                                           \
    auto tagged() const {                       \
        return ::unmoor::tag_list(__VA_ARGS__); \
    }

template <class... Parts>
std::tuple<Parts...> tag_list(Parts&&... parts) {
    return {std::forward<Parts>(parts)...};
}

/// Calls `visit(tag, field, same_field_of_other)` for each tagged field.
template <class Record, class Other, class Visit>
void for_each_tagged(Record& record, Other& other, Visit visit) {
    const auto own = record.tagged();
    const auto others = other.tagged();
    [&]<size_t... Index>(std::index_sequence<Index...>) {
        (visit(static_cast<u64>(std::get<2 * Index>(own)), std::get<2 * Index + 1>(own),
               std::get<2 * Index + 1>(others)),
         ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(own)> / 2>());
}

/// Writes a tag, a length and the bytes of each field that differs from its default.
template <class Record>
void write_tagged(ByteWriter& out, const Record& record) {
    static const Record defaults{};
    thread_local ByteWriter own;
    thread_local ByteWriter usual;
    for_each_tagged(record, defaults, [&](u64 tag, const auto& field, const auto& standard) {
        // Comparing is far quicker than encoding, for an empty inventory above all.
        if constexpr (requires {
                          field.fields();
                          field == standard;
                      }) {
            if (field == standard) return;
        }
        own.clear();
        usual.clear();
        encode(own, field);
        encode(usual, standard);
        if (std::ranges::equal(own.bytes(), usual.bytes())) return;
        out.put_varint(tag);
        out.put_text(as_text(own.bytes()));
    });
}

/// Reads to the end of the input. It fails the reader on a field that is malformed.
template <class Record>
void read_tagged(ByteReader& in, Record& record) {
    while (in.ok() && in.remaining() > 0) {
        const u64 wanted = in.get_varint();
        ByteReader part(in.take(in.get_count()));
        for_each_tagged(record, record, [&](u64 tag, auto& field, const auto& /*same*/) {
            if (tag != wanted) return;
            decode(part, field);
            if (!part.finished()) in.fail();
        });
    }
}

template <class Record>
Bytes tagged_bytes(const Record& record) {
    ByteWriter out;
    write_tagged(out, record);
    return out.take();
}

/// No number in it is so large that counting on or squaring it would overflow.
template <class T>
bool is_tame(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        return std::abs(value) < 1e18;
    } else if constexpr (std::is_same_v<T, i32>) {
        return value > -2'147'000'000 && value < 2'147'000'000;
    } else if constexpr (std::is_same_v<T, i64>) {
        return value > -(i64{1} << 62U) && value < i64{1} << 62U;
    } else if constexpr (Scalar<T> || std::is_same_v<T, bool> || std::is_same_v<T, std::string> ||
                         std::is_same_v<T, Bytes>) {
        return true;
    } else if constexpr (requires { value.tagged(); }) {
        return std::apply([](const auto&... part) { return (is_tame(part) && ...); }, value.tagged());
    } else if constexpr (requires { value.has_value(); }) {
        return !value || is_tame(*value);
    } else if constexpr (requires { value.data(); }) {
        return std::ranges::all_of(value, [](const auto& item) { return is_tame(item); });
    } else {
        return std::apply([](const auto&... field) { return (is_tame(field) && ...); }, fields_of(value));
    }
}

/// A component as it is saved: its name, and its tagged fields.
struct SavedComponent {
    std::string name;
    Bytes bytes;

    bool operator==(const SavedComponent&) const = default;
    UNMOOR_FIELDS(name, bytes)
};

}  // namespace unmoor
