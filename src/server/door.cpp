#include "server/door.hpp"

#include "base/log.hpp"
#include "net/identity.hpp"

namespace unmoor {

Result<> Door::admit(const World& world, const protocol::Hello& hello, const net::Link& link, u64 now) {
    std::erase_if(waiting_, [&](const auto& entry) { return entry.second <= now; });
    if (waiting_.contains(link.peer_address())) return fail("wait a moment before you try another password");
    if (!settings.password.empty() && !net::is_same_secret(hello.password, settings.password)) {
        if (hello.password.empty()) return fail("this server needs a password");
        waiting_[link.peer_address()] = now + guessing_pause;
        return fail("the password is wrong");
    }

    const std::string key = link.peer_key();
    for (const auto& [name, known] : roll.all()) {
        if (known.ban && (name == hello.name || known.key == key)) return fail("you are banned: {}", *known.ban);
    }
    Standing standing = roll[hello.name];
    // A player of the world with no key has played in it alone.
    const bool is_taken =
        standing.key ? !standing.key->empty() && *standing.key != key : world.players.contains(hello.name);
    if (is_taken) {
        return fail("the name {} is someone else's here; if it is yours, ask an operator to /rebind it", hello.name);
    }
    if (settings.allow_list && !standing.allowed && !standing.is_operator) {
        return fail("{} is not on the allow list", hello.name);
    }
    const auto here = std::ranges::count_if(
        world.players, [&](const auto& entry) { return entry.second.online() && entry.first != hello.name; });
    if (here >= settings.player_limit && !standing.is_operator) {
        return fail("the server is full, with {} players", here);
    }

    if (std::exchange(standing.key, key) == key) return {};
    if (const Result<> bound = roll.set(hello.name, standing); !bound) {
        log::error("{}", bound.error().message);
        return fail("the server cannot take down new names just now");
    }
    return {};
}

}  // namespace unmoor
