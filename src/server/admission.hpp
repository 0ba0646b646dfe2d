#pragma once

#include "net/link.hpp"
#include "protocol/messages.hpp"
#include "server/player_list.hpp"
#include "server/server_settings.hpp"
#include "systems/hulls/hull.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Who may come in over the network, and who is in charge.
class Admission {
public:
    /// After a wrong password, an address has to wait for so many of the server's rounds.
    static constexpr u64 guessing_pause = 2 * ticks_per_second;
    /// The code for the first operator is in the log, which others may come to see, so it lapses after so many rounds.
    static constexpr u64 first_code_rounds = 3600 * ticks_per_second;

    /// One who has been `admitted` on this connection needs no password again. One who `has_place` was in the world
    /// before a reload, so the player limit does not shut them out.
    enum class Standing : u8 { stranger, admitted, has_place };

    /// Binds a new name to the link's key. A one-time code comes in place of the password.
    /// The error is for the client to read. `now` counts the server's rounds.
    Result<> admit(const World& world, const protocol::Hello& hello, const net::Link& link, u64 now,
                   Standing standing = Standing::stranger);
    bool is_operator(std::string_view name) const {
        return settings.everyone_is_operator || player_list[name].is_operator;
    }
    /// Whether some key has an operator's rights.
    bool has_operator() const;
    /// For a server that has no operator yet: a one-time code that makes one of its bearer, under any name.
    Result<std::string> make_first_code();

    ServerSettings settings;
    PlayerList player_list;
    /// If not empty, those who come for the first time start beside that player.
    std::string host;

private:
    Result<> check_password(const std::string& given, const std::string& address, u64 now);

    /// Its digest; empty if there is none.
    std::string first_code_;
    /// By address: until when.
    std::map<std::string, u64> waiting_;
};

}  // namespace unmoor
