#pragma once

#include "base/id_map.hpp"

namespace unmoor {

/// A map that notes which of its values may have changed, so that no code has to mark what it changes as unsaved. Going
/// through it only reads; asking for a value to write to notes that value. `T` has a `bool is_touched` for the map's
/// use.
///
/// A reference that is held from one tick to a later one goes unnoticed, so keep the id instead.
template <class Id, class T, class Map = IdMap<Id, T>>
class TrackedMap {
public:
    typename Map::const_iterator begin() const { return map_.begin(); }
    typename Map::const_iterator end() const { return map_.end(); }
    auto rbegin() const { return map_.rbegin(); }
    typename Map::const_iterator find(const auto& id) const { return map_.find(id); }
    typename Map::const_iterator upper_bound(const Id& id) const { return map_.upper_bound(id); }
    bool contains(const auto& id) const { return find(id) != end(); }
    size_t size() const { return map_.size(); }
    bool empty() const { return map_.empty(); }

    /// Null if there is none.
    const T* get(const auto& id) const {
        const auto found = find(id);
        return found == end() ? nullptr : &found->second;
    }
    T* get(const auto& id) {
        const auto found = map_.find(id);
        if (found == map_.end()) return nullptr;
        if (!std::exchange(found->second.is_touched, true)) touched_.push_back(found->first);
        return &found->second;
    }
    /// There must be one.
    const T& at(const Id& id) const { return map_.at(id); }
    T& at(const Id& id) {
        T* const found = get(id);
        UNMOOR_ASSERT(found);
        return *found;
    }

    T& add(const Id& id, T value) {  // NOLINT(performance-unnecessary-value-param): it is moved.
        map_.try_emplace(id, std::move(value));
        return at(id);
    }
    /// Ends a value for good.
    void erase(const Id& id) {
        touch(id);
        map_.erase(id);
    }
    /// Drops a value that lives on in the world file.
    void unload(const Id& id) {
        if (std::as_const(*this).at(id).is_touched) std::erase(touched_, id);
        map_.erase(id);
    }

    /// Notes an id, whether it has a value or not.
    void touch(const Id& id) {
        if (!get(id)) touched_.push_back(id);
    }
    /// The ids that have been noted since the last call, in order. Those without a value have been erased.
    std::vector<Id> take_touched() {
        std::vector<Id> ids = std::exchange(touched_, {});
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
        for (const Id& id : ids) {
            if (const auto found = map_.find(id); found != map_.end()) found->second.is_touched = false;
        }
        return ids;
    }

private:
    Map map_;
    std::vector<Id> touched_;
};

}  // namespace unmoor
