#pragma once

#include "net/connection.hpp"

namespace unmoor::net {

// This header is private to this folder.

/// Connects to a host that has several addresses, of which some may be dead, much as RFC 8305 does. It starts attempts
/// at short intervals, each with a deadline of its own, and keeps the first to finish its handshake. Use it only on the
/// network's thread.
class Dialer : public std::enable_shared_from_this<Dialer> {
public:
    using Done = std::function<void(Result<std::shared_ptr<Connection>>)>;

    /// `places` must not be empty, and lists the best first. `done` is called once.
    Dialer(asio::io_context& io, asio::ssl::context& tls, std::vector<asio::ip::tcp::endpoint> places, Done done);

    void dial_next();

private:
    void finish_attempt(size_t index, const std::string& fault);
    Error describe_failure() const;

    asio::io_context& io_;
    asio::ssl::context& tls_;
    std::vector<asio::ip::tcp::endpoint> places_;
    /// Null once it has been called.
    Done done_;
    asio::steady_timer head_start_;
    /// These two are indexed like `places_`. A fault is empty until that attempt has failed.
    std::vector<std::shared_ptr<Connection>> attempts_;
    std::vector<std::string> faults_;
};

}  // namespace unmoor::net
