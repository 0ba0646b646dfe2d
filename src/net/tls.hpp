#pragma once

#include "net/address.hpp"
#include "net/identity.hpp"
#include "net/link.hpp"
#include "net/web_site.hpp"

namespace unmoor::net {

/// Size limits in bytes. A connection that exceeds one is ended.
struct WireLimits {
    size_t client_packet = size_t{64} << 10U;
    size_t server_packet = size_t{128} << 20U;
    /// Limits what has come from a client and has not been taken yet.
    size_t client_unread = size_t{1} << 20U;
    /// The head of a browser's request, which may have no body.
    u32 web_request = u32{8} << 10U;
};
constexpr WireLimits wire_limits;

/// Links over TLS 1.3, in which each end proves that it holds its key. One thread of its own does all the waiting,
/// the encrypting and the compressing. Its links may outlive it.
class Network {
public:
    /// With a `site`, it also serves browsers on the port that it listens to.
    static Result<std::unique_ptr<Network>> create(const Identity& identity, std::optional<WebSite> site = {});
    struct Core;
    explicit Network(std::shared_ptr<Core> core) : core_(std::move(core)) {}

    /// Starts listening; call it at most once. Returns the port, which is any free one if the address has port 0.
    Result<u16> listen(const Address& address);
    /// The clients that have finished their handshake since the last call.
    std::vector<std::unique_ptr<Link>> take_arrivals();

    /// Blocks until the first of the host's addresses answers. They are tried side by side, each for ten seconds. The
    /// caller must check the server's key.
    Result<std::unique_ptr<Link>> connect(const Address& address) { return connect_to_any({&address, 1}); }
    /// Like `connect`, for a server that goes by several names. `addresses` must not be empty.
    Result<std::unique_ptr<Link>> connect_to_any(std::span<const Address> addresses);

private:
    std::shared_ptr<Core> core_;
};

}  // namespace unmoor::net
