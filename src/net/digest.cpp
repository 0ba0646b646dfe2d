#include "net/digest.hpp"

#include <boost/hash2/sha2.hpp>

namespace unmoor::net {

/// This library needs no compiling, and so serves a browser too.
std::string digest_of(std::string_view bytes) {
    boost::hash2::sha2_256 hash;
    hash.update(bytes.data(), bytes.size());
    return to_string(hash.result());
}

}  // namespace unmoor::net
