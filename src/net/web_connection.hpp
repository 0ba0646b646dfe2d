#pragma once

#include "net/channel.hpp"

namespace unmoor::net {

// This header is private to this folder.

/// What a browser's connections are served by. It must outlive them.
struct WebHost {
    WebSite site;
    /// The fingerprint of the server's own key.
    std::string server_key;
    /// Called once for each connection: when it has proved a key and become a link, or else when it has ended.
    std::function<void(const std::shared_ptr<Channel>&)> on_settled;
};

/// Answers a browser's requests on a stream whose handshake is done, until one of them makes it a WebSocket of packets.
/// Call it on the network's thread.
std::shared_ptr<Channel> serve_browser(TlsStream stream, std::string address, const WebHost& host);

}  // namespace unmoor::net
