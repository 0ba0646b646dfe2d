#pragma once

#include <memory>
#include "base/tagged.hpp"

namespace unmoor {

/// What `Components` needs to know of a type that it holds.
struct ComponentType {
    /// Empty for one that is not saved.
    std::string_view name;
    /// Clients are sent it.
    bool is_shown = false;
    void (*destroy)(void* value) = nullptr;
    Bytes (*write)(const void* value) = nullptr;
    /// Gives a new value, or null if the bytes are malformed or implausible.
    void* (*read)(ByteSpan bytes) = nullptr;
};

/// A component that is saved and hashed: a struct with a `component_name` and `UNMOOR_TAGGED` fields. If it has an
/// `is_plausible()`, a record in which that is false counts as damaged. If it has `static constexpr bool is_shown =
/// true`, clients that know its owner are sent it too.
template <class T>
concept SavedComponentType = requires(const T& value) {
    std::string_view(T::component_name);
    value.tagged();
};

/// None if the bytes are malformed or implausible.
template <SavedComponentType T>
std::optional<T> read_component(ByteSpan bytes) {
    ByteReader in(bytes);
    T value{};
    read_tagged(in, value);
    if (!in.finished() || !is_tame(value)) return std::nullopt;
    if constexpr (requires { value.is_plausible(); }) {
        if (!value.is_plausible()) return std::nullopt;
    }
    return value;
}

/// The address of this names the type.
template <class T>
inline constexpr ComponentType component_type = [] {
    ComponentType type{.destroy = [](void* value) { delete static_cast<T*>(value); }};
    if constexpr (SavedComponentType<T>) {
        type.name = T::component_name;
        type.is_shown = requires { requires T::is_shown; };
        type.write = [](const void* value) { return tagged_bytes(*static_cast<const T*>(value)); };
        type.read = [](ByteSpan bytes) -> void* {
            std::optional<T> value = read_component<T>(bytes);
            return value ? new T(*std::move(value)) : nullptr;
        };
    }
    return type;
}();

size_t next_type_number() noexcept;
/// A small number for a type, for use as an index. It differs from one program to the next.
template <class T>
inline const size_t type_number = next_type_number();

/// The data that systems keep on a group, an actor or the world: at most one value of each type. A value never moves,
/// and one that is absent reads as its default.
class Components {
public:
    /// Null if it is absent.
    template <class T>
    const T* find() const {
        for (const Held& each : held_) {
            if (each.get_deleter().type == &component_type<T>) return static_cast<const T*>(each.get());
        }
        return nullptr;
    }
    template <class T>
    T* find() {
        return const_cast<T*>(std::as_const(*this).template find<T>());
    }
    /// Makes it if it is absent.
    template <class T>
    T& get() {
        if (T* found = find<T>()) return *found;
        return *static_cast<T*>(held_.emplace_back(new T(), Deleter{&component_type<T>}).get());
    }
    template <class T>
    const T& get() const {
        if (const T* found = find<T>()) return *found;
        static const T absent{};
        return absent;
    }
    template <class T>
    void erase() {
        std::erase_if(held_, [](const Held& each) { return each.get_deleter().type == &component_type<T>; });
    }

    /// Takes the components of those types out of `saved`. What nobody defines stays there, and so is saved again
    /// untouched.
    void load(std::span<const ComponentType* const> types, std::vector<SavedComponent>& saved);
    /// Adds those that differ from their defaults to `saved`, which ends up in order of name. One that is there already
    /// belongs to a system that is left out, and stands.
    void save(std::vector<SavedComponent>& saved) const;
    /// Those that clients are sent and that differ from their defaults, in order of name.
    std::vector<SavedComponent> shown() const;

private:
    struct Deleter {
        const ComponentType* type;

        void operator()(void* value) const { type->destroy(value); }
    };
    using Held = std::unique_ptr<void, Deleter>;

    std::vector<Held> held_;
};

/// Whether each saved component that is of one of those types can be read.
bool are_readable(std::span<const ComponentType* const> types, std::span<const SavedComponent> saved);

/// A copy of an owner's record that has its components too, as it is saved and hashed.
template <class Owner>
auto whole_record(const Owner& owner) {
    auto record = owner.record;
    owner.save(record.components);
    return record;
}

}  // namespace unmoor
