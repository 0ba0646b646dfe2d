#include "net/identity.hpp"

#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <openssl/x509v3.h>

#include "base/process.hpp"
#include "net/openssl.hpp"

namespace unmoor::net {
namespace {

using Certificate = Owned<X509, &X509_free>;
using Stream = Owned<BIO, &BIO_free>;

/// Nobody looks at a certificate's dates.
constexpr long certificate_seconds = 100L * 365 * 24 * 3600;

int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*context*/) {
    return 0;
}

Stream stream_over(std::string_view pem) {
    return Stream(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())));
}

/// Firefox refuses for good a certificate whose issuer and number it has seen on another.
bool add_what_browsers_need(X509* certificate) {
    u64 number = 0;
    const auto add = [&](int kind, const char* value) {
        const Owned<X509_EXTENSION, &X509_EXTENSION_free> made(X509V3_EXT_conf_nid(nullptr, nullptr, kind, value));
        return made && X509_add_ext(certificate, made.get(), -1) == 1;
    };
    return RAND_bytes(reinterpret_cast<u8*>(&number), sizeof number) == 1 &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), number | 1U) == 1 &&
           X509_set_version(certificate, X509_VERSION_3) == 1 && add(NID_ext_key_usage, "serverAuth") &&
           add(NID_subject_alt_name, "DNS:localhost,IP:127.0.0.1");
}

/// Returns the key and a certificate that it has signed for itself, in PEM form.
Result<std::string> with_certificate(const Key& key) {
    const Certificate certificate(X509_new());
    const Stream out(BIO_new(BIO_s_mem()));
    X509* const made = certificate.get();
    const bool is_for_web = key && EVP_PKEY_is_a(key.get(), "EC") == 1;
    // The other's clock may be a day behind.
    const bool done = key && made && out && X509_gmtime_adj(X509_getm_notBefore(made), -24L * 3600) &&
                      X509_gmtime_adj(X509_getm_notAfter(made), certificate_seconds) &&
                      X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                                                 reinterpret_cast<const u8*>("unmoor"), -1, -1, 0) == 1 &&
                      X509_set_issuer_name(made, X509_get_subject_name(made)) == 1 &&
                      (!is_for_web || add_what_browsers_need(made)) && X509_set_pubkey(made, key.get()) == 1 &&
                      X509_sign(made, key.get(), is_for_web ? EVP_sha256() : nullptr) > 0 &&
                      PEM_write_bio_PrivateKey(out.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1 &&
                      PEM_write_bio_X509(out.get(), made) == 1;
    if (!done) return fail("OpenSSL cannot make a key");
    std::string pem(BIO_ctrl_pending(out.get()), ' ');
    BIO_read(out.get(), pem.data(), static_cast<int>(pem.size()));
    return pem;
}

}  // namespace

Result<std::string> make_web_certificate() {
    return with_certificate(Key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")));
}

Result<> check_web_certificate(std::string_view chain, std::string_view key) {
    const Key secret(PEM_read_bio_PrivateKey(stream_over(key).get(), nullptr, no_passphrase, nullptr));
    const Certificate first(PEM_read_bio_X509(stream_over(chain).get(), nullptr, no_passphrase, nullptr));
    if (!first) return fail("it holds no certificate in PEM form");
    if (!secret) return fail("there is no key for it, in PEM form and without a passphrase");
    return X509_check_private_key(first.get(), secret.get()) == 1 ? Result<>()
                                                                  : fail("the key is another certificate's");
}

std::string digest_of_certificate(std::string_view chain) {
    const Certificate first(PEM_read_bio_X509(stream_over(chain).get(), nullptr, no_passphrase, nullptr));
    Bytes encoded(first ? std::max(i2d_X509(first.get(), nullptr), 0) : 0);
    if (u8* end = encoded.data()) i2d_X509(first.get(), &end);
    return digest_of(as_text(encoded));
}

Result<Identity> Identity::generate() {
    UNMOOR_LET(pem, with_certificate(Key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"))));
    return parse(std::move(pem));
}

Result<Identity> Identity::parse(std::string pem) {
    const Key key(PEM_read_bio_PrivateKey(stream_over(pem).get(), nullptr, no_passphrase, nullptr));
    if (key && pem.find("CERTIFICATE") == std::string::npos) {
        UNMOOR_LET(whole, with_certificate(key));
        pem = std::move(whole);
    }
    const Certificate certificate(PEM_read_bio_X509(stream_over(pem).get(), nullptr, no_passphrase, nullptr));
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
