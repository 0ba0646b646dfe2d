#pragma once

#include "net/channel.hpp"

namespace unmoor::net {

// This header is private to this folder.

/// What the game calls itself in the handshake of TLS, by ALPN, after its length. Anything else is taken for a browser.
constexpr std::string_view game_protocols = "\6unmoor";

/// One TLS stream of packets. Each is a 32-bit length and its bytes; the length's top bit marks a zstd frame, which
/// only a server sends.
class Connection final : public Channel {
public:
    Connection(asio::ip::tcp::socket socket, asio::ssl::context& context, bool serves)
        : Channel(socket.get_executor(), serves), stream_(std::move(socket), context) {}

    // Call these on the network's thread.

    /// `dial` and `shake_hands` call `done` once, with an error message, or an empty string on success.
    void dial(const asio::ip::tcp::endpoint& place, std::function<void(std::string)> done);
    void shake_hands(std::function<void(std::string)> done);
    /// A handshake that has succeeded with no `peer_key` was a browser's. This gives its stream away, and ends.
    TlsStream hand_over();

private:
    asio::ip::tcp::socket& socket() override { return stream_.next_layer(); }
    void write_next() override;
    void finish_handshake(ErrorCode error, const std::function<void(std::string)>& done);
    void read_length();
    void read_packet();
    void unpack();

    TlsStream stream_;
    u32 length_ = 0;
    Bytes reading_;
    Bytes writing_;
    bool is_writing_ = false;
};

}  // namespace unmoor::net
