#pragma once

#include "base/page.hpp"
#include "net/link.hpp"

namespace unmoor {

/// A link to the server that the page came from, over `web/socket.js`. Packets wait until the player's key is proven.
class SocketLink final : public net::Link {
public:
    SocketLink() : socket_(page("network").call<PageValue>("connect")) {}
    ~SocketLink() override { socket_.call<void>("close"); }
    SocketLink(const SocketLink&) = delete;
    SocketLink& operator=(const SocketLink&) = delete;

    void send(Bytes packet) override { socket_.call<void>("send", view_of(packet)); }
    std::optional<Bytes> receive() override {
        const auto packet = socket_.call<PageValue>("receive");
        return packet.isUndefined() ? std::nullopt : std::optional(numbers_of<u8>(packet));
    }
    bool closed() const override { return socket_.call<bool>("isClosed"); }
    u64 bytes_received() const override { return static_cast<u64>(socket_["bytesReceived"].as<double>()); }
    std::string fault() const override { return socket_["fault"].as<std::string>(); }

private:
    PageValue socket_;
};

}  // namespace unmoor
