#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <optional>
#include <string_view>

#include "base/types.hpp"

namespace unmoor {

/// A registry whose entries can be added, replaced and removed while a world runs. One thread changes it, and any may
/// read it: every version of an entry lives as long as the table. Id 0 stands for none, and an id is never reused.
template <class Id, class Type>
class LiveTable {
public:
    static constexpr size_t capacity = 256;

    LiveTable() {
        const Type* nothing = &versions_.emplace_back();
        for (std::atomic<const Type*>& slot : slots_) slot = nothing;
    }

    /// A removed entry keeps its last value, with `removed` set.
    const Type& operator[](Id id) const { return *slots_[raw(id)].load(std::memory_order_acquire); }
    /// One more than the highest id.
    size_t size() const { return size_.load(std::memory_order_acquire); }
    /// Counts the changes.
    size_t revision() const { return versions_.size(); }

    std::optional<Id> find(std::string_view name, bool even_if_removed = false) const {
        for (size_t id = 1; id < size(); ++id) {
            const Type& type = (*this)[static_cast<Id>(id)];
            if (type.name == name && (even_if_removed || !type.removed)) return static_cast<Id>(id);
        }
        return std::nullopt;
    }

    void put(Id id, Type type) {
        slots_[raw(id)].store(&versions_.emplace_back(std::move(type)), std::memory_order_release);
        size_.store(std::max(size(), size_t{raw(id)} + 1), std::memory_order_release);
    }
    void remove(Id id) {
        Type last = (*this)[id];
        last.removed = true;
        put(id, std::move(last));
    }

private:
    std::deque<Type> versions_;
    std::array<std::atomic<const Type*>, capacity> slots_;
    std::atomic<size_t> size_ = 1;
};

}  // namespace unmoor
