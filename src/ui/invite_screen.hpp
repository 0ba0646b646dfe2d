#pragma once

#include "ui/gui.hpp"

namespace unmoor {

/// What the window and the pause menu tell each other of guests.
struct Invitation {
    /// The world is the player's own.
    bool is_possible = false;
    /// The player has asked to open it.
    bool is_wanted = false;
    bool start_beside_host = true;
    /// Once it is open: where, and with what password. Else why not, if that has been tried.
    std::vector<std::string> addresses;
    int port = 0;
    std::string password;
    std::string fault;

    bool is_open() const { return port != 0; }
};

/// False once the player has closed it.
bool show_invitation(Gui& gui, Invitation& invitation);

}  // namespace unmoor
