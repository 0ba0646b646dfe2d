#pragma once

#include "net/tls.hpp"

namespace unmoor::net {

/// Connects to a server with the player's key in `folder`, which is made on first use. The server's key is stored there
/// on the first visit, and a server that later shows another key is refused before anything is sent to it.
Result<std::unique_ptr<Link>> visit(const Address& address, const fs::path& folder);

/// The path of the player's key in `folder`.
inline fs::path identity_file(const fs::path& folder) {
    return folder / "identity.pem";
}

}  // namespace unmoor::net
