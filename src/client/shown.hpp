#pragma once

#include "base/tagged.hpp"
#include "client/client.hpp"

namespace unmoor {

/// A component that the server shows of the client's own player. One that is absent or malformed reads as its default.
template <class T>
T own_component(const Client& client) {
    const auto& all = client.replica()->components();
    // The player's id is above those of all entities, and no other player's components are sent.
    const auto after = all.lower_bound({static_cast<VolumeId>(1)});
    if (after == all.begin()) return {};
    for (const SavedComponent& each : std::prev(after)->second) {
        if (each.name != T::component_name) continue;
        T value;
        ByteReader in(each.bytes);
        read_tagged(in, value);
        return in.ok() ? value : T();
    }
    return {};
}

}  // namespace unmoor
