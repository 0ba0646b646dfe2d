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

    /// The fingerprint of the key that the other end has proved it holds, and its address. Both are empty for a link
    /// within the process.
    virtual std::string peer_key() const { return {}; }
    virtual std::string peer_address() const { return {}; }
    /// Bytes that have been handed to `send` and have not left yet.
    virtual size_t backlog() const { return 0; }
    /// The bytes received so far, as counted on the wire.
    virtual u64 bytes_received() const { return 0; }
    /// Why the link ended. Empty if it is open, or if the other end chose to close it.
    virtual std::string fault() const { return {}; }
};

}  // namespace unmoor::net
