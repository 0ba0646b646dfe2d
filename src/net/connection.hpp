#pragma once

#include <asio.hpp>
#include <asio/ssl.hpp>
#include <deque>
#include <mutex>

#include "net/tls.hpp"

namespace unmoor::net {

// This header is private to this folder.

/// One TLS stream of packets. Each is a 32-bit length and its bytes; the length's top bit marks a zstd frame, which
/// only a server sends.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(asio::ip::tcp::socket socket, asio::ssl::context& context, bool serves)
        : stream_(std::move(socket), context), deadline_(stream_.get_executor()), serves_(serves) {}

    // Call these on the network's thread.

    /// `dial` and `shake_hands` call `done` once, with an error message, or an empty string on success.
    void dial(const asio::ip::tcp::endpoint& place, std::function<void(std::string)> done);
    void shake_hands(std::function<void(std::string)> done);
    void end(const std::string& fault);

    // Call these from any thread, once the handshake is done. They are as in `Link`.

    void send(Bytes packet);
    std::optional<Bytes> receive();
    bool closed() const;
    std::string fault() const;
    /// Closes the connection, after giving what has been sent a moment to arrive.
    void close();

    std::string peer_key;
    std::string peer_address;
    std::atomic<size_t> backlog = 0;
    std::atomic<u64> bytes_received = 0;

private:
    void end_after(std::chrono::seconds time, const char* fault);
    void read_length();
    void read_packet();
    void deliver();
    void write_next();

    asio::ssl::stream<asio::ip::tcp::socket> stream_;
    asio::steady_timer deadline_;
    const bool serves_;
    u32 length_ = 0;
    Bytes reading_;
    Bytes writing_;
    bool is_writing_ = false;
    bool is_closing_ = false;

    mutable std::mutex mutex_;
    std::deque<Bytes> inbox_;
    size_t unread_ = 0;
    std::vector<Bytes> outbox_;
    /// Set once the connection has ended: to the fault, or to an empty string if the other end left.
    std::optional<std::string> ended_;
};

}  // namespace unmoor::net
