#pragma once

#include "base/tagged.hpp"
#include "client/client.hpp"

namespace unmoor {

/// A component that the server shows of a group, an entity or the world. One that is absent or malformed reads as its
/// default.
template <class T>
T shown_component(const Replica& replica, protocol::ComponentOwner owner) {
    const auto all = replica.components().find(owner);
    if (all == replica.components().end()) return {};
    const auto found = std::ranges::find(all->second, T::component_name, &SavedComponent::name);
    if (found == all->second.end()) return {};
    T value;
    ByteReader in(found->bytes);
    read_tagged(in, value);
    return in.ok() ? value : T();
}

/// A component that the server shows of the client's own player. One that is absent or malformed reads as its default.
template <class T>
T own_component(const Client& client) {
    const auto& all = client.replica()->components();
    // The player's id is above those of all entities, and no other player's components are sent.
    const auto after = all.lower_bound({static_cast<VolumeId>(1)});
    if (after == all.begin()) return {};
    return shown_component<T>(*client.replica(), std::prev(after)->first);
}

}  // namespace unmoor
