#pragma once

#include <optional>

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
};

}  // namespace unmoor::net
