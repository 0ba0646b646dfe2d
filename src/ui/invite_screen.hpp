#pragma once

#include "ui/layout.hpp"

namespace unmoor {

/// The state of opening the player's world to guests, shared by the window and the pause menu.
struct Invitation {
    /// True if the world is the player's own.
    bool is_possible = false;
    /// True once the player has asked to open the world.
    bool is_wanted = false;
    bool start_beside_host = true;
    /// Once the world is open, its addresses, port and password. If opening has failed, `fault` says why.
    std::vector<std::string> addresses;
    int port = 0;
    std::string password;
    std::string fault;
    /// For each address, the link that opens the world in a browser. There are none if browsers cannot join.
    std::vector<std::string> links;
    bool lacks_web_client = false;
    /// The link that was last copied.
    std::string copied;

    bool is_open() const { return port != 0; }
};

/// Returns false once the player has closed the screen.
bool show_invitation(Gui& gui, Layout& state, Invitation& invitation);

}  // namespace unmoor
