#pragma once

#include <string>
#include <string_view>

namespace unmoor::net {

/// SHA-256, in hexadecimal. It can be stored in place of a secret.
std::string digest_of(std::string_view bytes);

}  // namespace unmoor::net
