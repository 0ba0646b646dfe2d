#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <mutex>

#include "net/tls.hpp"

namespace unmoor::net {

// This header is private to this folder.

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using TlsStream = asio::ssl::stream<asio::ip::tcp::socket>;

/// What every kind of connection has: the packets that wait on either side of the network's thread, and a deadline.
class Channel : public std::enable_shared_from_this<Channel> {
public:
    static constexpr std::chrono::seconds handshake_time{10};
    /// Bytes. A smaller packet is not worth compressing.
    static constexpr size_t least_packed = 160;

    Channel(const asio::any_io_executor& executor, bool serves) : serves_(serves), deadline_(executor) {}
    virtual ~Channel() = default;
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    /// Call it on the network's thread.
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

protected:
    virtual asio::ip::tcp::socket& socket() = 0;
    /// Starts to write what `take_outbox` has, unless a write is under way.
    virtual void write_next() = 0;

    template <class Self>
    std::shared_ptr<Self> shared(Self* self) {
        return {shared_from_this(), self};
    }
    /// Replaces the deadline.
    void end_after(std::chrono::seconds time, const char* fault);
    /// Sets the deadline for the next packet.
    void expect_packet();
    /// Ends it with an error's message, or with none if the other end just left.
    void end_by(ErrorCode error);
    /// Returns false if that has ended it.
    bool deliver(Bytes packet);
    std::vector<Bytes> take_outbox();
    bool serves() const { return serves_; }
    bool is_closing() const { return is_closing_; }

private:
    const bool serves_;
    asio::steady_timer deadline_;
    bool is_closing_ = false;

    mutable std::mutex mutex_;
    std::deque<Bytes> inbox_;
    size_t unread_ = 0;
    std::vector<Bytes> outbox_;
    /// Set once the connection has ended: to the fault, or to an empty string if the other end left.
    std::optional<std::string> ended_;
};

}  // namespace unmoor::net
