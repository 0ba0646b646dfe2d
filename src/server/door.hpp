#pragma once

#include "net/link.hpp"
#include "protocol/messages.hpp"
#include "server/roll.hpp"
#include "server/server_settings.hpp"
#include "sim/world.hpp"

namespace unmoor {

/// Who may come in over the network, and who is in charge.
class Door {
public:
    /// After a wrong password, an address has to wait for so many of the server's rounds.
    static constexpr u64 guessing_pause = 2 * ticks_per_second;

    /// Binds a new name to the link's key. The error is for the client to read. `now` counts the server's rounds.
    Result<> admit(const World& world, const protocol::Hello& hello, const net::Link& link, u64 now);
    bool is_operator(std::string_view name) const { return settings.everyone_is_operator || roll[name].is_operator; }

    ServerSettings settings;
    Roll roll;
    /// If not empty, those who come for the first time start beside that player.
    std::string host;

private:
    /// By address: until when.
    std::map<std::string, u64> waiting_;
};

}  // namespace unmoor
