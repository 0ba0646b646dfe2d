#pragma once

#include <memory>

#include "base/system.hpp"

namespace unmoor::net {

/// An Ed25519 key, and a certificate that it has signed for itself. A player or a server is known by nothing else.
class Identity {
public:
    static Result<Identity> generate();
    /// Reads an identity from a file. If the file is missing, it is made first, with a new key.
    static Result<Identity> load(const fs::path& file);

    /// SHA-256 of the public key, in hexadecimal.
    const std::string& fingerprint() const { return fingerprint_; }
    /// The key and then the certificate, in PEM form.
    const std::string& pem() const { return pem_; }

private:
    static Result<Identity> parse(std::string pem);

    std::string pem_;
    std::string fingerprint_;
};

/// Compares two secrets, in a time that does not depend on how much of them matches.
bool is_same_secret(std::string_view a, std::string_view b);
/// SHA-256, in hexadecimal. It can be stored in place of the secret.
std::string digest_of(std::string_view secret);
/// Returns a random password that is short enough to be read out.
Result<std::string> random_password();

}  // namespace unmoor::net
