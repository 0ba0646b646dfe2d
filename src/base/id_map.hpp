#pragma once

#include <map>
#include <vector>

#include "base/assert.hpp"
#include "base/types.hpp"

namespace unmoor {

/// A map in order of id, whose values never move. Ids that come from a counter are nearly always found in one step.
template <class Id, class T>
class IdMap : private std::map<Id, T> {
    using Map = std::map<Id, T>;

public:
    using Map::begin;
    using Map::empty;
    using Map::end;
    using Map::rbegin;
    using Map::size;
    using Map::upper_bound;
    using typename Map::const_iterator;
    using typename Map::iterator;

    IdMap() = default;
    IdMap(const IdMap&) = delete;
    IdMap& operator=(const IdMap&) = delete;

    iterator find(Id id) {
        const Hint& hint = hint_for(id);
        return hint.used && hint.id == id ? hint.entry : Map::find(id);
    }
    const_iterator find(Id id) const { return const_cast<IdMap&>(*this).find(id); }
    bool contains(Id id) const { return find(id) != end(); }

    T& at(Id id) {
        const iterator found = find(id);
        UNMOOR_ASSERT(found != end());
        return found->second;
    }
    const T& at(Id id) const { return const_cast<IdMap&>(*this).at(id); }

    template <class... Args>
    std::pair<iterator, bool> try_emplace(Id id, Args&&... args) {
        if (const iterator found = find(id); found != end()) return {found, false};
        const iterator added = Map::try_emplace(end(), id, std::forward<Args>(args)...);
        if (2 * size() > hints_.size()) {
            hints_.assign(2 * hints_.size(), {});
            for (iterator each = begin(); each != end(); ++each) hint_for(each->first) = {each->first, each, true};
        }
        hint_for(id) = {id, added, true};
        return {added, true};
    }

    iterator erase(iterator entry) {
        if (Hint& hint = hint_for(entry->first); hint.id == entry->first) hint.used = false;
        return Map::erase(entry);
    }
    void erase(Id id) {
        if (const iterator found = find(id); found != end()) erase(found);
    }

private:
    struct Hint {
        Id id{};
        iterator entry{};
        bool used = false;
    };

    Hint& hint_for(Id id) { return hints_[raw(id) & (hints_.size() - 1)]; }

    /// A power of two of them. Each has the latest of the ids that end in its index.
    std::vector<Hint> hints_ = std::vector<Hint>(16);
};

}  // namespace unmoor
