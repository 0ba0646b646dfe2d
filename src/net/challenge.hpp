#pragma once

#include "base/bytes.hpp"
#include "base/result.hpp"

namespace unmoor::net {

/// How a browser proves that it holds a player's key, which the game does within TLS. `web/identity.js` is the other
/// side. What is signed names the server's key, the page's origin and a number that is used once, so an answer cannot
/// be replayed, here or to another server.
class Challenge {
public:
    /// An Ed25519 public key, and its signature.
    static constexpr size_t answer_bytes = 32 + 64;

    /// `server_key` is a fingerprint.
    static Result<Challenge> make(std::string_view server_key, std::string_view origin);

    /// The first message on the socket: the server's key and the number, in hexadecimal, on a line each.
    const std::string& question() const { return question_; }
    /// Returns the fingerprint of the key that an answer proves.
    Result<std::string> check(ByteSpan answer) const;

private:
    std::string question_;
    std::string origin_;
};

}  // namespace unmoor::net
