#include "net/challenge.hpp"

#include <openssl/rand.h>

#include "net/digest.hpp"
#include "net/openssl.hpp"

namespace unmoor::net {

Result<Challenge> Challenge::make(std::string_view server_key, std::string_view origin) {
    std::array<u8, 32> number{};
    if (RAND_bytes(number.data(), number.size()) != 1) return fail("OpenSSL has no random numbers");
    Challenge made;
    made.question_ = text("{}\n{}", server_key, digest_of(as_text(number)));
    made.origin_ = origin;
    return made;
}

Result<std::string> Challenge::check(ByteSpan answer) const {
    constexpr size_t key_bytes = 32;
    if (answer.size() != answer_bytes) return fail("its proof has {} bytes, and not {}", answer.size(), answer_bytes);
    const std::string signed_text = text("Unmoor browser login\n{}\n{}", origin_, question_);
    const Key key(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, answer.data(), key_bytes));
    const Owned<EVP_MD_CTX, &EVP_MD_CTX_free> context(EVP_MD_CTX_new());
    const bool is_proven = key && context &&
                           EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
                           EVP_DigestVerify(context.get(), &answer[key_bytes], answer_bytes - key_bytes,
                                            reinterpret_cast<const u8*>(signed_text.data()), signed_text.size()) == 1;
    if (!is_proven) return fail("it has not proved that it holds its key");
    return digest_of(as_text(answer.first(key_bytes)));
}

}  // namespace unmoor::net
