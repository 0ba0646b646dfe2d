#pragma once

#include "net/tls.hpp"

namespace unmoor::net {

/// Connects with the key in `folder`, which is made at its first use. The server's key is noted there at the first
/// visit, and a server that shows another one later is refused before anything is sent to it.
Result<std::unique_ptr<Link>> visit(const Address& address, const fs::path& folder);

/// The player's own, in such a folder.
inline fs::path identity_file(const fs::path& folder) {
    return folder / "identity.pem";
}

}  // namespace unmoor::net
