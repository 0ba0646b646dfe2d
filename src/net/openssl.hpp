#pragma once

#include <openssl/evp.h>
#include <openssl/x509.h>
#include <array>
#include <memory>
#include <string>

#include "base/text.hpp"

namespace unmoor::net {

// This header is private to this folder.

template <class T, auto Free>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;
using Key = Owned<EVP_PKEY, &EVP_PKEY_free>;

/// Returns a certificate's fingerprint, as `Identity::fingerprint` does, or an empty string for null.
inline std::string fingerprint_of(const X509* certificate) {
    std::array<unsigned char, 32> digest{};
    unsigned size = 0;
    std::string written;
    if (!certificate || X509_pubkey_digest(certificate, EVP_sha256(), digest.data(), &size) != 1) return written;
    for (const unsigned byte : digest) written += text("{:02x}", byte);
    return written;
}

}  // namespace unmoor::net
