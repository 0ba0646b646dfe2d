#pragma once

#include <optional>
#include <string>

#include "base/bytes.hpp"

namespace unmoor::net {

/// One end of a connection that delivers whole packets, in order. It never blocks. Destroying it closes the
/// connection; what was sent before still arrives.
class Link {
public:
    virtual ~Link() = default;

    virtual void send(Bytes packet) = 0;
    virtual std::optional<Bytes> receive() = 0;
    /// Whether the other end has gone and everything from it has been received.
    virtual bool closed() const = 0;

    /// The fingerprint of the key that the other end has proved that it holds, and where it is. Both are empty within
    /// the process.
    virtual std::string peer_key() const { return {}; }
    virtual std::string peer_address() const { return {}; }
    /// Bytes that have been handed to `send` and have not left yet.
    virtual size_t backlog() const { return 0; }
    /// As they came over the network.
    virtual u64 bytes_received() const { return 0; }
    /// What ended it, if it was not the other end's own choice.
    virtual std::string fault() const { return {}; }
};

}  // namespace unmoor::net
