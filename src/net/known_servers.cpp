#include "net/known_servers.hpp"

#include "base/log.hpp"
#include "base/user_files.hpp"

namespace unmoor::net {

Result<std::unique_ptr<Link>> visit(const Address& address, const fs::path& folder) {
    const fs::path file = folder / "known-servers.txt";
    std::error_code error;
    UNMOOR_LET(known, fs::exists(file, error) ? read_text_file(file) : std::string());
    UNMOOR_LET(identity, Identity::load(identity_file(folder)));
    UNMOOR_LET(network, Network::create(identity));
    UNMOOR_LET(link, network->connect(address));

    for (const std::string_view written : split(known, '\n')) {
        const std::string_view line = trimmed(written);
        const size_t gap = std::min(line.find_first_of(" \t"), line.size());
        if (line.substr(0, gap) != address.describe()) continue;
        if (trimmed(line.substr(gap)) == link->peer_key()) return std::move(link);
        return fail(
            "{} has another key than at your first visit, so it may be another server. If its owner says that the key "
            "is new, delete its line from {}",
            address.describe(), file.string());
    }
    log::info("first visit to {}, whose key is {}", address.describe(), link->peer_key());
    UNMOOR_TRY(replace_file(file, text("{}{}{} {}\n", known, known.empty() || known.ends_with('\n') ? "" : "\n",
                                       address.describe(), link->peer_key())));
    return std::move(link);
}

}  // namespace unmoor::net
