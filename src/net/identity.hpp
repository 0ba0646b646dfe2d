#pragma once

#include <memory>

#include "base/system.hpp"
#include "net/digest.hpp"

namespace unmoor::net {

/// An Ed25519 key, and a certificate that it has signed for itself. A player or a server is known by nothing else.
class Identity {
public:
    static Result<Identity> generate();
    /// Reads an identity from a file. If the file is missing, it is made first, with a new key. A file with a key
    /// alone, as a browser saves it, is given a certificate in memory.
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

/// Makes a key that browsers can use, and a certificate that it has signed for itself, in PEM form.
Result<std::string> make_web_certificate();
/// Checks that a chain of certificates begins with that of a key. Both are in PEM form.
Result<> check_web_certificate(std::string_view chain, std::string_view key);
/// SHA-256 of the first certificate of a chain, in hexadecimal, as a browser shows it.
std::string digest_of_certificate(std::string_view chain);

/// Compares two secrets, in a time that does not depend on how much of them matches.
bool is_same_secret(std::string_view a, std::string_view b);
/// Returns a random password that is short enough to be read out.
Result<std::string> random_password();

}  // namespace unmoor::net
