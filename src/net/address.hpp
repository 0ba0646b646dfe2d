#pragma once

#include "base/result.hpp"
#include "base/types.hpp"

namespace unmoor::net {

constexpr u16 default_port = 27'460;

struct Address {
    /// A host name, or an IPv4 or IPv6 address.
    std::string host;
    u16 port = default_port;

    /// Reads "host", "host:port", "::1" or "[::1]:port".
    static Result<Address> parse(std::string_view written);
    std::string describe() const;
};

}  // namespace unmoor::net
