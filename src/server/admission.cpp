#include "server/admission.hpp"

#include "base/log.hpp"
#include "net/identity.hpp"
#include "server/known_names.hpp"

namespace unmoor {

bool Admission::has_operator() const {
    return settings.everyone_is_operator || std::ranges::any_of(player_list.all(), [](const auto& entry) {
               return entry.second.is_operator && entry.second.is_bound();
           });
}

Result<std::string> Admission::make_first_code() {
    UNMOOR_LET(code, net::random_password());
    first_code_ = net::digest_of(code);
    return code;
}

Result<> Admission::check_password(const std::string& given, const std::string& address, u64 now) {
    if (settings.password.empty() || net::is_same_secret(given, settings.password)) return {};
    if (given.empty()) return fail("this server needs a password");
    waiting_[address] = now + guessing_pause;
    return fail("the password is wrong");
}

Result<> Admission::admit(const World& world, const protocol::Hello& hello, const net::Link& link, u64 now,
                          Standing standing) {
    const bool is_stranger = standing == Standing::stranger;
    std::erase_if(waiting_, [&](const auto& entry) { return entry.second <= now; });
    if (is_stranger && waiting_.contains(link.peer_address())) {
        return fail("wait a moment before you try another password");
    }
    if (now > first_code_rounds || has_operator()) first_code_.clear();
    const Account before = player_list[hello.name];
    const std::string digest = net::digest_of(hello.password);
    const bool has_own_code = is_stranger && before.code == digest;
    const bool has_first_code = is_stranger && first_code_ == digest;
    if (is_stranger && !has_own_code && !has_first_code) {
        UNMOOR_TRY(check_password(hello.password, link.peer_address(), now));
    }

    const std::string key = link.peer_key();
    for (const auto& [name, known] : player_list.all()) {
        if (known.ban && (name == hello.name || known.key == key)) return fail("you are banned: {}", *known.ban);
    }
    if (before.key != key && !has_own_code) {
        // A player of the world with no key has played in it alone.
        if (before.is_bound() || (!before.key && !before.code && world.players.contains(hello.name))) {
            return fail("the name {} is someone else's here; if it is yours, ask an operator to /rebind it",
                        hello.name);
        }
        if ((before.code || before.is_operator) && !has_first_code) {
            return fail("the name {} is kept for someone; if that is you, give an operator's code as the password",
                        hello.name);
        }
        UNMOOR_TRY(KnownNames(world, player_list).check(hello.name));
    }
    const Account account{key, before.is_operator || has_first_code, before.allowed};
    if (settings.allow_list && !account.allowed && !account.is_operator) {
        return fail("{} is not on the allow list", hello.name);
    }
    const auto here = std::ranges::count_if(
        world.players, [&](const auto& entry) { return entry.second.online() && entry.first != hello.name; });
    if (here >= settings.player_limit && !account.is_operator && standing != Standing::has_place) {
        return fail("the server is full, with {} players", here);
    }

    if (account == before) return {};
    if (const Result<> bound = player_list.set(hello.name, account); !bound) {
        log::error("{}", bound.error().message);
        return fail("the server cannot take down new names just now");
    }
    if (has_first_code) first_code_.clear();
    if (has_own_code || has_first_code) {
        log::info("{} has used a one-time code{}", hello.name, account.is_operator ? ", and is an operator" : "");
    }
    return {};
}

}  // namespace unmoor
