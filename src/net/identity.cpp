#include "net/identity.hpp"

#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "base/fatal.hpp"
#include "base/process.hpp"
#include "net/openssl.hpp"

namespace unmoor::net {
namespace {

template <class T, auto Free>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;
using Key = Owned<EVP_PKEY, &EVP_PKEY_free>;
using Certificate = Owned<X509, &X509_free>;
using Stream = Owned<BIO, &BIO_free>;

/// Nobody looks at a certificate's dates.
constexpr long certificate_seconds = 100L * 365 * 24 * 3600;

int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*context*/) {
    return 0;
}

}  // namespace

Result<Identity> Identity::generate() {
    const Key key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"));
    const Certificate certificate(X509_new());
    const Stream out(BIO_new(BIO_s_mem()));
    X509* const made = certificate.get();
    const bool done = key && made && out && X509_gmtime_adj(X509_getm_notBefore(made), 0) &&
                      X509_gmtime_adj(X509_getm_notAfter(made), certificate_seconds) &&
                      X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                                                 reinterpret_cast<const u8*>("unmoor"), -1, -1, 0) == 1 &&
                      X509_set_issuer_name(made, X509_get_subject_name(made)) == 1 &&
                      X509_set_pubkey(made, key.get()) == 1 && X509_sign(made, key.get(), nullptr) > 0 &&
                      PEM_write_bio_PrivateKey(out.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1 &&
                      PEM_write_bio_X509(out.get(), made) == 1;
    if (!done) return fail("OpenSSL cannot make a key");
    std::string pem(BIO_ctrl_pending(out.get()), ' ');
    BIO_read(out.get(), pem.data(), static_cast<int>(pem.size()));
    return parse(std::move(pem));
}

Result<Identity> Identity::parse(std::string pem) {
    const auto stream = [&] { return Stream(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size()))); };
    const Key key(PEM_read_bio_PrivateKey(stream().get(), nullptr, no_passphrase, nullptr));
    const Certificate certificate(PEM_read_bio_X509(stream().get(), nullptr, no_passphrase, nullptr));
    if (!key || !certificate || X509_check_private_key(certificate.get(), key.get()) != 1) {
        return fail("it does not hold a key and its certificate");
    }
    Identity identity;
    identity.pem_ = std::move(pem);
    identity.fingerprint_ = fingerprint_of(certificate.get());
    return identity;
}

Result<Identity> Identity::load(const fs::path& file) {
    if (std::error_code error; !fs::exists(file, error)) {
        UNMOOR_LET(made, generate());
        UNMOOR_TRY(create_private_file(file, made.pem()));
    }
    UNMOOR_LET(pem, read_text_file(file));
    Result<Identity> identity = parse(std::move(pem));
    if (!identity) {
        return fail("{}: {}; restore it, or delete it to get a new one", file.string(), identity.error().message);
    }
    return identity;
}

std::string digest_of(std::string_view secret) {
    std::array<u8, SHA256_DIGEST_LENGTH> bytes{};
    allocated(SHA256(reinterpret_cast<const u8*>(secret.data()), secret.size(), bytes.data()));
    std::string digits;
    for (const u8 byte : bytes) digits += text("{:02x}", byte);
    return digits;
}

bool is_same_secret(std::string_view a, std::string_view b) {
    return CRYPTO_memcmp(digest_of(a).data(), digest_of(b).data(), size_t{2} * SHA256_DIGEST_LENGTH) == 0;
}

Result<std::string> random_password() {
    // None of these characters looks like another.
    constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz23456789";
    std::array<u8, 10> bytes{};
    if (RAND_bytes(bytes.data(), bytes.size()) != 1) return fail("OpenSSL has no random numbers");
    std::string password;
    for (const u8 byte : bytes) password += letters[byte % letters.size()];
    return password;
}

}  // namespace unmoor::net
