#include "net/address.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace unmoor::net {

Result<Address> Address::parse(std::string_view written) {
    std::string_view host = trimmed(written);
    Address address;
    const size_t colon = host.rfind(':');
    if (colon != std::string_view::npos && (host.find(':') == colon || (colon > 0 && host[colon - 1] == ']'))) {
        const std::string_view port = host.substr(colon + 1);
        const auto [end, error] = std::from_chars(port.begin(), port.end(), address.port);
        if (error != std::errc() || end != port.end() || address.port == 0) {
            return fail("a port is a number from 1 to 65535, not \"{}\"", port);
        }
        host = host.substr(0, colon);
    }
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    const auto fits = [](u8 letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view(".-_:%").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (host.empty() || host.size() > 253 || !std::ranges::all_of(host, fits)) {
        return fail("\"{}\" is not an address, such as example.org or 192.0.2.7:{}", written, default_port);
    }
    for (const u8 letter : host) address.host += static_cast<char>(std::tolower(letter));
    return address;
}

std::string Address::describe() const {
    return host.find(':') == std::string::npos ? text("{}:{}", host, port) : text("[{}]:{}", host, port);
}

}  // namespace unmoor::net
